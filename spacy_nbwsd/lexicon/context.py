"""The words around each target, found once for all the evidences that look at them."""

from functools import cached_property

import numpy as np

from ..arrays import Array
from .targets import Targets
from .tokens import PADDING, Tokens

_OFFSETS = np.array([-2, -1, 1, 2, *range(-PADDING, PADDING)])

# Columns of `Context.positions` and `Context.words`.
LEFT_2, LEFT_1, RIGHT_1, RIGHT_2 = range(4)
CONTENT = slice(4, 10)
CONTENT_LEFT_3, CONTENT_LEFT_2, CONTENT_LEFT_1 = range(4, 7)
CONTENT_RIGHT_1, CONTENT_RIGHT_2, CONTENT_RIGHT_3 = range(7, 10)


class Context:
    def __init__(self, tokens: Tokens, targets: Targets) -> None:
        self.tokens = tokens
        self.targets = targets

    @cached_property
    def positions(self) -> Array:
        """(targets, 10): two neighbours and three content words on each side, or padding."""
        first, last = self.targets.first, self.targets.last
        content, content_before = self.tokens.content_or_padding
        anchors = np.array([first, last, content_before.take(first), content_before.take(last + 1)])
        positions: Array = anchors.T.repeat([2, 2, PADDING, PADDING], axis=1)
        positions += _OFFSETS
        positions[:, CONTENT] = content.take(positions[:, CONTENT])
        return positions

    @cached_property
    def words(self) -> Array:
        return self.tokens.words.take(self.positions)
