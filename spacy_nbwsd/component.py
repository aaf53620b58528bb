"""The spaCy component: a thin layer over `Model`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .annotations.extensions import register_extensions
from .annotations.writing import write_predictions
from .errors import SettingError
from .model import Model, Predictions
from .settings import Settings
from .tables import Tables

# Enough to spread numpy's cost per call, and few enough for the arrays to stay in cache.
_BATCH_TOKENS = 8000


class SenseTagger(Pipe):
    def __init__(
        self,
        vocab: Vocab,
        name: str = "nb_wsd",
        *,
        model: str | Path | None = None,
        overwrite: bool = False,
        **settings: Any,
    ) -> None:
        if vocab.lang != "en":
            raise SettingError(f"nb_wsd needs an English pipeline ('en'), not {vocab.lang!r}.")
        if not isinstance(overwrite, bool):
            raise SettingError(f"overwrite must be true or false, not {overwrite!r}.")
        self.vocab = vocab
        self.name = name
        self.overwrite = overwrite
        self.model = Model(Tables(Path(model)) if model else None, Settings(**settings))
        register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Sequence[Doc]) -> Predictions:
        return self.model.predict(docs)

    def set_annotations(self, docs: Sequence[Doc], predictions: Predictions) -> None:
        write_predictions(docs, predictions, self.overwrite)


def _batches(stream: Iterable[Doc], most_docs: int) -> Iterator[list[Doc]]:
    docs, size = [], 0
    for doc in stream:
        docs.append(doc)
        size += len(doc)
        if size >= _BATCH_TOKENS or len(docs) >= most_docs:
            yield docs
            docs, size = [], 0
    if docs:
        yield docs
