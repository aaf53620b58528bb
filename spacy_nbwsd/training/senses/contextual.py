"""Train the contextual method: count the encoder's Gaussians, and weigh them beside `full`.

The constants were chosen on the held-out SemCor documents and SemEval-2007.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...evidence.collocations import Collocations
from ...evidence.encoder import EncoderVectors
from ...evidence.gloss_bag import GlossBag
from ...evidence.word_vectors import WordVectors
from ...tables import Table
from ...wordnet.inventory import inventory
from ..counting import count_documents, count_senses
from ..optimize import unit
from .contextual_vectors import CachedEncoder
from .full import Examples, FullTrainer, fit_groups, prior_table
from .gaussians import SynsetMeans, whitening_of
from .linear_terms import Block, Space, fold, space_terms, synsets_of_entries

# For its size when compressed, a high rank with few levels scores best.
RANK, LARGEST = 416, 15

# The groups of `FullTrainer`'s terms that make up each evidence which is weighted as a whole.
_STATIC_GROUPS = {
    Collocations.name: ["collocations"],
    GlossBag.name: ["gloss bag"],
    WordVectors.name: ["soft gloss match", "Gaussians"],
}
_SHRINKAGE, _DESCRIPTION_SHRINKAGE = 0.01, 0.1
_RIDGE_PENALTY = 2500.0
_SUPERSENSE_SCALE = 10
_PREDICTION_STRENGTH = 8  # examples that the mean predicted from a gloss is worth
_TRUSTED_COUNT = 3


class Counts(NamedTuple):
    senses: Array
    documents: Array
    mean: Array
    covariance: Array
    spaces: list[Space]


class ContextualTrainer:
    def __init__(self, static: FullTrainer, encoder: CachedEncoder) -> None:
        self._static = static
        self._encoder = encoder.encoder
        tokens = static.labelled.tokens
        targets, self._senses = static.labelled.gold_targets()
        self._docs = tokens.docs_at(targets.first)
        self._is_ambiguous = inventory().entry_senses.sizes[targets.entries] > 1
        self._vectors = encoder.targets(tokens, targets.first, targets.last)
        self._contested = synsets_of_entries(static.is_contested)
        self._glosses = _whitened(encoder.glosses(self._contested, tokens.vocabulary))

    def train(self, is_held_out: Array) -> dict[str, Table]:
        """`is_held_out` has an item for each document. The final counts include those too."""
        weights = fit_groups(*self.held_out_terms(is_held_out))
        return self.tables(self.count(np.ones_like(is_held_out)), weights)

    def held_out_terms(self, is_held_out: Array) -> tuple[dict[str, Array], Examples]:
        """Each evidence's terms on the held-out examples, from counts of the others."""
        static, examples = self._static.held_out_terms(is_held_out)
        weights = fit_groups(static, examples)
        terms = {name: static[name] for name in ("prior", "capitals")}
        for name, groups in _STATIC_GROUPS.items():
            terms[name] = np.array([sum(weights[group] @ static[group] for group in groups)])
        counts = self.count(~is_held_out)
        contexts = self._vectors[is_held_out[self._docs] & self._is_ambiguous] - counts.mean
        terms[EncoderVectors.name] = space_terms(counts.spaces, examples.candidates, contexts)
        # Folding drops a part of each dot product but none of the lengths that offset it. So fold
        # once, and give the terms of what that keeps.
        folded = self._fold(counts, fit_groups(terms, examples))
        contexts = contexts @ _keeping(folded["projection"], counts.covariance)
        terms[EncoderVectors.name] = space_terms(counts.spaces, examples.candidates, contexts)
        return terms, examples

    def count(self, chosen_docs: Array) -> Counts:
        rows = chosen_docs[self._docs]
        senses, contexts = self._senses[rows], self._vectors[rows].astype(np.float32)
        mean = contexts.mean(axis=0, dtype=np.float64).astype(np.float32)
        contexts -= mean
        covariance = contexts.T @ contexts / len(contexts)
        means = SynsetMeans(contexts, senses, _SHRINKAGE)
        del contexts
        distinctive = means.distinctive(_TRUSTED_COUNT, damping=1e-6)
        estimates = [means.posterior(self._predicted(means), _PREDICTION_STRENGTH), distinctive]
        constants = [means.counts[:, 0] == 0, means.trust(_TRUSTED_COUNT)[:, 0]]
        spaces = [
            Space(means.whitening, estimates, is_gaussian=True, constants=constants),
            Space(means.whitening, [unit(estimate) for estimate in estimates], is_gaussian=False),
        ]
        documents = count_documents(senses, self._docs[rows])
        return Counts(count_senses(senses), documents, mean, covariance, spaces)

    def tables(self, counts: Counts, weights: Mapping[str, Array]) -> dict[str, Table]:
        vectors = self._fold(counts, weights)
        vectors.meta |= {
            "encoder": self._encoder.name,
            "fingerprint": self._encoder.fingerprint,
            "evidence_weights": {name: weights[name].item() for name in _STATIC_GROUPS},
        }
        prior = prior_table(counts.senses, counts.documents, weights)
        return {"contextual_prior": prior, "contextual_vectors": vectors}

    def _fold(self, counts: Counts, weights: Mapping[str, Array]) -> Table:
        return fold(
            counts.spaces,
            weights[EncoderVectors.name],
            counts.mean,
            counts.covariance,
            self._static.importances(counts.senses),
            [Block(slice(None), RANK)],
            LARGEST,
        )

    def _predicted(self, means: SynsetMeans) -> Array:
        """Each synset's mean as its gloss, its supersense and its neighbours' examples suggest."""
        neighbours = _whitened(means.of_neighbours(_TRUSTED_COUNT, damping=0.5)[self._contested])
        supersenses = _SUPERSENSE_SCALE * self._static.supersenses[self._contested]
        descriptions = np.column_stack([self._glosses, supersenses, neighbours])
        return means.predicted(descriptions, _RIDGE_PENALTY, 1, self._contested)


def _keeping(projection: Array, covariance: Array) -> Array:
    """The matrix that takes a context to its best estimate from its projection."""
    shared = covariance.astype(np.float64) @ projection
    return np.asarray(projection @ np.linalg.solve(projection.T @ shared, shared.T), np.float32)


def _whitened(vectors: Array) -> Array:
    centred = vectors - vectors.mean(axis=0, dtype=np.float32)
    return centred @ whitening_of(centred.T @ centred / len(centred), _DESCRIPTION_SHRINKAGE)
