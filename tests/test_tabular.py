import pytest

from spacy_nbwsd import UnknownSenseError, rows, synset
from spacy_nbwsd.tabular import COLUMNS


def test_rows_agree_with_occurrences(nlp, story):
    docs = list(nlp.pipe([story, "", "The ice\ncream melted."]))
    expected = [
        (
            *(number, one.start_char, one.end_char, one.text, one.lemma, one.id, one.key),
            *(pytest.approx(one.prob, abs=6e-5), one.supersense, one.definition),
        )
        for number, doc in enumerate(docs)
        for one in doc._.senses
    ]
    found = list(rows(docs))
    assert [tuple(row.values()) for row in found] == expected
    assert tuple(found[0]) == ("document", *COLUMNS)
    assert found[-2]["text"] == "ice cream"


def test_fields_are_carried_and_replace_no_column(nlp):
    fields = {"id": 7, "lemma": "a", "input_lemma": "b", "document": "c"}
    (row,) = rows(nlp.pipe([("A dog.", fields)], as_tuples=True))
    assert (row["document"], row["lemma"], row["id"]) == (0, "dog", 7)
    assert [row["input_input_lemma"], row["input_lemma"], row["input_document"]] == ["a", "b", "c"]


def test_a_users_senses_are_in_the_rows(nlp):
    doc = nlp("The ice cream fell on a dog at the bank.")
    doc[1]._.sense = doc[3]._.sense = None
    doc[9]._.sense = "09213565-n"
    found = {row["text"]: row for row in rows(doc)}
    assert list(found) == ["cream", "dog", "bank"]
    assert (found["bank"]["key"], found["bank"]["probability"]) == ("bank%1:17:01::", 1)


def test_rows_refuse_texts():
    with pytest.raises(TypeError, match="takes Docs"):
        list(rows(["A dog."]))


def test_an_occurrence_describes_its_synset(nlp, story):
    for one in nlp(story)._.senses:
        assert one.synset == synset(one.ili) == synset(one.id) == synset(one.key)
        assert one.definition == one.synset.definition()
        lemmas = [name for name in one.synset.lemma_names() if name.lower() != one.lemma]
        assert one.synonyms == [name.replace("_", " ") for name in lemmas]


def test_is_a_follows_kinds_and_instances(nlp):
    found = {one.text: one for one in nlp("We saw geese in Paris.")._.senses}
    assert found["geese"].is_a("food.n.02", synset("animal.n.01"))
    assert found["geese"].is_a(found["geese"].id)
    assert found["Paris"].is_a("city.n.01")
    assert not found["Paris"].is_a("animal.n.01")
    with pytest.raises(UnknownSenseError):
        found["geese"].is_a("animal.n.01", "animal")
