"""Score a labelled corpus, beside the first-sense baseline."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...errors import InputError, SettingError
from ...whole_files import write_whole
from ..options import add_model_options, component_config

if TYPE_CHECKING:
    from ...corpora.passage import Passage
    from ...evaluation.answers import Answers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, help="X.data.xml, or another labelled corpus")
    parser.add_argument("--key", type=Path, help="the gold keys, if not beside the corpus")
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
    from ...corpora.formats import read_corpus
    from ...evaluation.report import compare

    if arguments.pipeline and not arguments.raw:
        raise SettingError("--pipeline needs --raw; without it the corpus gives the word classes.")
    for output in (arguments.predictions, arguments.scores):
        _refuse_to_overwrite_corpus(output, arguments)
    passages = list(read_corpus(arguments.corpus, key_path=arguments.key))
    if not any(passage.instances for passage in passages):
        raise InputError(f"{arguments.corpus}: has no labelled instances")
    config = component_config(arguments)
    answers = _answer(passages, config, arguments.raw, arguments.pipeline, arguments.split_ties)
    baseline = _answer(passages, {"method": "first_sense"}, arguments.raw)
    report = compare(
        config.get("method", "full"), answers, baseline, "recall" if arguments.raw else "f1"
    )
    print(report)
    if arguments.predictions:
        write_whole(arguments.predictions, "\n".join([*answers.key_lines(), ""]).encode())
    if arguments.scores:
        write_whole(arguments.scores, (json.dumps(report.to_json(), indent=2) + "\n").encode())


def _answer(
    passages: "list[Passage]",
    config: dict[str, Any],
    raw: bool,
    pipeline: str | None = None,
    split_ties: bool = False,
) -> "Answers":
    from ...evaluation.answers import answer_given, answer_raw, answer_splitting_ties
    from ...labelled import Labelled
    from ...pipelines import make_pipeline, sense_tagger

    nlp = make_pipeline(pipeline, config)
    if raw:
        nlp.max_length = max(nlp.max_length, *(len(passage.text) for passage in passages))
        return answer_raw(nlp, passages)
    model = sense_tagger(nlp).sense_model
    answer = answer_splitting_ties if split_ties else answer_given
    return answer(model, Labelled(passages, model.vocabulary))


def _refuse_to_overwrite_corpus(output: Path | None, arguments: argparse.Namespace) -> None:
    if output and output.exists():
        is_input = any(path and output.samefile(path) for path in (arguments.corpus, arguments.key))
        if is_input or output.name.endswith(".gold.key.txt"):
            raise SettingError(f"{output} is a part of the corpus. Name another output file.")
