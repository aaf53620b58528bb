"""For a key that joins an entry and a feature: the senses seen with it, and what each gains."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, KeyIndex, Ragged
from ..lexicon.candidates import Candidates
from ..tables import Table

FEATURE_BITS = 40


class Hits(NamedTuple):
    """`cells` has an item for each key found, the others for each of its senses."""

    cells: Array  # into the flattened features
    by_key: Ragged
    candidates: Array
    gains: Array


def posting_keys(entries: Array, features: Array) -> Array:
    """The entry of each target joined with each of its features."""
    keys: Array = features | entries.astype(np.int64, copy=False) << FEATURE_BITS
    return keys


class Postings:
    """Keying by entry costs one look-up for each target and feature, not each candidate."""

    def __init__(self, table: Table, gains: Array) -> None:
        """`gains` has an item for each of the table's counts."""
        self._index = KeyIndex(table["keys"])
        self._by_key = Ragged(table["sizes"], np.int32)
        self._ranks = table["ranks"]  # the sense's place in its entry
        self._gains = gains

    def find(self, candidates: Candidates, features: Array) -> Hits:
        """`features` is (kinds, targets)."""
        cells, rows = self._index.find(posting_keys(candidates.targets.entries, features).ravel())
        by_key, postings = self._by_key.select(rows)
        hit = by_key.spread(candidates.by_target.starts.take(cells, mode="wrap"))
        hit += self._ranks.take(postings)
        return Hits(cells, by_key, hit, self._gains.take(postings))
