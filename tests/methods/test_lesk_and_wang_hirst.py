import math
from collections import Counter
from io import BytesIO
from itertools import product

import numpy as np
import pytest

from spacy_nbwsd.evidence.association import STEPS
from spacy_nbwsd.evidence.packed_rows import Rows
from spacy_nbwsd.model import bundled_tables
from spacy_nbwsd.training.papers import cooccurrences
from spacy_nbwsd.training.papers.cooccurrences import Cooccurrences, Pruning

ALL = ["examples", "synonyms", "hypernyms", "hyponyms"]
SOURCES = [[], *[[one] for one in ALL], ALL]
CORPUS = [
    "bank river water land slope",
    "bank money salary institution",
    "bank money money deposits paid",
    "river water fish bass fishing",
    "court case judge law",
    "steel plant workers building industrial",
    "plant leaves oaks organism water",
    "bank river water",
] * 2 + ["geese flew river"]


def count(vocabulary, **pruning):
    texts = [f"The {sentence}." for sentence in CORPUS]
    return Cooccurrences(texts, vocabulary, BytesIO()).table(Pruning(**pruning))


def pairs_of(table, vocabulary):
    rows, words = Rows.unpack(table, "partners"), vocabulary.strings
    found = zip(rows.layout.rows(), rows.numbers, table["log_ratios"].tolist(), strict=True)
    return {(words[f], words[e]): ratio / STEPS for f, e, ratio in found}


@pytest.fixture(scope="module")
def counts():
    """c(e, f), where c(e, e) is c(e)."""
    return Counter(pair for one in CORPUS for pair in product(set(one.split()), repeat=2))


def log_ratio(counts, e, f):
    """log(p(e | f) / p(e)), to the table's precision."""
    ratio = (counts[e, f] / counts[f, f]) / (counts[e, e] / len(CORPUS))
    return round(math.log(ratio) * STEPS) / STEPS


@pytest.mark.parametrize("sources", SOURCES)
def test_lesk_against_its_formula(slow, make_model, sources):
    expected = [
        len(
            (set(slow.sentence(first)) & set(slow.text(synset, ["gloss", *sources])))
            - {slow.words[first], slow.words[last]}
            - slow.stop_words
        )
        for _, synset, first, last in slow
    ]
    assert (
        make_model("lesk", sources=sources).parts(slow.candidates)["overlap"].tolist() == expected
    )
    assert any(expected)


@pytest.mark.parametrize("sources", SOURCES)
def test_wang_hirst_against_equation_1(slow, make_model, counts, sources):
    expected = [
        sum(
            log_ratio(counts, e, f)
            for f in set(slow.sentence(first))
            if counts[f, f]
            for e in slow.text(synset, ["gloss", *sources])
            if counts[e, f]
        )
        for _, synset, first, _ in slow
    ]
    tables = bundled_tables().replace(associations=count(slow.vocabulary, min_count=1))
    parts = make_model("wang_hirst", tables, sources=sources).parts(slow.candidates)
    assert parts["association"].tolist() == expected
    assert any(expected)
    assert set(parts) == {"spelling", "association"}


@pytest.mark.parametrize("method", ["lesk", "wang_hirst"])
def test_the_clues_add_up_to_the_score(slow, make_model, method):
    (evidence,) = make_model(method).method.evidences
    clues = evidence.clues(slow.candidates)
    sums = np.bincount(clues.candidates, clues.values, len(slow.candidates))
    assert sums == pytest.approx(evidence.score(slow.candidates))


def test_lesk_sends_a_tie_to_the_first_sense(make_nlp):
    nlp = make_nlp(method="lesk")
    assert nlp("It is a bank.")[3]._.sense_key == "bank%1:17:01::"
    assert nlp("The bank accepts deposits.")[1]._.sense_key == "bank%1:14:00::"


def test_counts_do_not_depend_on_batches_or_bands(slow, monkeypatch):
    whole = count(slow.vocabulary, min_count=1).to_bytes()
    monkeypatch.setattr(cooccurrences, "_BATCH_CHARACTERS", 700)
    monkeypatch.setattr(cooccurrences, "_BAND_CELLS", 100)
    monkeypatch.setattr(cooccurrences, "_MOST_LEXEMES", 0)
    assert count(slow.vocabulary, min_count=1).to_bytes() == whole


def test_pruning_drops_rare_pairs(slow, counts):
    kept = pairs_of(count(slow.vocabulary, min_count=3), slow.vocabulary)
    assert kept == {(f, e): log_ratio(counts, e, f) for (e, f), n in counts.items() if n >= 3}


def test_pruning_keeps_the_partners_furthest_from_chance(slow):
    kept = pairs_of(count(slow.vocabulary, min_count=1, partners=2), slow.vocabulary)
    assert max(Counter(f for f, _ in kept).values()) == 2
    assert {e for f, e in kept if f == "bank"} == {"bank", "money"}
