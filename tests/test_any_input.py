"""Whatever the text, tags and size, the result is well formed."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_nbwsd.lexicon.candidates import Candidates

SAMPLE = "turn it the lights off up hot dog bank Mr. Fox US New York 's look of course"
WORDS = SAMPLE.split()
MARKS = ["-", ".", '"', "\n", "\n\n", " ", "é", "e\u0301.", "\u200b", "<pad>", "<paragraph>", "4"]
pieces = st.sampled_from(WORDS + MARKS) | st.text(
    st.characters(codec="utf-8"), min_size=1, max_size=4
)


def check(doc):
    seen = [index for one in doc._.senses for index in one.indices]
    assert sorted(seen) == [token.i for token in doc if token._.sense_key]
    assert [one.indices[0] for one in doc._.senses] == sorted(o.indices[0] for o in doc._.senses)
    for one in doc._.senses:
        assert 0 < one.prob <= 1
        assert {token._.sense_key for token in one.tokens} == {one.key}
        assert not any(token.is_space for token in one.tokens)
    return [(one.indices, one.key, one.prob) for one in doc._.senses]


@given(st.lists(st.lists(pieces | st.just(" "), max_size=30).map("".join), max_size=4))
def test_any_text(nlp, texts):
    assert [check(doc) for doc in nlp.pipe(texts)] == [check(nlp(text)) for text in texts]


@st.composite
def annotations(draw):
    words = draw(st.lists(st.sampled_from(WORDS + MARKS), min_size=1, max_size=14))

    def column(values):
        return draw(st.none() | st.lists(values, min_size=len(words), max_size=len(words)))

    root = draw(st.integers(0, len(words) - 1))
    deps = column(st.sampled_from(["prt", "prep", "aux", "dobj", "odd"]))
    return {
        "words": words,
        "spaces": column(st.booleans()),
        "pos": column(st.sampled_from(["", "NOUN", "PROPN", "VERB", "AUX", "ADP", "X", "SPACE"])),
        "tags": column(st.sampled_from(["", "NN", "VBN", "RP", "MD", "odd"])),
        "lemmas": column(pieces),
        "ents": column(st.sampled_from(["O", "B-PERSON", "B-GPE", "B-ORG", "B-odd"])),
        "deps": deps,
        "heads": deps and [root] * len(words),
    }


@given(st.lists(annotations() | st.just({"words": WORDS}), min_size=1, max_size=3))
def test_any_tags(nlp, described):
    together = nlp.pipe(Doc(nlp.vocab, **one) for one in described)
    assert [check(doc) for doc in together] == [check(nlp(Doc(nlp.vocab, **d))) for d in described]


@pytest.mark.parametrize("words", [["bank"], ["hot", "dog"], ["turn", "it", "up", "and"], ["😀"]])
def test_memory_is_linear_and_blocks_are_bounded(nlp, words, monkeypatch):
    tagger, peaks, blocks = nlp.get_pipe("nb_wsd"), [], [0]
    monkeypatch.setattr(
        "spacy_nbwsd.model.Candidates",
        lambda tokens, targets: blocks.append(len(targets)) or Candidates(tokens, targets),
    )
    for size in (30_000, 120_000):
        doc = Doc(nlp.vocab, words * (size // len(words)))
        tracemalloc.start()
        tagger(doc)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 4.5 * peaks[0]
    assert max(blocks) < 2 * tagger.sense_model.method.BLOCK_SIZE
