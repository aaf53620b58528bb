"""The soft gloss match and the word-vector Gaussians, which fold into one dot product."""

from itertools import pairwise

import numpy as np

from ..arrays import Array, distinct, summed_rows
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
        self._projection = senses["projection"].astype(np.float32)  # (context, rank), whole numbers
        # The local vectors and the windows have a part of the rank each; the rest is zero.
        size, rank = self._context.local_size, senses.meta["ranks"][0]
        *self._from_slots, self._from_near = np.vsplit(
            self._projection[:size, :rank].copy(), len(SLOTS) + 1
        )
        self._from_windows = self._projection[size:, rank:].copy()
        self._slot_keys = np.arange(len(SLOTS) + 1) * len(self._context.vectors)
        self._scales = senses["projection_scales"]
        self._centre = senses["centre"]

    def project(self, candidates: Candidates) -> Array:
        """(targets, rank): each context in the space of the sense vectors."""
        slot_words, near, windows, sentences = self._context.read(candidates)
        local = self._project_slots(slot_words)
        local += np.dot(near, self._from_near)
        wide = np.dot(windows, self._from_windows).take(sentences, axis=0)
        contexts = np.concatenate([local, wide], axis=1)
        contexts *= self._scales
        contexts -= self._centre
        return contexts

    def _project_slots(self, words: Array) -> Array:
        """Words repeat, so each is projected only once for each slot that it fills."""
        # A key is a row of the word vectors, as if these stood once for each slot.
        keys, rows = distinct((words + self._slot_keys[:-1, None]).ravel(), self._slot_keys[-1])
        vectors = self._context.slot_vectors.take(keys, axis=0, mode="wrap").astype(np.float32)
        projected = np.empty((len(keys), self._from_near.shape[1]), np.float32)
        bounds = keys.searchsorted(self._slot_keys).tolist()  # they are in order by slot
        for matrix, (start, end) in zip(self._from_slots, pairwise(bounds), strict=True):
            np.dot(vectors[start:end], matrix, projected[start:end])
        return summed_rows(projected, rows.reshape(words.shape))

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
