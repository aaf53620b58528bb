"""Terms that are linear in a context vector, and their folding into one small table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import Candidates
from ..tables import Table
from ..wordnet.inventory import inventory
from .synset_texts import grouping

# With whole numbers up to this length in a column, a projection stays exact in 32-bit floats.
_COLUMN_LENGTH = 8192


class Space(NamedTuple):
    """A view of centred context vectors, and the synsets' vectors that are matched against it.

    Each array of `vectors` gives one term, a dot product. In a Gaussian space the vectors are
    means, and each gives a second term, its squared length.
    """

    transform: Array  # (context width, width)
    vectors: Sequence[Array]  # (synsets, width) each
    is_gaussian: bool

    @property
    def size(self) -> int:
        return len(self.vectors) * (1 + self.is_gaussian)

    def terms(self, candidates: Candidates, contexts: Array) -> list[Array]:
        seen = candidates.by_target.spread(contexts @ self.transform)
        chosen = [vectors[candidates.synsets] for vectors in self.vectors]
        dots = [np.einsum("cw,cw->c", vectors, seen) for vectors in chosen]
        return dots + [np.square(means).sum(axis=1) for means in chosen if self.is_gaussian]

    def fold(self, synsets: Array, weights: Array) -> tuple[Array, Array]:
        """The synsets' weighted vectors over the context itself, and their biases."""
        chosen = [vectors[synsets] for vectors in self.vectors]
        summed = sum(weight * vectors for weight, vectors in zip(weights, chosen, strict=False))
        biases = np.zeros(len(synsets), np.float32)
        for weight, means in zip(weights[len(chosen) :], chosen, strict=False):
            biases += weight * np.square(means).sum(axis=1)
        return summed @ self.transform.T, biases


def fold(
    spaces: Sequence[Space],
    weights: Array,
    mean: Array,
    covariance: Array,
    entry_uses: Array,
    rank: int,
    largest: int = 31,
) -> Table:
    """A `SenseVectors` table, with the projection that takes a context to its space.

    The projection whitens contexts of the given `mean` and `covariance`, and keeps the `rank`
    directions in which rival senses differ most. `entry_uses` weighs the entries, and is 0 for
    those that need no vectors. Vectors are rounded to whole numbers up to `largest`.
    """
    wordnet = inventory()
    has_vector = np.zeros(len(wordnet.synset_types), bool)
    senses = entry_uses[wordnet.sense_entries].nonzero()[0]
    has_vector[wordnet.sense_synsets[senses]] = True
    synsets = has_vector.nonzero()[0]
    vectors = np.zeros((len(synsets), len(mean)), np.float32)
    biases = np.zeros(len(synsets), np.float32)
    bounds = np.cumsum([space.size for space in spaces])
    for space, own in zip(spaces, np.split(weights.astype("f4"), bounds[:-1]), strict=True):
        space_vectors, space_biases = space.fold(synsets, own)
        vectors += space_vectors
        biases += space_biases

    variances, axes = np.linalg.eigh(covariance)
    spreads = np.sqrt(np.maximum(variances, variances[-1] * 1e-9))
    vectors = vectors @ (axes * spreads).astype(np.float32)
    entries = wordnet.sense_entries[senses]
    sizes = wordnet.entry_senses.sizes[entries][:, None].astype(np.float32)
    rivals = vectors[synsets.searchsorted(wordnet.sense_synsets[senses])]
    rivals -= (grouping(entries, len(entry_uses)) @ rivals)[entries] / sizes
    rivals *= np.sqrt(entry_uses[entries][:, None] / sizes)
    directions = np.linalg.eigh(rivals.T @ rivals)[1][:, ::-1][:, :rank]
    return _quantize(
        has_vector, vectors @ directions, biases, (axes / spreads) @ directions, mean, largest
    )


def _quantize(
    has_vector: Array, vectors: Array, biases: Array, projection: Array, mean: Array, largest: int
) -> Table:
    # Half-way to equal spread in each direction, rounding costs least for its bits.
    evening = np.sqrt(vectors.std(axis=0))
    vectors, projection = vectors / evening, projection * evening
    column_scales = np.linalg.norm(projection, axis=0) / _COLUMN_LENGTH
    scales = np.maximum(abs(vectors).max(axis=1) / largest, 1e-4).astype(np.float16)
    rounded = np.rint(vectors / scales[:, None]).clip(-largest, largest)
    arrays = {
        "has_vector": has_vector,
        "vectors": np.pad(rounded, ((1, 0), (0, 0))).astype(np.int8),
        "scales": np.pad(scales, (1, 0)),
        "biases": np.pad(biases, (1, 0)).astype(np.float16),
        "projection": np.rint(projection / column_scales).astype(np.int16),
        "projection_scales": column_scales.astype(np.float32),
        "centre": (mean @ projection).astype(np.float32),
    }
    return Table(arrays)
