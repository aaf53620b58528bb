"""The soft gloss match and the word-vector Gaussians, which fold into one dot product."""

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import Candidates
from ..tables import Table
from .base import Clues, Evidence
from .context_vectors import ContextVectors
from .sense_vectors import SenseVectors


class WordVectors(Evidence):
    name = "word vectors"

    def __init__(self, words: Table, senses: Table) -> None:
        self._context = ContextVectors(words)
        self.senses = SenseVectors(senses)
        self._projection = senses["projection"].astype(np.float32)  # (context, rank), whole numbers
        # The local vectors and the windows have a part of the rank each; the rest is zero.
        size, rank = self._context.local_size, senses.meta["ranks"][0]
        self._from_local = self._projection[:size, :rank].copy()
        self._from_windows = self._projection[size:, rank:].copy()
        self._scales = senses["projection_scales"]
        self._centre = senses["centre"]

    def project(self, candidates: Candidates) -> Array:
        """(targets, rank): each context in the space of the sense vectors."""
        local, windows, window_rows = self._context.read(candidates)
        rank = self._from_local.shape[1]
        contexts = np.empty((len(local), len(self._scales)), np.float32)
        np.matmul(local, self._from_local, out=contexts[:, :rank])
        contexts[:, rank:] = (windows @ self._from_windows).take(window_rows, axis=0)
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
            values = (senses[own] @ self._projection.T) @ contexts.T
            owners = np.arange(own.start, own.stop).repeat(len(positions))
            found.append((owners, np.tile(positions, len(values)), values.ravel()))
        return Clues(*map(np.concatenate, zip(*found, strict=True)))
