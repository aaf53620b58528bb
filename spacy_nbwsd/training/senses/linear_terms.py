"""Terms that are linear in a context vector, and their folding into one small table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag

from ...arrays import Array
from ...lexicon.candidates import Candidates
from ...tables import Table
from ...wordnet.inventory import inventory
from ..synset_texts import grouping

# With whole numbers up to this length in a column, a projection stays exact in 32-bit floats.
_COLUMN_LENGTH = 8192


class Space(NamedTuple):
    """A view of centred context vectors, and the synsets' vectors that are matched against it.

    Each array of `vectors` gives one term, a dot product. In a Gaussian space the vectors are
    means, and each gives a second term, its squared length. Each array of `constants` gives a
    term that is the same in every context.
    """

    transform: Array  # (context width, width)
    vectors: Sequence[Array]  # (synsets, width) each
    is_gaussian: bool
    constants: Sequence[Array] = ()  # (synsets,) each

    @property
    def size(self) -> int:
        return len(self.vectors) * (1 + self.is_gaussian) + len(self.constants)

    def terms(self, candidates: Candidates, contexts: Array) -> list[Array]:
        seen = candidates.by_target.spread(contexts @ self.transform)
        chosen = [vectors[candidates.synsets] for vectors in self.vectors]
        dots = [np.einsum("cw,cw->c", vectors, seen) for vectors in chosen]
        return dots + self._bias_terms(candidates.synsets, chosen)

    def fold(self, synsets: Array, weights: Array) -> tuple[Array, Array]:
        """The synsets' weighted vectors over the context itself, and their biases."""
        chosen = [vectors[synsets] for vectors in self.vectors]
        summed = sum(weight * vectors for weight, vectors in zip(weights, chosen, strict=False))
        biases = np.zeros(len(synsets), np.float32)
        terms = self._bias_terms(synsets, chosen)
        for weight, term in zip(weights[len(chosen) :], terms, strict=True):
            biases += weight * term
        return summed @ self.transform.T, biases

    def _bias_terms(self, synsets: Array, chosen: list[Array]) -> list[Array]:
        lengths = [np.square(means).sum(axis=1) for means in chosen if self.is_gaussian]
        return lengths + [constants[synsets] for constants in self.constants]


def space_terms(spaces: Sequence[Space], candidates: Candidates, contexts: Array) -> Array:
    """(terms, candidates), in the order that `fold` takes their weights."""
    return np.array([term for space in spaces for term in space.terms(candidates, contexts)])


def synsets_of_entries(is_chosen: Array) -> Array:
    wordnet = inventory()
    return np.unique(wordnet.sense_synsets[is_chosen[wordnet.sense_entries]])


class Block(NamedTuple):
    """Columns of the context that are projected on their own, which takes less arithmetic."""

    columns: slice
    rank: int


def fold(
    spaces: Sequence[Space],
    weights: Array,
    mean: Array,
    covariance: Array,
    importances: Array,
    blocks: Sequence[Block],
    largest: int = 31,
) -> Table:
    """A `SenseVectors` table, with the projection that takes a context to its space.

    The projection whitens each block of contexts of the given `mean` and `covariance`, and keeps
    the directions in which rival senses differ most. `importances` weighs the senses, and is 0 for
    those that need no vectors. Vectors are rounded to whole numbers up to `largest`.
    """
    wordnet = inventory()
    has_vector = np.zeros(len(wordnet.synset_types), bool)
    senses = importances.nonzero()[0]
    synsets = np.unique(wordnet.sense_synsets[senses])
    has_vector[synsets] = True
    vectors = np.zeros((len(synsets), len(mean)), np.float32)
    biases = np.zeros(len(synsets), np.float32)
    bounds = np.cumsum([space.size for space in spaces])
    for space, part in zip(spaces, np.split(weights.astype("f4"), bounds[:-1]), strict=True):
        space_vectors, space_biases = space.fold(synsets, part)
        vectors += space_vectors
        biases += space_biases

    entries = wordnet.sense_entries[senses]
    by_entry, own = grouping(entries, len(wordnet.entry_senses)), importances[senses, None]
    rivals = vectors[synsets.searchsorted(wordnet.sense_synsets[senses])]
    rivals -= (by_entry @ (rivals * own))[entries] / (by_entry @ own)[entries]
    rivals *= np.sqrt(own)
    scatter = rivals.T @ rivals
    bases = [_bases(covariance[part, part], scatter[part, part], rank) for part, rank in blocks]
    for_vectors, for_contexts = (block_diag(*matrices) for matrices in zip(*bases, strict=True))
    vectors = vectors @ for_vectors.astype(np.float32)
    table = _quantize(has_vector, vectors, biases, for_contexts, mean, largest)
    return Table(table.arrays, {"ranks": [block.rank for block in blocks]})


def _bases(covariance: Array, scatter: Array, rank: int) -> tuple[Array, Array]:
    """The matrices that take sense vectors, and contexts, to the few directions that are kept."""
    variances, axes = np.linalg.eigh(covariance.astype(np.float64))
    spreads = np.sqrt(np.maximum(variances, variances[-1] * 1e-9))
    colouring = axes * spreads
    directions = np.linalg.eigh(colouring.T @ scatter @ colouring)[1][:, ::-1][:, :rank]
    return colouring @ directions, (axes / spreads) @ directions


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
