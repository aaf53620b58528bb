"""A saved model: its tables, and a manifest that names them with their checksums.

A saved model holds every table that its method reads, so it gives the same answers whatever
tables a later release bundles.
"""

import hashlib
import io
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import srsly

from .errors import ModelError
from .tables import FORMAT_VERSION, SUFFIX, Table, Tables, check_format
from .whole_files import write_whole

MANIFEST = "manifest.json"
_NAME = re.compile(r"[a-z0-9_]+")
_CHECKSUM = re.compile(r"[0-9a-f]{64}")


def write_model(tables: Mapping[str, Table], folder: Path | str) -> None:
    """Save over an earlier model only by replacing its manifest, so a failure leaves it whole."""
    folder = Path(folder)
    manifest, earlier = folder / MANIFEST, {}
    if manifest.exists():
        try:
            earlier = _read_manifest(manifest.read_bytes(), str(manifest))
        except ModelError as error:
            raise ModelError(f"Will not save over {folder}: {error}") from error
    files = _files(tables)
    in_use = {_file_name(*table) for table in earlier.items()}
    try:
        for name, content in files.items():
            write_whole(folder / name, content)
        in_use, replaced = set(files), in_use
    except BaseException:
        replaced = set(files) - {MANIFEST}
        raise
    finally:
        for name in replaced - in_use:
            with suppress(OSError):
                (folder / name).unlink()


def read_model(folder: Path | str) -> Tables:
    def read(name: str) -> bytes:
        path = Path(folder, name)
        if not path.is_file():
            raise ModelError(f"{path} is missing.")
        return path.read_bytes()

    return _read_files(read, str(folder))


def model_to_bytes(tables: Mapping[str, Table]) -> bytes:
    packed: bytes = srsly.msgpack_dumps(_files(tables))
    return packed


def model_from_bytes(data: bytes) -> Tables:
    source = "<model bytes>"
    try:
        # Not srsly's own reader, which would build numpy arrays from the bytes.
        files = dict(srsly.msgpack.unpackb(data, raw=False, object_pairs_hook=dict))
    except Exception as error:
        raise ModelError(f"{source} is damaged: {error}") from error

    def read(name: str) -> bytes:
        if not isinstance(content := files.get(name), bytes):
            raise ModelError(f"{source}/{name} is missing.")
        return content

    return _read_files(read, source)


def _file_name(table: str, checksum: str) -> str:
    return f"{table}-{checksum[:8]}{SUFFIX}"


def _files(tables: Mapping[str, Table]) -> dict[str, bytes]:
    """Each file's name and content, the manifest last."""
    contents = {name: table.to_bytes() for name, table in tables.items()}
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    files = {_file_name(name, checksums[name]): content for name, content in contents.items()}
    manifest = srsly.json_dumps({"format": FORMAT_VERSION, "tables": checksums}, indent=2)
    return {**files, MANIFEST: manifest.encode()}


def _read_manifest(content: bytes, source: str) -> dict[str, str]:
    try:
        manifest = srsly.json_loads(content)
        check_format(manifest["format"], source)
        checksums = dict(manifest["tables"])
        if not all(
            _NAME.fullmatch(name) and _CHECKSUM.fullmatch(checksums[name]) for name in checksums
        ):
            raise ValueError("it lists something other than tables and their checksums")
    except ModelError:
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{source} is damaged, or is no model's manifest: {error}") from error
    return checksums


def _read_files(read: Callable[[str], bytes], source: str) -> Tables:
    tables = {}
    for name, checksum in _read_manifest(read(MANIFEST), f"{source}/{MANIFEST}").items():
        file_name = _file_name(name, checksum)
        content = read(file_name)
        tables[name] = Table.read(io.BytesIO(content), f"{source}/{file_name}")
        if hashlib.sha256(content).hexdigest() != checksum:
            raise ModelError(f"{source}/{file_name} is damaged: {MANIFEST} has another checksum.")
    return Tables(loaded=tables, source=f"{source}/{MANIFEST}")
