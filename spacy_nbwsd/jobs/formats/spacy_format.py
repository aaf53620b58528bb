"""A `DocBin`. It is one compressed block, so an output is held in memory until it is complete."""

from collections.abc import Iterable, Iterator

from spacy.tokens import DocBin

from ...errors import InputError
from ..chunks import Chunk
from . import Tagged


def format_chunk(chunk: Chunk, tagged: Tagged) -> bytes:
    docs = DocBin(store_user_data=True)
    for piece, doc in tagged:
        doc.user_data.update(document=piece.document, offset=piece.offset, fields=piece.fields)
        try:
            docs.add(doc)
        except (OverflowError, UnicodeError) as error:
            raise InputError(f"{piece.document}: a field cannot be stored: {error}") from error
    return docs.to_bytes()


def merge(blocks: Iterable[bytes]) -> Iterator[bytes]:
    merged = DocBin(store_user_data=True)
    for block in blocks:
        merged.merge(DocBin(store_user_data=True).from_bytes(block))
    yield merged.to_bytes()
