"""Group words into the profiles that the word class classifier sees."""

import numpy as np

from ...arrays import Array
from ...lexicon.forms import Forms
from ...lexicon.tokens import Tokens
from ...lexicon.word_class import CAPITAL_CASE, CASES, cased_words
from ...lexicon.words import Flag, Vocabulary, has
from ...wordnet.inventory import CAPITALISED, COMMON, NAMED_PERSON, NAMED_THING, NO_CLASS, inventory
from ..optimize import ridge
from .class_labels import is_known_name, may_name_anyone, word_kinds

_OWN_PROFILE_MIN_COUNT = 25
_ENDINGS = ("ing", "ed", "ly", "est", "er", "s")
_VECTOR_WIDTH = 24


def make_profiles(tokens: Tokens, forms: Forms, vectors: Array) -> tuple[Array, Array, Array]:
    """Each word's profile in each case, each profile's traits, and the classes that it allows."""
    vocabulary = tokens.vocabulary
    cells = np.arange(len(vocabulary) * CASES)
    shared, allowed = _shared_traits(vocabulary, forms, vectors)
    uses = np.bincount(cased_words(tokens), minlength=len(cells))
    is_stop_word = (~has(vocabulary.flags, Flag.CONTENT)).repeat(CASES) & (uses > 2)
    owners = np.where((uses >= _OWN_PROFILE_MIN_COUNT) | is_stop_word, cells, -1)
    described = np.column_stack([owners, cells % CASES, shared.repeat(CASES, axis=0)])
    distinct, members, profiles = np.unique(
        described, axis=0, return_index=True, return_inverse=True
    )
    one_hot = [column[:, None] == np.unique(column) for column in distinct.T[1:]]
    own_vectors = vectors.take(members // CASES, axis=0, mode="clip")[:, :_VECTOR_WIDTH] * (
        distinct[:, :1] >= 0
    )
    traits = np.column_stack([*one_hot, own_vectors / own_vectors.std() / 3]).astype(np.float32)
    allowed = allowed[members // CASES]
    is_known = is_known_name(word_kinds(vocabulary, forms))[members // CASES]
    allowed[is_known & (members % CASES == CAPITAL_CASE), NO_CLASS] = False
    return profiles.reshape(-1, CASES).astype(np.uint16), traits, allowed


def _shared_traits(vocabulary: Vocabulary, forms: Forms, vectors: Array) -> tuple[Array, Array]:
    """(words, traits) as small numbers, and (words, classes): those that a word can be."""
    wordnet = inventory()
    size = len(vocabulary)
    by_word, readings = forms.readings.select(np.arange(size))
    words, entries = by_word.rows(), forms.entries[readings]
    classes = wordnet.entry_classes[entries]
    allowed = np.zeros((size, NO_CLASS + 1), bool)
    allowed[words, classes] = allowed[:, NO_CLASS] = True
    kinds = word_kinds(vocabulary, forms)

    endings = np.array(
        [
            next((at for at, ending in enumerate(_ENDINGS) if word.endswith(ending)), -1)
            for word in vocabulary.strings
        ]
    )
    # The tag counts include the training tokens themselves, so one use is taken off each entry.
    tag_counts = np.maximum(wordnet.entry_tag_counts - 1, 0)
    uses = np.zeros((size, NO_CLASS))
    np.add.at(uses, (words, classes), (tag_counts + 0.3 * wordnet.entry_senses.sizes)[entries])
    shares = uses / np.maximum(uses.sum(axis=1, keepdims=True), 1e-9)
    # A word's vector tells which class it tends to, also where the counts are few.
    described = np.column_stack([vectors, np.ones(len(vectors))])
    known = allowed[: len(vectors), :NO_CLASS].any(axis=1) & vectors.any(axis=1)
    tendency = described @ ridge(described[known], shares[: len(vectors)][known], 1.0)
    shares[: len(vectors)] += np.clip(tendency, 0, 1) * allowed[: len(vectors), :NO_CLASS]
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-9)
    traits = [
        *allowed.T[:NO_CLASS],
        shares.argmax(axis=1),
        np.digitize(shares.max(axis=1), [0.65, 0.85]),
        endings,
        kinds & COMMON,
        np.digitize(kinds, [CAPITALISED, NAMED_THING, NAMED_PERSON]),
        vocabulary.flags & (Flag.WORD | Flag.CONTENT),
        may_name_anyone(vocabulary, forms) * (1 + has(vocabulary.flags, Flag.MOSTLY_NAME)),
    ]
    return np.column_stack(traits), allowed
