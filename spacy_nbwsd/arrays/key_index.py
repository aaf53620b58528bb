"""Exact look-up of many 64-bit keys at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_ONE = np.array(1, np.int32)  # an array, because numpy converts a scalar anew at each use
_SLOTS_PER_KEY = 2.5  # at least


class KeyIndex:
    """Finds the row of a key among distinct keys.

    A slot of the hash table holds one row, so a look-up needs no probing loop. Keys that lose
    their slot to an earlier one go to a smaller index, which is asked only for marked slots.
    """

    def __init__(self, keys: NDArray[Any], depth: int = 1) -> None:
        """Each `depth` has its own hash function, and more slots for each key than the last."""
        self._keys = keys.view(np.uint64)
        self._multiplier = np.array(_GOLDEN_RATIO**depth % 2**64, np.uint64)
        bits = max(int(len(keys) * _SLOTS_PER_KEY * depth), 2).bit_length()
        self._shift = np.array(64 - bits, np.uint64)
        homes = self._homes(self._keys)
        # A slot holds twice its row, plus one if another key wanted it too.
        doubled_rows = np.arange(0, 2 * len(keys), 2, dtype=np.int32)
        self._slots = np.zeros(1 << bits, np.int32)
        self._slots[homes[::-1]] = doubled_rows[::-1]
        self._displaced_rows = (self._slots.take(homes) != doubled_rows).nonzero()[0]
        if len(self._displaced_rows):
            self._slots[homes[self._displaced_rows]] |= 1
            self._displaced = KeyIndex(self._keys[self._displaced_rows], depth + 1)

    def _homes(self, keys: NDArray[Any]) -> NDArray[Any]:
        homes: NDArray[Any] = keys * self._multiplier
        homes >>= self._shift
        return homes.view(np.int64)

    def probe(self, keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Whether each key is present, and its row, which is arbitrary where it is not."""
        keys = keys.view(np.uint64)
        if not len(self._keys):
            return np.zeros(len(keys), bool), np.zeros(len(keys), np.intp)
        slots = self._slots.take(self._homes(keys))
        rows = (slots >> _ONE).astype(np.intp)
        present = self._keys.take(rows) == keys
        unsure = ((slots & _ONE).astype(bool) > present).nonzero()[0]
        if len(unsure):
            present[unsure], places = self._displaced.probe(keys.take(unsure))
            rows[unsure] = self._displaced_rows.take(places)
        return present, rows

    def find(self, keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The places in `keys` of those that are present, and their rows."""
        present, rows = self.probe(keys)
        places = present.nonzero()[0]
        return places, rows.take(places)
