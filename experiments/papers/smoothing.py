"""Yuret's comparison of smoothing methods: six folds of SemCor, with the sentence as the bag."""

import numpy as np
from scipy.sparse import csr_array

from spacy_nbwsd.arrays import Array
from spacy_nbwsd.evidence.bag_of_words import Smoothing
from spacy_nbwsd.evidence.bags import counted_words, sentence_bags
from spacy_nbwsd.training.counting import count_senses
from spacy_nbwsd.wordnet.inventory import inventory

from ..page import Page, Row, draw_gains, plain, with_gain
from .data import Data
from .trials import A_VALUES, GRID, N_VALUES, Trial, count_bags, gold_candidates

FOLDS = 6
VOCABULARY_SIZE = 100_000
PRIORS = ("Prior from WordNet's counts", "Prior from the training folds")
FIXED = ("None: the prior alone", "Add-one", "Good-Turing")
IN_PAPER = {"Add-one": "+0.5", "Good-Turing": "-4.5", "Tuned a and N": "not given"}
_HIGHEST_DISCOUNTED = 5


def run(data: Data, page: Page) -> None:
    folds = np.arange(len(data.semcor.passages)) % FOLDS
    right = np.array([_try_fold(data, folds == fold) for fold in range(FOLDS)])
    by_fold = 100 * right / len(data.semcor.gold_targets()[1])  # (folds, priors, systems)
    scores, searched = by_fold.sum(axis=0), by_fold[:, :, len(FIXED) :]
    grids = searched.sum(axis=0)
    chosen = (grids - searched).argmax(axis=2, keepdims=True)  # each fold's, on the other five
    tuned = np.take_along_axis(searched, chosen, axis=2).sum(axis=0)
    baselines = scores[:, 0]
    columns = np.column_stack([scores[:, 1 : len(FIXED)], tuned]).T
    rows: list[Row] = [[FIXED[0], *baselines, ""]]
    for (name, in_paper), of_priors in zip(IN_PAPER.items(), columns, strict=True):
        rows.append([name, *map(with_gain, of_priors, baselines), in_paper])
    best = [GRID[place] for place in grids.argmax(axis=1)]
    rows.append(["The best a and N", *(f"{plain(a)} and {plain(n)}" for a, n in best), ""])
    page.table("smoothing", ["Smoothing", *PRIORS, "The paper"], rows)

    with page.chart("yuret-smoothing", 11, 4.2) as figure:
        panels = figure.subplots(1, len(PRIORS))
        for axes, name, grid, baseline in zip(panels, PRIORS, grids, baselines, strict=True):
            draw_gains(axes, grid.reshape(len(A_VALUES), -1) - baseline, A_VALUES, N_VALUES)
            axes.set(xlabel="N", ylabel="a", title=name)
            axes.tick_params("x", labelrotation=30)
        figure.suptitle("Points over the prior alone, six folds of SemCor")


def _try_fold(data: Data, is_tested: Array) -> list[list[int]]:
    """For each of `PRIORS`, the right answers of each of `FIXED` and `GRID`."""
    is_counted = counted_words(data.vocabulary)
    examples, is_gold = gold_candidates(data.semcor, ~is_tested)
    bags = sentence_bags(examples, is_counted)
    counts = count_bags(examples.synsets[is_gold], bags, len(is_counted))
    own_counts = count_senses(examples.senses[is_gold])
    # WordNet's order of senses comes from SemCor too, so chance breaks the ties in these counts.
    noise = np.random.default_rng(0).random(len(own_counts)) * 1e-6
    priors = inventory().tag_counts, own_counts + noise
    tested, is_gold = gold_candidates(data.semcor, is_tested)
    right = []
    for tags in priors:
        trial = Trial(counts, tested, sentence_bags(tested, is_counted), is_gold, tags)
        alone = trial.are_right(np.zeros(len(tested)))
        fixed = [alone, trial.smoothed(Smoothing(1, VOCABULARY_SIZE)), good_turing(trial, counts)]
        right.append([one.sum() for one in (*fixed, *map(trial.smoothed, GRID))])
    return right


def good_turing(trial: Trial, counts: csr_array) -> Array:
    """Whether each answer is right.

    A synset's unseen words share the mass that its once-seen words suggest. Its seen words share
    the rest, by their counts as discounted with the counts of counts of all synsets together.
    """
    of_counts = np.bincount(counts.data)
    discounted = np.arange(len(of_counts), dtype=float)
    low = np.arange(1, _HIGHEST_DISCOUNTED + 1)
    discounted[low] = (low + 1) * of_counts[low + 1] / of_counts[low]

    def per_candidate(values: Array) -> Array:
        sums = csr_array((values, counts.indices, counts.indptr), counts.shape).sum(axis=1)
        return sums[trial.candidates.synsets]

    singles, kinds = (per_candidate(1.0 * (counts.data <= most)) for most in (1, np.inf))
    seen_mass = 1 - (singles + 1) / (trial.totals + 2)
    unseen = np.where(kinds, 1 - seen_mass, 1) / (VOCABULARY_SIZE - kinds)
    per_count = seen_mass / np.where(kinds, per_candidate(discounted[counts.data]), 1)
    discounted[0] = 1  # never tallied
    seen = trial.tallies.sum(axis=1)
    return trial.are_right(
        trial.tallies @ np.log(discounted[: trial.tallies.shape[1]])
        + seen * np.log(per_count)
        + (trial.feature_counts - seen) * np.log(unseen)
    )
