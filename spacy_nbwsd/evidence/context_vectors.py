"""A target's context as word vectors: one for each nearby word, and sums over four windows.

Every value is a whole number, held as a float for the sake of BLAS. Sums of such numbers are
exact in any order, which keeps a Doc's senses independent of its batch.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..lexicon import candidates as at
from ..lexicon.candidates import Candidates
from ..lexicon.tokens import Tokens
from ..tables import Table

SLOTS = np.array([at.LEFT_2, at.LEFT_1, at.RIGHT_1, at.RIGHT_2, at.CONTENT_LEFT, at.CONTENT_RIGHT])
_SLOTS_AND_SPARE = np.append(SLOTS, 0)
# A window is the target's sentence and each sentence within this many tokens of it.
RADII = np.array([0, 50, 500])
UNIT = 127  # the length that a window's sum is scaled to
FULL_WEIGHT = 15


class Windows(NamedTuple):
    """The windows of a run of sentences."""

    starts: Array  # (sentences, radii): the first sentence of each
    ends: Array
    sums: Array  # (sentences, radii, width)


def unit_scales(sums: Array) -> Array:
    """What brings each vector along the last axis to the length `UNIT`."""
    scales: Array = UNIT / np.maximum(np.sqrt(np.vecdot(sums, sums)), 1)
    return scales[..., None]


def to_unit(sums: Array) -> Array:
    scaled: Array = np.rint(sums * unit_scales(sums))
    return scaled


class ContextVectors:
    def __init__(self, table: Table) -> None:
        # Words past the end of the table take its last row, which is zero.
        self.vectors = table["vectors"]
        # In a sum, stop words weigh 0 and rare words FULL_WEIGHT.
        self.weights = table["weights"].astype(np.int16)
        self.slot_vectors = np.ascontiguousarray(self.vectors[:, : table.meta["slot_width"]])
        self.local_size = (len(SLOTS) + 1) * self.slot_vectors.shape[1]

    def read(self, candidates: Candidates) -> tuple[Array, Array, Array]:
        """Each target's local vectors, each sentence's windows, and each target's row in those."""
        sentences = candidates.tokens.sentence_numbers.take(candidates.targets.first)
        first, last = sentences.item(sentences.argmin()), sentences.item(sentences.argmax())
        windows = to_unit(self.windows(candidates.tokens, first, last).sums)
        local = self.local(candidates)
        return local.reshape(len(local), -1), windows.reshape(len(windows), -1), sentences - first

    def shares(self, candidates: Candidates, target: int) -> tuple[Array, Array]:
        """The positions in one target's widest window, and each one's share of its context."""
        tokens, around = candidates.tokens, candidates.context[target]
        sentence = int(tokens.sentence_numbers[candidates.targets.first[target]])
        windows = self.windows(tokens, sentence, sentence)
        starts, ends = (tokens.sentence_starts[bounds[0]] for bounds in windows[:2])
        positions = np.arange(starts[-1], ends[-1])
        vectors = self.vectors.take(tokens.words[positions], axis=0, mode="clip").astype("f4")
        weighted = vectors * self.weights.take(tokens.words[positions], mode="clip")[:, None]
        width = self.slot_vectors.shape[1]
        near_scale = unit_scales(self.near_sums(candidates)[target])
        shares = [vectors[:, :width] * (positions == around[slot])[:, None] for slot in SLOTS]
        is_near = np.isin(positions, around[at.CONTENT])
        shares.append(weighted[:, :width] * is_near[:, None] * near_scale)
        for start, end, scale in zip(starts, ends, unit_scales(windows.sums[0]), strict=True):
            shares.append(weighted * ((start <= positions) & (positions < end))[:, None] * scale)
        return positions, np.concatenate(shares, axis=1)

    def near_sums(self, candidates: Candidates) -> Array:
        """(targets, slot width): the weighted sum of the nearest content words."""
        words = candidates.context_words[:, at.CONTENT].T
        weighted = self.slot_vectors.take(words, axis=0, mode="clip").astype(np.int16)
        weighted *= self.weights.take(words, mode="clip")[:, :, None]
        sums: Array = np.add.reduce(weighted, dtype=np.int16).astype(np.float32)
        return sums

    def local(self, candidates: Candidates) -> Array:
        """(targets, slots + 1, slot width): each slot's vector, and last the near sum."""
        words = candidates.context_words.take(_SLOTS_AND_SPARE, axis=1)
        local: Array = self.slot_vectors.take(words, axis=0, mode="clip").astype(np.float32)
        local[:, -1] = to_unit(self.near_sums(candidates))
        return local

    def windows(self, tokens: Tokens, first: int, last: int) -> Windows:
        """The windows of the sentences from `first` to `last`."""
        sentences = slice(first, last + 1)
        bounds = tokens.sentences.bounds
        doc_starts, doc_ends = tokens.doc_bounds_of_sentences
        starts = bounds.searchsorted(bounds[sentences, None] - RADII, "right") - 1
        ends = bounds.searchsorted(bounds[1:][sentences, None] + RADII)
        np.maximum(starts, doc_starts[sentences, None], out=starts)
        np.minimum(ends, doc_ends[sentences, None], out=ends)
        low, high = starts[0, -1], ends[-1, -1]
        totals = np.zeros((high - low + 1, self.vectors.shape[1]), np.int32)
        # Running totals may wrap around; their differences are right all the same.
        np.add.accumulate(self._sentence_sums(tokens, low, high), out=totals[1:])
        sums = totals.take(ends - low, axis=0) - totals.take(starts - low, axis=0)
        return Windows(starts, ends, sums.astype(np.float32))

    def _sentence_sums(self, tokens: Tokens, low: int, high: int) -> Array:
        # Each sentence is read with the padding before it, which gives it an item to sum.
        bounds = tokens.sentence_starts[low : high + 1] - 1
        words = tokens.words[bounds[0] : bounds[-1]]
        weights = self.weights.take(words, mode="clip")
        counted = weights != 0
        bounds = bounds[:-1] - bounds[0]
        counted[bounds] = True
        places = counted.nonzero()[0]
        weighted = self.vectors.take(words.take(places), axis=0, mode="clip").astype(np.int32)
        weighted *= weights.take(places).astype(np.int32)[:, None]
        sums: Array = np.add.reduceat(weighted, places.searchsorted(bounds), dtype=np.int32)
        return sums
