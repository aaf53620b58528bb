"""Yuret's bag of words: the words of a wide window, drawn from the sense's text."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import Candidates
from .bags import Bags, window_bags
from .sense_texts import SenseTexts, TextMatch


class Smoothing(NamedTuple):
    """P(feature | sense) = (count + a) / (total + n), less the shared factor a / n."""

    a: float
    n: float

    def gains(self, counts: Array) -> Array:
        """What a feature adds to the log-likelihood for having been seen."""
        return np.log1p(counts / self.a)

    def costs(self, totals: Array) -> Array:
        """What every feature takes from it, seen or not."""
        return np.log1p(totals / self.n)


class BagOfWords(TextMatch):
    name = "bag of words"

    def __init__(
        self, texts: SenseTexts, smoothing: Smoothing, radius: int, is_counted: Array
    ) -> None:
        super().__init__(texts, smoothing.gains(texts.counts))
        self._costs = smoothing.costs(texts.totals())
        self._radius = radius
        self._is_counted = is_counted

    def bags(self, candidates: Candidates) -> Bags:
        return window_bags(candidates, self._radius, self._is_counted)

    def score(self, candidates: Candidates) -> Array:
        bags = self.bags(candidates)
        sizes = candidates.by_target.spread(bags.layout.sizes)
        costs = sizes * self._costs.take(candidates.synsets)
        return self.total(self.match(candidates, bags)) - costs
