"""The words that describe each synset, and the evidences that match them with a bag of words."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..arrays import Array, KeyIndex, Ragged
from ..lexicon.candidates import Candidates
from ..lexicon.words import WORD_BITS
from ..tables import Table
from .bags import Bags, keep
from .base import Clues, Evidence
from .packed_rows import Rows

# Each source of text: the pointers to follow, if any, and the words to take where they lead.
SOURCES = {
    "gloss": (None, "definitions"),
    "examples": (None, "examples"),
    "synonyms": (None, "lemmas"),
    "hypernyms": ("hypernyms", "lemmas"),
    "hyponyms": ("hyponyms", "lemmas"),
    "forms": (None, "forms"),
    "neighbours": ("neighbours", "forms"),
}


class SenseTexts(NamedTuple):
    """Each synset's distinct words, in ascending order."""

    layout: Ragged
    words: Array
    counts: Array

    @classmethod
    def compose(cls, table: Table, sources: Iterable[str], is_counted: Array) -> "SenseTexts":
        keys = []
        for source in sources:
            pointers, part = SOURCES[source]
            text = Rows.unpack(table, part)
            synsets = np.arange(size := len(text.layout))
            if pointers:
                related = Rows.unpack(table, pointers)
                synsets, text = related.layout.rows(), text.select(related.numbers)
            joined = text.layout.spread(synsets << WORD_BITS) | text.numbers
            keys.append(joined[is_counted.take(text.numbers)])
        return cls.from_keys(np.concatenate(keys), size)

    @classmethod
    def from_keys(cls, keys: Array, synset_count: int) -> "SenseTexts":
        """A key is a synset's number, followed by the `WORD_BITS` of a word's."""
        keys, counts = np.unique(keys, return_counts=True)
        words = (keys & (1 << WORD_BITS) - 1).astype(np.int32)
        return cls(Ragged.from_rows(keys >> WORD_BITS, synset_count), words, counts.astype("i4"))

    def totals(self) -> Array:
        """(synsets,): the length of each text."""
        return np.bincount(self.layout.rows(), self.counts, len(self.layout))


class Matches(NamedTuple):
    """The words that each candidate's text shares with any bag of the block."""

    by_candidate: Ragged
    items: Array  # of the texts
    amounts: Array  # the word's weight in the candidate's own bag, which may be 0


class TextMatch(Evidence):
    """Over the words of a sense's text: their gain there, times their weight in the context."""

    def __init__(self, texts: SenseTexts, gains: Array) -> None:
        self.texts = texts
        self._gains = gains

    @abstractmethod
    def bags(self, candidates: Candidates) -> Bags: ...

    def match(self, candidates: Candidates, bags: Bags) -> Matches:
        synsets, of_candidates = np.unique(candidates.synsets, return_inverse=True)
        by_synset, items = self.texts.layout.select(synsets)
        words = self.texts.words.take(items)
        is_shared = np.zeros(1 << WORD_BITS, bool)
        is_shared[bags.words] = True
        kept = is_shared.take(words).nonzero()[0]
        by_synset, items, words = keep(by_synset, kept), items.take(kept), words.take(kept)

        # The bags become a dense matrix over the shared words. Column 0 takes all others.
        is_shared[:] = False
        is_shared[words] = True
        shared = is_shared.nonzero()[0]
        width = len(shared) + 1
        columns = np.zeros(1 << WORD_BITS, np.int32)
        columns[shared] = np.arange(1, width)
        row_starts = np.arange(len(bags.layout)) * width
        cells = bags.layout.spread(row_starts)
        cells += columns.take(bags.words)
        matrix = np.bincount(cells, bags.weights, len(row_starts) * width)

        by_candidate, own = by_synset.select(of_candidates)
        cells = by_candidate.spread(candidates.by_target.spread(row_starts.take(bags.of_targets)))
        cells += columns.take(words).take(own)
        return Matches(by_candidate, items.take(own), matrix.take(cells))

    def total(self, matches: Matches) -> Array:
        terms = self._gains.take(matches.items) * matches.amounts
        return np.bincount(matches.by_candidate.rows(), terms, len(matches.by_candidate))

    def score(self, candidates: Candidates) -> Array:
        return self.total(self.match(candidates, self.bags(candidates)))

    def clues(self, candidates: Candidates) -> Clues:
        bags = self.bags(candidates)
        by_text, items = self.texts.layout.select(candidates.synsets)
        by_bag, cells = bags.layout.select(candidates.by_target.spread(bags.of_targets))
        in_texts = by_text.rows() << WORD_BITS | self.texts.words.take(items)
        found, rows = KeyIndex(in_texts).find(by_bag.rows() << WORD_BITS | bags.words.take(cells))
        cells, values = cells.take(found), self._gains.take(items.take(rows))
        if bags.weights is not None:
            values = values * bags.weights.take(cells)
        return Clues(by_bag.rows().take(found), bags.positions.take(cells), values)
