"""Read Docs with gold senses from any labelled corpus, and write them as a `.spacy` file."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..corpora.files import read_bytes
from ..corpora.formats import read_corpus
from ..errors import InputError
from ..whole_files import write_whole
from .conversion import Converter
from .labels import read_labels

SUFFIX = ".spacy"


def read_docs(path: Path, converter: Converter, **options: Any) -> Iterator[Doc]:
    """Read a `.spacy` file, a folder of them, or with `options` what `read_corpus` reads."""
    files = [path] if path.suffix == SUFFIX and not path.is_dir() else path.rglob(f"*{SUFFIX}")
    if not (files := sorted(files)):
        yield from map(converter, read_corpus(path, **options))
    for file in files:
        docs = _read_doc_bin(file)
        count = sum(len(read_labels(doc)) for doc in docs)
        converter.kept += count
        if not count:
            print(f"{file}: no senses. Was it saved with store_user_data=True?", file=sys.stderr)
        yield from docs


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    write_whole(path, DocBin(store_user_data=True, docs=docs).to_bytes())


def _read_doc_bin(path: Path) -> list[Doc]:
    content = read_bytes(path)
    try:
        return list(DocBin().from_bytes(content).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: is damaged, or is not a DocBin") from error
