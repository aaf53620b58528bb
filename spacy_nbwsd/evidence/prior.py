"""How likely each sense of an entry is before any context is seen."""

import numpy as np

from ..arrays import Array
from ..lexicon.candidates import Candidates
from ..tables import Table
from ..wordnet.inventory import COMMON, inventory
from .base import Evidence

# Against a user's examples of a word, the bundled prior weighs as much as this many.
BUNDLED_EXAMPLES = 50
_PSEUDO_COUNTS = np.array([[0.5], [0.5], [0.5], [1]], np.float32)


class Prior(Evidence):
    name = "prior"

    def __init__(self, log_scores: Array) -> None:
        """`log_scores` has one item for each sense, and need not sum to 1 within an entry."""
        senses = inventory().entry_senses
        log_scores = log_scores.astype(np.float32)
        self.log_priors = log_scores - senses.spread(np.log(senses.sum(np.exp(log_scores))))

    def score(self, candidates: Candidates) -> Array:
        log_priors: Array = self.log_priors.take(candidates.senses)
        return log_priors


def count_terms(sense_counts: Array, document_counts: Array, tag_counts: Array) -> Array:
    """(4, senses): logs of a sense's uses, documents and WordNet tags, and its synset's uses."""
    synsets = inventory().sense_synsets
    synset_counts = np.bincount(synsets, sense_counts).take(synsets)
    terms = np.array([sense_counts, document_counts, tag_counts, synset_counts], np.float32)
    terms += _PSEUDO_COUNTS
    return np.log(terms, out=terms)


def _wants_capital() -> Array:
    return inventory().sense_kinds & COMMON == 0


def _has_capital(candidates: Candidates) -> Array:
    return candidates.by_target.spread(candidates.tokens.capital.take(candidates.targets.last))


def capital_terms(candidates: Candidates) -> Array:
    """(2, candidates): whether the sense has a capital and the word has one, or has none."""
    wants_capital = _wants_capital().take(candidates.senses)
    capital = _has_capital(candidates)
    return np.array([wants_capital & capital, wants_capital > capital])


def user_term(log_priors: Array, user_counts: Array) -> Array:
    """(senses,): what a Dirichlet update adds to the log priors. It is 0 for uncounted entries."""
    senses = inventory().entry_senses
    shares = user_counts / np.float32(BUNDLED_EXAMPLES)
    return np.log1p(shares / np.exp(log_priors)) - senses.spread(np.log1p(senses.sum(shares)))


class CountedPrior(Prior):
    """The default method's prior: a weighted sum of `count_terms` and `capital_terms`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        terms = count_terms(table["sense_counts"], table["document_counts"], inventory().tag_counts)
        super().__init__((terms * table["count_weights"][:, None]).sum(axis=0))
        if "user_counts" in table.arrays:
            self.log_priors += user_term(self.log_priors, table["user_counts"])
        lower_then_capital = table["capital_weights"][::-1]
        by_case = self.log_priors[:, None] + _wants_capital()[:, None] * lower_then_capital
        self._by_case = by_case.reshape(-1)

    def score(self, candidates: Candidates) -> Array:
        capital = _has_capital(candidates)
        return self._by_case.take(candidates.senses * 2 + capital)
