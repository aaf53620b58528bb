"""NLTK `Synset` objects over the package's own WordNet, safe under threads, fork and pickle."""

import io
import os
import threading
import warnings
from functools import cache
from typing import Any

from nltk.corpus.reader.wordnet import Synset, WordNetCorpusReader
from nltk.data import PathPointer, SeekableUnicodeStreamReader

from .inventory import inventory
from .records import ARCHIVE, data_file, read_file

# The stock reader seeks in shared streams, so every read takes this lock.
_lock = threading.RLock()


def _renew_lock() -> None:
    global _lock
    _lock = threading.RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_lock)


def nltk_synset(synset_type: str, offset: int) -> Synset:
    with _lock:
        return _reader().synset_from_pos_and_offset(synset_type, offset)


def nltk_synset_named(name: str) -> Synset:
    with _lock:
        return _reader().synset(name)


class _PortableSynset(Synset):  # type: ignore[misc]
    def __reduce__(self) -> tuple[Any, ...]:
        return nltk_synset, (self.pos(), self.offset())

    def __repr__(self) -> str:
        return f"Synset({self.name()!r})"


class _ArchiveRoot(PathPointer):  # type: ignore[misc]
    """A root that names the archive. `_Reader.open` does the reading."""

    def open(self, encoding: str | None = None) -> io.BufferedReader:
        return ARCHIVE.open("rb")

    def file_size(self) -> int:
        return ARCHIVE.stat().st_size

    def join(self, fileid: str) -> "_ArchiveRoot":
        return self


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def open(self, file: str) -> Any:
        if file.startswith("data."):
            content = data_file(file.removeprefix("data."))
        elif file == "index.sense":
            content = _sense_index()
        else:
            content = read_file(file)
        if file.startswith("index.") and file != "index.sense":
            return io.StringIO(content.decode())  # only read line by line, which this does faster
        return SeekableUnicodeStreamReader(io.BytesIO(content), "utf8")

    def map_wn(self, version: str = "wordnet") -> None:
        """The stock method loads NLTK's global WordNet, which need not be installed."""

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Synset:
        with _lock:
            return super().synset_from_pos_and_offset(pos, offset)

    def _synset_from_pos_and_line(self, pos: str, data_file_line: str) -> Synset:
        synset = super()._synset_from_pos_and_line(pos, data_file_line)
        synset.__class__ = _PortableSynset
        return synset

    def lemma_from_key(self, key: str) -> Any:
        with _lock:
            return super().lemma_from_key(key)

    def lemma_count(self, lemma: Any) -> Any:
        with _lock:
            return super().lemma_count(lemma)


def _sense_index() -> bytes:
    wordnet = inventory()
    offsets = wordnet.synset_offsets[wordnet.sense_synsets].tolist()
    lines = (f"{key} {offset:08d}\n" for key, offset in zip(wordnet.keys, offsets, strict=True))
    return "".join(sorted(lines)).encode()


@cache
def _reader() -> _Reader:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return _Reader(_ArchiveRoot(), None)
