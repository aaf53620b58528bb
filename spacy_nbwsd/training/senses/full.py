"""Train the default method: count its evidences, and fit their weights on held-out documents."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...evidence.collocations import TEMPLATES, Collocations, unseen_term
from ...evidence.context_vectors import RADII, SLOTS, UNIT, ContextVectors
from ...evidence.gloss_bag import GlossBag
from ...evidence.prior import capital_terms, count_terms
from ...labelled import Labelled
from ...lexicon.candidates import Candidates
from ...lexicon.forms import Forms
from ...tables import Table, Tables
from ...wordnet.inventory import inventory
from ..counting import collocations_table, count_documents, count_senses
from ..optimize import fit_weights
from ..synset_texts import grouping
from .gaussians import gaussian_space
from .glosses import Glosses
from .linear_terms import Block, Space, fold, space_terms

LOCAL_RANK, WINDOW_RANK = 96, 64


class Examples(NamedTuple):
    candidates: Candidates
    senses: Array  # (targets,): the gold ones
    contexts: Array  # (targets, context width)

    @property
    def docs(self) -> Array:
        return self.candidates.tokens.docs_at(self.candidates.targets.first)

    @property
    def gold(self) -> Array:
        """(targets,): the gold candidates."""
        starts = inventory().entry_senses.starts[self.candidates.targets.entries]
        gold: Array = self.candidates.by_target.starts + self.senses - starts
        return gold


class Counts(NamedTuple):
    """All that is counted from a set of examples, before any weight is applied."""

    senses: Array
    documents: Array
    collocations: Table
    mean: Array
    covariance: Array
    soft_gloss_match: list[Space]
    gaussians: list[Space]


class FullTrainer:
    def __init__(self, labelled: Labelled, tables: Tables) -> None:
        """`tables` has the lexicon and the word vectors."""
        self.labelled = labelled
        wordnet, forms = inventory(), Forms(tables["forms"])
        self.is_contested = wordnet.entry_senses.sizes > 1
        self.is_contested |= forms.lemma_words != 0
        glosses = Glosses(labelled.tokens.vocabulary)
        self._gloss_bag = glosses.bag_table(forms, self.is_contested)
        self._gloss_vectors = glosses.vectors(tables["word_vectors"])
        self.supersenses = grouping(wordnet.synset_lexnames, len(wordnet.lexnames)).T.toarray()
        self.descriptions = np.column_stack([*self._gloss_vectors, self.supersenses])
        self._context = ContextVectors(tables["word_vectors"])

    def train(self, is_held_out: Array) -> dict[str, Table]:
        """`is_held_out` has an item for each document. The final counts include those too."""
        terms, held_out = self.held_out_terms(is_held_out)
        weights = fit_groups(terms, held_out)
        return self.tables(self.count(self.examples(np.ones_like(is_held_out))), weights)

    def held_out_terms(
        self, is_held_out: Array, is_training: Array | None = None
    ) -> tuple[dict[str, Array], Examples]:
        """Each evidence's terms on the held-out examples, from counts of the others."""
        held_out = self.examples(is_held_out, ambiguous_only=True)
        # WordNet's tag counts come from SemCor, and would give the held-out labels away.
        tag_counts = np.maximum(
            inventory().tag_counts.astype(int) - count_senses(held_out.senses), 0
        )
        counts = self.count(self.examples(~is_held_out if is_training is None else is_training))
        return self.terms(counts, held_out, tag_counts), held_out

    def examples(self, chosen_docs: Array, ambiguous_only: bool = False) -> Examples:
        targets, senses = self.labelled.gold_targets(chosen_docs[self.labelled.docs])
        if ambiguous_only:
            rows = (inventory().entry_senses.sizes[targets.entries] > 1).nonzero()[0]
            targets, senses = targets[rows], senses[rows]
        candidates = Candidates(self.labelled.tokens, targets)
        return Examples(candidates, senses, self._context.whole(candidates))

    def count(self, examples: Examples) -> Counts:
        mean = examples.contexts.mean(axis=0, dtype=np.float64).astype(np.float32)
        centred = examples.contexts - mean
        slot_width, width = self._context.slot_width, self._context.vectors.shape[1]
        near = len(SLOTS) * slot_width
        starts = [near, *(near + slot_width + np.arange(len(RADII) + 1) * width)]
        windows = [slice(start, end) for start, end in pairwise(starts)]
        columns = np.eye(len(mean), dtype=np.float32) / UNIT
        matched = self._gloss_vectors[:4]
        soft_gloss_match = [
            Space(columns[:, window], [v[:, : window.stop - window.start] for v in matched], False)
            for window in windows
        ]
        # Sums are longer than single words' vectors, and shrinkage treats all columns alike.
        evening = np.where(np.arange(len(mean)) < near, 1, 0.4).astype(np.float32)
        gaussians = [
            gaussian_space(centred * evening, part, examples.senses, self.descriptions)
            for part in (slice(near), slice(near, windows[1].stop), *windows[2:])
        ]
        return Counts(
            count_senses(examples.senses),
            count_documents(examples.senses, examples.docs),
            collocations_table(examples.candidates, examples.senses, self.is_contested),
            mean,
            centred.T @ centred / len(centred),
            soft_gloss_match,
            [space._replace(transform=space.transform * evening[:, None]) for space in gaussians],
        )

    def terms(self, counts: Counts, examples: Examples, tag_counts: Array) -> dict[str, Array]:
        """For each evidence: (terms, candidates)."""
        candidates, centred = examples.candidates, examples.contexts - counts.mean
        hits = Collocations(counts.collocations, counts.senses).seen(candidates)
        templates = hits.by_key.spread(hits.cells // len(candidates.targets))
        collocations = np.zeros((TEMPLATES + 1, len(candidates)))
        collocations[templates, hits.candidates] = hits.gains
        collocations[TEMPLATES] = unseen_term(counts.senses)[candidates.senses]
        return {
            "prior": count_terms(counts.senses, counts.documents, tag_counts)[:, candidates.senses],
            "capitals": capital_terms(candidates),
            "collocations": collocations,
            "gloss bag": GlossBag(self._gloss_bag).score(candidates)[None],
            "soft gloss match": space_terms(counts.soft_gloss_match, candidates, centred),
            "Gaussians": space_terms(counts.gaussians, candidates, centred),
        }

    def importances(self, sense_counts: Array) -> Array:
        """How much each sense matters to folding. Rare words fill much of any new text."""
        entries, counts = inventory().entry_senses, sense_counts.astype(np.float32)
        of_entry = (entries.sum(counts) + 0.3) ** 0.75 * self.is_contested
        within_entry = np.sqrt(counts + 0.5)
        return within_entry * entries.spread(of_entry / entries.sum(within_entry))

    def tables(self, counts: Counts, weights: Mapping[str, Array]) -> dict[str, Table]:
        local_size = self._context.local_size
        return {
            "prior": prior_table(counts.senses, counts.documents, weights),
            "collocations": Table(
                {**counts.collocations.arrays, "weights": weights["collocations"]}
            ),
            "gloss_bag": Table({**self._gloss_bag.arrays, "weights": weights["gloss bag"]}),
            "sense_vectors": fold(
                counts.soft_gloss_match + counts.gaussians,
                np.concatenate([weights["soft gloss match"], weights["Gaussians"]]),
                counts.mean,
                counts.covariance,
                self.importances(counts.senses),
                [Block(slice(local_size), LOCAL_RANK), Block(slice(local_size, None), WINDOW_RANK)],
            ),
        }


def prior_table(sense_counts: Array, document_counts: Array, weights: Mapping[str, Array]) -> Table:
    own = {"count_weights": weights["prior"], "capital_weights": weights["capitals"]}
    return Table({"sense_counts": sense_counts, "document_counts": document_counts, **own})


def fit_groups(terms: Mapping[str, Array], examples: Examples) -> dict[str, Array]:
    """The weights of each group of terms, by maximum likelihood. That calibrates them too."""
    stacked = np.concatenate(list(terms.values()), dtype=np.float32).T
    choices = examples.candidates.by_target
    stacked -= choices.spread(stacked[choices.starts])
    spreads = stacked.std(axis=0) + 1e-9
    weights = fit_weights(stacked / spreads, choices, examples.gold, penalty=10) / spreads
    bounds = np.cumsum([len(group) for group in terms.values()])
    return dict(zip(terms, np.split(weights.astype(np.float32), bounds[:-1]), strict=True))
