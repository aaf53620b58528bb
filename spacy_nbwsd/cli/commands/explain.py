"""Show why a word gets its sense: every candidate, each evidence and the context words."""

import argparse
import json
import shutil
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING

from ...errors import InputError
from ..options import add_model_options, component_config

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", help="a word or expression of the text, as written or as a lemma")
    parser.add_argument("--text", required=True, help="the text that it stands in")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each use")
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from ...jobs.documents import without_surrogates
    from ...pipelines import make_pipeline, sense_tagger

    nlp = make_pipeline(arguments.pipeline, component_config(arguments))
    doc = nlp(without_surrogates(arguments.text))
    tokens = _uses(arguments.word, doc)
    if not tokens:
        raise InputError(f"The text has no word or expression {arguments.word!r}.")
    explanations = map(sense_tagger(nlp).explain, tokens)
    if arguments.json:
        print(*[json.dumps(asdict(one)) for one in explanations], sep="\n")
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        print(*[one.format(width) for one in explanations], sep="\n\n\n")


def _uses(word: str, doc: "Doc") -> "list[Token]":
    """One token for each use of a word or expression."""
    wanted = " ".join(word.lower().replace("_", " ").split())
    uses = {token.i for token in doc if token.lower_ == wanted}
    for one in doc._.senses:
        is_named = wanted in (one.text.lower(), one.lemma.replace("_", " "))
        if is_named or not uses.isdisjoint(one.indices):
            uses.difference_update(one.indices)
            uses.add(one.indices[0])
    return [doc[index] for index in sorted(uses)]
