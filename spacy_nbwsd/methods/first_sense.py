"""The baseline: WordNet's first sense, whatever the context."""

import numpy as np

from ..evidence.base import Evidence
from ..evidence.prior import Prior
from ..lexicon.words import Vocabulary
from ..tables import Tables
from ..wordnet.inventory import inventory
from .base import Method


class FirstSense(Method):
    def load_evidences(self, tables: Tables, vocabulary: Vocabulary) -> list[Evidence]:
        # A few entries list their senses against their tag counts, so deal the counts out in order.
        wordnet = inventory()
        counts = wordnet.tag_counts.astype(np.int64)
        return [Prior(np.log(counts[np.lexsort((-counts, wordnet.sense_entries))] + 1.0))]


METHOD = FirstSense
