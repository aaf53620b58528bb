"""Rows of ascending numbers, stored so that a wheel's compression makes them small."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Ragged
from ..tables import Table

_SHIFTS = np.array([[0], [8], [16]], np.int32)
_MASK = (1 << 24) - 1


class Rows(NamedTuple):
    layout: Ragged
    numbers: Array

    def pack(self, name: str) -> dict[str, Array]:
        """The steps from each number to the next: all their low bytes, then the higher ones."""
        steps = np.diff(self.numbers, prepend=0)
        sizes = self.layout.sizes.astype(np.int32)
        return {name: (steps >> _SHIFTS).astype(np.uint8), f"{name}_sizes": sizes}

    @classmethod
    def unpack(cls, table: Table, name: str) -> "Rows":
        steps = np.bitwise_or.reduce(table[name] << _SHIFTS)
        return cls(Ragged(table[f"{name}_sizes"]), steps.cumsum(dtype=np.int32) & _MASK)

    def select(self, rows: Array) -> "Rows":
        layout, items = self.layout.select(rows)
        return Rows(layout, self.numbers.take(items))
