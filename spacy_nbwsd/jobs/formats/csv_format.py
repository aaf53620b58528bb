"""One line for each row, safe to open in a spreadsheet.

`csv.writer` would examine every definition anew in each row, which takes as long as the tagging.
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from ...errors import InputError
from ...tabular import COLUMNS, describe, leading_cells, read_rows
from ..chunks import Chunk
from . import Tagged

# A plain number is no formula, and must stay a number.
_is_formula = re.compile(r"(?![-+][0-9]+([.,][0-9]+)?([eE][-+]?[0-9]+)?\Z)([\t\r]|\s*[-+=@])").match
_needs_quotes = re.compile(r'[",;\t\r\n]').search


def format_chunk(chunk: Chunk, tagged: Tagged) -> str:
    blank = dict.fromkeys(chunk.columns)
    lines = [_join([*leading_cells("", blank), *COLUMNS]) + "\n"] if chunk.is_first else []
    for piece, doc in tagged:
        fields = blank | piece.fields
        if len(fields) > len(blank):
            raise InputError(
                f"{piece.document}: the field {list(fields)[-1]!r} comes too late for the header. "
                "Name the fields to carry through with --keep."
            )
        leading = _join([piece.document, *fields.values()])
        for start, end, text, sense, probability in read_rows(doc, piece.offset):
            before, after = _around_probability(sense)
            cell = text if text.isalpha() else _cell(text)
            lines.append(f"{leading},{start},{end},{cell},{before},{probability},{after}\n")
    return "".join(lines)


@cache
def _around_probability(sense: int) -> tuple[str, str]:
    cells = describe(sense)
    return _join(cells[:3]), _join(cells[3:])


def _join(values: Iterable[Any]) -> str:
    return ",".join(map(_cell, values))


def _cell(value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if _is_formula(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _needs_quotes(text) else text
