"""Read CSV as spreadsheets save it: with commas, semicolons or tabs, and with empty rows."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from ..errors import InputError
from .columns import find_column, require_column

_DELIMITERS = ",;\t"
_NO_DELIMITER = "\x1f"
_LONGEST_CELL = 2**31 - 1


def csv_records(
    lines: Iterator[tuple[str, str]], text_column: str, other_columns: Sequence[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Stream `("file:line", record)` from numbered lines, whose header must have the columns."""
    csv.field_size_limit(_LONGEST_CELL)
    first = next((one for one in lines if one[1].strip(_DELIMITERS + ' "')), None)
    if first is None:
        return
    rows = _rows(chain([first], lines), _delimiter(first[1], text_column))
    where, header = next(rows, (first[0], []))
    names = _column_names(header, where)
    for name in (text_column, *other_columns):
        require_column(name, names, f"{where}: the first line, taken for the header,")
    for where, cells in rows:
        if len(cells) < len(names) or any(cells[len(names) :]):
            raise InputError(
                f"{where}: the record has {len(cells)} cells and the header {len(names)}. "
                "A cell that holds the delimiter or a line break needs double quotes."
            )
        yield where, dict(zip(names, cells, strict=False))


def _rows(lines: Iterable[tuple[str, str]], delimiter: str) -> Iterator[tuple[str, list[str]]]:
    """Each row that is not blank, with the line on which it starts."""
    places: list[str] = []

    def texts() -> Iterator[str]:
        for where, line in lines:
            places.append(where)
            yield line + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, strict=True, skipinitialspace=True):
            if any(map(str.strip, cells)):
                yield places[0], cells
            places.clear()
    except csv.Error as error:
        raise InputError(
            f"{places[0]}: the record has a stray or open quote ({error}). A cell that starts with "
            "a double quote must end with one, and have those inside it doubled."
        ) from error


def _delimiter(header: str, text_column: str) -> str:
    """The one that sets the text column apart. A single column has none."""
    splits = {
        one: next(csv.reader([header], delimiter=one, skipinitialspace=True)) for one in _DELIMITERS
    }
    best = max(
        splits, key=lambda one: (bool(find_column(text_column, splits[one])), len(splits[one]))
    )
    return best if len(splits[best]) > 1 else _NO_DELIMITER


def _column_names(header: list[str], where: str) -> list[str]:
    names = [name.strip() for name in header]
    while names and not names[-1]:
        names.pop()
    names = [name or f"column_{number}" for number, name in enumerate(names, 1)]
    if len(set(names)) < len(names):
        raise InputError(f"{where}: two columns are named {max(names, key=names.count)!r}")
    return names
