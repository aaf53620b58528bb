"""Nearby words that also stand in a sense's gloss, weighted by their rarity."""

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import CONTENT, Candidates
from ..tables import Table
from .base import Clues, Evidence
from .postings import Hits, Postings


class GlossBag(Evidence):
    name = "gloss bag"

    def __init__(self, table: Table) -> None:
        # A count is the word's rarity among glosses.
        self._postings = Postings(table, table["counts"] * table["weights"][0])
        self._stem_steps = table["stem_steps"]  # (words,): the stem's number less the word's

    def _find(self, candidates: Candidates) -> Hits:
        words = candidates.context_words[CONTENT]
        return self._postings.find(candidates, words + self._stem_steps.take(words))

    def score(self, candidates: Candidates) -> Array:
        hits = self._find(candidates)
        return np.bincount(hits.candidates, hits.gains, len(candidates))

    def clues(self, candidates: Candidates) -> Clues:
        hits = self._find(candidates)
        positions = candidates.context[CONTENT].take(hits.cells)
        return Clues(hits.candidates, hits.by_key.spread(positions), hits.gains)
