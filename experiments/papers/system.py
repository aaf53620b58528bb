"""Yuret's final system and its two models, and how often they find anything to go on."""

import numpy as np

from spacy_nbwsd.arrays import Array
from spacy_nbwsd.evaluation.answers import answer_given, given_targets
from spacy_nbwsd.evidence.bags import counted_words
from spacy_nbwsd.evidence.local_collocations import LocalCollocations
from spacy_nbwsd.lexicon.candidates import Candidates
from spacy_nbwsd.model import Model, bundled_tables
from spacy_nbwsd.training.papers.frames import frames_table
from spacy_nbwsd.training.usage_examples import read_usage_examples
from spacy_nbwsd.wordnet.lookup import known_senses

from ..page import Page, Row, with_gain
from .data import ALL, SAMPLE, SENSEVAL_3, SENSEVAL_3_ORIGINAL, TEST_SETS, Data, make_model, percent

SCORED = (SENSEVAL_3_ORIGINAL, SENSEVAL_3, ALL)
LEXICAL_SAMPLES = (
    "senseval2-ls/train/corpus.xml.gz",
    TEST_SETS[SAMPLE],
    "senseval3-ls/EnglishLS.train.gz",
)
IN_PAPER = 60.90 + np.array([0, 0.59, 2.65, 3.23, 10.29])
MODELS = (["bag"], ["collocations"], ["collocations", "bag"])


def run(data: Data, page: Page) -> None:
    page.table(
        "test sets",
        ["Test set", "Instances", "With no gold sense", "With none in WordNet 3.0"],
        [_describe(data, name) for name in TEST_SETS],
    )
    variants = _variants(data)
    rows: list[Row] = []
    for name in SCORED:
        test = data.test_set(name)
        baseline = percent(answer_given(make_model("first_sense"), test).is_right)
        rows.append([f"**{name}**", *[""] * 5])
        if name == SENSEVAL_3_ORIGINAL:
            rows.append(_row("*the paper*", *IN_PAPER))
        for variant, models in variants.items():
            bag, collocations, merged = (answer_given(model, test).is_right for model in models)
            scores = map(percent, (bag, collocations, merged, bag | collocations))
            rows.append(_row(variant, baseline, *scores))
    header = ["", "First sense", "Bag", "Collocations", "Merged", "Either right"]
    page.table("system", header, rows)

    test = data.test_set(SENSEVAL_3_ORIGINAL)
    candidates = Candidates(test.tokens, given_targets(test))
    rows = [["*the paper*", 50, 23, 40, 36]]
    rows += [
        [variant, *_sparseness(models[-1], candidates)] for variant, models in variants.items()
    ]
    header = ["", "Bag: no word", "Bag: one", "Collocations: none", "Collocations: one or two"]
    page.table("sparseness", header, rows)


def _describe(data: Data, name: str) -> Row:
    keys = [instance.keys for instance in data.test_set(name).instances]
    return [name, len(keys), keys.count(()), sum(not known_senses(one) for one in keys if one)]


def _row(name: str, baseline: float, *scores: float) -> Row:
    return [name, baseline, *(with_gain(score, baseline) for score in scores)]


def _variants(data: Data) -> dict[str, list[Model]]:
    """For each choice of skip list and training data, the systems of `MODELS`."""
    old_list = (data.assets / "stoplist-wordnet-1.6.txt").read_text("utf-8").split()
    passages = [*data.semcor.passages, *read_usage_examples()]
    usual, enlarged = data.labelled(passages), data.labelled(passages + data.read(*LEXICAL_SAMPLES))
    variants = {"bundled tables": [make_model("yuret", models=models) for models in MODELS]}
    for name, training, skip_words in [
        ("WordNet 1.6 skip list", usual, old_list),
        ("lexical samples added", enlarged, None),
        ("both", enlarged, old_list),
    ]:
        frames = frames_table(training, counted_words(data.vocabulary, skip_words))
        tables = bundled_tables().replace(frames=frames)
        variants[name] = [
            make_model("yuret", tables, models=m, skip_words=skip_words) for m in MODELS
        ]
    return variants


def _sparseness(model: Model, candidates: Candidates) -> list[float]:
    """Features other than the target itself, that the model knows for any sense of an instance."""
    _, collocations, bag = model.method.evidences
    assert isinstance(collocations, LocalCollocations)
    owners, words = candidates.by_target.rows(), candidates.tokens.words

    def per_target(found: Array, features: Array) -> Array:
        distinct = np.unique([owners[found], features], axis=1)
        return np.bincount(distinct[0], minlength=len(candidates.targets))

    clues = bag.clues(candidates)
    own = candidates.targets[owners[clues.candidates]]
    is_other = (words[clues.positions] != words[[own.first, own.last]]).all(axis=0)
    in_bag = per_target(clues.candidates[is_other], clues.positions[is_other])
    features, seen = collocations.seen(candidates)
    is_other = (features.left + features.right)[seen.features] > 0
    patterns = per_target(seen.candidates[is_other], seen.features[is_other])
    return [*map(percent, (in_bag == 0, in_bag == 1, patterns == 0, np.isin(patterns, (1, 2))))]
