"""The words around targets as bags: the distinct words of the sentence, or of a window."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Ragged
from ..lexicon.candidates import Candidates
from ..lexicon.tokens import Tokens
from ..lexicon.words import NUMBER, PSEUDO_WORDS, Flag, Vocabulary, has


class Bags(NamedTuple):
    of_targets: Array  # (targets,): targets may share a bag
    layout: Ragged
    positions: Array  # (items,)
    words: Array
    weights: Array | None = None  # 1 each by default


def counted_words(vocabulary: Vocabulary, skip_words: Sequence[str] | None = None) -> Array:
    """(words,): true for all but punctuation, numbers and `skip_words`, or else stop words."""
    if skip_words is None:
        return has(vocabulary.flags, Flag.CONTENT)
    is_counted = has(vocabulary.flags, Flag.WORD)
    skipped = vocabulary.find_strings(list(skip_words))
    is_counted[skipped[skipped >= len(PSEUDO_WORDS)]] = is_counted[NUMBER] = False
    return is_counted


def sentence_bags(candidates: Candidates, is_counted: Array) -> Bags:
    """One bag for each sentence that has a target."""
    tokens = candidates.tokens
    numbers = tokens.sentences_at(candidates.targets.first)
    sentences, of_targets = np.unique(numbers, return_inverse=True)
    spans = tokens.sentence_starts.take([sentences, sentences + 1])
    return Bags(of_targets, *distinct_words(tokens, spans, is_counted))


def window_bags(candidates: Candidates, radius: int, is_counted: Array) -> Bags:
    """One bag for each target."""
    spans = window_spans(candidates, radius)
    return Bags(np.arange(spans.shape[1]), *distinct_words(candidates.tokens, spans, is_counted))


def window_spans(candidates: Candidates, radius: int) -> Array:
    """(2, targets): from `radius` words before each to as many after, as far as its Doc goes."""
    tokens, targets = candidates.tokens, candidates.targets
    words, docs = tokens.word_positions, tokens.docs_at(targets.first)
    if not len(words):
        return np.array([targets.first, targets.first])
    doc_starts, doc_ends = tokens.sentence_starts.take(tokens.doc_sentences.bounds).take(
        [docs, docs + 1]
    )
    first = words.take(words.searchsorted(targets.first) - radius, mode="clip")
    last = words.take(words.searchsorted(targets.last) + radius, mode="clip")
    return np.array([first, last + 1]).clip(doc_starts, doc_ends)


def keep(layout: Ragged, kept: Array) -> Ragged:
    """The layout of some of the items, given in ascending order."""
    return Ragged(np.diff(kept.searchsorted(layout.bounds)))


def distinct_words(tokens: Tokens, spans: Array, is_counted: Array) -> tuple[Ragged, Array, Array]:
    """The first use of each counted word in each span: their layout, positions and words."""
    low = spans.min()
    positions = is_counted.take(tokens.words[low : spans.max()]).nonzero()[0] + low
    words = tokens.words.take(positions)
    starts, ends = positions.searchsorted(spans)
    layout = Ragged(ends - starts)
    items = layout.count_from(starts)
    firsts = (_previous_uses(words).take(items) < layout.spread(starts)).nonzero()[0]
    items = items.take(firsts)
    return keep(layout, firsts), positions.take(items), words.take(items)


def _previous_uses(words: Array) -> Array:
    order = words.argsort(kind="stable")
    previous = np.full(len(words), -1)
    repeats = (np.diff(words.take(order)) == 0).nonzero()[0]
    previous[order.take(repeats + 1)] = order.take(repeats)
    return previous
