"""One page with a section for each document."""

from ...display import PAGE_END, PAGE_START, render_section
from ..chunks import Chunk
from . import Tagged


def format_chunk(chunk: Chunk, tagged: Tagged) -> str:
    sections = (render_section(doc, "" if piece.offset else piece.title) for piece, doc in tagged)
    return PAGE_START * chunk.is_first + "".join(sections) + PAGE_END * chunk.is_last
