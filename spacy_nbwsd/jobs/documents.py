"""Read documents from plain text, JSON Lines and CSV."""

import csv
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from ..corpora.files import numbered_lines, numbered_records
from ..errors import InputError
from .cutting import cut_text
from .sources import Source

_DELIMITERS = ",;\t"
_NO_DELIMITER = "\x1f"
_LONGEST_CELL = 2**31 - 1
_SURROGATE = re.compile("[\ud800-\udfff]")

_Records = Iterator[tuple[str, dict[str, Any]]]  # each with its "file:line"


class Piece(NamedTuple):
    """A document, or a part of a long one."""

    document: str
    fields: dict[str, Any]  # the record's other columns
    offset: int
    text: str

    @property
    def title(self) -> str:
        """The document and its fields on one short line, which is safe to print."""
        fields = [f"{name}={value!s:.40}" for name, value in self.fields.items()]
        return "".join(c if c.isprintable() else " " for c in "  ".join([self.document, *fields]))


@dataclass(frozen=True)
class Reader:
    encoding: str = "utf-8"
    text_column: str = "text"
    keep: Sequence[str] | None = None  # the fields to carry through; by default all
    longest: int = 1_000_000  # characters in one Doc; spaCy's `max_length`

    def pieces(self, source: Source) -> Iterator[Piece]:
        if source.format == "text":
            yield from self.cut(source.name, (line + "\n" for _, line in self._lines(source)))
        else:
            for number, (text, fields) in enumerate(self.records(source), 1):
                yield from self.cut(f"{source.name}#{number}", [text], fields)

    def cut(
        self, document: str, strings: Iterable[str], fields: dict[str, Any] | None = None
    ) -> Iterator[Piece]:
        fields = fields or {}
        if self.keep is not None:
            fields = {name: fields.get(_find_column(name, fields) or name) for name in self.keep}
        for offset, text in cut_text(strings, self.longest):
            yield Piece(document, fields, offset, text)

    def records(self, source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
        """The text and the other fields of each record of JSON Lines or CSV."""
        if source.format == "csv":
            records = self._csv_records(source)
        else:
            records = numbered_records(source.path or sys.stdin.buffer, self.encoding)
        for where, record in records:
            text = record.pop(_require_column(self.text_column, record, f"{where}: the record"))
            if not isinstance(text, str | None):
                raise InputError(f"{where}: {self.text_column!r} holds {text!r:.40}, not a string")
            yield text or "", record

    def _lines(self, source: Source) -> Iterator[tuple[str, str]]:
        return numbered_lines(source.path or sys.stdin.buffer, self.encoding)

    def _csv_records(self, source: Source) -> _Records:
        csv.field_size_limit(_LONGEST_CELL)
        lines = self._lines(source)
        first = next((one for one in lines if one[1].strip(_DELIMITERS + ' "')), None)
        if first is None:
            return
        rows = _csv_rows(chain([first], lines), _delimiter(first[1], self.text_column))
        where, header = next(rows, (first[0], []))
        names = _column_names(header, where)
        for name in (self.text_column, *(self.keep or ())):
            _require_column(name, names, f"{where}: the first line, taken for the header,")
        for where, cells in rows:
            if len(cells) < len(names) or any(cells[len(names) :]):
                raise InputError(
                    f"{where}: the record has {len(cells)} cells and the header {len(names)}. "
                    "A cell that holds the delimiter or a line break needs double quotes."
                )
            yield where, dict(zip(names, cells, strict=False))


def without_surrogates(text: str) -> str:
    """JSON may hold half of a character, as in a truncated tweet, which spaCy cannot take."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _csv_rows(lines: Iterable[tuple[str, str]], delimiter: str) -> Iterator[tuple[str, list[str]]]:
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
        raise InputError(f"{places[0]}: the record has a stray or open quote ({error})") from error


def _delimiter(header: str, text_column: str) -> str:
    """The one that sets the text column apart. A single column has none."""
    splits = {
        one: next(csv.reader([header], delimiter=one, skipinitialspace=True)) for one in _DELIMITERS
    }
    best = max(
        splits, key=lambda one: (bool(_find_column(text_column, splits[one])), len(splits[one]))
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


def _find_column(wanted: str, names: Collection[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if name.strip().lower() == wanted.lower()), None)


def _require_column(wanted: str, names: Collection[str], subject: str) -> str:
    name = _find_column(wanted, names)
    if name is None:
        raise InputError(
            f"{subject} has no column {wanted!r}, only {list(names)!s:.200}. "
            "--text-column names the one with the text, and --keep those to carry through."
        )
    return name
