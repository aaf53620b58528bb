"""Exact look-up of many 64-bit keys at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_GOLDEN_RATIO = 0x9E3779B97F4A7C15
# As arrays, because numpy converts a scalar anew at each use.
_MULTIPLIER = np.array(_GOLDEN_RATIO, np.uint64)
_ONE = np.array(1, np.int32)
_SLOTS_PER_KEY = 3


class KeyIndex:
    """Finds the row of a key among distinct keys.

    A slot of the hash table holds one row, so a look-up needs no probing loop. Keys that lose
    their slot to an earlier one go to a short sorted list, searched only for marked slots.
    """

    def __init__(self, keys: NDArray[Any]) -> None:
        self._keys = keys.view(np.uint64)
        bits = max(len(keys) * _SLOTS_PER_KEY, 2).bit_length()
        self._shift = np.array(64 - bits, np.uint64)
        homes = self._homes(self._keys)
        # A slot holds twice its row, plus one if another key wanted it too.
        doubled_rows = np.arange(0, 2 * len(keys), 2, dtype=np.int32)
        self._slots = np.zeros(1 << bits, np.int32)
        self._slots[homes[::-1]] = doubled_rows[::-1]
        displaced = (self._slots.take(homes) != doubled_rows).nonzero()[0]
        self._slots[homes[displaced]] |= 1
        self._displaced_rows = displaced[self._keys[displaced].argsort()]
        self._displaced_keys = self._keys[self._displaced_rows]

    def _homes(self, keys: NDArray[Any]) -> NDArray[Any]:
        homes: NDArray[Any] = keys * _MULTIPLIER
        homes >>= self._shift
        return homes.view(np.int64)

    def get(self, key: int) -> int | None:
        """The row of one key, for callers that have too few to repay an array's overhead."""
        slot: int = self._slots.item((key * _GOLDEN_RATIO) % 2**64 >> self._shift.item())
        if len(self._keys) and self._keys.item(slot >> 1) == key:
            return slot >> 1
        if slot & 1 and len(found := self.find(np.array([key], np.uint64))[1]):
            return int(found[0])
        return None

    def probe(self, keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Whether each key is present, and its row, which is arbitrary where it is not."""
        keys = keys.view(np.uint64)
        if not len(self._keys):
            return np.zeros(len(keys), bool), np.zeros(len(keys), np.intp)
        slots = self._slots.take(self._homes(keys))
        rows = (slots >> _ONE).astype(np.intp)
        present = self._keys.take(rows) == keys
        unsure = ((slots & _ONE) > present).nonzero()[0]
        if len(unsure):
            wanted = keys.take(unsure)
            places = self._displaced_keys.searchsorted(wanted)
            present[unsure] = self._displaced_keys.take(places, mode="clip") == wanted
            rows[unsure] = self._displaced_rows.take(places, mode="clip")
        return present, rows

    def find(self, keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The places in `keys` of those that are present, and their rows."""
        present, rows = self.probe(keys)
        places = present.nonzero()[0]
        return places, rows.take(places)
