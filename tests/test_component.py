import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin, Token

from spacy_nbwsd import SettingError, register_extensions, synset


def answers(doc):
    return [(token._.sense_key, token._.sense_prob) for token in doc]


def test_the_extensions_describe_one_sense(nlp):
    token = nlp("She paid her salary into the bank.")[6]
    assert token._.sense == synset("depository_financial_institution.n.01")
    assert (token._.sense_id, token._.sense_key) == ("08420278-n", "bank%1:14:00::")
    assert token._.supersense == "noun.group"
    assert 0.5 < token._.sense_prob < 1


def test_a_token_without_a_sense_has_empty_values(nlp):
    token = nlp("into the bank")[1]
    assert token._.sense is None
    assert (token._.sense_id, token._.sense_key, token._.supersense) == ("", "", "")
    assert token._.sense_prob == 0


def test_satellite_ids_end_in_s(nlp):
    assert nlp("The view was amazing.")[3]._.sense_id.endswith("-s")


def test_first_sense_ignores_the_context(make_nlp):
    doc = make_nlp(method="first_sense")("She paid her salary into the bank.")
    assert doc[6]._.sense_key == "bank%1:17:01::"


@pytest.mark.parametrize("tags", [{"pos": ["PRON", "NOUN"]}, {"tags": ["PRP", "NN"]}])
def test_a_docs_own_tags_decide_the_word_class(nlp, tags):
    assert nlp("They walk")[1]._.supersense.startswith("verb")
    assert nlp(Doc(nlp.vocab, ["They", "walk"], **tags))[1]._.supersense.startswith("noun")


@pytest.mark.parametrize(("word", "lemma"), [("saw", "see"), ("saw", "saw"), ("sawwed", "saw")])
def test_a_docs_own_lemma_decides_between_verbs(nlp, word, lemma):
    pos, lemmas = ["PRON", "VERB", "NOUN"], ["they", lemma, "planks"]
    doc = nlp(Doc(nlp.vocab, ["They", word, "planks"], pos=pos, lemmas=lemmas))
    assert doc[1]._.sense_key.startswith(f"{lemma}%2")


@pytest.mark.parametrize("text", ["", " ", "\n\n\t", "?!...", "-", '"', "🙂🎉", "これは日本語です"])
def test_text_without_english_words_has_no_senses(nlp, text):
    assert nlp(text)._.senses == []


@given(st.data())
def test_senses_do_not_depend_on_the_batch(nlp, story, data):
    cuts = st.tuples(st.integers(0, len(story)), st.integers(0, 400))
    texts = [story[at : at + size] for at, size in data.draw(st.lists(cuts, max_size=6))]
    together = nlp.pipe(texts, batch_size=data.draw(st.integers(1, 6)))
    assert [answers(doc) for doc in together] == [answers(nlp(text)) for text in texts]


@pytest.mark.parametrize("block_size", [7, 300])
def test_a_long_doc_scores_alike_wherever_its_blocks_start(nlp, story, block_size, monkeypatch):
    text, tagger = "\n".join([story] * 20), nlp.get_pipe("nb_wsd")
    whole = answers(nlp(text))
    monkeypatch.setattr(type(tagger.sense_model.method), "BLOCK_SIZE", block_size)
    _, after_another = tagger.pipe([nlp.make_doc(story), nlp.make_doc(text)])
    assert answers(after_another) == whole


def test_a_dash_that_ends_a_doc_does_not_reach_the_next(nlp):
    cut_off = Doc(nlp.vocab, ["But", "–"], [False, False])
    _, doc = nlp.pipe([cut_off, nlp.make_doc("Ice cream melts.")])
    assert doc._.senses[0].lemma == "ice_cream"
    assert answers(doc) == answers(nlp(doc.text))


def test_a_doc_read_into_a_bare_vocab_gets_the_same_senses(nlp, story):
    doc = nlp(text := f"{story} The US sold china to China.")
    (bare,) = DocBin(docs=[nlp.make_doc(text)]).get_docs(spacy.Vocab())
    assert answers(nlp(bare)) == answers(doc)


def test_tagging_again_leaves_only_new_senses_and_other_data(nlp, make_nlp, story):
    doc, verbs_only = nlp(story), make_nlp(word_classes=["VERB"])
    others = {"note": 1 << 23, ("._.", "colour", 0, None): "red", ("._.", "sense", 0, 3): 5, (): []}
    doc.user_data.update(others)
    assert verbs_only(doc).user_data == {**verbs_only(story).user_data, **others}


def test_a_failing_batch_goes_to_the_error_handler(make_nlp, monkeypatch):
    nlp, seen = make_nlp(), []
    monkeypatch.setattr(nlp.get_pipe("nb_wsd").sense_model, "predict", lambda docs: 1 / 0)
    nlp.set_error_handler(lambda name, pipe, docs, error: seen.append((name, len(docs))))
    assert list(nlp.pipe(["one", "two"])) == []
    assert seen == [("nb_wsd", 2)]


@pytest.mark.parametrize(
    ("config", "allowed"),
    [
        ({"method": "best"}, "first_sense, full"),
        ({"options": {"radius": 3}}, "options: none"),
        ({"min_prob": 1.5}, "from 0 to 1"),
        ({"word_classes": ["PRON"]}, "NOUN, VERB, ADJ, ADV"),
        ({"word_classes": []}, "NOUN, VERB, ADJ, ADV"),
    ],
)
def test_a_bad_setting_says_what_is_allowed(make_nlp, config, allowed):
    with pytest.raises(SettingError, match=allowed):
        make_nlp(**config)


def test_an_unknown_setting_is_shown_beside_the_known_ones(make_nlp):
    with pytest.raises(ValueError, match=r"(?s)metod.*min_prob.*overrides"):
        make_nlp(metod="full")


def test_another_language_is_refused():
    with pytest.raises(SettingError, match="English pipeline"):
        spacy.blank("de").add_pipe("nb_wsd")


def test_someone_elses_extension_is_left_alone(make_nlp):
    Token.set_extension("supersense", default="theirs", force=True)
    try:
        with pytest.raises(SettingError, match="supersense"):
            make_nlp()
        assert spacy.blank("en")("word")[0]._.supersense == "theirs"
    finally:
        Token.remove_extension("supersense")
        register_extensions()


def test_only_what_is_used_is_imported():
    program = """
import sys, spacy
nlp = spacy.blank("en")
assert "spacy_nbwsd.model" not in sys.modules
nlp.add_pipe("nb_wsd")
doc = nlp("a river bank")
assert doc[2]._.sense_key and doc[2]._.sense_id and doc._.senses[-1].definition
assert not {"nltk", "spacy_nbwsd.training"} & set(sys.modules)
assert doc[2]._.sense and "nltk" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
