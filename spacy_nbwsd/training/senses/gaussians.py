"""Each synset as a Gaussian over context vectors, all with one covariance."""

import numpy as np

from ...arrays import Array
from ...wordnet.inventory import inventory
from ..optimize import ridge
from ..synset_texts import averaging, grouping, neighbours
from .linear_terms import Space

_RIDGE_PENALTY = 3.0
_TRUSTED_COUNT = 5  # examples at which a synset's mean is half trusted to speak for others

Rows = Array | slice
_ALL = slice(None)


class SynsetMeans:
    """Estimates of each synset's mean, (synsets, width), over whitened contexts."""

    def __init__(self, contexts: Array, senses: Array, shrinkage: float) -> None:
        """`contexts` are those of the examples, centred."""
        wordnet = inventory()
        self._entries = wordnet.sense_entries[senses]
        self._by_synset = grouping(wordnet.sense_synsets[senses], len(wordnet.synset_types))
        self.counts = self._by_synset.sum(axis=1)[:, None]
        self.whitening = _whitening(contexts, self._by_synset @ contexts, self.counts, shrinkage)
        self._examples = contexts @ self.whitening
        self._sums = self._by_synset @ self._examples

    def trust(self, trusted_count: float) -> Array:
        """(synsets, 1): from 0 to 1, and a half at `trusted_count` examples."""
        return self.counts / (self.counts + trusted_count)

    def predicted(
        self, descriptions: Array, penalty: float, trusted_count: float, synsets: Rows = _ALL
    ) -> Array:
        """By ridge regression from the descriptions of `synsets`, and for those alone."""
        seen = self.counts[synsets, 0] > 0
        means = self._sums[synsets][seen] / self.counts[synsets][seen]
        weights = self.trust(trusted_count)[synsets][seen, 0]
        predicted = np.zeros_like(self._sums)
        predicted[synsets] = descriptions @ ridge(descriptions[seen], means, penalty, weights)
        return predicted

    def of_neighbours(self, trusted_count: float, damping: float) -> Array:
        sums = neighbours() @ (self._sums / (self.counts + trusted_count))
        return sums / (neighbours() @ self.trust(trusted_count) + damping)

    def distinctive(self, prior_strength: float, damping: float) -> Array:
        """What a synset's examples share with the other senses of their word tells nothing."""
        by_entry = grouping(self._entries, len(inventory().entry_senses))
        entry_means = by_entry @ self._examples / (by_entry.sum(axis=1)[:, None] + damping)
        shared = self._by_synset @ entry_means[self._entries]
        return (self._sums - shared) / (self.counts + prior_strength)

    def posterior(self, predicted: Array, prior_strength: float) -> Array:
        return (self._sums + prior_strength * predicted) / (self.counts + prior_strength)


def gaussian_space(
    contexts: Array,
    columns: slice,
    senses: Array,
    descriptions: Array,
    prior_strength: float = 20,
    shrinkage: float = 0.65,
) -> Space:
    """Five estimates of each synset's mean, over some columns of the examples' centred contexts.

    `descriptions`, (synsets, any width), predict the means of synsets with few examples or none.
    """
    means = SynsetMeans(contexts[:, columns], senses, shrinkage)
    predicted = means.predicted(descriptions, _RIDGE_PENALTY, _TRUSTED_COUNT)
    one_hop = means.of_neighbours(_TRUSTED_COUNT, damping=1)
    estimates = [
        means.posterior(predicted, prior_strength),
        predicted,
        means.distinctive(prior_strength, damping=2),
        one_hop,
        averaging(neighbours()) @ one_hop,
    ]
    transform = np.zeros((contexts.shape[1], len(means.whitening)), np.float32)
    transform[columns] = means.whitening
    return Space(transform, estimates, is_gaussian=True)


def _whitening(examples: Array, sums: Array, counts: Array, shrinkage: float) -> Array:
    """Makes the dimensions as independent within a synset as Naive Bayes takes them to be."""
    scatter = examples.T @ examples - (sums / np.maximum(counts, 1)).T @ sums
    freedom = max(len(examples) - (counts > 0).sum(), 1)
    return whitening_of(scatter.astype(np.float64) / freedom, shrinkage)


def whitening_of(covariance: Array, shrinkage: float) -> Array:
    variances, axes = np.linalg.eigh(covariance)
    variances = (1 - shrinkage) * variances + shrinkage * variances.mean()
    return np.asarray(axes / np.sqrt(variances), np.float32)
