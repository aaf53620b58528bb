"""What people use instead, set up so that only their own work is timed."""

from collections.abc import Callable

from nltk import wsd
from spacy.tokens import Doc, Token

from spacy_nbwsd import synset

_WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def _wordnet():
    """NLTK's reader over the bundled WordNet, so that no download is needed."""
    return synset("dog.n.01")._wordnet_corpus_reader


def _is_content(token: Token) -> bool:
    return token.pos_ in _WORDNET_POS


def _sentences(
    tagged: list[Doc], is_target: Callable[[Token], bool] = _is_content
) -> list[tuple[list[str], list[tuple[str, str]]]]:
    return [
        (
            [token.text for token in sentence],
            [(t.lemma_, _WORDNET_POS.get(t.pos_, "n")) for t in sentence if is_target(t)],
        )
        for doc in tagged
        for sentence in doc.sents
    ]


def nltk_lesk(
    tagged: list[Doc], is_target: Callable[[Token], bool] = _is_content
) -> Callable[[], object]:
    """`nltk.wsd.lesk` on each target, given its lemma, word class and sentence."""
    sentences = _sentences(tagged, is_target)
    wsd.wordnet = _wordnet()
    return lambda: [
        wsd.lesk(words, lemma, pos) for words, targets in sentences for lemma, pos in targets
    ]


def nltk_first_sense(tagged: list[Doc]) -> Callable[[], object]:
    targets = [target for _, targets in _sentences(tagged) for target in targets]
    synsets = _wordnet().synsets
    return lambda: [synsets(lemma, pos)[:1] for lemma, pos in targets]
