"""For a key that joins an entry and a feature: the senses seen with it, and how often."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, KeyIndex, Ragged
from ..lexicon.candidates import Candidates
from ..tables import Table

FEATURE_BITS = 40


class Hits(NamedTuple):
    """The first three have an item for each key found, the others for each of its senses."""

    kinds: Array  # the feature's row and column among those looked for
    targets: Array
    rows: Array  # of the table's keys
    by_key: Ragged
    candidates: Array
    counts: Array


def posting_keys(entries: Array, features: Array) -> Array:
    """(kinds, targets): the entry of each target joined with each of its features."""
    keys: Array = features | entries.astype(np.int64, copy=False) << FEATURE_BITS
    return keys


class Postings:
    """Keying by entry costs one look-up for each target and feature, not each candidate."""

    def __init__(self, table: Table) -> None:
        self._index = KeyIndex(table["keys"])
        self._by_key = Ragged(table["sizes"])
        self._ranks = table["ranks"]  # the sense's place in its entry
        self._counts = table["counts"]

    def find(self, candidates: Candidates, features: Array) -> Hits:
        cells, rows = self._index.find(posting_keys(candidates.targets.entries, features).ravel())
        by_key, postings = self._by_key.select(rows)
        kinds = cells // features.shape[1]
        targets = cells - kinds * features.shape[1]
        hit = by_key.spread(candidates.by_target.starts.take(targets))
        hit += self._ranks.take(postings)
        return Hits(kinds, targets, rows, by_key, hit, self._counts.take(postings))
