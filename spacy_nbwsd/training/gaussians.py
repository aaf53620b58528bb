"""Each synset as a Gaussian over context vectors, all with one covariance."""

import numpy as np

from ..arrays import Array
from ..wordnet.inventory import inventory
from .linear_terms import Space
from .optimize import ridge
from .synset_texts import averaging, grouping, neighbours

_RIDGE_PENALTY = 3.0
_TRUSTED_COUNT = 5  # examples at which a synset's mean is half trusted to speak for others


def gaussian_space(
    contexts: Array,
    columns: slice,
    senses: Array,
    descriptions: Array,
    prior_strength: float = 20,
    shrinkage: float = 0.4,
) -> Space:
    """Five estimates of each synset's mean, over some columns of the examples' centred contexts.

    `descriptions`, (synsets, any width), predict the means of synsets with few examples or none.
    """
    wordnet = inventory()
    by_synset = grouping(wordnet.sense_synsets[senses], len(descriptions))
    counts = by_synset.sum(axis=1)[:, None]
    examples = contexts[:, columns]
    whitening = _whitening(examples, by_synset @ examples, counts, shrinkage)
    examples = examples @ whitening
    sums = by_synset @ examples

    trust = counts / (counts + _TRUSTED_COUNT)
    seen = counts[:, 0] > 0
    means = sums[seen] / counts[seen]
    predicted = descriptions @ ridge(descriptions[seen], means, _RIDGE_PENALTY, trust[seen, 0])
    one_hop = neighbours() @ (sums / (counts + _TRUSTED_COUNT)) / (neighbours() @ trust + 1)
    # What a synset's examples share with the other senses of their word tells nothing.
    entries = wordnet.sense_entries[senses]
    by_entry = grouping(entries, len(wordnet.entry_senses))
    entry_means = by_entry @ examples / (by_entry.sum(axis=1)[:, None] + 2)
    distinctive = (sums - by_synset @ entry_means[entries]) / (counts + prior_strength)
    posterior = (sums + prior_strength * predicted) / (counts + prior_strength)

    transform = np.zeros((contexts.shape[1], len(whitening)), np.float32)
    transform[columns] = whitening
    estimates = [posterior, predicted, distinctive, one_hop, averaging(neighbours()) @ one_hop]
    return Space(transform, estimates, is_gaussian=True)


def _whitening(examples: Array, sums: Array, counts: Array, shrinkage: float) -> Array:
    """Makes the dimensions as independent within a synset as Naive Bayes takes them to be."""
    scatter = examples.T @ examples - (sums / np.maximum(counts, 1)).T @ sums
    covariance = scatter.astype(np.float64) / max(len(examples) - (counts > 0).sum(), 1)
    variances, axes = np.linalg.eigh(covariance)
    variances = (1 - shrinkage) * variances + shrinkage * variances.mean()
    return np.asarray(axes / np.sqrt(variances), np.float32)
