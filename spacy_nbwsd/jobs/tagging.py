"""Run a job's pipeline, which each thread loads when it first needs it."""

import gc
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from spacy.tokens import Doc

from ..pipelines import make_pipeline
from .documents import Piece, without_surrogates

# A pipeline keeps every word that it has seen, so after this many new strings a fresh one takes
# over. That is faster than `memory_zone`, in which the tokenizer caches nothing.
MOST_NEW_STRINGS = 250_000

_loaded = threading.local()


def tag_pieces(
    pieces: Sequence[Piece], job_id: str, pipeline: str | None, config: Mapping[str, Any]
) -> Iterator[Doc]:
    if getattr(_loaded, "job_id", None) != job_id or len(_loaded.nlp.vocab.strings) > _loaded.limit:
        if hasattr(_loaded, "nlp"):
            _loaded.job_id = _loaded.nlp = None
            gc.collect()  # a pipeline is full of cycles
        nlp = make_pipeline(pipeline, config)
        with suppress(AttributeError):  # not every tokenizer has the setting
            nlp.tokenizer.max_cache_size = MOST_NEW_STRINGS  # type: ignore[union-attr]
        _loaded.job_id, _loaded.nlp = job_id, nlp
        _loaded.limit = len(nlp.vocab.strings) + MOST_NEW_STRINGS
    docs: Iterator[Doc] = _loaded.nlp.pipe(without_surrogates(piece.text) for piece in pieces)
    return docs
