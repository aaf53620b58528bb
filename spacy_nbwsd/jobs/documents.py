"""Read documents from plain text, JSON Lines and CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..corpora.files import numbered_lines, numbered_records
from ..errors import InputError
from .columns import find_column, require_column
from .csv_records import csv_records
from .cutting import cut_text
from .sources import Source

_SURROGATE = re.compile("[\ud800-\udfff]")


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
            lines = numbered_lines(source.file, self.encoding)
            yield from self.cut(source.name, (line + "\n" for _, line in lines))
        else:
            for number, (text, fields) in enumerate(self.records(source), 1):
                yield from self.cut(f"{source.name}#{number}", [text], fields)

    def cut(
        self, document: str, strings: Iterable[str], fields: dict[str, Any] | None = None
    ) -> Iterator[Piece]:
        fields = fields or {}
        if self.keep is not None:
            fields = {name: fields.get(find_column(name, fields) or name) for name in self.keep}
        for offset, text in cut_text(strings, self.longest):
            yield Piece(document, fields, offset, text)

    def records(self, source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
        """The text and the fields of each record of JSON Lines or CSV."""
        if source.format == "csv":
            lines = numbered_lines(source.file, self.encoding)
            records = csv_records(lines, self.text_column, self.keep or ())
        else:
            records = numbered_records(source.file, self.encoding)
        for where, record in records:
            column = require_column(self.text_column, record, f"{where}: the record")
            text = record[column] if self.keep else record.pop(column)  # `keep` may name it too
            if not isinstance(text, str | None):
                raise InputError(f"{where}: {self.text_column!r} holds {text!r:.40}, not a string")
            yield text or "", record


def without_surrogates(text: str) -> str:
    """JSON may hold half of a character, as in a truncated tweet, which spaCy cannot take."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
