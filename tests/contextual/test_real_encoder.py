"""The bundled tables with the encoder that they were counted with."""

import json

import pytest

from spacy_nbwsd.cli import main

pytestmark = pytest.mark.network

RARER_SENSES = {
    "He clicked the left button of the mouse.": ("mouse", "mouse%1:06:00::"),
    "A crane lifted the steel beams onto the roof.": ("crane", "crane%1:06:00::"),
    "She paid the cheque into her bank.": ("bank", "bank%1:14:00::"),
}


@pytest.fixture(scope="module")
def real_nlp(make_nlp):
    return make_nlp(method="contextual")


def test_rarer_senses(real_nlp):
    for text, (word, key) in RARER_SENSES.items():
        assert [token._.sense_key for token in real_nlp(text) if token.text == word] == [key]


def test_the_batch_changes_nothing(real_nlp, story):
    def answers(docs):
        return [[(one.key, one.prob) for one in doc._.senses] for doc in docs]

    texts = [story, *story.split("\n"), *RARER_SENSES, story]
    assert answers(real_nlp.pipe(texts)) == answers(map(real_nlp, texts))


@pytest.mark.corpora
def test_accuracy_on_all(real_nlp, data_dir, tmp_path):
    corpus, path = data_dir / "raganato" / "ALL.data.xml", tmp_path / "scores.json"
    assert main(["evaluate", str(corpus), "--method", "contextual", "--scores", str(path)]) == 0
    scores = json.loads(path.read_text())
    assert scores["groups"]["all"]["f1"] >= 78.0
    assert scores["calibration_error"] <= 0.04
