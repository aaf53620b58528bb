"""The WordNet entries that a written form, of one word or several, may stand for."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, KeyIndex, Ragged
from ..tables import Table
from .tokens import Tokens
from .words import WORD_BITS, Flag


class Matches(NamedTuple):
    first: Array
    last: Array
    forms: Array


class Forms:
    """Forms are numbered as words are, and those of several words follow, as nodes of a trie.

    A reading is one entry of one form: *leaves* has the readings leaf (noun), leave (noun) and
    leave (verb).
    """

    def __init__(self, table: Table) -> None:
        self.readings = Ragged(table["reading_counts"])
        self.entries = table["reading_entries"]
        # For a word: log P(entry | form, class). For an expression: the log odds that it is meant.
        self.log_weights = table["reading_weights"].astype(np.float32)
        self.lemma_words = table["lemma_words"]  # (entries,)
        parents = table["parents"].astype(np.int64)
        self._word_count = len(self.readings) - len(parents)
        self._index = KeyIndex(parents << WORD_BITS | table["next_words"])
        self._continues = np.zeros(len(self.readings), bool)
        self._continues[parents] = True

    def extend(self, forms: Array, words: Array) -> tuple[Array, Array]:
        """The places of the forms that go on with their word, and the longer forms."""
        places, rows = self._index.find(forms << WORD_BITS | words)
        return places, rows + self._word_count

    def match_expressions(self, tokens: Tokens) -> Matches:
        """Every run of two or more words that is a form."""
        first = (tokens.flags & Flag.STARTS_EXPRESSION).nonzero()[0]
        last, forms = first, tokens.words.take(first)
        rounds = []
        while True:
            last = last + 1
            places, forms = self.extend(forms, tokens.words.take(last))
            first, last = first.take(places), last.take(places)
            rounds.append((first, last, forms))
            alive = self._continues.take(forms).nonzero()[0]
            if not len(alive):
                matches = np.concatenate(rounds, axis=1)
                return Matches(*matches.compress(self.readings.sizes.take(matches[2]), axis=1))
            first, last, forms = first.take(alive), last.take(alive), forms.take(alive)
