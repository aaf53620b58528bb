"""The word class of each training token, or that it takes no sense."""

import numpy as np

from ...arrays import Array
from ...corpora.passage import Passage, Word
from ...labelled import Labelled, locate_spans
from ...lexicon.forms import Forms
from ...lexicon.words import Flag, Vocabulary, has
from ...wordnet.inventory import (
    CAPITALISED,
    COMMON,
    NAMED_PERSON,
    NAMED_THING,
    NO_CLASS,
    VERB,
    inventory,
)

UNLABELLED = -1
_CLASS_OF_TAG = {"NN": 0, "VB": 1, "JJ": 2, "RB": 3}
_FORMS_OF_BE = ("be", "am", "is", "are", "was", "were", "been", "'m", "'re", "'s")
_NEVER_VERBS = ("according to", "ain't")
_HALF_AUXILIARIES = ("going to", "used to", "let's")  # before a verb


def word_kinds(vocabulary: Vocabulary, forms: Forms) -> Array:
    """The kinds of sense that each word has, as bits, less untagged ones with a mere capital."""
    wordnet = inventory()
    sense_kinds = np.where(
        wordnet.tag_counts > 0, wordnet.sense_kinds, wordnet.sense_kinds & (255 - CAPITALISED)
    )
    entry_kinds = np.bitwise_or.reduceat(sense_kinds, wordnet.entry_senses.starts)
    by_word, readings = forms.readings.select(np.arange(len(vocabulary)))
    kinds = np.zeros(len(vocabulary), np.uint8)
    np.bitwise_or.at(kinds, by_word.rows(), entry_kinds[forms.entries[readings]])
    return kinds


def is_known_name(kinds: Array) -> Array:
    """With a capital, such a word means what WordNet says: Turkey, May."""
    return (kinds & (CAPITALISED | NAMED_THING) != 0) & (kinds & NAMED_PERSON == 0)


def may_name_anyone(vocabulary: Vocabulary, forms: Forms) -> Array:
    """The plain words that people and firms are named by, such as Bill and Apple.

    The others keep their senses inside a name: "the Finance Committee". And `NameRules` decides
    on the names that WordNet has, which SemCor often marks as mere names.
    """
    kinds = word_kinds(vocabulary, forms)
    is_plain = (kinds & COMMON != 0) & ~is_known_name(kinds)
    return is_plain & has(vocabulary.flags, Flag.OFTEN_NAME | Flag.USUALLY_CAPITAL)


def class_labels(labelled: Labelled, chosen_docs: Array, forms: Forms) -> Array:
    """(positions,)"""
    tokens, passages = labelled.tokens, labelled.passages
    labels = np.full(len(tokens), UNLABELLED)
    docs = chosen_docs.nonzero()[0].tolist()
    words = [(doc, word) for doc in docs for word in passages[doc].words]
    first, last = locate_spans(tokens, [(doc, (word.start, word.end)) for doc, word in words])
    is_content = has(tokens.flags, Flag.CONTENT).tolist()
    is_name = tokens.written_capital & may_name_anyone(tokens.vocabulary, forms)[tokens.words]
    is_verb = np.zeros(len(tokens), bool)
    is_verb[first[[word.tag.startswith("VB") for _, word in words]]] = True
    is_verb[labelled.first[[one.word_class == "v" for one in labelled.instances]]] = True
    for (doc, word), start, end in zip(words, first.tolist(), last.tolist(), strict=True):
        before_verb = bool(is_verb[end + 1 : end + 4].any())
        onward = passages[doc].text[word.start : word.start + 12].lower()
        if word.kind == "name":
            labels[start : end + 1] = np.where(is_name[start : end + 1], NO_CLASS, UNLABELLED)
        elif onward.startswith(_NEVER_VERBS) or (
            onward.startswith(_HALF_AUXILIARIES) and is_verb[end + 1]
        ):
            labels[start] = NO_CLASS
        elif start == end and word.tag and not tokens.capital[start]:
            if word.tag == "POS" and not is_content[start - 1]:  # the tagger's mistake on "she's"
                word = word._replace(tag="VBZ")
            labels[start] = _untagged_label(passages[doc], word, is_content[start], before_verb)
    is_single = labelled.first == labelled.last
    targets, _ = labelled.gold_targets(chosen_docs[labelled.docs] & is_single)
    labels[targets.first] = inventory().entry_classes[targets.entries]
    return labels


def _untagged_label(passage: Passage, word: Word, is_content: bool, before_verb: bool) -> int:
    tagged_class = _CLASS_OF_TAG.get(word.tag[:2], NO_CLASS)
    if word.kind == "senseless" or is_content:
        # The annotators found no sense or passed the word over, but its class stands.
        if tagged_class != NO_CLASS:
            return tagged_class
        is_closed = word.kind != "senseless" and word.tag in ("IN", "MD", "UH", "CC")
        return NO_CLASS if is_closed else UNLABELLED
    if tagged_class == VERB:
        # Untagged, "be", "have" and "do" are mostly auxiliaries, but only before a verb.
        is_be = passage.text[word.start : word.end].lower() in _FORMS_OF_BE
        return NO_CLASS if before_verb else VERB if is_be else UNLABELLED
    is_known = passage.fully_tagged or tagged_class == NO_CLASS
    return NO_CLASS if is_known and word.tag != "CD" else UNLABELLED
