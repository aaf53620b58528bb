import json
import pickle
import textwrap
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from spacy_nbwsd import ModelError, SettingError
from spacy_nbwsd.cli import main

pytest.importorskip("spacy_nbwsd.encoder", exc_type=SettingError)

from spacy_nbwsd.methods.contextual import Contextual

TRAIN = Path(__file__).parents[2] / "examples" / "senses" / "train.jsonl"


def answers(doc):
    return [(one.key, one.prob) for one in doc._.senses]


@pytest.fixture(scope="module")
def make(make_nlp, tiny_model):
    return lambda model=tiny_model, **options: make_nlp(
        method="contextual", model=model, options=options
    )


@pytest.fixture(scope="module")
def contextual(make):
    return make(threshold=1)


def test_raw_text_and_expressions(contextual, nlp, story):
    doc = contextual(story)
    assert {"ice cream", "called off", "bank"} <= {one.text for one in doc._.senses}
    assert len(answers(doc)) == pytest.approx(len(answers(nlp(story))), abs=3)
    assert answers(doc) != answers(nlp(story))


def test_layout_changes_nothing(contextual, story):
    wrapped = "\n\n".join(
        textwrap.fill(" ".join(paragraph.split()), 31, break_on_hyphens=False)
        for paragraph in story.split("\n\n")
    )
    curly = story.replace("\"It's", "“It's").replace('"', "”").replace("'", "’")
    for text in (wrapped, story.replace("\n", "\r\n"), curly, story.replace('"', "'")):
        assert answers(contextual(text)) == answers(contextual(story))


def test_batches_blocks_and_threads_change_nothing(contextual, story, monkeypatch):
    texts = [story, "", "The bank", *story.split("\n"), "The bank", story]
    alone = [answers(contextual(text)) for text in texts]
    monkeypatch.setattr(Contextual, "BLOCK_SIZE", 7)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    assert [answers(doc) for doc in contextual.pipe(texts)] == alone


words = st.sampled_from(
    ["bank", "hot dog", " ", ".", "-", '"', "\n\n", "\u200b", "</s>", "😀" * 50]
)


@given(st.lists(st.lists(words | st.text(max_size=3), max_size=20).map(" ".join), max_size=3))
def test_any_text(contextual, texts):
    together = [answers(doc) for doc in contextual.pipe(texts)]
    assert together == [answers(contextual(text)) for text in texts]
    assert all(0 < prob <= 1 for found in together for _, prob in found)


def test_a_sentence_longer_than_the_window_loses_no_target(contextual):
    doc = contextual("the bank and " * 200 + "x" * 5000 + " the bank")
    assert all(token._.sense_key for token in doc if token.text == "bank")
    parts = contextual.get_pipe("nb_wsd").explain(doc[-1]).chosen.parts
    assert parts["encoder"] != 0


def test_sure_occurrences_keep_the_answer_of_full(make, contextual, nlp, story):
    fast, slow = answers(nlp(story)), answers(contextual(story))
    assert answers(make(threshold=0)(story)) == fast
    expected = [one if one[1] >= 0.7 else other for one, other in zip(fast, slow, strict=True)]
    assert answers(make(threshold=0.7)(story)) == expected
    assert expected not in (fast, slow)


def test_nothing_to_decide_is_not_encoded(make, contextual, encoder, story, monkeypatch):
    monkeypatch.delattr(encoder, "_session")
    assert answers(make(threshold=0)(story))
    assert answers(contextual("The oxygen")) == [("oxygen%1:27:00::", 1)]


@pytest.mark.parametrize(("threshold", "weight"), [(1, 0.5), (0, 1)])
def test_explanations_add_up(make, nlp, story, threshold, weight):
    contextual = make(threshold=threshold)
    token = next(token for token in contextual(story) if token.text == "mouse")
    found = contextual.get_pipe("nb_wsd").explain(token)
    assert found.chosen.key == token._.sense_key
    assert found.chosen.prob == pytest.approx(token._.sense_prob, abs=1e-3)
    probabilities = softmax([one.score for one in found.candidates])
    np.testing.assert_allclose(probabilities, [one.prob for one in found.candidates], atol=1e-5)
    fast = nlp.get_pipe("nb_wsd").explain(token).candidates
    (same,) = (one for one in fast if one.key == found.chosen.key)
    assert found.chosen.parts["word vectors"] == pytest.approx(weight * same.parts["word vectors"])
    assert (found.chosen.clues == same.clues) == (weight == 1)
    assert ("encoder" in str(found)) == (weight != 1)


def test_saving_and_pickling(contextual, story, tmp_path):
    contextual.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(contextual))):
        assert answers(copy(story)) == answers(contextual(story))


def test_training_from_the_command_line(make, tiny_model, tmp_path, capsys):
    chosen = ["--method", "contextual", "--model"]
    assert main(["train", str(TRAIN), *chosen, tiny_model, "--output", str(tmp_path)]) == 0
    rows = [json.loads(line) for line in TRAIN.read_text().splitlines()]

    def share_right(nlp):
        spans = [(nlp(row["text"]), label) for row in rows for label in row["senses"]]
        found = [(doc.char_span(one["start"], one["end"])[0], one["sense"]) for doc, one in spans]
        return np.mean([token._.sense_key == sense for token, sense in found])

    # However sure `full` is, an adapted word goes to the encoder.
    adapted, original = make(str(tmp_path), threshold=0), make(threshold=0)
    assert share_right(adapted) > share_right(original) + 0.2
    assert answers(adapted("The river bank")) == answers(original("The river bank"))
    assert main(["explain", "mouse", "--text", "a mouse", *chosen, str(tmp_path)]) == 0
    assert "encoder" in capsys.readouterr().out


def test_tables_take_a_copy_of_their_encoder_and_no_other(make, make_encoder, contextual, story):
    copy = make(encoder=make_encoder(prefix="roberta."), threshold=1)
    assert answers(copy(story)) == answers(contextual(story))
    with pytest.raises(ModelError, match=r"counted with the encoder .* has other weights"):
        make(encoder=make_encoder(seed=1))


@pytest.mark.parametrize(
    "option", [{"threshold": 2}, {"threshold": "high"}, {"device": "tpu"}, {"encoder": 3}]
)
def test_bad_options(make, option):
    with pytest.raises(SettingError, match=f"{next(iter(option))} must be"):
        make(**option)
