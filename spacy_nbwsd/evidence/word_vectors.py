"""The soft gloss match and the word-vector Gaussians, which fold into one dot product."""

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import Candidates
from ..tables import Table
from .base import Clues, Evidence
from .context_vectors import SLOTS, ContextVectors
from .sense_vectors import SenseVectors


class WordVectors(Evidence):
    name = "word vectors"

    def __init__(self, words: Table, senses: Table) -> None:
        self._context = ContextVectors(words)
        self.senses = SenseVectors(senses)
        projection = senses["projection"].astype(np.float32)  # whole numbers: (context, rank)
        local_size = (len(SLOTS) + 1) * words.meta["slot_width"]
        self._from_local, self._from_windows = projection[:local_size], projection[local_size:]
        self._scales = senses["projection_scales"]
        self._centre = senses["centre"]

    def project(self, candidates: Candidates) -> Array:
        """(targets, rank): each context in the space of the sense vectors."""
        local, windows, window_rows = self._context.read(candidates)
        contexts: Array = local @ self._from_local
        contexts += (windows @ self._from_windows).take(window_rows, axis=0)
        contexts *= self._scales
        contexts -= self._centre
        return contexts

    def score(self, candidates: Candidates) -> Array:
        return self.senses.score(candidates, self.project(candidates))

    def clues(self, candidates: Candidates) -> Clues:
        senses = self.senses.vectors(candidates.senses) * self._scales
        found = []
        for target in range(len(candidates.targets)):
            own = candidates.by_target.span(target)
            positions, contexts = self._context.shares(candidates, target)
            projection = np.concatenate([self._from_local, self._from_windows])
            values = (senses[own] @ projection.T) @ contexts.T
            owners = np.arange(own.start, own.stop).repeat(len(positions))
            found.append((owners, np.tile(positions, len(values)), values.ravel()))
        return Clues(*map(np.concatenate, zip(*found, strict=True)))
