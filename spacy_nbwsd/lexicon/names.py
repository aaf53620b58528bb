"""Which kinds of sense a word may take, given its capitals and the names around it."""

import numpy as np

from ..arrays import Array
from ..tables import Table
from ..wordnet.inventory import CAPITALISED, COMMON, NAMED_PERSON, NAMED_THING
from . import labels
from .targets import ANY_KIND
from .tokens import ENTITY, Tokens
from .words import Flag, has

_NAMED = NAMED_THING | NAMED_PERSON

# What the text says of a word.
_LOWER, _CAPITAL, _AFTER_DETERMINER, _IN_LONGER_NAME, _AFTER_TITLE = range(5)
_PERSON, _PLACE, _BRAND, _EXPRESSION = range(5, 9)
_ENTITY_SETTINGS = np.zeros(5, np.intp)
_ENTITY_SETTINGS[[labels.PERSON_ENTITY, labels.PLACE_ENTITY]] = _PERSON, _PLACE
_ENTITY_SETTINGS[labels.BRAND_ENTITY] = _BRAND

# An entry's sort is the kinds of its senses, and this bit if it is above all a surname.
SURNAME = 16


def _allowed(setting: int, sort: int) -> int:
    kinds, is_surname = sort & ANY_KIND, bool(sort & SURNAME)
    impersonal = kinds & ~NAMED_PERSON
    if setting == _LOWER:
        return kinds & COMMON or kinds
    if setting == _EXPRESSION:
        return kinds
    if setting == _AFTER_TITLE:
        return 0
    if setting == _PLACE:
        return kinds & NAMED_THING or kinds & CAPITALISED
    if setting == _BRAND:
        return 0 if is_surname else kinds & (CAPITALISED | NAMED_THING)
    if setting == _PERSON:
        # An entity recogniser calls many things a person; Python and Mars keep their senses.
        return 0 if is_surname else kinds & NAMED_PERSON or kinds & (CAPITALISED | NAMED_THING)
    if setting == _AFTER_DETERMINER:
        return impersonal or kinds * (not is_surname)
    if is_surname:
        return 0
    if setting == _IN_LONGER_NAME:
        return impersonal * (not kinds & NAMED_PERSON)
    return kinds & ~COMMON if kinds & _NAMED else kinds


class NameRules:
    def __init__(self, table: Table, proper_names: bool) -> None:
        self._sorts = table["entry_sorts"]
        self._table = np.array(
            [[_allowed(setting, sort) for sort in range(32)] for setting in range(9)], np.uint8
        )
        if not proper_names:
            self._table &= ANY_KIND & ~_NAMED

    def allowed_kinds(self, tokens: Tokens, first: Array, last: Array, entries: Array) -> Array:
        """For each target, the kinds of sense that it may take, as bits. None may remain."""
        settings = np.zeros(len(first), np.intp)
        rows = (tokens.written_capital | tokens.capital).take(first).nonzero()[0]
        if len(rows):
            settings[rows] = _settings(tokens, first.take(rows), last.take(rows))
        allowed: Array = self._table[settings, self._sorts.take(entries)]
        return allowed


def _settings(tokens: Tokens, first: Array, last: Array) -> Array:
    capital, previous = tokens.capital.take(first), tokens.flags.take(first - 1)
    settings = capital.astype(np.intp)
    settings[capital & has(previous, Flag.DETERMINER)] = _AFTER_DETERMINER
    beside_capital = tokens.capital.take(first - 1) | tokens.capital.take(last + 1)
    settings[capital & beside_capital] = _IN_LONGER_NAME
    if tokens.is_annotated:
        by_entity = _ENTITY_SETTINGS.take(labels.entity_kinds(tokens.attribute(ENTITY, first)))
        # The plain words in "the Finance Committee" mean what they always do.
        may_be_name = has(tokens.flags.take(first), Flag.OFTEN_NAME | Flag.USUALLY_CAPITAL)
        by_entity[(by_entity != _PERSON) & ~may_be_name] = 0
        by_entity[(by_entity == _PERSON) & beside_capital] = _AFTER_TITLE
        settings = np.where(capital & (by_entity != 0), by_entity, settings)
    settings[has(previous, Flag.TITLE) & tokens.written_capital.take(first - 1)] = _AFTER_TITLE
    settings[last > first] = _EXPRESSION
    return settings
