"""Print the senses of a text, with their definitions."""

import argparse
from pathlib import Path

from ..options import add_model_options, component_config


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, help="a UTF-8 text file")
    source.add_argument("--text", help="the text itself")
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from ...corpora.files import numbered_lines
    from ...pipelines import make_pipeline

    text = arguments.text
    if text is None:
        text = "\n".join(line for _, line in numbered_lines(arguments.file))
    for one in make_pipeline(arguments.pipeline, component_config(arguments))(text)._.senses:
        print(f"{one.text:<16} {one.id} {one.prob:.2f} {one.definition}")
