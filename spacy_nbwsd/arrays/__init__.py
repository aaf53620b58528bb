"""The few array structures that every fast path is made of."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

from .key_index import KeyIndex
from .ragged import Ragged
from .rows import chunks, distinct, summed_rows

Array: TypeAlias = NDArray[Any]

__all__ = ["Array", "KeyIndex", "Ragged", "chunks", "distinct", "summed_rows"]
