"""One module for each output format, with a function `format_chunk(chunk, tagged)`."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ..documents import Piece

Tagged = Iterable[tuple["Piece", "Doc"]]

SUFFIXES = {
    "table": ".txt",
    "jsonl": ".jsonl",
    "csv": ".csv",
    "conllu": ".conllu",
    "spacy": ".spacy",
    "html": ".html",
}


def find_format(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}_format")
