"""What `yuret`, `wang_hirst` and `lesk` all owe their users."""

import json
import tracemalloc

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_nbwsd.cli import main
from spacy_nbwsd.errors import SettingError
from spacy_nbwsd.tables import BUNDLED_MODEL, Tables

TABLES = {
    "yuret": {"sense_texts", "frames"},
    "wang_hirst": {"sense_texts", "associations"},
    "lesk": {"sense_texts"},
}
WORDS = ["the", "river", "bank", "money", "make", "up", "hot", "dog", ",", ".", "4", "zorb", "\n\n"]


@pytest.fixture(scope="module", params=TABLES)
def published(request, make_nlp):
    return make_nlp(method=request.param)


def senses(doc):
    return [(one.indices, one.key, one.prob) for one in doc._.senses]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=20).map(" ".join), max_size=4))
def test_senses_do_not_depend_on_the_batch(published, texts):
    assert list(map(senses, published.pipe(texts))) == [senses(published(one)) for one in texts]


def test_senses_do_not_depend_on_the_blocks(published, story, monkeypatch):
    whole = senses(published(story))
    monkeypatch.setattr(type(published.get_pipe("nb_wsd").sense_model.method), "BLOCK_SIZE", 5)
    assert senses(published(story)) == whole


def test_memory_is_linear(published):
    peaks = []
    for size in (2500, 10_000):
        doc = Doc(published.vocab, ["bank", "the", "river", ","] * size)
        tracemalloc.start()
        published(doc)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 4.5 * peaks[0]


@pytest.mark.parametrize(
    ("method", "options"), [("yuret", {"models": "bag"}), ("wang_hirst", {}), ("lesk", {})]
)
def test_an_explanation_names_the_deciding_word(make_nlp, method, options):
    nlp = make_nlp(method=method, options=options)
    doc = nlp("The bank accepts deposits.")
    chosen = nlp.get_pipe("nb_wsd").explain(doc[1]).chosen
    assert chosen.key == doc[1]._.sense_key == "bank%1:14:00::"
    assert chosen.clues[0].text in ("accepts", "deposits")


def test_a_saved_pipeline_keeps_its_options(make_nlp, story, tmp_path):
    nlp = make_nlp(method="yuret", options={"models": ["bag"], "skip_words": ["the"], "radius": 4})
    nlp.to_disk(tmp_path)
    assert senses(spacy.load(tmp_path)(story)) == senses(nlp(story))


@pytest.mark.parametrize("method", ["full", "wang_hirst", "lesk"])
def test_tables_load_only_for_their_method(make_model, method):
    make_model(method, tables := Tables(BUNDLED_MODEL))
    assert set(tables.loaded) & set.union(*TABLES.values()) == TABLES.get(method, set())


@pytest.mark.parametrize(
    ("method", "name", "value"),
    [
        ("yuret", "models", []),
        ("yuret", "models", ["bags"]),
        ("yuret", "radius", -1),
        ("yuret", "radius", 1025),
        ("yuret", "radius", 2.5),
        ("yuret", "radius", True),
        ("yuret", "bag_a", 0),
        ("yuret", "bag_n", float("nan")),
        ("yuret", "collocations_a", "small"),
        ("yuret", "skip_words", [1]),
        ("yuret", "skip_words", "stop-list.txt"),
        ("lesk", "sources", ["antonyms"]),
        ("wang_hirst", "sources", 3),
    ],
)
def test_a_bad_option_is_named(make_model, method, name, value):
    with pytest.raises(SettingError, match=name):
        make_model(method, **{name: value})


def test_a_list_may_be_a_string_with_commas(make_model, slow):
    listed, written = (
        make_model("lesk", sources=sources).parts(slow.candidates)["overlap"].tolist()
        for sources in (["examples", "hyponyms"], "examples, hyponyms")
    )
    assert listed == written


def test_an_empty_skip_list_skips_no_word(make_nlp):
    nlp = make_nlp(method="yuret", options={"models": ["bag"], "skip_words": []})
    doc = nlp("The bank of the river")
    assert "of" in [clue.text for clue in nlp.get_pipe("nb_wsd").explain(doc[1]).chosen.clues]


@pytest.mark.corpora
def test_accuracy(data_dir, tmp_path):
    def groups(*options):
        corpus, scores = data_dir / "raganato" / "ALL.data.xml", tmp_path / "scores.json"
        assert main(["evaluate", str(corpus), "--scores", str(scores), "--method", *options]) == 0
        return json.loads(scores.read_text())["groups"]

    yuret = groups("yuret")
    assert yuret["all"]["f1"] >= 67.3
    assert yuret["senseval3"]["f1"] > yuret["senseval3"]["first_sense"]
    assert groups("lesk")["all"]["f1"] >= 63
    lesk = groups(
        "lesk", "--split-ties", "--option", "sources=examples,synonyms,hypernyms,hyponyms"
    )
    assert groups("wang_hirst", "--split-ties")["all"]["f1"] >= max(53, lesk["all"]["f1"] + 8)
