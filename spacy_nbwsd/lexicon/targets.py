"""What is to be disambiguated, and the senses to choose from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Ragged

ANY_KIND = 15


@dataclass
class Targets:
    """One row for each entry that an occurrence may stand for, in the order of the text."""

    occurrences: Array  # ascending numbers; rows that share one compete
    first: Array  # positions
    last: Array
    particles: Array  # the position of a split phrasal verb's particle, or 0
    entries: Array
    log_weights: Array  # log P(entry | form)
    kinds: Array  # the kinds of sense that spelling and names allow, as bits

    @classmethod
    def given(cls, first: Array, last: Array, entries: Array) -> Targets:
        """Targets whose entries are known, as in a benchmark."""
        count = len(entries)
        return cls(
            np.arange(count),
            first,
            last,
            np.zeros(count, np.intp),
            entries,
            np.zeros(count, np.float32),
            np.full(count, ANY_KIND, np.uint8),
        )

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, rows: Array | slice) -> Targets:
        return Targets(*[column[rows] for column in vars(self).values()])

    def by_occurrence(self) -> Ragged:
        return Ragged.from_runs(self.occurrences)

    def blocks(self, size: int) -> Iterator[Targets]:
        """Split into blocks of about `size` rows, and never inside an occurrence."""
        start = 0
        while len(self) - start > size * 1.5:
            end = int(self.occurrences.searchsorted(self.occurrences[start + size], "right"))
            yield self[start:end]
            start = end
        if start < len(self):
            yield self[start:] if start else self
