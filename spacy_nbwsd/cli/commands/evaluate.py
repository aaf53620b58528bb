"""Score a labelled corpus, beside the first-sense baseline."""

import argparse
import json
from pathlib import Path

from ...errors import InputError, SettingError
from ...whole_files import write_whole
from ..labelled_input import add_corpus_arguments, reader_options, refuse_to_replace_corpus
from ..options import add_model_options, component_config


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser, several=False)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--raw", action="store_true", help="tag the bare text, with no lemma or word class given"
    )
    mode.add_argument(
        "--split-ties",
        action="store_true",
        help="share the credit among tied senses, instead of answering with the first",
    )
    parser.add_argument("--predictions", type=Path, metavar="OUT.key", help="write the answers")
    parser.add_argument("--scores", type=Path, metavar="OUT.json", help="write the scores")
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from ...evaluation.report import compare
    from ...gold.files import read_passages
    from ...pipelines import make_pipeline, sense_tagger
    from ..baseline import given_with_baseline, raw_with_baseline

    if arguments.pipeline and not arguments.raw:
        raise SettingError("--pipeline needs --raw; without it the corpus gives the word classes.")
    outputs = [output for output in (arguments.predictions, arguments.scores) if output]
    if len(set(map(Path.resolve, outputs))) < len(outputs):
        raise SettingError("--predictions and --scores need a file each.")
    for output in outputs:
        refuse_to_replace_corpus(output, arguments)
    (corpus,) = arguments.corpora
    passages = read_passages(corpus, **reader_options(arguments))
    if not any(passage.instances for passage in passages):
        raise InputError(f"{corpus}: has no labelled instances")

    nlp = make_pipeline(arguments.pipeline, component_config(arguments))
    if arguments.raw:
        answers, baseline = raw_with_baseline(nlp, passages, is_blank=not arguments.pipeline)
    else:
        model = sense_tagger(nlp).sense_model
        answers, baseline = given_with_baseline(model, passages, arguments.split_ties)
    name = sense_tagger(nlp).settings.method
    report = compare(name, answers, baseline, "recall" if arguments.raw else "f1")
    print(report)
    if arguments.predictions:
        write_whole(arguments.predictions, "\n".join([*answers.key_lines(), ""]).encode())
    if arguments.scores:
        write_whole(arguments.scores, (json.dumps(report.to_json(), indent=2) + "\n").encode())
