"""Build the table of forms: the trie, and the entries that each form may stand for."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from ...arrays import Array
from ...corpora.passage import Passage
from ...lexicon.names import SURNAME
from ...tables import Table
from ...wordnet.inventory import (
    COMMON,
    NAMED_PERSON,
    NAMED_THING,
    NO_CLASS,
    WORD_CLASSES,
    inventory,
)
from . import word_lists
from .written_forms import Form, WrittenForms

_FAMOUS_TAG_COUNT = 8
_SURELY_LIKELIEST = -1e-3  # never 0, which marks a reading that has no rival


def forms_table(forms: WrittenForms, strings: list[str], passages: Iterable[Passage]) -> Table:
    """An expression's weights are 0 here. `expression_tables` counts them."""
    numbers: dict[Form, int] = {(word,): number for number, word in enumerate(strings)}
    edges = []
    by_words = sorted(forms.readings, key=lambda form: [numbers[(word,)] for word in form])
    for length in range(2, max(map(len, by_words)) + 1):
        for form in by_words:
            if len(form) >= length and form[:length] not in numbers:
                numbers[form[:length]] = len(numbers)
                edges.append((numbers[form[: length - 1]], numbers[(form[length - 1],)]))

    uses = _count_uses(passages)
    readings = []
    for form in numbers:
        shares = forms.readings.get(form, {})
        if len(form) == 1 and (form[0] in word_lists.SENSELESS_WORDS or len(form[0]) == 1):
            shares = {}
        expected = {entry: _expected_uses(forms, entry, share) for entry, share in shares.items()}
        weights = _log_weights(expected, uses[form[0]]) if len(form) == 1 else expected
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)
        readings.append([(entry, weights[entry] * (len(form) == 1)) for entry in ranked])

    entries, log_weights = zip(*(one for of_form in readings for one in of_form), strict=True)
    arrays: dict[str, Array] = {
        "parents": np.array(edges, np.int32)[:, 0],
        "next_words": np.array(edges, np.int32)[:, 1],
        "reading_counts": np.array([len(of_form) for of_form in readings], np.uint8),
        "reading_entries": np.array(entries, np.int32),
        "reading_weights": np.array(log_weights, np.float16),
        "entry_sorts": _entry_sorts(),
        "lemma_words": _lemma_words(forms, numbers, readings),
    }
    return Table(arrays)


def _expected_uses(forms: WrittenForms, entry: int, share: float) -> float:
    is_lower = forms.spellings[entry].islower()
    return share * (inventory().entry_tag_counts[entry] + 1) * (1 if is_lower else 0.1)


def _entry_sorts() -> Array:
    """Each entry's kinds of sense, and whether it is above all a name that anyone may bear."""
    wordnet = inventory()
    senses, kinds = wordnet.entry_senses, wordnet.sense_kinds
    entry_kinds = wordnet.entry_kinds
    is_bearer = kinds == NAMED_PERSON
    for sense in is_bearer.nonzero()[0].tolist():
        # Stephen Crane bears a name; Jupiter is one.
        lemma, full_names = (
            wordnet.lemma(sense),
            wordnet.record(wordnet.sense_synsets[sense]).lemmas,
        )
        is_bearer[sense] = any(name.lower().endswith(f"_{lemma}") for name in full_names)
    bearers = senses.sum(is_bearer.astype(int))
    things = senses.sum((kinds & NAMED_THING != 0).astype(int))
    # One famous bearer may be meant, as with Einstein, unless it is a plain word too, as Fox.
    is_surname = bearers >= np.where(entry_kinds & COMMON, things.clip(1), things.clip(1) + 1)
    is_surname &= senses.max(wordnet.tag_counts * is_bearer) < _FAMOUS_TAG_COUNT
    return entry_kinds | is_surname * np.uint8(SURNAME)


def _lemma_words(
    forms: WrittenForms, numbers: dict[Form, int], readings: list[list[tuple[int, float]]]
) -> Array:
    """The word that spells each entry's lemma, where the entry has a rival; 0 elsewhere."""
    words = np.zeros(len(forms.spellings), np.int32)
    for entry in {entry for of_form in readings for entry, weight in of_form if weight}:
        lemma = forms.spellings[entry].lower()
        words[entry] = numbers.get((forms.american.get(lemma, lemma),), 0)
    return words


def _count_uses(passages: Iterable[Passage]) -> dict[str, Counter[tuple[str, str]]]:
    uses: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for passage in passages:
        for instance in passage.instances:
            word = passage.text[slice(*instance.spans[0])].lower()
            uses[word][instance.lemma, instance.word_class] += 1
    return uses


def _log_weights(expected: dict[int, float], uses: Counter[tuple[str, str]]) -> dict[int, float]:
    """log P(entry | form, class): the form's counts, smoothed toward what its entries' suggest."""
    wordnet = inventory()
    log_weights = {}
    for word_class in range(NO_CLASS):
        rivals = {e: n for e, n in expected.items() if wordnet.entry_classes[e] == word_class}
        counts = {
            entry: 2 * share / sum(rivals.values())
            + uses[wordnet.lemma(wordnet.senses_of_entry(entry)[0]), WORD_CLASSES[word_class]]
            for entry, share in rivals.items()
        }
        for entry, count in counts.items():
            log_weight = math.log(count / sum(counts.values()))
            log_weights[entry] = min(log_weight, _SURELY_LIKELIEST) if len(rivals) > 1 else 0.0
    return log_weights
