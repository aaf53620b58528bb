"""A system's answer to each instance of a corpus, and whether it is right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from ..annotations.storage import probability_of, read_token, sense_of
from ..arrays import Array
from ..corpora.passage import Instance, Passage
from ..labelled import Labelled
from ..lexicon.targets import Targets
from ..model import Model
from ..wordnet.inventory import WORD_CLASSES, entry_of_key, inventory
from ..wordnet.lookup import known_senses

UNANSWERED = -1


class Answers(NamedTuple):
    """Arrays have one item for each instance."""

    instances: Sequence[Instance]
    senses: Array
    probabilities: Array

    @property
    def is_answered(self) -> Array:
        answered: Array = self.senses != UNANSWERED
        return answered

    @property
    def is_right(self) -> Array:
        """Senses are compared as synsets, so that *colour* may be answered as *color*."""
        synsets = inventory().sense_synsets
        return np.array(
            [
                sense != UNANSWERED and synsets[sense] in synsets[known_senses(instance.keys)]
                for instance, sense in zip(self.instances, self.senses.tolist(), strict=True)
            ],
            bool,
        )

    def key_lines(self) -> list[str]:
        """`instance-id sense-key` for each answer."""
        pairs = zip(self.instances, self.senses.tolist(), strict=True)
        return [f"{one.id} {inventory().keys[s]}" for one, s in pairs if s != UNANSWERED]


def given_entry(instance: Instance) -> int | None:
    """The entry that a corpus names. One that names none implies its first gold sense's."""
    wordnet = inventory()
    if instance.lemma and instance.word_class:
        return wordnet.find_entry(instance.lemma, WORD_CLASSES.index(instance.word_class))
    gold = known_senses(instance.keys)
    return wordnet.find_entry(*entry_of_key(wordnet.keys[gold[0]])) if gold else None


def given_targets(labelled: Labelled) -> Targets:
    """The instances that can be answered. A target's occurrence is its instance's number."""
    found = map(given_entry, labelled.instances)
    entries = np.array([-1 if entry is None else entry for entry in found], int)
    targets = Targets.given(labelled.first, labelled.last, entries)
    return targets[((entries >= 0) & (labelled.first <= labelled.last)).nonzero()[0]]


def answer_given(model: Model, labelled: Labelled) -> Answers:
    """Choose among the senses of each instance's given lemma and word class."""
    decisions = model.decide(labelled.tokens, given_targets(labelled))
    senses = np.full(len(labelled.instances), UNANSWERED)
    probabilities = np.zeros(len(senses))
    senses[decisions.targets.occurrences] = decisions.senses
    probabilities[decisions.targets.occurrences] = decisions.probabilities
    return Answers(labelled.instances, senses, probabilities)


def answer_raw(nlp: Language, passages: Sequence[Passage]) -> Answers:
    """Run a pipeline on the bare text, and take the sense of each instance's first word."""
    instances, packed = [], []
    docs = nlp.pipe((passage.text for passage in passages), batch_size=8)
    for passage, doc in zip(passages, docs, strict=True):
        for instance in passage.instances:
            start = instance.spans[0][0]
            span = doc.char_span(start, start + 1, alignment_mode="expand")
            instances.append(instance)
            packed.append(read_token(span[0]) if span else 0)
    values = np.array(packed, np.int64)
    senses = np.where(values != 0, sense_of(values), UNANSWERED)
    return Answers(instances, senses, probability_of(values))
