"""Simplified Lesk: how many distinct words the sentence shares with the sense's text."""

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import Candidates
from .bags import Bags, keep, sentence_bags
from .sense_texts import SenseTexts, TextMatch


class Overlap(TextMatch):
    name = "overlap"

    def __init__(self, texts: SenseTexts, is_counted: Array) -> None:
        super().__init__(texts, np.ones(len(texts.words), np.uint8))
        self._is_counted = is_counted

    def bags(self, candidates: Candidates) -> Bags:
        """The sentence without the target's own word, which says nothing about its sense."""
        whole, targets = sentence_bags(candidates, self._is_counted), candidates.targets
        layout, items = whole.layout.select(whole.of_targets)
        own = layout.spread(candidates.tokens.words.take([targets.first, targets.last]).T)
        kept = (whole.words.take(items)[:, None] != own).all(axis=1).nonzero()[0]
        items = items.take(kept)
        positions, words = whole.positions.take(items), whole.words.take(items)
        return Bags(np.arange(len(targets)), keep(layout, kept), positions, words)
