"""Count which words share a sentence in untagged text, exactly and in bounded memory.

The text is read once, into a temporary file of word numbers. Each pass over that file then counts
the partners of one band of words, and prunes them before the next band starts.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import IO

import numpy as np
import spacy
from spacy.tokens import Doc

from ...arrays import Array, Ragged
from ...errors import InputError, SettingError
from ...evidence.association import STEPS
from ...evidence.bags import counted_words, distinct_words
from ...evidence.packed_rows import Rows
from ...lexicon.tokens import Tokens
from ...lexicon.words import UNKNOWN, Vocabulary
from ...tables import Table

_BATCH_CHARACTERS = 500_000
_DOC_COST = 100  # an empty Doc takes about as much memory as this many characters
_MOST_LEXEMES = 200_000
_BAND_CELLS = 1 << 24


@dataclass(frozen=True)
class Pruning:
    partners: int = 200  # the most that a word keeps: those whose counts are furthest from chance
    min_count: int = 3  # of sentences that a pair must share

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if value < 1:
                raise SettingError(f"{name} must be 1 or more, not {value}.")


class Cooccurrences:
    """A count is a number of sentences."""

    def __init__(self, texts: Iterable[str], vocabulary: Vocabulary, scratch: IO[bytes]) -> None:
        self._scratch, self._batch_count = scratch, 0
        self.sentence_count = 0
        self.word_counts = np.zeros(len(vocabulary), np.int64)
        is_counted = counted_words(vocabulary)
        is_counted[UNKNOWN] = False
        for docs in _tokenized(texts):
            tokens = Tokens(docs, vocabulary)
            if len(tokens.sentences):
                spans = np.array([tokens.sentence_starts[:-1], tokens.sentence_starts[1:]])
                layout, _, words = distinct_words(tokens, spans, is_counted)
                np.save(scratch, layout.sizes[layout.sizes > 0].astype(np.uint8))
                np.save(scratch, words.astype(np.int32))
                self._batch_count += 1
                self.sentence_count += int(np.count_nonzero(layout.sizes))
                self.word_counts += np.bincount(words, minlength=len(vocabulary))

    def table(self, pruning: Pruning) -> Table:
        """For each word f, its partners e and log(p(e | f) / p(e))."""
        words = (self.word_counts >= pruning.min_count).nonzero()[0]
        if not len(words):
            raise InputError(
                f"The text is too short: no English content word is in {pruning.min_count} or "
                "more of its sentences."
            )
        sizes, partners, log_ratios = np.zeros(len(self.word_counts), int), [], []
        for word, counts in self._pair_counts(words):
            found = (counts >= pruning.min_count).nonzero()[0]
            own, counts = words.take(found), counts.take(found)
            expected = self.word_counts.take(own) * (self.word_counts[word] / self.sentence_count)
            ratios = np.log(counts / expected)
            surprise = counts * ratios - counts + expected  # the Poisson log-likelihood ratio
            kept = slice(None) if len(own) <= pruning.partners else _top(surprise, pruning.partners)
            partners.append(own[kept].astype(np.int32))
            log_ratios.append(np.rint(ratios[kept] * STEPS).clip(-127, 127).astype(np.int8))
            sizes[word] = len(partners[-1])
        arrays = Rows(Ragged(sizes), np.concatenate(partners)).pack("partners")
        meta = {"sentences": self.sentence_count, **asdict(pruning)}
        return Table({**arrays, "log_ratios": np.concatenate(log_ratios)}, meta)

    def _pair_counts(self, words: Array) -> Iterator[tuple[int, Array]]:
        """Each of `words`, and how often it shares a sentence with each of them."""
        width = len(words) + 1  # the last column takes all other words
        columns = np.full(len(self.word_counts), width - 1)
        columns[words] = np.arange(len(words))
        for band in np.array_split(words, -(-len(words) * width // _BAND_CELLS)):
            counts = np.zeros((len(band), width), np.uint32)
            in_band = np.zeros(len(columns), bool)
            in_band[band] = True
            for sentences, used in self._batches():
                places = in_band.take(used).nonzero()[0]
                own_sentences = sentences.bounds.searchsorted(places, "right") - 1
                by_place, others = sentences.select(own_sentences)
                rows = columns.take(used.take(places)) - columns[band[0]]
                cells = by_place.spread(rows * width) + columns.take(used.take(others))
                np.add.at(counts.ravel(), cells, np.uint32(1))
            yield from zip(band.tolist(), counts[:, :-1], strict=True)

    def _batches(self) -> Iterator[Rows]:
        self._scratch.seek(0)
        for _ in range(self._batch_count):
            yield Rows(Ragged(np.load(self._scratch)), np.load(self._scratch))


def _top(values: Array, count: int) -> Array:
    """The places of the highest values, in order; of equals, the first."""
    return np.sort((-values).argsort(kind="stable")[:count])


def _tokenized(texts: Iterable[str]) -> Iterator[list[Doc]]:
    """Batches of about `_BATCH_CHARACTERS`."""
    nlp, docs, size = spacy.blank("en"), [], 0
    for text in texts:
        docs.append(nlp.tokenizer(text))
        size += len(text) + _DOC_COST
        if size >= _BATCH_CHARACTERS:
            yield docs
            docs, size = [], 0
            if len(nlp.vocab) > _MOST_LEXEMES:  # spaCy remembers every word it has seen
                nlp = spacy.blank("en")
    if docs:
        yield docs
