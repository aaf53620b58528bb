"""Text without senses, for counting words."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from .files import numbered_records


def read_articles(folder: Path) -> Iterator[str]:
    """Stream the `text` of each record in a folder of JSON Lines files."""
    paths = sorted(folder.glob("*.jsonl*"))
    if not paths:
        raise InputError(f"{folder}: holds no JSON Lines files")
    for path in paths:
        for where, record in numbered_records(path):
            if not isinstance(record.get("text"), str):
                raise InputError(f'{where}: expected a "text"')
            yield record["text"]
