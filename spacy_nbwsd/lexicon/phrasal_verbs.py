"""Phrasal verbs with their object between verb and particle: *turn the lights off*."""

import numpy as np

from ..arrays import Array, Ragged
from ..wordnet.inventory import ADJECTIVE, NO_CLASS, NOUN, VERB
from . import labels
from .expressions import NO_EXPRESSIONS, SEPARABLE, Expressions, expression_readings
from .forms import Forms, Matches
from .tokens import DEP, Tokens
from .words import Flag, has

LONGEST_OBJECT = 5
_BACK = np.arange(1, LONGEST_OBJECT + 2)
_STARTS_OBJECT = Flag.DETERMINER | Flag.OBJECT_PRONOUN


def possible_particles(tokens: Tokens) -> Array:
    """For each position, whether it may end a split verb. Few do, which spares the search."""
    flags, after = tokens.flags[:-1], tokens.flags[1:]
    is_possible = has(flags, Flag.PARTICLE)
    if not tokens.is_annotated:
        is_possible &= ~has(flags, Flag.PREPOSITION) | _closes(after)
    return is_possible


def _closes(flags: Array) -> Array:
    return flags & (Flag.WORD | Flag.PREPOSITION) != Flag.WORD


def find_split_verbs(
    tokens: Tokens, classes: Array, particles: Array, forms: Forms, traits: Array
) -> Expressions:
    """The split phrasal verbs that end at any of the positions `particles`."""
    verbs, is_particle = _verbs_by_pattern(tokens, classes, particles)
    if tokens.is_annotated:
        parsed = labels.roles(tokens.attribute(DEP, particles)) == labels.PARTICLE_ROLE
        rows = (parsed > is_particle).nonzero()[0]
        if len(rows):
            verbs[rows] = tokens.heads(particles[rows])
            own, heads = tokens.sentences_at(np.array([particles[rows], verbs[rows]]))
            is_particle[rows] = own == heads
    split = (is_particle & (verbs < particles - 1)).nonzero()[0]
    if not len(split):
        return NO_EXPRESSIONS
    verbs, particles = verbs.take(split), particles.take(split)
    places, joined = forms.extend(tokens.words.take(verbs), tokens.words.take(particles))
    readings = expression_readings(forms, Matches(verbs[places], particles[places], joined))
    rows = (traits.take(readings.entries) & SEPARABLE).nonzero()[0]
    # A particle belongs to one verb, under its likeliest entry.
    rows = rows.take(Ragged.from_runs(readings.last.take(rows)).starts)
    verbs = readings.first.take(rows)
    return Expressions(
        verbs, verbs, readings.last.take(rows), readings.entries[rows], readings.priors[rows]
    )


def _verbs_by_pattern(tokens: Tokens, classes: Array, particles: Array) -> tuple[Array, Array]:
    """The token before the noun phrase that precedes each particle, and whether they pair up."""
    behind = np.maximum(particles[:, None] - _BACK, 0)
    flags, behind_classes = tokens.flags.take(behind), classes.take(behind)
    in_object = (flags & (Flag.WORD | Flag.PREPOSITION | Flag.BEFORE_INFINITIVE) == Flag.WORD) & (
        behind_classes != VERB
    )
    verbs = particles - 1 - in_object.argmin(axis=1)
    ends_object = (behind_classes[:, 0] == NOUN) | (
        (behind_classes[:, 0] == NO_CLASS) | has(flags[:, 0], _STARTS_OBJECT)
    )
    # Before a noun phrase of its own the word is a preposition: *carry the box up the stairs*.
    after, after_classes = tokens.flags.take(particles + 1), classes.take(particles + 1)
    leads_phrase = has(after, _STARTS_OBJECT) | (after_classes == NOUN)
    leads_phrase |= (after_classes == ADJECTIVE) | (after_classes == VERB)
    mostly_preposition = has(tokens.flags.take(particles), Flag.PREPOSITION)
    stands_alone = _closes(after) | ~(leads_phrase | mostly_preposition)
    return verbs, (classes.take(verbs) == VERB) & ends_object & stands_alone
