"""A `DocBin`, in the layout that spaCy documents: one msgpack map, compressed by zlib.

`DocBin` itself would hold the whole output in memory several times over, and takes longer to add a
Doc than the tagging does. Here each column of the map waits in a temporary file.
"""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import numpy as np
from spacy import attrs
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from srsly.msgpack import Packer

from ...errors import InputError
from ..chunks import Chunk
from . import Tagged

_VERSION = "0.1"
_ATTRIBUTES = DocBin().attrs
_NUMBERS = (attrs.HEAD, attrs.ENT_IOB, attrs.POS, attrs.SENT_START)
_STRING_COLUMNS = [column for column, one in enumerate(_ATTRIBUTES) if one not in _NUMBERS]
_ARRAYS = ("tokens", "spaces", "lengths")  # stored as their bytes
_LISTS = ("cats", "flags", "span_groups", "user_data")  # with an item for each Doc
_LONGEST_ARRAY = 2**32 - 1  # bytes; msgpack's limit
_BLOCK = 2**20
_COMPRESSION = 4  # half the time of zlib's default, for a twentieth more bytes


class Batch(NamedTuple):
    doc_count: int
    strings: set[str]
    columns: dict[str, bytearray]


def format_chunk(chunk: Chunk, tagged: Tagged) -> Batch:
    pack = Packer(use_bin_type=True).pack
    columns = {name: bytearray() for name in (*_ARRAYS, *_LISTS)}
    strings: set[str] = set()
    pairs = list(tagged)
    for piece, doc in pairs:
        doc.user_data.update(document=piece.document, offset=piece.offset, fields=piece.fields)
        table = doc.to_array([*_ATTRIBUTES, attrs.SPACY])
        columns["tokens"] += table[:, :-1].tobytes()
        columns["spaces"] += table[:, -1].astype(bool).tobytes()
        columns["lengths"] += np.int32(len(doc)).tobytes()
        columns["cats"] += pack(doc.cats)
        columns["flags"] += pack({"has_unknown_spaces": doc.has_unknown_spaces})
        columns["span_groups"] += pack(doc.spans.to_bytes())
        try:
            columns["user_data"] += pack(pack(doc.user_data))
        except (OverflowError, UnicodeError) as error:
            raise InputError(f"{piece.document}: a field cannot be stored: {error}") from error
        if doc.spans:
            strings |= DocBin(docs=[doc]).strings  # with the labels of the spans
    if pairs:
        strings |= _token_strings(columns["tokens"], pairs[0][1].vocab)
    return Batch(len(pairs), strings, columns)


def _token_strings(tokens: bytearray, vocab: Vocab) -> set[str]:
    keys = np.frombuffer(tokens, np.uint64).reshape(-1, len(_ATTRIBUTES))[:, _STRING_COLUMNS]
    return {vocab.strings[key] for key in {0, *keys[keys != 0].tolist()}}


def merge(batches: Iterable[Batch]) -> Iterator[bytes]:
    compressor = zlib.compressobj(_COMPRESSION)
    yield from map(compressor.compress, _message(batches))
    yield compressor.flush()


def _message(batches: Iterable[Batch]) -> Iterator[bytes]:
    with ExitStack() as stack:
        files: dict[str, IO[bytes]] = {
            name: stack.enter_context(SpooledTemporaryFile(_BLOCK)) for name in (*_ARRAYS, *_LISTS)
        }
        doc_count, strings = 0, set()
        for batch in batches:
            doc_count += batch.doc_count
            strings |= batch.strings
            for name, content in batch.columns.items():
                files[name].write(content)
            if files["tokens"].tell() > _LONGEST_ARRAY:
                raise InputError(
                    "A DocBin holds at most 41 million tokens. Split the input into several "
                    "files, and write a part for each with --output FOLDER/."
                )

        packer = Packer(use_bin_type=True)
        whole = {"version": _VERSION, "attrs": _ATTRIBUTES, "strings": sorted(strings)}
        yield packer.pack_map_header(len(whole) + len(files))
        for name, value in whole.items():
            yield packer.pack(name) + packer.pack(value)
        for name, file in files.items():
            head = packer.pack_array_header(doc_count) if name in _LISTS else _bin_header(file)
            yield packer.pack(name) + head
            file.seek(0)
            yield from iter(partial(file.read, _BLOCK), b"")


def _bin_header(file: IO[bytes]) -> bytes:
    """What msgpack writes before the bytes of a file, which `Packer` gives only with them."""
    return b"\xc6" + file.tell().to_bytes(4, "big")
