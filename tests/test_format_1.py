"""What was saved in format 1 opens with the same answers. Never regenerate these fixtures.

The model is a cut of a bundled one to a few hundred words, adapted to one example.
"""

from pathlib import Path

import pytest
import srsly
from spacy.tokens import DocBin

FIXTURES = Path(__file__).parent / "fixtures" / "format-1"
ANSWERS = list(srsly.read_jsonl(FIXTURES / "answers.jsonl"))


def senses(doc):
    return [[list(o.indices), o.key, pytest.approx(o.prob, abs=1e-3)] for o in doc._.senses]


def test_the_model(make_nlp):
    nlp = make_nlp(model=str(FIXTURES / "model"))
    assert [senses(nlp(one["text"])) for one in ANSWERS] == [one["tagged"] for one in ANSWERS]


def test_the_docs(nlp):
    docs = list(DocBin().from_disk(FIXTURES / "docs.spacy").get_docs(nlp.vocab))
    assert [senses(doc) for doc in docs] == [one["stored"] for one in ANSWERS]
    retagged = nlp(docs[0])  # what the user set is still known as the user's
    assert [retagged[at]._.sense_key for at in (3, 6)] == ["", "bank%1:06:00::"]
