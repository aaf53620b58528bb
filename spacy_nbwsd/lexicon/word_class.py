"""The word class of each token, or that it takes no sense."""

import numpy as np

from ..arrays import Array, summed_rows
from ..tables import Table
from ..wordnet.inventory import NO_CLASS, VERB
from . import labels
from .tokens import DEP, POS, TAG, Tokens
from .words import Flag, has

OFFSETS = np.array([-2, -1, 0, 1, 2, 3])
_NAME_FLAGS = Flag.OFTEN_NAME | Flag.MOSTLY_NAME
_TO = Flag.BEFORE_INFINITIVE | Flag.PREPOSITION
CASES = 3
LOWER_CASE, CAPITAL_CASE, DOUBTFUL_CASE = range(CASES)
IMPOSSIBLE = -1000.0


def cased_words(tokens: Tokens) -> Array:
    """Each word with its case: lower, a capital, or a first word's capital that may mark a name."""
    as_name = (tokens.flags & _NAME_FLAGS) * (tokens.written_capital & tokens.in_prose)
    cases = np.where(tokens.capital | (as_name == _NAME_FLAGS), CAPITAL_CASE, LOWER_CASE)
    cases[(as_name != 0) > cases] = DOUBTFUL_CASE
    return tokens.words * CASES + cases


def profiles_at(profile_table: Array, tokens: Tokens) -> Array:
    """Frequent words have profiles of their own. The rest share one with words of their kind."""
    return profile_table.reshape(-1).take(cased_words(tokens))


class WordClassifier:
    """A network with one hidden layer over the profiles of a token and its neighbours.

    Its weights are whole numbers, so its sums are exact, whatever the size of the batch.
    """

    def __init__(self, table: Table) -> None:
        self._profile_table = table["profiles"]  # (words, cases)
        embeddings = table["embeddings"]  # (offsets, profiles, hidden)
        self._embeddings = embeddings.reshape(-1, embeddings.shape[2]).astype(np.int16)
        self._offset_rows = (np.arange(len(OFFSETS)) * embeddings.shape[1])[:, None]
        self._output = table["output"].astype(np.float32)  # (hidden, classes)
        self._scale = np.float32(table.meta["scale"])
        self._biases = np.where(table["allowed"], table["bias"], IMPOSSIBLE).astype(np.float32)
        self._has_choice = table["allowed"].sum(axis=1) > 1

    def scores(self, tokens: Tokens) -> Array:
        """(positions, classes): log odds from the text alone."""
        profiles = profiles_at(self._profile_table, tokens).astype(np.intp)
        scores: Array = self._biases.take(profiles, axis=0)
        positions = self._has_choice.take(profiles).nonzero()[0]
        windows = profiles.take(OFFSETS[:, None] + positions) + self._offset_rows
        hidden = summed_rows(self._embeddings, windows).astype(np.float32)
        learnt = np.dot(np.maximum(hidden, 0, out=hidden), self._output) * self._scale
        scores[positions] = scores.take(positions, axis=0) + learnt
        return scores


def choose_classes(tokens: Tokens, scores: Array) -> Array:
    classes = scores.argmax(axis=1)
    # Right before a verb, "be", "have" and "do" are auxiliaries, however unsure the classifier.
    verbs = ((classes == VERB) & has(tokens.flags, Flag.CONTENT)).nonzero()[0] - 1
    classes[verbs[has(tokens.flags.take(verbs), Flag.AUXILIARY)]] = NO_CLASS
    return classes


def with_tags(tokens: Tokens, scores: Array) -> Array:
    """The classifier's scores, narrowed by the Docs' own tags."""
    if not tokens.is_annotated:
        return scores
    return scores + labels.CLASS_HINTS.take(_tag_groups(tokens), axis=0)


def _tag_groups(tokens: Tokens) -> Array:
    everywhere = np.arange(len(tokens))
    coarse = labels.tag_groups(tokens.attribute(POS, everywhere))
    fine = labels.tag_groups(tokens.attribute(TAG, everywhere))
    is_stop_word = ~has(tokens.flags, Flag.CONTENT)
    # Taggers waver between verb and adjective on participles.
    is_participle = (coarse == labels.VERB_TAG) & (fine == labels.PARTICIPLE_TAG) & ~is_stop_word
    groups = np.where((coarse == labels.UNTAGGED) | is_participle, fine, coarse)
    # Penn's verb tags do not tell the auxiliaries apart.
    is_verb = (fine == labels.VERB_TAG) | (fine == labels.PARTICIPLE_TAG)
    groups[(coarse == labels.UNTAGGED) & is_verb & is_stop_word] = labels.AUXILIARY_TAG
    is_to = tokens.flags & _TO == _TO
    # "Going to" and "have to" may be auxiliaries, whatever their tag.
    groups[:-1][(is_verb | (coarse == labels.VERB_TAG))[:-1] & is_to[1:]] = labels.AUXILIARY_TAG
    is_auxiliary = labels.roles(tokens.attribute(DEP, everywhere)) == labels.AUXILIARY_ROLE
    groups[is_auxiliary & is_stop_word] = labels.CLOSED_TAG
    # Taggers take the capitals of a headline for names.
    groups[tokens.written_capital > (tokens.in_prose | tokens.capital)] = labels.UNTAGGED
    return groups
