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


class _Loaded(threading.local):
    job_id: str | None = None
    nlp: Any = None
    limit = 0


_loaded = _Loaded()


def tag_pieces(
    pieces: Sequence[Piece], job_id: str, pipeline: str | None, config: Mapping[str, Any]
) -> Iterator[Doc]:
    if _loaded.job_id == job_id and len(_loaded.nlp.vocab.strings) > _loaded.limit:
        _loaded.job_id = _loaded.nlp = None
        gc.collect()  # a pipeline is full of cycles
    if _loaded.job_id != job_id:
        nlp = make_pipeline(pipeline, config)
        with suppress(AttributeError):  # not every tokenizer has the setting
            nlp.tokenizer.max_cache_size = MOST_NEW_STRINGS  # type: ignore[union-attr]
        _loaded.job_id, _loaded.nlp = job_id, nlp
        _loaded.limit = len(nlp.vocab.strings) + MOST_NEW_STRINGS
    docs: Iterator[Doc] = _loaded.nlp.pipe(without_surrogates(piece.text) for piece in pieces)
    return docs
