"""A system's answer to each instance of a corpus, and whether it is right."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.storage import probability_of, read_token, sense_of
from ..arrays import Array
from ..corpora.passage import Instance, Passage
from ..labelled import Labelled
from ..lexicon.candidates import Candidates
from ..lexicon.targets import Targets
from ..model import Model
from ..wordnet.inventory import WORD_CLASSES, inventory
from ..wordnet.lookup import known_senses

UNANSWERED = -1


class Answers(NamedTuple):
    """Arrays have one item for each instance."""

    instances: Sequence[Instance]
    senses: Array
    probabilities: Array
    tied_shares: Array | None = None  # of the senses that tie for first place, those that are right

    @property
    def is_answered(self) -> Array:
        answered: Array = self.senses != UNANSWERED
        return answered

    @property
    def is_right(self) -> Array:
        return self.is_answered & are_gold(self.instances, np.arange(len(self.senses)), self.senses)

    @property
    def credits(self) -> Array:
        """What each answer earns, from 0 to 1."""
        return self.is_right if self.tied_shares is None else self.tied_shares * self.is_answered

    def key_lines(self) -> list[str]:
        """`instance-id sense-key` for each answer."""
        pairs = zip(self.instances, self.senses.tolist(), strict=True)
        return [f"{one.id} {inventory().keys[s]}" for one, s in pairs if s != UNANSWERED]


def are_gold(instances: Sequence[Instance], rows: Array, senses: Array) -> Array:
    """Whether each sense is right for its row of `instances`.

    Senses are compared as synsets, so that *colour* may be answered as *color*.
    """
    synsets, count = inventory().sense_synsets.astype(np.int64), len(instances)
    gold = [
        synsets[sense] * count + row
        for row, instance in enumerate(instances)
        for sense in known_senses(instance.keys)
    ]
    return np.isin(synsets[senses] * count + rows, gold)


def _given_entry(instance: Instance, gold_sense: int) -> int | None:
    """The entry that a corpus names. One that names none implies its first gold sense's."""
    wordnet = inventory()
    if instance.lemma and instance.word_class:
        return wordnet.find_entry(instance.lemma, WORD_CLASSES.index(instance.word_class))
    return int(wordnet.sense_entries[gold_sense]) if gold_sense >= 0 else None


def given_targets(labelled: Labelled) -> Targets:
    """The instances that can be answered. A target's occurrence is its instance's number."""
    found = map(_given_entry, labelled.instances, labelled.senses.tolist())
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


def answer_splitting_ties(model: Model, labelled: Labelled) -> Answers:
    """Like `answer_given`, but a tie earns what a fair draw among its senses would on average."""
    rows, senses = [np.zeros(0, int)], [np.zeros(0, int)]
    for block in given_targets(labelled).blocks(model.method.BLOCK_SIZE):
        candidates = Candidates(labelled.tokens, block)
        posteriors, best = model.choose(candidates)
        is_tied = posteriors == candidates.by_target.spread(posteriors[best])
        rows.append(candidates.by_target.spread(block.occurrences)[is_tied])
        senses.append(candidates.senses[is_tied])
    tied_rows, count = np.concatenate(rows), len(labelled.instances)
    is_right = are_gold(labelled.instances, tied_rows, np.concatenate(senses))
    shares = np.bincount(tied_rows, is_right, count) / np.bincount(tied_rows, None, count).clip(1)
    return answer_given(model, labelled)._replace(tied_shares=shares)


def answer_raw(nlp: Language, passages: Sequence[Passage]) -> Answers:
    """Run a pipeline on the bare text."""
    return read_answers(passages, nlp.pipe((passage.text for passage in passages), batch_size=8))


def read_answers(passages: Sequence[Passage], docs: Iterable[Doc]) -> Answers:
    """Take the sense of each instance's first word from its passage's tagged Doc."""
    instances, packed = [], []
    for passage, doc in zip(passages, docs, strict=True):
        for instance in passage.instances:
            start = instance.spans[0][0]
            span = doc.char_span(start, start + 1, alignment_mode="expand")
            instances.append(instance)
            packed.append(read_token(span[0]) if span else 0)
    values = np.array(packed, np.int64)
    senses = np.where(values != 0, sense_of(values), UNANSWERED)
    return Answers(instances, senses, probability_of(values))
