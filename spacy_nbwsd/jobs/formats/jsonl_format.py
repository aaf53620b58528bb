"""One JSON object for each row."""

import json
from functools import cache

from ...tabular import describe, leading_cells, read_rows
from ..chunks import Chunk
from . import Tagged

_encode = json.JSONEncoder(ensure_ascii=False).encode


def format_chunk(chunk: Chunk, tagged: Tagged) -> str:
    lines = []
    for piece, doc in tagged:
        leading = _encode(leading_cells(piece.document, piece.fields)).removesuffix("}")
        for start, end, text, sense, probability in read_rows(doc, piece.offset):
            before, after = _around_probability(sense)
            lines.append(
                f'{leading}, "start_char": {start}, "end_char": {end}, "text": {_encode(text)}, '
                f'{before}, "probability": {probability}, {after}}}\n'
            )
    return "".join(lines)


@cache
def _around_probability(sense: int) -> tuple[str, str]:
    members = [f'"{name}": {_encode(cell)}' for name, cell in describe(sense)._asdict().items()]
    return ", ".join(members[:3]), ", ".join(members[3:])
