"""Wang and Hirst's soft overlap: how strongly a sense's words go with those of the sentence.

Their equation 1, less the term that all senses share, sums log(p(e | f) / p(e)) over every word e
of the sense's text and f of the context. A pair that the table lacks adds nothing.
"""

import numpy as np

from ..arrays import Array, Ragged
from ..lexicon.candidates import Candidates
from ..tables import Table
from .bags import Bags, sentence_bags
from .packed_rows import Rows
from .sense_texts import SenseTexts, TextMatch

STEPS = 4  # a log ratio is stored as a byte, in this many steps to the unit


class Association(TextMatch):
    name = "association"

    def __init__(self, table: Table, texts: SenseTexts, is_counted: Array) -> None:
        super().__init__(texts, texts.counts / np.float32(STEPS))
        self._partners = Rows.unpack(table, "partners")
        self._log_ratios = table["log_ratios"]
        self._is_counted = is_counted

    def bags(self, candidates: Candidates) -> Bags:
        """In place of each word of the sentence stand its partners."""
        own = sentence_bags(candidates, self._is_counted)
        by_word, pairs = self._partners.layout.select(own.words)
        return Bags(
            own.of_targets,
            Ragged(np.diff(by_word.bounds.take(own.layout.bounds))),
            by_word.spread(own.positions),
            self._partners.numbers.take(pairs),
            self._log_ratios.take(pairs),
        )
