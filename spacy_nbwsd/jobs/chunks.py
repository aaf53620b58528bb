"""Group documents into the units of work that processes share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from .documents import Piece, Reader
from .sources import Source

Item = TypeVar("Item")

# A fifth of a second's work with the default method. An item has a cost besides its characters.
CHUNK_LENGTH = 200_000
_LENGTH_OF_ITEM = 100


class Chunk(NamedTuple):
    """The first and the last chunk of an output also make its start and its end."""

    pieces: list[Piece]
    columns: Sequence[str]  # the names of all the output's fields, if its format has a header
    is_first: bool
    is_last: bool


def make_chunks(pieces: Iterable[Piece], columns: Iterable[str] | None) -> Iterator[Chunk]:
    """With `columns`, those and the fields of the first chunk are all that a piece may have."""
    names, is_first = list(columns or ()), True
    for group in batches(pieces, lambda piece: len(piece.text)):
        if is_first and columns is not None:
            names = list(dict.fromkeys([*names, *(name for one in group for name in one.fields)]))
        yield Chunk(group, names, is_first, False)
        is_first = False
    yield Chunk([], names, is_first, True)


def field_names(reader: Reader, sources: Iterable[Source]) -> list[str]:
    """Read ahead for the header, in the sources that can be read twice."""
    if reader.keep is not None:
        return list(dict.fromkeys(reader.keep))
    names: dict[str, object] = {}
    for source in sources:
        if source.format != "text" and source.path and source.path.is_file():
            for _, fields in islice(reader.records(source), 1 if source.format == "csv" else None):
                names |= fields
    return list(names)


def batches(items: Iterable[Item], length_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    length = 0
    for item in items:
        batch.append(item)
        length += length_of(item) + _LENGTH_OF_ITEM
        if length >= CHUNK_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch
