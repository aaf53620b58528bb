"""A target's context as word vectors: one for each nearby word, and sums over four windows.

Every value is a whole number, held as a float for the sake of BLAS. Sums of such numbers are
exact in any order, which keeps a Doc's senses independent of its batch.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, summed_rows
from ..lexicon import candidates as at
from ..lexicon.candidates import Candidates
from ..lexicon.tokens import Tokens
from ..tables import Table

SLOTS = np.array([at.LEFT_2, at.LEFT_1, at.RIGHT_1, at.RIGHT_2, at.CONTENT_LEFT, at.CONTENT_RIGHT])
# A window is the target's sentence and each sentence within this many tokens of it.
RADII = np.array([0, 50, 500])
UNIT = 127  # the length that a window's sum is scaled to
FULL_WEIGHT = 15
_RUN = 16  # as many weighted vectors as 16 bits can sum
_IN_RUN = np.arange(_RUN)[:, None]


class Contexts(NamedTuple):
    slot_words: Array  # (slots, targets): rows of `slot_vectors`
    near: Array  # (targets, slot width): the sum of the nearest content words
    windows: Array  # (sentences, radii × width)
    sentences: Array  # (targets,): rows of `windows`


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
        self.slot_width: int = table.meta["slot_width"]
        self.slot_vectors = np.ascontiguousarray(self.vectors[:, : self.slot_width])
        self.local_size = (len(SLOTS) + 1) * self.slot_width
        # In a sum, only content words weigh anything, and rare ones FULL_WEIGHT.
        self._weighted = np.multiply(self.vectors, table["weights"][:, None], dtype=np.int16)

    def read(self, candidates: Candidates) -> Contexts:
        sentences = candidates.tokens.sentences_at(candidates.targets.first)
        first, last = sentences.item(sentences.argmin()), sentences.item(sentences.argmax())
        windows = to_unit(self._windows(candidates.tokens, first, last).sums)
        return Contexts(
            np.minimum(candidates.context_words.take(SLOTS, axis=0), len(self.vectors) - 1),
            to_unit(self._near_sums(candidates)),
            windows.reshape(len(windows), -1),
            sentences - first,
        )

    def whole(self, candidates: Candidates) -> Array:
        """(targets, context width): the slots' vectors, the near sum and the windows."""
        words, near, windows, sentences = self.read(candidates)
        return np.hstack([*self.slot_vectors[words], near, windows[sentences]])

    def shares(self, candidates: Candidates, target: int) -> tuple[Array, Array]:
        """The positions in one target's widest window, and each one's share of its context."""
        tokens, around = candidates.tokens, candidates.context[:, target]
        sentence = int(tokens.sentences_at(candidates.targets.first[target]))
        windows = self._windows(tokens, sentence, sentence)
        starts, ends = (tokens.sentence_starts[bounds[0]] for bounds in windows[:2])
        positions = np.arange(starts[-1], ends[-1])
        vectors, weighted = (
            table.take(tokens.words[positions], axis=0, mode="clip").astype(np.float32)
            for table in (self.slot_vectors, self._weighted)
        )
        shares = [vectors * (positions == around[slot])[:, None] for slot in SLOTS]
        is_near = np.isin(positions, around[at.CONTENT])
        near_scale = unit_scales(self._near_sums(candidates)[target])
        shares.append(weighted[:, : self.slot_width] * is_near[:, None] * near_scale)
        for start, end, scale in zip(starts, ends, unit_scales(windows.sums[0]), strict=True):
            shares.append(weighted * ((start <= positions) & (positions < end))[:, None] * scale)
        return positions, np.concatenate(shares, axis=1)

    def _near_sums(self, candidates: Candidates) -> Array:
        sums = summed_rows(self._weighted, candidates.context_words[at.CONTENT])
        return sums[:, : self.slot_width].astype(np.float32)

    def _windows(self, tokens: Tokens, first: int, last: int) -> Windows:
        """The windows of the sentences from `first` to `last`."""
        opens, closes = tokens.sentence_extents
        starts = closes.searchsorted(opens[first : last + 1, None] - RADII, "right")
        ends = opens.searchsorted(closes[first : last + 1, None] + RADII)
        low = starts.item(0, -1)
        totals = self._running_totals(tokens, tokens.sentence_starts[low : ends.item(-1) + 1])
        sums = totals.take(ends - low, axis=0) - totals.take(starts - low, axis=0)
        return Windows(starts, ends, sums.astype(np.float32))

    def _running_totals(self, tokens: Tokens, positions: Array) -> Array:
        """(positions, width): the sum of the weighted vectors from the first position to each."""
        content, content_before = tokens.content_or_padding
        stops = content_before.take(positions, mode="clip")
        # numpy sums runs of one length far faster than ragged ones. Position 0 fills them up.
        cuts = np.concatenate([stops, np.arange(stops.item(0), stops.item(-1), _RUN)])
        cuts.sort()
        places = cuts[:-1] + _IN_RUN
        places *= places < cuts[1:]
        totals = np.zeros((len(cuts), self.vectors.shape[1]), np.int32)
        totals[1:] = summed_rows(self._weighted, tokens.words.take(content.take(places)))
        # The totals may wrap around; their differences are right all the same.
        return np.add.accumulate(totals, out=totals).take(cuts.searchsorted(stops), axis=0)
