"""Named arrays with their metadata, and the one file format that stores them.

A table is an uncompressed `.npz` archive with a `meta.json` member. It is read without pickle, and
its arrays are views of the file's bytes, so no header can make the reader allocate memory.
"""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import srsly

from .arrays import Array
from .errors import ModelError
from .whole_files import write_whole

FORMAT_VERSION = 1
SUFFIX = ".npz"
DATA = Path(__file__).parent / "data"
BUNDLED_MODEL = DATA / "model"

_META = "meta.json"


@dataclass
class Table:
    arrays: dict[str, Array]
    meta: dict[str, Any] = field(default_factory=dict)
    source: str = "a table in memory"

    def __getitem__(self, name: str) -> Array:
        if name not in self.arrays:
            raise ModelError(f"{self.source} is damaged: it has no array {name!r}.")
        return self.arrays[name]

    def strings(self, name: str) -> list[str]:
        """Read an array made by `pack_strings`."""
        return self[name].tobytes().decode().split("\n")

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            # A bare ZipInfo has a fixed date, so equal tables give equal files.
            meta = srsly.json_dumps({**self.meta, "format": FORMAT_VERSION}, sort_keys=True)
            archive.writestr(zipfile.ZipInfo(_META), meta)
            for name, array in self.arrays.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                    np.lib.format.write_array(member, np.ascontiguousarray(array), (1, 0), False)
        return buffer.getvalue()

    def write(self, path: Path) -> None:
        write_whole(path, self.to_bytes())

    @classmethod
    def read(cls, file: Path | BinaryIO, source: str = "") -> Table:
        source = source or str(file)
        try:
            with zipfile.ZipFile(file) as archive:
                if any(info.compress_type != zipfile.ZIP_STORED for info in archive.infolist()):
                    raise ValueError("its members are compressed")
                meta = srsly.json_loads(archive.read(_META))
                check_format(meta.pop("format"), source)
                names = [name for name in archive.namelist() if name != _META]
                arrays = {name.removesuffix(".npy"): _view(archive.read(name)) for name in names}
        except ModelError:
            raise
        except FileNotFoundError:
            raise ModelError(f"{source} is missing.") from None
        except Exception as error:  # zipfile and numpy raise a dozen kinds on damaged bytes
            raise ModelError(f"{source} is damaged: {error}") from error
        return cls(arrays, meta, source)


class Tables:
    """A model's tables by name. Those in its folder are read when first asked for."""

    def __init__(
        self,
        folder: Path | None = None,
        loaded: Mapping[str, Table] | None = None,
        source: str = "The model",
    ) -> None:
        self.source = source
        self.folder = folder
        self.loaded = dict(loaded or {})

    def __getitem__(self, name: str) -> Table:
        if name not in self.loaded:
            if self.folder is None:
                raise ModelError(
                    f"{self.source} lists no table {name!r}. A saved model has the tables of the "
                    "method that it was saved with, and no others."
                )
            self.loaded[name] = Table.read(self.folder / (name + SUFFIX))
        return self.loaded[name]

    def replace(self, **tables: Table) -> Tables:
        return Tables(self.folder, {**self.loaded, **tables}, self.source)


def check_format(version: object, source: str) -> None:
    if version != FORMAT_VERSION:
        raise ModelError(
            f"{source} has format version {version}, and this release reads version "
            f"{FORMAT_VERSION}. Upgrade spacy-nbwsd."
        )


def pack_strings(strings: Iterable[str]) -> Array:
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def _view(member: bytes) -> Array:
    stream = io.BytesIO(member)
    np.lib.format.read_magic(stream)
    shape, column_major, dtype = np.lib.format.read_array_header_1_0(stream)
    if dtype.kind not in "biuf" or column_major:
        raise ValueError("an array is not made of plain rows of numbers")
    return np.frombuffer(member, dtype, offset=stream.tell()).reshape(shape)
