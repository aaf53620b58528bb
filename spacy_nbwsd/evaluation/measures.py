"""The measures that reports are made of."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array


class Score(NamedTuple):
    instances: int
    answered: int
    right: float

    @property
    def precision(self) -> float:
        return self.right / max(self.answered, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.instances, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.instances + self.answered, 1)


def calibration_error(probabilities: Array, is_right: Array, bins: int = 10) -> float:
    """The mean gap between stated probability and accuracy, over bins of equal width."""
    numbers = np.minimum((probabilities * bins).astype(int), bins - 1)
    gaps = np.bincount(numbers, probabilities - is_right, bins)
    return float(abs(gaps).sum() / max(len(probabilities), 1))
