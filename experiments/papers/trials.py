"""Bag-of-words Naive Bayes with its counts looked up once, so that a smoothing is quick to try."""

from itertools import product

import numpy as np
from scipy.sparse import csr_array

from spacy_nbwsd.arrays import Array
from spacy_nbwsd.evidence.bag_of_words import Smoothing
from spacy_nbwsd.evidence.bags import Bags
from spacy_nbwsd.labelled import Labelled
from spacy_nbwsd.lexicon.candidates import Candidates
from spacy_nbwsd.wordnet.inventory import inventory

from .data import percent

A_VALUES = (0.03, 0.1, 0.3, 1, 2, 4, 10, 30, 100)
N_VALUES = tuple(4**power for power in range(5, 13))
GRID = [Smoothing(a, n) for a, n in product(A_VALUES, N_VALUES)]


def gold_candidates(labelled: Labelled, is_chosen: Array) -> tuple[Candidates, Array]:
    """The instances of the chosen Docs, and whether each candidate is the gold sense."""
    targets, senses = labelled.gold_targets(is_chosen[labelled.docs])
    candidates = Candidates(labelled.tokens, targets)
    return candidates, candidates.senses == candidates.by_target.spread(senses)


def count_bags(synsets: Array, bags: Bags, word_count: int) -> csr_array:
    """(synsets, words): how many of each synset's examples have each word in their bag."""
    layout, items = bags.layout.select(bags.of_targets)
    cells = layout.spread(synsets), bags.words[items]
    shape = len(inventory().synset_types), word_count
    return csr_array((np.ones(layout.total, np.int32), cells), shape)


class Trial:
    def __init__(
        self, counts: csr_array, candidates: Candidates, bags: Bags, is_gold: Array, tags: Array
    ) -> None:
        """`tags` has each sense's count for the prior."""
        self.candidates = candidates
        self._is_gold = is_gold
        self._priors = np.log(tags[candidates.senses] + 1.0)
        layout, items = bags.layout.select(candidates.by_target.spread(bags.of_targets))
        found = counts[layout.spread(candidates.synsets), bags.words[items]]
        seen = found.nonzero()[0]
        # (candidates, counts): how many features were seen that often with the candidate's synset
        self.tallies = csr_array(
            (np.ones(len(seen)), (layout.rows()[seen], found[seen])),
            (len(candidates), found.max() + 1),
        )
        self.feature_counts = layout.sizes
        self.totals = counts.sum(axis=1)[candidates.synsets]

    def are_right(self, log_likelihoods: Array) -> Array:
        return self._is_gold[self.candidates.by_target.argmax(self._priors + log_likelihoods)]

    def smoothed(self, smoothing: Smoothing) -> Array:
        """(targets,): whether each answer is right."""
        gains = self.tallies @ smoothing.gains(np.arange(self.tallies.shape[1]))
        return self.are_right(gains - self.feature_counts * smoothing.costs(self.totals))

    def best(self) -> tuple[float, Smoothing]:
        return max((percent(self.smoothed(smoothing)), smoothing) for smoothing in GRID)
