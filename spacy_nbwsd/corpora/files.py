"""Read files, lines and JSON records, with errors that name the file and line."""

import bz2
import codecs
import gzip
import json
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, cast

from spacy_nbwsd.errors import InputError, SettingError

DECOMPRESSORS: dict[str, Callable[[Path], BufferedIOBase]] = {
    ".gz": gzip.GzipFile,
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
}
_READ_ERRORS = (OSError, EOFError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)


@contextmanager
def reading(name: Path | str) -> Iterator[None]:
    """Report a missing, unreadable or damaged file as an `InputError`."""
    try:
        yield
    except _READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{name}: cannot be read: {reason}") from error


def open_binary(path: Path) -> BinaryIO:
    """Open a file, decompressing it if its name ends in .gz, .bz2 or .xz."""
    decompressor = DECOMPRESSORS.get(path.suffix.lower())
    return cast(BinaryIO, decompressor(path)) if decompressor else path.open("rb")


def read_bytes(path: Path) -> bytes:
    """Return the whole of a file, decompressed."""
    with reading(path), open_binary(path) as stream:
        return stream.read()


def numbered_lines(
    source: Path | BinaryIO, encoding: str = "utf-8", *, name: str = "<stdin>"
) -> Iterator[tuple[str, str]]:
    """Stream `("file:line", line)` for every line, without line end or byte order mark.

    `name` stands for a stream in messages. A stream is left open.
    """
    if isinstance(source, Path):
        name = str(source)
    with (
        reading(name),
        open_binary(source) if isinstance(source, Path) else nullcontext(source) as stream,
    ):
        try:
            lines = TextIOWrapper(stream, encoding, errors=_MARK_UNDECODABLE)
        except LookupError:
            raise SettingError(f"unknown text encoding {encoding!r}") from None
        number = 0
        try:
            for number, line in enumerate(lines, 1):
                if _UNDECODABLE in line:
                    raise InputError(f"{name}:{number}: {_wrong_encoding(encoding)}")
                yield f"{name}:{number}", line.removeprefix("\ufeff").removesuffix("\n")
        except UnicodeError as error:  # UTF-16 raises this itself when it finds no byte order mark
            raise InputError(f"{name}:{number + 1}: {_wrong_encoding(encoding)}") from error
        finally:
            if not stream.closed:
                lines.detach()


def numbered_records(
    source: Path | BinaryIO, encoding: str = "utf-8", *, name: str = "<stdin>"
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Stream `("file:line", object)` from JSON Lines, passing over blank lines."""
    for where, line in numbered_lines(source, encoding, name=name):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            reason = str(error)
            if isinstance(error, json.JSONDecodeError):  # its own wording always says "line 1"
                reason = f"{error.msg} (column {error.colno})"
            raise InputError(f"{where}: expected one JSON object a line: {reason}") from error
        if not isinstance(record, dict):
            raise InputError(f"{where}: expected one JSON object a line, not {line.strip():.40}")
        yield where, record


def _wrong_encoding(encoding: str) -> str:
    return (
        f"not valid {encoding} text; save the file as UTF-8, or name its encoding with --encoding"
    )


# Text is decoded a block ahead of the line being read, so a strict decoder would fail at the wrong
# line. Bad bytes become a lone surrogate instead, which no valid text holds.
_UNDECODABLE = "\udcff"
_MARK_UNDECODABLE = "spacy_nbwsd.mark"
codecs.register_error(
    _MARK_UNDECODABLE, lambda error: (_UNDECODABLE, cast(UnicodeDecodeError, error).end)
)
