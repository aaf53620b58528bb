"""An evidence that counts for less, or more, beside others than it was fitted to."""

from ..arrays import Array
from ..lexicon.candidates import Candidates
from .base import Clues, Evidence


class Weighted(Evidence):
    def __init__(self, evidence: Evidence, weight: float) -> None:
        self.name = evidence.name
        self._evidence = evidence
        self._weight = weight

    def score(self, candidates: Candidates) -> Array:
        return self._evidence.score(candidates) * self._weight

    def clues(self, candidates: Candidates) -> Clues:
        clues = self._evidence.clues(candidates)
        return clues._replace(values=clues.values * self._weight)
