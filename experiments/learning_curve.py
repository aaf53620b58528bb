"""Adapt the bundled model to ever more of the Senseval-2 lexical sample, and score it."""

import argparse
import random
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import srsly
from spacy.tokens import Doc

from spacy_nbwsd.corpora.formats import read_corpus
from spacy_nbwsd.evaluation.answers import answer_given, answer_raw
from spacy_nbwsd.gold.conversion import Converter
from spacy_nbwsd.gold.labels import read_labels
from spacy_nbwsd.labelled import Labelled, blank_english
from spacy_nbwsd.model import Model
from spacy_nbwsd.pipelines import make_pipeline
from spacy_nbwsd.store import write_model
from spacy_nbwsd.training.adapting.adaptation import adapt

SIZES = {"0": 0, "5": 5, "20": 20, "all": None}


def docs_by_word(path: Path) -> list[list[Doc]]:
    """The usable examples of each sampled word."""
    converter, words = Converter(blank_english().tokenizer), defaultdict(list)
    for passage in read_corpus(path):
        if read_labels(doc := converter(passage)):
            words[passage.id.partition(".")[0]].append(doc)
    print(converter.summary())
    return list(words.values())


def draw(words: Sequence[list[Doc]], size: int | None, seed: int) -> list[Doc]:
    """For one seed, a larger draw holds each smaller one."""
    generator = random.Random(seed)
    return [doc for docs in words for doc in generator.sample(docs, len(docs))[:size]]


def scores(docs: list[Doc], test: Labelled) -> tuple[float, float]:
    """The percentage of test instances that are right: with the lemma given, and on raw text."""
    model = Model(adapt(Model(), docs))
    with tempfile.TemporaryDirectory() as folder:
        write_model(model.own_tables(), folder)
        raw = answer_raw(make_pipeline(None, {"model": folder}), test.passages)
    return 100 * answer_given(model, test).is_right.mean(), 100 * raw.is_right.mean()


def learning_curve(folder: Path, draws: int) -> dict[str, dict[str, list[float]]]:
    words = docs_by_word(folder / "train" / "corpus.xml.gz")
    passages = list(read_corpus(folder / "test" / "eng-lex-samp.evaluation.xml"))
    test = Labelled(passages, Model().vocabulary)
    curve = {}
    for name, size in SIZES.items():
        runs = [scores(draw(words, size, seed), test) for seed in range(draws if size else 1)]
        given, raw = np.round(runs, 2).T.tolist()
        curve[name] = {"given": given, "raw": raw}
    return curve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path, help="the folder that holds senseval2-ls")
    parser.add_argument("--draws", type=int, default=5, help="random samples of each size")
    parser.add_argument("--scores", type=Path, metavar="OUT.json", help="write every draw's scores")
    arguments = parser.parse_args()
    curve = learning_curve(arguments.assets / "senseval2-ls", arguments.draws)
    print("| Examples a word | Lemma given | Raw text |\n|---|---|---|")
    for name, columns in curve.items():
        cells = [
            f"{np.mean(runs):.1f}" + (f" ({min(runs):.1f} to {max(runs):.1f})" if runs[1:] else "")
            for runs in columns.values()
        ]
        print(f"| {' | '.join([name, *cells])} |")
    if arguments.scores:
        srsly.write_json(arguments.scores, curve)


if __name__ == "__main__":
    main()
