"""Read files, lines and JSON records, with errors that name the file and line."""

import bz2
import gzip
import json
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from io import BufferedIOBase, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, cast

from ..errors import InputError, SettingError

STDIN_NAME = "<stdin>"
JSONL_SUFFIXES = (".jsonl", ".ndjson", ".json")

_DECOMPRESSORS: dict[str, Callable[[Path], BufferedIOBase]] = {
    ".gz": gzip.GzipFile,
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
}
_READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


@contextmanager
def reading(name: Path | str) -> Iterator[None]:
    """Report a missing, unreadable or damaged file as an `InputError`."""
    try:
        yield
    except _READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{name}: cannot be read: {reason}") from error


def plain_suffix(path: Path) -> str:
    """The suffix in lower case, and of a compressed file the one before."""
    is_compressed = path.suffix.lower() in _DECOMPRESSORS
    return (Path(path.stem) if is_compressed else path).suffix.lower()


def _open_binary(path: Path) -> BinaryIO:
    """Open a file, decompressing it if its name ends in .gz, .bz2 or .xz."""
    decompressor = _DECOMPRESSORS.get(path.suffix.lower())
    return cast(BinaryIO, decompressor(path)) if decompressor else path.open("rb")


def read_bytes(path: Path) -> bytes:
    """Return the whole of a file, decompressed."""
    with reading(path), _open_binary(path) as stream:
        return stream.read()


def numbered_lines(source: Path | BinaryIO, encoding: str = "utf-8") -> Iterator[tuple[str, str]]:
    """Stream `("file:line", line)` for every line, without line end or byte order mark.

    A stream is standard input, and is left open.
    """
    name = str(source) if isinstance(source, Path) else STDIN_NAME
    with (
        reading(name),
        _open_binary(source) if isinstance(source, Path) else nullcontext(source) as stream,
    ):
        try:
            lines = TextIOWrapper(stream, encoding)
        except LookupError:
            raise SettingError(f"unknown text encoding {encoding!r}") from None
        number = 0
        try:
            for number, line in enumerate(lines, 1):
                yield f"{name}:{number}", line.removeprefix("\ufeff").removesuffix("\n")
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):  # it lies in a block of lines not yet read
                number += error.object.count(b"\n", 0, error.start)
            raise InputError(
                f"{name}:{number + 1}: not valid {encoding} text; "
                "save the file as UTF-8, or name its encoding with --encoding"
            ) from error
        finally:
            if not stream.closed:
                lines.detach()


def numbered_records(
    source: Path | BinaryIO, encoding: str = "utf-8"
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Stream `("file:line", object)` from JSON Lines, passing over blank lines."""
    for where, line in numbered_lines(source, encoding):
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
