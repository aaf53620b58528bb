"""Yuret's experiments on the bag of words: the size of its windows, and its training data.

Every choice is made on held-out SemCor documents, and Senseval-2 only reports it.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_nbwsd.arrays import Array
from spacy_nbwsd.evaluation.answers import answer_given, are_gold, given_targets
from spacy_nbwsd.evidence.bag_of_words import Smoothing
from spacy_nbwsd.evidence.bags import counted_words, window_bags
from spacy_nbwsd.evidence.sense_texts import SenseTexts
from spacy_nbwsd.lexicon.candidates import Candidates
from spacy_nbwsd.methods.yuret import BAG_SOURCES
from spacy_nbwsd.model import bundled_tables
from spacy_nbwsd.training.corpus import held_out_passages
from spacy_nbwsd.training.counting import count_senses
from spacy_nbwsd.wordnet.inventory import inventory

from ..page import Page, Row, draw_gains, plain, with_gain
from .data import SENSEVAL_2, Data, make_model, percent
from .trials import Trial, count_bags, gold_candidates

RADII = (1, 2, 4, 8, 16, 32, 64)


class Result(NamedTuple):
    held_out_score: float
    radius: int
    smoothing: Smoothing
    score: float


class Bench:
    def __init__(self, data: Data) -> None:
        self._semcor, self.is_counted = data.semcor, counted_words(data.vocabulary)
        held_out = {passage.id for passage in held_out_passages(list(self._semcor.passages))}
        self._is_held_out = np.array([passage.id in held_out for passage in self._semcor.passages])
        self._tuning, self._is_tuning_gold = gold_candidates(self._semcor, self._is_held_out)
        # WordNet's tag counts come from SemCor, and would give the held-out labels away.
        held_out_counts = count_senses(self._tuning.senses[self._is_tuning_gold])
        self._tuning_tags = (inventory().tag_counts.astype(int) - held_out_counts).clip(0)
        test = data.test_set(SENSEVAL_2)
        self._test = Candidates(test.tokens, given_targets(test))
        rows = self._test.by_target.spread(self._test.targets.occurrences)
        self._is_test_gold = are_gold(test.instances, rows, self._test.senses)

    def semcor_counts(self, radius: int) -> tuple[csr_array, csr_array]:
        """Without the held-out documents, and with them."""

        def count(is_chosen: Array) -> csr_array:
            examples, is_gold = gold_candidates(self._semcor, is_chosen)
            bags = window_bags(examples, radius, self.is_counted)
            return count_bags(examples.synsets[is_gold], bags, len(self.is_counted))

        others = count(~self._is_held_out)
        return others, others + count(self._is_held_out)

    def results(self, for_tuning: csr_array, for_test: csr_array) -> list[Result]:
        """For each test radius, with the smoothing that suits it."""
        results = []
        for radius in RADII:
            bags = window_bags(self._tuning, radius, self.is_counted)
            trial = Trial(for_tuning, self._tuning, bags, self._is_tuning_gold, self._tuning_tags)
            held_out_score, smoothing = trial.best()
            bags = window_bags(self._test, radius, self.is_counted)
            trial = Trial(for_test, self._test, bags, self._is_test_gold, inventory().tag_counts)
            results.append(
                Result(held_out_score, radius, smoothing, percent(trial.smoothed(smoothing)))
            )
        return results


def run(data: Data, page: Page) -> None:
    bench, test = Bench(data), data.test_set(SENSEVAL_2)
    baseline = percent(answer_given(make_model("first_sense"), test).is_right)
    results = {radius: bench.results(*bench.semcor_counts(radius)) for radius in RADII}
    with page.chart("yuret-radii", 6.5, 4.2) as figure:
        axes = figure.subplots()
        gains = np.array([[one.score for one in row] for row in results.values()]) - baseline
        draw_gains(axes, gains, RADII, RADII)
        title = "Points over the first sense, Senseval-2 all-words"
        axes.set(xlabel="test radius", ylabel="training radius", title=title)

    texts = SenseTexts.compose(bundled_tables()["sense_texts"], BAG_SOURCES, bench.is_counted)
    shape = len(texts.layout), len(bench.is_counted)
    glosses = csr_array((texts.counts, texts.words, texts.layout.bounds), shape)
    best = max(results, key=lambda radius: max(results[radius]))
    both = bench.results(*[counts + glosses for counts in bench.semcor_counts(best)])

    def row(name: str, result: Result, in_paper: str) -> Row:
        _, radius, (a, n), score = result
        return [name, radius, plain(a), plain(n), with_gain(score, baseline), in_paper]

    rows: list[Row] = [
        ["None: the first sense", "", "", "", baseline, ""],
        row("SemCor, radius 8", results[8][RADII.index(8)], "+2.66, the best"),
        row("SemCor, radius 64", results[64][RADII.index(64)], "no gain"),
        row(f"SemCor, radius {best}, as chosen", max(results[best]), "below glosses"),
        row(f"SemCor, radius {best}, and glosses", max(both), "below glosses"),
        row("Glosses", max(bench.results(glosses, glosses)), ""),
    ]
    bag = make_model("yuret", models=["bag"])
    options, score = bag.method.options, percent(answer_given(bag, test).is_right)
    final = Result(0, options["radius"], Smoothing(options["bag_a"], options["bag_n"]), score)
    rows.append(row("Glosses, with the paper's settings", final, "above all with SemCor"))
    page.table("windows", ["Training data", "Test radius", "a", "N", "% right", "The paper"], rows)
