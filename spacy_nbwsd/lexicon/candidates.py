"""The senses to choose from, and the words around them, found once for all evidences."""

from functools import cached_property

import numpy as np

from ..arrays import Array
from ..wordnet.inventory import inventory
from .targets import Targets
from .tokens import PADDING, Tokens

RULED_OUT = np.float32(-1e4)

# The rows of `Candidates.context`: the target, two neighbours on each side, and the three
# nearest content words on each side.
HEAD, LEFT_2, LEFT_1, RIGHT_1, RIGHT_2 = range(5)
CONTENT = slice(5, 11)
CONTENT_LEFT, CONTENT_RIGHT = 7, 8
_OFFSETS = np.array([0, -2, -1, 1, 2, *range(-PADDING, PADDING)])[:, None]
_ANCHOR_ROWS = np.array([3, 2, PADDING, PADDING])


class Candidates:
    """Every sense of every target. Unless stated otherwise, arrays have one item for each."""

    def __init__(self, tokens: Tokens, targets: Targets) -> None:
        wordnet = inventory()
        self.tokens = tokens
        self.targets = targets
        self.by_target, self.senses = wordnet.entry_senses.select(targets.entries)
        self.by_occurrence = self.by_target.merged(targets.occurrences)
        allowed = wordnet.sense_kinds.take(self.senses) & self.by_target.spread(targets.kinds)
        self.log_weights = np.where(allowed, self.by_target.spread(targets.log_weights), RULED_OUT)

    def __len__(self) -> int:
        return len(self.senses)

    @cached_property
    def synsets(self) -> Array:
        return inventory().sense_synsets.take(self.senses)

    @cached_property
    def context(self) -> Array:
        """(11, targets): positions. Where the sentence has no such word, that of padding."""
        first, last = self.targets.first, self.targets.last
        content, content_before = self.tokens.content_or_padding
        anchors = np.array([first, last, content_before.take(first), content_before.take(last + 1)])
        positions: Array = anchors.repeat(_ANCHOR_ROWS, axis=0)
        positions += _OFFSETS
        positions[CONTENT] = content.take(positions[CONTENT])
        return positions

    @cached_property
    def context_words(self) -> Array:
        return self.tokens.words.take(self.context)
