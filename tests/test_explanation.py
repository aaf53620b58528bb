import json
from dataclasses import asdict

import numpy as np
import pytest

from spacy_nbwsd.cli import main
from spacy_nbwsd.methods import method_names

SALARY = "She paid her salary into the bank."
METHODS = [
    pytest.param(name, marks=[pytest.mark.network] * (name == "contextual"))
    for name in method_names()
]


def explain(nlp, text, index):
    return nlp.get_pipe("nb_wsd").explain(nlp(text)[index])


def assert_explains_each_token(nlp, text):
    doc = nlp(text)
    occurrences = {index: one for one in doc._.senses for index in one.indices}
    assert len(occurrences) > 10
    for token in doc:
        explanation = nlp.get_pipe("nb_wsd").explain(token)
        assert explanation.text in str(explanation)
        if token.i not in occurrences:
            assert explanation.chosen is None
            continue
        assert explanation.indices == occurrences[token.i].indices
        assert explanation.chosen.key == token._.sense_key
        assert explanation.chosen.prob == pytest.approx(token._.sense_prob, abs=1e-4)
        scores = np.array([sum(one.parts.values()) for one in explanation.candidates])
        assert scores.tolist() == [one.score for one in explanation.candidates]
        odds = np.exp(scores - scores.max())
        probabilities = [one.prob for one in explanation.candidates]
        assert probabilities == pytest.approx(odds / odds.sum(), abs=1e-4)


@pytest.mark.parametrize("method", METHODS)
def test_the_parts_add_up_to_the_decision(make_nlp, story, method):
    assert_explains_each_token(make_nlp(method=method), story.split("\n\n")[1])


@pytest.mark.pretrained
def test_tagged_docs_are_explained_too(tagged_nlp, story):
    assert_explains_each_token(tagged_nlp, story)


def test_the_clues_are_the_telling_words(nlp):
    explanation = explain(nlp, SALARY, 6)
    assert len(explanation.candidates) == 10
    assert {(clue.text, clue.i) for clue in explanation.chosen.clues[:2]} == {
        ("paid", 1),
        ("salary", 3),
    }
    assert all(clue.i != 6 for one in explanation.candidates for clue in one.clues)


def test_each_printed_row_adds_up_and_fits(nlp):
    lines = explain(nlp, SALARY, 6).format(100).splitlines()
    assert lines[0] == "She paid her salary into the [bank]."
    assert max(map(len, lines)) <= 100
    end = next(line for line in lines if line.startswith("prob")).index("definition")
    rows = [list(map(float, line[:end].split()[2:])) for line in lines if line.startswith("0.")]
    assert len(rows) == 10
    for score, *parts in rows:
        assert score == pytest.approx(sum(parts), abs=0.03)
    assert np.sum(rows, axis=0) == pytest.approx(0, abs=0.05)


def test_a_split_verb_is_explained_from_either_token(nlp):
    verb, particle = (explain(nlp, "He turned the lights off.", index) for index in (1, 4))
    assert verb == particle
    assert (verb.text, verb.context) == ("turned off", "He [turned] the lights [off].")


def test_a_name_is_ruled_out_for_a_small_letter(nlp):
    explanation = explain(nlp, "We roasted a turkey.", 3)
    last = explanation.candidates[-1]
    assert (last.supersense, last.ruled_out, last.prob) == ("noun.location", "spelling", 0)
    assert "(ruled out by spelling)" in str(explanation)


@pytest.mark.parametrize(
    ("config", "key", "note"),
    [
        ({"min_prob": 1.0}, None, "below min_prob"),
        ({"word_classes": ["VERB"]}, None, "not in word_classes"),
        ({"overrides": {"bank": "09213565-n"}}, "bank%1:17:01::", "overrides setting"),
    ],
)
def test_a_setting_that_decided_is_named(make_nlp, config, key, note):
    explanation = explain(make_nlp(**config), SALARY, 6)
    assert (explanation.chosen and explanation.chosen.key) == key
    assert len(explanation.candidates) == 10
    assert note in explanation.format(None)


@pytest.mark.parametrize(("sense", "held"), [("09213565-n", "bank%1:17:01::"), (None, "no sense")])
def test_a_sense_that_the_user_set_is_told_from_the_models(nlp, sense, held):
    token = nlp(SALARY)[6]
    token._.sense = sense
    explanation = nlp.get_pipe("nb_wsd").explain(token)
    assert explanation.chosen.key == "bank%1:14:00::"
    assert f"holds {held}, which a user set" in explanation.notes[0]


def test_a_doc_of_another_model_is_noticed(nlp, make_nlp):
    token = make_nlp(method="first_sense")(SALARY)[6]
    assert "another model" in nlp.get_pipe("nb_wsd").explain(token).notes[0]


@pytest.mark.parametrize("text", ["the", " ", "\n\n", ".", "🙂"])
def test_a_token_without_candidates(nlp, text):
    explanation = explain(nlp, text, 0)
    assert explanation.candidates == []
    assert "no candidates" in str(explanation)


def test_only_tokens_are_taken(nlp):
    with pytest.raises(TypeError, match="one Token"):
        nlp.get_pipe("nb_wsd").explain(nlp(SALARY))


@pytest.mark.parametrize(
    ("word", "texts"),
    [("BANK", ["Banks", "bank"]), ("turn off", ["turned off"]), ("off", ["turned off"])],
)
def test_the_command_explains_each_use(word, texts, capsys):
    text = "Banks lend money. The bank turned the lights off."
    assert main(["explain", word, "--text", text, "--json"]) == 0
    assert [json.loads(line)["text"] for line in capsys.readouterr().out.splitlines()] == texts


def test_the_command_prints_what_python_gives(nlp, capsys):
    explanation = explain(nlp, SALARY, 6)
    assert main(["explain", "bank", "--text", SALARY]) == 0
    assert capsys.readouterr().out == explanation.format(None) + "\n"
    assert asdict(explanation)["chosen"]["id"] == "08420278-n"


def test_the_command_names_a_missing_word(capsys):
    assert main(["explain", "river", "--text", SALARY]) == 1
    assert "no word or expression 'river'" in capsys.readouterr().err
