"""Find the targets of a batch: expressions first, and then the words that remain."""

import numpy as np

from ..arrays import Array, Ragged
from ..tables import Tables
from ..wordnet.inventory import NO_CLASS, NOUN, VERB, inventory
from .expressions import ExpressionModel, Expressions, without_overlaps
from .forms import Forms
from .names import NameRules
from .phrasal_verbs import find_split_verbs, possible_particles
from .targets import ANY_KIND, Targets
from .tokens import LEMMA, Tokens
from .word_class import WordClassifier, choose_classes, with_tags
from .words import Flag, has

# Log odds for the entry that a Doc's lemma names, by class. Lemmatizers are reliable on verbs,
# whose tags tell *fell* from *fall*, and less so on nouns such as *leaves* and *glasses*.
_LEMMA_LOG_ODDS = np.array([0.5, 7.0, 0.5, 0.5], np.float32)
# A class whose log odds are this close to the best one's stays in, for the context to decide.
_CLOSE_CALL = np.float32(1.5)


class TargetFinder:
    TABLES = ("forms", "word_classes", "expressions")

    def __init__(self, tables: Tables, proper_names: bool, overrides: Array) -> None:
        """`overrides` are senses that the user has fixed. No rule about names holds for them."""
        self.forms = Forms(tables["forms"])
        self._classifier = WordClassifier(tables["word_classes"])
        self._expressions = ExpressionModel(tables["expressions"], self.forms)
        self._names = NameRules(tables["forms"], proper_names)
        self._entry_classes = inventory().entry_classes
        self._overridden = inventory().sense_entries[overrides] if len(overrides) else overrides

    def find(self, tokens: Tokens) -> Targets:
        class_scores = self._classifier.scores(tokens)
        tagged_scores = with_tags(tokens, class_scores)
        classes = choose_classes(tokens, tagged_scores)
        if len(self._overridden):
            self._restore_overridden_names(tokens, classes)
        expressions = self._claim_expressions(tokens, class_scores, classes)
        first, entries, log_weights = self._word_readings(tokens, classes, tagged_scores)
        last, particles = first, np.zeros(len(first), np.intp)
        if len(expressions.entries):
            first = np.concatenate([first, expressions.first])
            order = first.argsort(kind="stable")
            first = first.take(order)
            last = np.concatenate([last, expressions.last]).take(order)
            particles = np.concatenate([particles, expressions.particles]).take(order)
            entries = np.concatenate([entries, expressions.entries]).take(order)
            log_weights = np.concatenate([log_weights, expressions.log_odds * 0]).take(order)
        kinds = self._names.allowed_kinds(tokens, first, last, entries)
        if len(self._overridden):
            kinds[np.isin(entries, self._overridden)] = ANY_KIND
        targets = Targets(first, first, last, particles, entries, log_weights, kinds)
        return targets[kinds.nonzero()[0]] if np.count_nonzero(kinds) < len(kinds) else targets

    def _restore_overridden_names(self, tokens: Tokens, classes: Array) -> None:
        names = (tokens.capital & (classes == NO_CLASS)).nonzero()[0]
        by_word, readings = self.forms.readings.select(tokens.words.take(names))
        entries = self.forms.entries.take(readings)
        is_noun = np.isin(entries, self._overridden) & (self._entry_classes.take(entries) == NOUN)
        classes[by_word.spread(names)[is_noun]] = NOUN

    def _claim_expressions(
        self, tokens: Tokens, class_scores: Array, classes: Array
    ) -> Expressions:
        """Find the expressions, and clear the class of each of their words."""
        found = without_overlaps(self._expressions.find(tokens, class_scores))
        is_free = np.ones(len(tokens), bool)
        if len(found.entries):
            is_free[Ragged(found.last - found.first + 1).count_from(found.first)] = False
        particles = (possible_particles(tokens) & is_free[:-1]).nonzero()[0]
        if len(particles):
            traits = self._expressions.traits
            # A tagger often takes the object's last word for a verb, and the parser follows it.
            own_classes = class_scores.argmax(axis=1) if tokens.is_annotated else classes
            split = find_split_verbs(tokens, own_classes, particles, self.forms, traits)
            if len(split.entries):
                _, rows = np.unique(split.first, return_index=True)
                rows = rows[is_free[split.first[rows]]]
                is_free[split.first[rows]] = is_free[split.particles[rows]] = False
                joined = zip(found, split, strict=True)
                found = Expressions(*[np.concatenate([old, new[rows]]) for old, new in joined])
        classes[~is_free] = NO_CLASS
        return found

    def _word_readings(
        self, tokens: Tokens, classes: Array, class_scores: Array
    ) -> tuple[Array, Array, Array]:
        """The position, entry and log weight of each reading of a word in a plausible class."""
        positions = (classes != NO_CLASS).nonzero()[0]
        by_word, readings = self.forms.readings.select(tokens.words.take(positions))
        positions, entries = by_word.spread(positions), self.forms.entries.take(readings)
        cells, scores = positions * class_scores.shape[1], class_scores.reshape(-1)
        lead = scores.take(cells + classes.take(positions))
        lead -= scores.take(cells + self._entry_classes.take(entries))
        # A name that is ruled out must not fall back on a verb, so capitals get one class.
        rows = (lead <= _CLOSE_CALL * ~tokens.capital.take(positions)).nonzero()[0]
        positions, entries = positions.take(rows), entries.take(rows)
        log_weights = self.forms.log_weights.take(readings.take(rows))
        contested = log_weights.nonzero()[0]
        if len(contested):
            log_weights[contested] += self._lemma_log_odds(
                tokens, positions.take(contested), entries.take(contested)
            )
        return positions, entries, log_weights - lead.take(rows)

    def _lemma_log_odds(self, tokens: Tokens, positions: Array, entries: Array) -> Array:
        classes = self._entry_classes.take(entries)
        is_infinitive = has(tokens.flags.take(positions - 1), Flag.BEFORE_INFINITIVE) & (
            classes == VERB
        )
        lemmas = np.where(is_infinitive, tokens.words.take(positions), -1)
        if tokens.is_annotated:
            known, words = tokens.vocabulary.find_hashes(tokens.attribute(LEMMA, positions))
            lemmas = np.where(known > is_infinitive, words, lemmas)
        log_odds: Array = _LEMMA_LOG_ODDS.take(classes)
        return np.where(self.forms.lemma_words.take(entries) == lemmas, log_odds, np.float32(0))
