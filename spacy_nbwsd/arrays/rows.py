"""Gathering many rows of a table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_CACHED_BYTES = 300_000  # what stays in the processor's cache from one numpy call to the next


def chunks(count: int, item_bytes: int) -> list[slice]:
    """Cut `count` items into runs that fit in the cache."""
    size = _CACHED_BYTES // item_bytes + 1
    return [slice(start, start + size) for start in range(0, count, size)]


def summed_rows(table: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """(count, width): for each column of `rows`, (terms, count), the sum of those rows of `table`.

    A row past the table's end stands for its last.
    """
    terms, count = rows.shape
    sums = np.empty((count, table.shape[1]), table.dtype)
    for chunk in chunks(count, terms * table.strides[0]):
        np.add.reduce(table.take(rows[:, chunk], axis=0, mode="clip"), out=sums[chunk])
    return sums


def distinct(values: NDArray[Any], limit: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """As `np.unique` with its inverse, for whole numbers below `limit`, but with no sort.

    The distinct values keep the order of one use of each.
    """
    places, by_value = np.arange(len(values)), np.empty(limit, np.intp)
    by_value[values] = places
    found = values.take((by_value.take(values) == places).nonzero()[0])
    by_value[found] = places[: len(found)]
    return found, by_value.take(values)
