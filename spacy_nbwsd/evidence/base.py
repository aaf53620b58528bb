"""What every evidence offers."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import Candidates


class Clues(NamedTuple):
    """What single words of the context added to single candidates' scores. Pairs may repeat."""

    candidates: Array
    positions: Array
    values: Array

    @classmethod
    def none(cls) -> "Clues":
        return cls(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))


class Evidence(ABC):
    name: str  # as explanations show it

    @abstractmethod
    def score(self, candidates: Candidates) -> Array:
        """(candidates,): log-likelihoods, up to a constant for each occurrence."""

    def clues(self, candidates: Candidates) -> Clues:
        """The part of `score` that is owed to words of the context. It need not be fast."""
        return Clues.none()
