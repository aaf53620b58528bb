"""Rows of different lengths, laid end to end."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def _run_bounds(values: NDArray[Any]) -> NDArray[Any]:
    is_bound = np.empty(len(values) + 1, bool)
    is_bound[0] = is_bound[-1] = True
    np.not_equal(values[1:], values[:-1], out=is_bound[1:-1])
    return is_bound.nonzero()[0]


class Ragged:
    """Says which items of a flat array make up each row. It holds no values itself."""

    __slots__ = ("bounds", "sizes", "starts", "total")

    def __init__(self, sizes: NDArray[Any], dtype: DTypeLike = np.intp) -> None:
        """A narrower `dtype` of the bounds saves memory in a large table."""
        self.sizes = sizes
        self.bounds = np.zeros(len(sizes) + 1, dtype)
        np.add.accumulate(sizes, dtype=dtype, out=self.bounds[1:])
        self.starts = self.bounds[:-1]
        self.total: int = self.bounds.item(-1)

    @classmethod
    def from_rows(cls, rows: NDArray[Any], count: int = 0) -> Ragged:
        """Lay out items from their ascending row numbers, in at least `count` rows."""
        return cls(np.bincount(rows, minlength=count))

    @classmethod
    def from_bounds(cls, bounds: NDArray[Any]) -> Ragged:
        """From where each row starts, and last the number of items."""
        layout = cls.__new__(cls)
        layout.bounds, layout.starts, layout.total = bounds, bounds[:-1], bounds.item(-1)
        layout.sizes = bounds[1:] - layout.starts
        return layout

    @classmethod
    def from_starts(cls, starts: NDArray[Any], total: int) -> Ragged:
        return cls.from_bounds(np.concatenate([starts, (total,)]))

    @classmethod
    def from_runs(cls, values: NDArray[Any]) -> Ragged:
        """One row for each run of equal values."""
        return cls.from_bounds(_run_bounds(values))

    def __len__(self) -> int:
        return len(self.sizes)

    def span(self, row: int) -> slice:
        return slice(int(self.bounds[row]), int(self.bounds[row + 1]))

    def rows(self) -> NDArray[Any]:
        """The row of each item."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def spread(self, per_row: NDArray[Any]) -> NDArray[Any]:
        """Repeat each row's value for each of its items."""
        return per_row.repeat(self.sizes, axis=0)

    def count_from(self, firsts: NDArray[Any]) -> NDArray[Any]:
        """Number each row's items upward from that row's value in `firsts`."""
        items: NDArray[Any] = (firsts - self.starts).repeat(self.sizes)
        items += np.arange(self.total)
        return items

    def select(self, rows: NDArray[Any]) -> tuple[Ragged, NDArray[Any]]:
        """The layout of the given rows alone, and where their items stand in this one."""
        selected = Ragged(self.sizes.take(rows).astype(np.intp, copy=False))
        return selected, selected.count_from(self.bounds.take(rows))

    def merged(self, labels: NDArray[Any]) -> Ragged:
        """Join the neighbouring rows that have the same label."""
        return Ragged.from_bounds(self.bounds.take(_run_bounds(labels)))

    # The reductions below need every row to have an item.

    def sum(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(values, self.starts)

    def max(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(values, self.starts)

    def argmax(self, values: NDArray[Any]) -> NDArray[Any]:
        """The place in `values` of each row's highest item; of equals, the first."""
        highest = (values == self.spread(self.max(values))).nonzero()[0]
        has_ties = len(highest) > len(self.sizes)
        return highest.take(highest.searchsorted(self.starts)) if has_ties else highest

    def softmax(self, scores: NDArray[Any], best: NDArray[Any] | None = None) -> NDArray[Any]:
        """Turn each row's log scores into probabilities. `best` is their `argmax`, if known."""
        highest = self.max(scores) if best is None else scores.take(best)
        odds: NDArray[Any] = np.exp(scores - self.spread(highest))
        odds /= self.spread(self.sum(odds))
        return odds
