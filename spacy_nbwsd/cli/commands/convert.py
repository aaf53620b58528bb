"""Turn labelled corpora into a .spacy file for spacy train and spacy evaluate."""

import argparse
from pathlib import Path

from ...errors import SettingError
from ..labelled_input import add_corpus_arguments, gold_docs, refuse_to_replace_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.spacy")


def run(arguments: argparse.Namespace) -> None:
    from ...gold.files import SUFFIX, write_docs

    if arguments.output.suffix != SUFFIX or arguments.output.is_dir():
        raise SettingError(f"--output must name a {SUFFIX} file, not {arguments.output}.")
    refuse_to_replace_corpus(arguments.output, arguments)
    write_docs(gold_docs(arguments), arguments.output)
    print(f"Wrote {arguments.output}.")
