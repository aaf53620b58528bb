"""Gaussians over a frozen encoder's vector for the target, folded into one dot product."""

from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array
from ..encoder.running import Encoder
from ..errors import ModelError
from ..lexicon.candidates import Candidates
from ..lexicon.tokens import Tokens
from ..tables import Table
from .base import Evidence
from .sense_vectors import SenseVectors

# Sums of whole numbers are exact in any order, so the projection cannot depend on the batch.
_STEPS = 2.0**16


class EncoderVectors(Evidence):
    name = "encoder"

    def __init__(self, table: Table, encoder: Encoder) -> None:
        if table.meta.get("fingerprint") != encoder.fingerprint:
            raise ModelError(
                f"The tables were counted with the encoder {table.meta.get('encoder')!r}, and "
                f"{encoder.name!r} has other weights. Name a copy of that encoder, or build tables "
                "for this one: spacy project run train-contextual"
            )
        self.senses = SenseVectors(table)
        self._encoder = encoder
        self._projection = table["projection"].astype(np.float64)  # (encoder's width, rank)
        self._scales = table["projection_scales"] / _STEPS
        self._centre = table["centre"]
        # Explaining and adapting each look at the same targets more than once.
        self._latest: WeakKeyDictionary[Tokens, tuple[Array, Array]] = WeakKeyDictionary()

    def project(self, candidates: Candidates) -> Array:
        """(targets, rank): each target in the space of the sense vectors."""
        tokens, targets = candidates.tokens, candidates.targets
        wanted = targets.first.astype(np.int64) * len(tokens) + targets.last
        known = self._latest.get(tokens)
        if known is None or not np.isin(wanted, known[0]).all():
            distinct = np.unique(wanted)
            known = distinct, self._project(tokens, *np.divmod(distinct, len(tokens)))
            self._latest[tokens] = known
        spans, contexts = known
        return contexts[spans.searchsorted(wanted)]

    def score(self, candidates: Candidates) -> Array:
        return self.senses.score(candidates, self.project(candidates))

    def _project(self, tokens: Tokens, first: Array, last: Array) -> Array:
        windows = self._encoder.windows(tokens)
        vectors = self._encoder.encode(windows, windows.spans(first, last))
        contexts = np.rint(vectors * _STEPS) @ self._projection * self._scales - self._centre
        return contexts.astype(np.float32)
