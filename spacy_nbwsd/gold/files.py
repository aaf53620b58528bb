"""Read any labelled corpus, `.spacy` files included, as Docs or passages; write such a file."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..corpora.files import read_bytes
from ..corpora.formats import default_key_path, read_corpus
from ..corpora.passage import Passage
from ..errors import InputError
from ..whole_files import write_whole
from .conversion import Converter, passage_of
from .labels import read_labels

SUFFIX = ".spacy"


def read_docs(path: Path, converter: Converter, **options: Any) -> Iterator[Doc]:
    """Read a `.spacy` file, a folder of them, or with `options` what `read_corpus` reads."""
    if not (files := _doc_bins(path)):
        yield from map(converter, read_corpus(path, **options))
    for file in files:
        docs = _read_doc_bin(file)
        count = sum(len(read_labels(doc)) for doc in docs)
        converter.kept += count
        if not count:
            print(f"{file}: no senses. Was it saved with store_user_data=True?", file=sys.stderr)
        yield from docs


def read_passages(path: Path, **options: Any) -> list[Passage]:
    """Read what `read_docs` does, but keep the labels that no Doc could take."""
    if not (files := _doc_bins(path)):
        return list(read_corpus(path, **options))
    docs = (doc for file in files for doc in _read_doc_bin(file))
    return [passage_of(doc, str(number)) for number, doc in enumerate(docs, 1)]


def files_of_corpus(path: Path, format: str | None, key_path: Path | None) -> list[Path]:
    if files := _doc_bins(path):
        return files
    key_path = key_path or default_key_path(path, format)
    return [path, key_path] if key_path else [path]


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    write_whole(path, DocBin(store_user_data=True, docs=docs).to_bytes())


def _doc_bins(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(path.rglob(f"*{SUFFIX}"))
    return [path] if path.suffix == SUFFIX else []


def _read_doc_bin(path: Path) -> list[Doc]:
    content = read_bytes(path)
    try:
        return list(DocBin().from_bytes(content).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: is damaged, or is not a DocBin") from error
