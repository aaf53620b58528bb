"""What a run does with each chunk and each output, in whichever process."""

import uuid
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from ..whole_files import open_whole
from .chunks import Chunk, field_names, make_chunks
from .documents import Reader
from .formats import find_format
from .sources import Source

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # lazy and in order


@dataclass(frozen=True)
class Job:
    reader: Reader
    format: str
    pipeline: str | None
    config: dict[str, Any]
    byte_order_mark: bool = False
    # A cluster's workers outlive a run, and a model may have changed on disk by the next one.
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def read(self, sources: Iterable[Source]) -> Iterator[Chunk]:
        columns = field_names(self.reader, sources) if self.format == "csv" else None
        return make_chunks(chain.from_iterable(map(self.reader.pieces, sources)), columns)

    def tag(self, chunk: Chunk) -> Any:
        """The chunk's bytes, or for the spacy format what `merge` makes them of."""
        from .tagging import tag_pieces

        docs = tag_pieces(chunk.pieces, self.id, self.pipeline, self.config)
        content = find_format(self.format).format_chunk(chunk, zip(chunk.pieces, docs, strict=True))
        if not isinstance(content, str):
            return content
        start = "\ufeff" if chunk.is_first and self.byte_order_mark else ""
        return (start + content).encode(errors="backslashreplace")

    def write(self, chunks: Iterable[Chunk], file: BinaryIO, map_in_order: Map = map) -> None:
        blocks = map_in_order(self.tag, chunks)
        if self.format == "spacy":
            blocks = find_format(self.format).merge(blocks)
        for block in blocks:
            file.write(block)
            file.flush()

    def write_parts(self, parts: list[tuple[Source, Path]], map_in_order: Map = map) -> int:
        """Tag each source into a file of its own, and count them."""
        for source, path in parts:
            with open_whole(path) as file:
                self.write(self.read([source]), file, map_in_order)
        return len(parts)
