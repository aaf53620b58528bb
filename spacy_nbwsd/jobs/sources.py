"""The files that a command's arguments stand for."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..corpora.files import JSONL_SUFFIXES, STDIN_NAME, plain_suffix, reading
from ..errors import InputError, SettingError

STDIN = "-"
INPUT_FORMATS = ("text", "jsonl", "csv")
_SUFFIXES = {
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
    **dict.fromkeys(JSONL_SUFFIXES, "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
}


class Source(NamedTuple):
    name: str  # as the output shows it
    path: Path | None  # None for standard input
    format: str

    @property
    def file(self) -> Path | BinaryIO:
        return self.path or sys.stdin.buffer

    def stat(self) -> os.stat_result:
        with reading(self.name):
            return self.path.stat() if self.path else os.fstat(sys.stdin.fileno())


@dataclass(frozen=True)
class Sources:
    """Folders are walked anew for each pass, so that a million files take no memory."""

    arguments: Sequence[str]
    format: str | None = None  # of them all, instead of what each one's name says

    def __iter__(self) -> Iterator[Source]:
        for argument in self.arguments:
            path = Path(argument)
            if argument == STDIN:
                yield Source(STDIN_NAME, None, self.format or "text")
            elif path.is_dir():
                yield from self._in_folder(path)
            else:
                yield Source(argument, path, self._format_of(path) or "text")

    def check(self, output: Path | None = None) -> None:
        """Fail before any work if an input is missing, or is `output` or else standard output."""
        target = None
        with suppress(OSError):
            target = output.stat() if output else os.fstat(sys.stdout.fileno())
        if target and not stat.S_ISREG(target.st_mode):
            target = None
        for source in self:
            if source.path or target:
                found = source.stat()
                if target and os.path.samestat(found, target):
                    raise SettingError(f"{source.name} is an input, and so cannot take the output.")

    def passed_over(self) -> Iterator[Path]:
        """The files in folders whose names do not say what they hold."""
        for path in map(Path, self.arguments):
            if path.is_dir():
                yield from (file for file in visible_files(path) if not self._format_of(file))

    def _in_folder(self, folder: Path) -> Iterator[Source]:
        is_empty = True
        for path in visible_files(folder):
            if input_format := self._format_of(path):
                is_empty = False
                yield Source(str(path), path, input_format)
        if is_empty:
            raise InputError(
                f"{folder}: has no file that ends in {', '.join(_SUFFIXES)}. "
                "With --input-format, files of any name are read."
            )

    def _format_of(self, path: Path) -> str | None:
        return self.format or _SUFFIXES.get(plain_suffix(path))


def visible_files(folder: Path) -> Iterator[Path]:
    """All files below a folder, by name, without hidden ones or links to folders."""
    with reading(folder), os.scandir(folder) as entries:
        found = sorted(
            (entry.name, entry.is_dir())
            for entry in entries
            if not entry.name.startswith(".") and not (entry.is_symlink() and entry.is_dir())
        )
    for name, is_folder in found:
        if is_folder:
            yield from visible_files(folder / name)
        else:
            yield folder / name
