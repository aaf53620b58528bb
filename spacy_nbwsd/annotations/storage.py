"""One integer for each token that has a sense, in `doc.user_data` under spaCy's own kind of key.

That is the one form that survives every way of copying, saving and sending a Doc. The integer
holds a part of the token's orth id, so an entry left over from a merge or split is ignored.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any, TypeVar

import numpy as np
from spacy import attrs
from spacy.tokens import Doc, Token

from ..arrays import Array

Packed = TypeVar("Packed", int, Array)

ATTRIBUTE = "sense"
# From the lowest bit: probability (22), flags (2), sense (18), orth check (20), marker (1).
# The probability comes first, as the one field that can spare the bits that JavaScript rounds off.
CERTAIN = 1 << 21
CONTINUES = 1 << 22  # a later token of an expression
BY_USER = 1 << 23
_SENSE_SHIFT, _CHECK_SHIFT = 24, 42
_SENSE_MASK, _CHECK_MASK = (1 << 18) - 1, (1 << 20) - 1
_MARKER = 1 << 20
NO_SENSE = _SENSE_MASK  # a user's word that the token has none


# spaCy declares the keys of `user_data` to be strings, and itself uses tuples.
def key_at(offset: int) -> Any:
    return ("._.", ATTRIBUTE, offset, None)


def keys_at(offsets: list[int]) -> Iterator[Any]:
    return zip(repeat("._."), repeat(ATTRIBUTE), offsets, repeat(None))


def pack(orth: Packed, sense: Packed, low_bits: Packed) -> Packed:
    return (orth & _CHECK_MASK | _MARKER) << _CHECK_SHIFT | sense << _SENSE_SHIFT | low_bits


def belongs_to(packed: Packed, orth: Packed) -> Any:
    return packed >> _CHECK_SHIFT == orth & _CHECK_MASK | _MARKER


def is_packed(value: object) -> bool:
    return type(value) is int and value >> _CHECK_SHIFT & ~_CHECK_MASK == _MARKER


def sense_of(packed: Packed) -> Packed:
    return packed >> _SENSE_SHIFT & _SENSE_MASK


def probability_of(packed: Any) -> Any:
    return (packed & 2 * CERTAIN - 1) / CERTAIN


def read_token(token: Token) -> int:
    """The token's packed sense, or 0."""
    packed = token.doc.user_data.get(key_at(token.idx))
    if type(packed) is int and belongs_to(packed, token.orth) and sense_of(packed) != NO_SENSE:
        return packed
    return 0


def read_doc(doc: Doc) -> tuple[Array, Array]:
    """The numbers of the tokens with a valid entry, and those entries. Some may say `NO_SENSE`."""
    offsets, orths = doc.to_array([attrs.IDX, attrs.ORTH]).view(np.int64).T
    found = map(doc.user_data.get, keys_at(offsets.tolist()), repeat(0))
    packed = np.array([value if type(value) is int else 0 for value in found], np.int64)
    numbers = belongs_to(packed, orths).nonzero()[0]
    return numbers, packed.take(numbers)


def write_user_sense(tokens: Sequence[Token], sense: int) -> None:
    """Give one occurrence a sense that the component keeps, as gold senses are stored too."""
    for place, token in enumerate(tokens):
        flags = BY_USER | (CONTINUES if place else 0)
        token.doc.user_data[key_at(token.idx)] = pack(token.orth, sense, flags | CERTAIN)
