import pytest
from spacy.tokens import Doc
from spacy.training import Example

from spacy_nbwsd.gold.labels import write_label
from spacy_nbwsd.wordnet.lookup import find_sense

TEXT = "The dog ate the banana."
DOG, CAD, BANANA = "dog%1:05:00::", "dog%1:18:01::", "banana%1:13:00::"


def scores(nlp, gold):
    found = nlp.evaluate([Example(nlp.make_doc(gold.text), gold)])
    return [found[name] for name in ("sense_p", "sense_r", "sense_f")]


@pytest.fixture(scope="module")
def nlp(make_nlp):
    return make_nlp(overrides={"dog": DOG, "banana": BANANA})


@pytest.fixture
def gold(nlp):
    doc = nlp.make_doc(TEXT)
    doc[1]._.sense = DOG
    return doc


def test_an_answer_without_a_label_is_not_counted(nlp, gold):
    assert len(nlp(TEXT)._.senses) == 3
    assert scores(nlp, gold) == [1, 1, 1]


def test_wrong_and_missing_answers(nlp, gold):
    gold[0]._.sense = DOG  # unanswered
    gold[4]._.sense = "banana%1:20:00::"
    assert scores(nlp, gold) == pytest.approx([1 / 2, 1 / 3, 2 / 5])


def test_an_answer_where_the_gold_says_none_costs_precision(nlp, gold):
    gold[4]._.sense = None
    assert scores(nlp, gold) == pytest.approx([1 / 2, 1, 2 / 3])


@pytest.mark.parametrize(
    ("keys", "score"), [([CAD], 0), ([CAD, DOG], 1), (["domestic_dog%1:05:00::"], 1)]
)
def test_any_acceptable_synset_is_right(nlp, gold, keys, score):
    write_label(gold, [1], list(map(find_sense, keys)))
    assert scores(nlp, gold) == [score] * 3


def test_tokenizations_may_differ(nlp):
    gold = Doc(nlp.vocab, ["The dog", "ate the", "banana", "."], [True, True, False, False])
    gold[2]._.sense = BANANA
    assert scores(nlp, gold) == [1, 1, 1]


def test_no_gold_gives_no_score(nlp):
    assert scores(nlp, nlp.make_doc(TEXT)) == [None] * 3


def test_gold_that_leaks_into_the_prediction_is_pointed_out(nlp, gold):
    with pytest.warns(UserWarning, match="make_doc"):
        nlp.evaluate([Example(gold.copy(), gold)])
