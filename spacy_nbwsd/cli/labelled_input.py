"""The labelled corpora that `train` and `convert` read."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError

if TYPE_CHECKING:
    from spacy.tokens import Doc


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora",
        nargs="+",
        type=Path,
        metavar="CORPUS",
        help="labelled JSON Lines, .spacy, SemCor, Raganato or Senseval files",
    )
    parser.add_argument("--format", help="if the file does not show it; a wrong name lists them")
    parser.add_argument("--key", type=Path, help="the gold keys, if not beside the corpus")
    parser.add_argument("--encoding", help="of JSON Lines; UTF-8 by default")


def gold_docs(arguments: argparse.Namespace) -> "Iterator[Doc]":
    """Stream the corpora, report each label that is left out, and last print the counts."""
    from ..gold.conversion import Converter
    from ..gold.files import read_docs
    from ..labelled import blank_english

    converter = Converter(blank_english().tokenizer)
    options = {"format": arguments.format, "key_path": arguments.key}
    for path in arguments.corpora:
        yield from read_docs(path, converter, **options, encoding=arguments.encoding)
    print(converter.summary())
    if not converter.kept:
        names = ", ".join(map(str, arguments.corpora))
        raise InputError(f"{names}: no usable gold senses, so nothing was written")
