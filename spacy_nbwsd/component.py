"""The spaCy component: a thin layer over `Model`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.vocab import Vocab

from . import store
from .annotations.extensions import register_extensions
from .annotations.writing import write_predictions
from .errors import SettingError
from .model import Model, Predictions, bundled_tables
from .settings import Settings
from .tables import Tables

if TYPE_CHECKING:
    from .explanation import Explanation

# Enough to spread numpy's cost per call. More gain little, and hold more Docs in memory.
_BATCH_TOKENS = 30_000


class SenseTagger(Pipe):
    def __init__(
        self,
        vocab: Vocab,
        name: str = "nb_wsd",
        *,
        model: str | Path | None = None,
        overwrite: bool = False,
        scorer: Callable[..., dict[str, Any]] | None = None,
        defer_loading: bool = False,
        **settings: Any,
    ) -> None:
        """`defer_loading` leaves `model` unread until needed, as `from_disk` may come first."""
        if vocab.lang != "en":
            raise SettingError(f"nb_wsd needs an English pipeline ('en'), not {vocab.lang!r}.")
        if not isinstance(overwrite, bool):
            raise SettingError(f"overwrite must be true or false, not {overwrite!r}.")
        self.vocab = vocab
        self.name = name
        self.overwrite = overwrite
        self.scorer = scorer
        self.settings = Settings(**settings)
        self._folder = model
        self._model: Model | None = None
        self._untrained: Model | None = None
        if not defer_loading:
            self._model = self.sense_model
        register_extensions()

    @property
    def sense_model(self) -> Model:
        # Not called `model`, which spaCy reads on every component, expecting a network.
        if self._model is None:
            tables = bundled_tables() if self._folder is None else store.read_model(self._folder)
            self._model = Model(tables, self.settings)
        return self._model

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
        return self.sense_model.predict(docs)

    def set_annotations(self, docs: Sequence[Doc], predictions: Predictions) -> None:
        write_predictions(docs, predictions, self.overwrite)

    def explain(self, token: Token) -> "Explanation":
        """Every candidate sense of a token, and what spoke for each."""
        from .explanation import explain

        return explain(self.sense_model, token)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Any = None,
    ) -> None:
        """Add the gold senses of `corpus`, or else of the examples, to the tables."""
        from .training.adapting.examples import learn_from_examples

        untrained = self._untrained or self.sense_model  # a second call counts nothing twice
        if (tables := learn_from_examples(untrained, get_examples, corpus, nlp)) is not None:
            self._model, self._untrained = Model(tables, self.settings), untrained

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        store.write_model(self.sense_model.own_tables(), path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SenseTagger":
        return self._use(store.read_model(path))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return store.model_to_bytes(self.sense_model.own_tables())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "SenseTagger":
        return self._use(store.model_from_bytes(data))

    def _use(self, tables: Tables) -> "SenseTagger":
        self._model, self._untrained = Model(tables, self.settings), None
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # The other process has the bundled tables too.
        tables = None if self.sense_model.tables is bundled_tables() else self.to_bytes()
        settings = {"overwrite": self.overwrite, "scorer": self.scorer, **asdict(self.settings)}
        make = partial(SenseTagger, defer_loading=True, **settings)
        return make, (self.vocab, self.name), (tables, self.get_error_handler())

    def __setstate__(self, state: tuple[bytes | None, Callable[..., Any]]) -> None:
        tables, error_handler = state
        self.set_error_handler(error_handler)
        if tables is not None:
            self.from_bytes(tables)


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
