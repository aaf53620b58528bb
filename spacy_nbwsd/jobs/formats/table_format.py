"""Aligned lines for people to read."""

from ...tabular import describe, read_rows
from ..chunks import Chunk
from . import Tagged


def format_chunk(chunk: Chunk, tagged: Tagged) -> str:
    lines = []
    for piece, doc in tagged:
        if piece.document and not piece.offset:
            lines.append(f"# {piece.title}\n")
        for _, _, text, sense, probability in read_rows(doc):
            cells = describe(sense)
            lines.append(f"{text:<16} {cells.sense_id} {probability:.2f} {cells.definition}\n")
    return "".join(lines)
