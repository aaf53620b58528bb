"""The labelled corpora that `train`, `convert` and `evaluate` read."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError, SettingError

if TYPE_CHECKING:
    from spacy.tokens import Doc


def add_corpus_arguments(parser: argparse.ArgumentParser, *, several: bool = True) -> None:
    parser.add_argument(
        "corpora",
        nargs="+" if several else 1,
        type=Path,
        metavar="CORPUS",
        help="labelled JSON Lines, .spacy, SemCor, Raganato or Senseval files",
    )
    parser.add_argument("--format", help="if the file does not show it; a wrong name lists them")
    parser.add_argument("--key", type=Path, help="the gold keys, if not beside the corpus")
    parser.add_argument("--encoding", help="of JSON Lines; UTF-8 by default")


def reader_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {"format": arguments.format, "key_path": arguments.key, "encoding": arguments.encoding}


def refuse_to_replace_corpus(output: Path, arguments: argparse.Namespace) -> None:
    from ..gold.files import files_of_corpus

    if not output.exists():
        return
    for corpus in arguments.corpora:
        files = files_of_corpus(corpus, arguments.format, arguments.key)
        is_input = any(file.exists() and output.samefile(file) for file in files)
        if is_input or output.name.endswith(".gold.key.txt"):
            raise SettingError(f"{output} is a part of the corpus. Name another output file.")


def gold_docs(arguments: argparse.Namespace) -> "Iterator[Doc]":
    """Stream the corpora, report each label that is left out, and last print the counts."""
    from ..gold.conversion import Converter
    from ..gold.files import read_docs
    from ..labelled import blank_english

    converter = Converter(blank_english().tokenizer)
    for path in arguments.corpora:
        yield from read_docs(path, converter, **reader_options(arguments))
    print(converter.summary())
    if not converter.kept:
        names = ", ".join(map(str, arguments.corpora))
        raise InputError(f"{names}: no usable gold senses, so nothing was written")
