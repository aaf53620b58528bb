"""Whether words that spell a multiword expression mean it, or mean themselves."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Ragged
from ..tables import Table
from . import labels
from .forms import Forms, Matches
from .tokens import DEP, Tokens
from .words import Flag, has

# An entry's traits: one of five shapes, each weighed on its own, and how WordNet writes it.
NOUN_SHAPE, VERB_SHAPE, ADJECTIVE_SHAPE, ADVERB_SHAPE, PHRASAL_SHAPE = range(5)
SHAPE = 7
HYPHENATED, NAME, SEPARABLE = 8, 16, 32

# SemCor has no parses to fit these on.
_ROLE_LOG_ODDS = np.zeros(4, np.float32)
_ROLE_LOG_ODDS[[labels.PARTICLE_ROLE, labels.PREPOSITION_ROLE]] = 0.5, -1.5


class Expressions(NamedTuple):
    first: Array
    last: Array
    particles: Array  # see `Targets`
    entries: Array
    log_odds: Array


_NO_ROWS = np.zeros(0, np.intp)
NO_EXPRESSIONS = Expressions(_NO_ROWS, _NO_ROWS, _NO_ROWS, _NO_ROWS, np.zeros(0, np.float32))


class Readings(NamedTuple):
    """One row for each entry of each match."""

    first: Array
    last: Array
    entries: Array
    priors: Array


def expression_readings(forms: Forms, matches: Matches) -> Readings:
    by_match, readings = forms.readings.select(matches.forms)
    return Readings(
        by_match.spread(matches.first),
        by_match.spread(matches.last),
        forms.entries.take(readings),
        forms.log_weights.take(readings),
    )


def expression_features(
    tokens: Tokens, class_scores: Array, readings: Readings, traits: Array
) -> Array:
    """(readings, features): the classes of the words at and around the ends, and the spelling."""
    first, last = readings.first, readings.last
    ends = np.array([first - 1, first, last, last + 1]).T
    odds = class_scores.take(ends, axis=0)
    odds = np.exp(odds - odds.max(axis=2, keepdims=True))
    classes = (odds / odds.sum(axis=2, keepdims=True)).reshape(len(first), 20)
    hyphenated = has(tokens.before.take(first + 1), Flag.HYPHEN)
    capital = tokens.capital.take(last)
    wants_hyphen, wants_capital = has(traits, HYPHENATED), has(traits, NAME)
    following = tokens.flags.take(last + 1)
    has_object = has(following, Flag.DETERMINER | Flag.OBJECT_PRONOUN)
    spelling = [
        readings.priors,
        hyphenated,
        hyphenated > wants_hyphen,
        hyphenated < wants_hyphen,
        has(tokens.before.take(first) | tokens.before.take(last + 1), Flag.HYPHEN),
        capital,
        capital > wants_capital,
        tokens.written_capital.take(last) < wants_capital,
        last - first > 1,
        has_object,
        has_object & has(traits, SEPARABLE),
        ~has(following, Flag.WORD),
        has(tokens.flags.take(first), Flag.CONTENT),
        has(tokens.flags.take(last), Flag.CONTENT),
    ]
    return np.ascontiguousarray(np.concatenate([classes, np.array(spelling, np.float32).T], axis=1))


class ExpressionModel:
    """A logistic regression for each shape of expression."""

    def __init__(self, table: Table, forms: Forms) -> None:
        self.traits = table["entry_traits"]
        self._weights = table["weights"]  # (shapes, features)
        self._forms = forms

    def find(self, tokens: Tokens, class_scores: Array) -> Expressions:
        """The runs of adjacent words that are likelier an expression than not. They may overlap."""
        matches = self._forms.match_expressions(tokens)
        if not len(matches.forms):
            return NO_EXPRESSIONS
        first, last, entries, _ = readings = expression_readings(self._forms, matches)
        traits = self.traits.take(entries)
        features = expression_features(tokens, class_scores, readings, traits)
        log_odds = np.vecdot(features, self._weights.take(traits & SHAPE, axis=0))
        if tokens.is_annotated:
            parse = _ROLE_LOG_ODDS.take(labels.roles(tokens.attribute(DEP, last)))
            log_odds += parse * has(traits, SEPARABLE)
        meant = (log_odds > 0).nonzero()[0]
        return Expressions(
            first[meant],
            last[meant],
            np.zeros(len(meant), np.intp),
            entries[meant],
            log_odds[meant],
        )


def without_overlaps(found: Expressions) -> Expressions:
    """Keep the leftmost, of those the longest, and of those the likeliest."""
    if len(found.entries) < 2:
        return found
    order = np.lexsort((-found.log_odds, -found.last, found.first))
    order = order.take(Ragged.from_runs(found.first.take(order)).starts)
    while True:
        overlaps = np.zeros(len(order), bool)
        overlaps[1:] = found.first[order[1:]] <= found.last[order[:-1]]
        if not overlaps.any():
            return Expressions(*[column.take(order) for column in found])
        # In a chain of overlaps every other one gives way, which frees the one after it.
        chains = Ragged.from_starts((~overlaps).nonzero()[0], len(order))
        order = order[chains.count_from(np.zeros(len(chains), np.intp)) % 2 == 0]
