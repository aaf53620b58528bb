import pytest

from spacy_nbwsd.wordnet.inflection import inflections
from spacy_nbwsd.wordnet.inventory import ADJECTIVE, NOUN, VERB


@pytest.mark.parametrize(
    ("lemma", "word_class", "wanted", "unwanted"),
    [
        ("city", NOUN, "cities", "citys"),
        ("goose", NOUN, "geese", "goose"),
        ("fireman", NOUN, "firemen", "firemanes"),
        ("hop", VERB, "hopping", "hoping"),
        ("hope", VERB, "hoping", "hopeing"),
        ("tidy", ADJECTIVE, "tidier", "tidyer"),
        ("point_of_view", NOUN, "points_of_view", "point_ofs_view"),
        ("give_up", VERB, "gave_up", "give_ups"),
    ],
)
def test_forms(lemma, word_class, wanted, unwanted):
    forms = inflections(lemma, word_class)
    assert wanted in forms
    assert unwanted not in forms
