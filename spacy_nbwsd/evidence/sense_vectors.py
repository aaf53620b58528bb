"""Scores that are linear in a context vector, folded into one vector and one bias per synset."""

import numpy as np

from ..arrays import Array, chunks
from ..lexicon.candidates import Candidates
from ..tables import Table
from ..wordnet.inventory import inventory


class SenseVectors:
    def __init__(self, table: Table) -> None:
        self.table = table
        # Row 0 is zero, and serves the synsets that never have a rival.
        rows = table["has_vector"].cumsum() * table["has_vector"]
        self.rows = rows.take(inventory().sense_synsets)  # (senses,)
        # Senses adapted to a user's examples have rows of their own, after those of the synsets.
        adapted = table.arrays.get("adapted_senses", np.zeros(0, np.intp))
        self.rows[adapted] = np.arange(len(table["vectors"]) - len(adapted), len(table["vectors"]))
        self._vectors = table["vectors"]  # (rows, rank), int8
        self._scales = table["scales"].astype(np.float32)
        self._biases = table["biases"].astype(np.float32)

    def vectors(self, senses: Array) -> Array:
        rows = self.rows.take(senses)
        vectors: Array = self._vectors.take(rows, axis=0) * self._scales.take(rows)[:, None]
        return vectors

    def score(self, candidates: Candidates, contexts: Array) -> Array:
        """`contexts` is (targets, rank)."""
        rows, targets = self.rows.take(candidates.senses), candidates.by_target.rows()
        scores = np.empty(len(rows), np.float32)
        for chunk in chunks(len(rows), contexts.strides[0]):
            vectors = self._vectors.take(rows[chunk], axis=0).astype(np.float32)
            np.vecdot(vectors, contexts.take(targets[chunk], axis=0), out=scores[chunk])
        scores *= self._scales.take(rows)
        scores += self._biases.take(rows)
        return scores
