"""The exact words beside the target, as categorical features."""

import numpy as np

from ..arrays import Array
from ..lexicon import candidates as at
from ..lexicon.candidates import Candidates
from ..lexicon.words import WORD_BITS
from ..tables import Table
from .base import Clues, Evidence
from .postings import FEATURE_BITS, Hits, Postings

# Each feature is a pair of rows of the context; one word is paired with itself.
_PAIRS = np.array(
    [
        (at.HEAD, at.HEAD),
        (at.LEFT_1, at.LEFT_1),
        (at.RIGHT_1, at.RIGHT_1),
        (at.LEFT_2, at.LEFT_1),
        (at.LEFT_1, at.RIGHT_1),
        (at.RIGHT_1, at.RIGHT_2),
    ]
).T
TEMPLATES = _PAIRS.shape[1]
_TEMPLATE_BITS = np.arange(TEMPLATES)[:, None] << 2 * WORD_BITS
_TEMPLATE_MASK = (1 << FEATURE_BITS - 2 * WORD_BITS) - 1
_IS_PAIR = (_PAIRS[0] != _PAIRS[1]).astype(np.int64)[:, None] << WORD_BITS

# A sense's features are smoothed as if this many average uses had been added to it.
SMOOTHING = 30
RARITY_STEPS = 8  # a key's rarity is stored as a byte: this many times -log P(feature)


def collocation_features(candidates: Candidates) -> Array:
    """(templates, targets)"""
    one, other = candidates.context_words.take(_PAIRS, axis=0)
    features: Array = one * _IS_PAIR
    features |= other
    features |= _TEMPLATE_BITS
    features[0] |= candidates.tokens.capital.take(candidates.targets.first) * (1 << WORD_BITS)
    return features


def unseen_term(sense_counts: Array) -> Array:
    """The log ratio for a feature that a sense was never seen with: the lower, the more uses."""
    log_ratios: Array = -np.log1p(sense_counts / np.float32(SMOOTHING), dtype=np.float32)
    return log_ratios


class Collocations(Evidence):
    """log P(feature | sense) / P(feature), with P(feature | sense) smoothed toward P(feature)."""

    name = "collocations"

    def __init__(self, table: Table, sense_counts: Array) -> None:
        sizes, weights = table["sizes"], table["weights"]
        per_count = np.exp(np.arange(256, dtype=np.float32) / RARITY_STEPS) / SMOOTHING
        gains = np.log1p(table["counts"] * per_count.take(table["rarities"].repeat(sizes)))
        templates = (table["keys"] >> 2 * WORD_BITS).astype(np.uint8) & _TEMPLATE_MASK
        gains *= weights.take(templates.repeat(sizes))
        self._postings = Postings(table, gains)
        self._unseen = unseen_term(sense_counts) * weights[TEMPLATES]

    def seen(self, candidates: Candidates) -> Hits:
        return self._postings.find(candidates, collocation_features(candidates))

    def score(self, candidates: Candidates) -> Array:
        hits = self.seen(candidates)
        scores: Array = self._unseen.take(candidates.senses)
        scores += np.bincount(hits.candidates, hits.gains, len(candidates))
        return scores

    def clues(self, candidates: Candidates) -> Clues:
        hits = self.seen(candidates)
        pairs = candidates.context[_PAIRS].reshape(2, -1)
        positions = pairs[:, hits.by_key.spread(hits.cells)].ravel()
        return Clues(np.tile(hits.candidates, 2), positions, np.tile(hits.gains / 2, 2))
