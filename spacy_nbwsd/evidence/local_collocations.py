"""Yuret's local collocations: the target's form, and each run of words around it.

A frame is a row of words: `REACH` going left from the target, `REACH` going right, and the target's
first and last. Each side stops at its first counted word or at the end of the sentence, and is
`BEYOND` from there on. A frame's features are every choice of how far to go on each side.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, KeyIndex, Ragged
from ..lexicon.candidates import Candidates
from ..lexicon.words import PAD, SPACE
from ..tables import Table
from ..wordnet.inventory import inventory
from .bag_of_words import Smoothing
from .base import Clues, Evidence

REACH = 6  # bounds the features of a target in a long run of skip words
BEYOND = SPACE  # which never stands in a sentence
_SIDES, _FORM = slice(0, 2 * REACH), slice(2 * REACH, None)
_OFFSETS = np.array([*range(-1, -REACH - 1, -1), *range(1, REACH + 1), 0, 0])
_IS_FROM_LAST = np.array([*[0] * REACH, *[1] * REACH, 0, 1])
# A key is a sum of numbers, each times the random factor of its column. It may wrap around.
_FACTORS = np.random.default_rng(0).bit_generator.random_raw(len(_OFFSETS) + 1).view(np.int64)


class Features(NamedTuple):
    by_frame: Ragged
    left: Array  # (features,): how many words each takes on that side. With none it is the form.
    right: Array
    keys: Array


def frame_positions(candidates: Candidates) -> Array:
    ends = np.array([candidates.targets.first, candidates.targets.last])
    return ends.T.take(_IS_FROM_LAST, axis=1) + _OFFSETS


def read_frames(candidates: Candidates, is_counted: Array) -> Array:
    """(targets, columns)"""
    return cut(candidates.tokens.words.take(frame_positions(candidates), mode="clip"), is_counted)


def cut(frames: Array, is_counted: Array) -> Array:
    frames = frames.copy()
    has_ended = np.zeros((len(frames), 2), bool)
    for step in range(REACH):
        words = frames[:, step : 2 * REACH : REACH]
        words[has_ended] = BEYOND
        has_ended |= is_counted.take(words) | (words == PAD)
    return frames


def features(frames: Array) -> Features:
    terms = (frames + 1) * _FACTORS[:-1]
    runs = np.zeros((len(frames), 2, REACH + 1), np.int64)
    runs[:, :, 1:] = terms[:, _SIDES].reshape(-1, 2, REACH).cumsum(axis=2)
    lefts, rights = (frames[:, _SIDES] != BEYOND).reshape(-1, 2, REACH).sum(axis=2).T + 1
    by_frame = Ragged(lefts * rights)
    left, right = np.divmod(by_frame.count_from(np.zeros_like(lefts)), by_frame.spread(rights))
    rows = by_frame.rows() * 2 * (REACH + 1)
    keys = runs.take(rows + left) + runs.take(rows + right + REACH + 1)
    keys[by_frame.starts] = terms[:, _FORM].sum(axis=1)
    return Features(by_frame, left, right, keys)


class Seen(NamedTuple):
    """One item for each feature that a candidate's synset was seen with."""

    candidates: Array
    features: Array
    counts: Array


class LocalCollocations(Evidence):
    name = "local collocations"

    def __init__(self, table: Table, smoothing: Smoothing, is_counted: Array) -> None:
        self._is_counted = is_counted
        self._smoothing = smoothing
        synsets, counts = table["synsets"], table["counts"]
        self._costs = smoothing.costs(np.bincount(synsets, counts, len(inventory().synset_types)))
        known = features(cut(table["frames"].T, is_counted))
        keys = known.keys + known.by_frame.spread(synsets * _FACTORS[-1])
        keys, inverse = np.unique(keys, return_inverse=True)
        self._index = KeyIndex(keys)
        self._counts = np.bincount(inverse, known.by_frame.spread(counts)).astype(np.int32)

    def seen(self, candidates: Candidates) -> tuple[Features, Seen]:
        own = features(read_frames(candidates, self._is_counted))
        by_candidate, items = own.by_frame.select(candidates.by_target.rows())
        keys = own.keys.take(items) + by_candidate.spread(candidates.synsets * _FACTORS[-1])
        found, rows = self._index.find(keys)
        return own, Seen(
            by_candidate.rows().take(found), items.take(found), self._counts.take(rows)
        )

    def score(self, candidates: Candidates) -> Array:
        own, seen = self.seen(candidates)
        gains = np.bincount(seen.candidates, self._smoothing.gains(seen.counts), len(candidates))
        sizes = candidates.by_target.spread(own.by_frame.sizes)
        return gains - sizes * self._costs.take(candidates.synsets)

    def clues(self, candidates: Candidates) -> Clues:
        """A feature's gain is shared evenly among the neighbours that it is made of."""
        own, seen = self.seen(candidates)
        lengths = np.column_stack([own.left, own.right]).take(seen.features, axis=0)
        rows, columns = (np.arange(REACH) < lengths[:, :, None]).reshape(-1, 2 * REACH).nonzero()
        targets = own.by_frame.rows().take(seen.features).take(rows)
        shares = self._smoothing.gains(seen.counts).take(rows) / lengths.sum(axis=1).take(rows)
        return Clues(
            seen.candidates.take(rows), frame_positions(candidates)[targets, columns], shares
        )
