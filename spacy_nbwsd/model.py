"""From Docs to posteriors: find the targets, score their candidates, and choose."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from .arrays import Array
from .lexicon.candidates import RULED_OUT, Candidates
from .lexicon.finder import TargetFinder
from .lexicon.targets import Targets
from .lexicon.tokens import Tokens
from .lexicon.words import Vocabulary
from .methods import find_method
from .settings import Settings
from .tables import BUNDLED_MODEL, Table, Tables
from .wordnet.inventory import NO_CLASS, inventory

# An override holds for every form of its lemma, but for those that are all but surely another's:
# fixing "saw" leaves the past of "see" alone.
_LEAST_OVERRIDDEN = np.log(0.1)
_WORKING_BYTES = 30_000_000


class Decisions(NamedTuple):
    """One item for each occurrence."""

    targets: Targets  # under its first entry, which need not be the one chosen
    senses: Array
    probabilities: Array


class Predictions(NamedTuple):
    tokens: Tokens
    decisions: Decisions


@cache
def bundled_tables() -> Tables:
    return Tables(BUNDLED_MODEL)


class Model:
    """It never changes once made, so threads may share it."""

    def __init__(self, tables: Tables | None = None, settings: Settings | None = None) -> None:
        # Once glibc has seen a block this large freed, it keeps twice as much for reuse. Otherwise
        # it hands each batch's arrays back to the system, and page faults cost up to a fifth.
        np.empty(_WORKING_BYTES, np.uint8)
        self.tables = tables = tables or bundled_tables()
        self.settings = settings = settings or Settings()
        self._overrides = np.array(settings.overriding_senses(), np.intp)
        self.vocabulary = Vocabulary(tables["vocabulary"])
        self.finder = TargetFinder(tables, settings.proper_names, self._overrides)
        self.method = find_method(settings.method)(tables, self.vocabulary, settings.options)

    @property
    def table_names(self) -> tuple[str, ...]:
        return ("vocabulary", *self.finder.TABLES, *self.method.TABLES)

    def own_tables(self) -> dict[str, Table]:
        """All that a saved copy needs."""
        return {name: self.tables[name] for name in self.table_names}

    def predict(self, docs: Sequence[Doc]) -> Predictions:
        tokens = Tokens(docs, self.vocabulary)
        return Predictions(tokens, self.decide(tokens, self.finder.find(tokens)))

    def decide(self, tokens: Tokens, targets: Targets) -> Decisions:
        entry_senses = inventory().entry_senses
        by_occurrence = targets.by_occurrence()
        occurrences = targets[by_occurrence.starts]
        senses = entry_senses.starts.take(occurrences.entries)
        probabilities = np.ones(len(senses), np.float32)
        is_open = (entry_senses.sizes.take(occurrences.entries) > 1) | (by_occurrence.sizes > 1)
        open_targets = targets[by_occurrence.spread(is_open).nonzero()[0]]
        open_rows, done = is_open.nonzero()[0], 0
        for block in open_targets.blocks(self.method.BLOCK_SIZE):
            candidates = Candidates(tokens, block)
            posteriors, best = self.choose(candidates)
            rows = open_rows[done : done + len(best)]
            senses[rows], probabilities[rows] = candidates.senses.take(best), posteriors.take(best)
            done += len(best)
        return self._wanted(Decisions(occurrences, senses, probabilities))

    def _wanted(self, decisions: Decisions) -> Decisions:
        """Leave out the answers that the settings do not want. The others stay as they are."""
        settings, wordnet = self.settings, inventory()
        if not settings.min_prob and len(settings.class_numbers) == NO_CLASS:
            return decisions
        classes = wordnet.entry_classes.take(wordnet.sense_entries.take(decisions.senses))
        is_wanted = np.isin(classes, settings.class_numbers)
        rows = (is_wanted & (decisions.probabilities >= settings.min_prob)).nonzero()[0]
        return Decisions(decisions.targets[rows], *[column[rows] for column in decisions[1:]])

    def choose(self, candidates: Candidates) -> tuple[Array, Array]:
        """Each candidate's posterior, and each occurrence's best one; of equals, the first."""
        first, *others = self.parts(candidates).values()
        scores = sum(others, first)
        best = candidates.by_occurrence.argmax(scores)
        return candidates.by_occurrence.softmax(scores, best), best

    def parts(self, candidates: Candidates) -> dict[str, Array]:
        """By name, the terms that add up to each candidate's score."""
        parts = {"spelling": candidates.log_weights, **self.method.parts(candidates)}
        if len(self._overrides):
            is_fixed = np.isin(candidates.senses, self._overrides)
            is_fixed &= candidates.log_weights > _LEAST_OVERRIDDEN
            has_fixed = candidates.by_occurrence.spread(candidates.by_occurrence.max(is_fixed))
            parts["override"] = (has_fixed > is_fixed) * RULED_OUT
        return parts
