"""Check the public data against `assets/checksums.json`. `spacy project assets` does not."""

import hashlib
import sys
import zipfile
from pathlib import Path

import srsly

from ..corpora.files import reading
from ..errors import InputError

# Any large English text serves in its place, so another one is reported and then used.
_REPLACEABLE = "wikipedia"


def checksum(path: Path) -> str:
    """SHA-256 of a file, or of the files in a folder or a zip, which may have been repacked."""
    digest = hashlib.sha256()
    with reading(path):
        if path.is_dir():
            for file in sorted(file for file in path.rglob("*") if file.is_file()):
                digest.update(file.read_bytes())
        elif path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                for name in sorted(archive.namelist()):
                    digest.update(archive.read(name))
        else:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def verify(folder: Path, checksums: dict[str, str]) -> None:
    for name, expected in checksums.items():
        if checksum(folder / name) == expected:
            continue
        if name != _REPLACEABLE:
            raise InputError(f"{folder / name}: is not the expected data; see assets/README.md")
        print(f"{folder / name} is not the text behind the bundled tables, so scores will differ.")
    print(f"Checked {len(checksums)} assets in {folder}.")


if __name__ == "__main__":
    folder, checksums_path, purpose = sys.argv[1:]
    try:
        verify(Path(folder), srsly.read_json(checksums_path)[purpose])
    except InputError as error:
        raise SystemExit(str(error)) from None
