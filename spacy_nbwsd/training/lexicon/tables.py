"""Build the vocabulary and the table of forms."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable

import numpy as np

from ...arrays import Array
from ...corpora.passage import Passage
from ...lexicon import words as pseudo
from ...lexicon.names import SURNAME
from ...lexicon.words import PSEUDO_WORDS, WORD_BITS, Flag, hash_strings, plain_spelling
from ...tables import Table, pack_strings
from ...wordnet.inventory import (
    COMMON,
    NAMED_PERSON,
    NAMED_THING,
    NO_CLASS,
    WORD_CLASSES,
    inventory,
)
from ...wordnet.records import read_records
from . import word_lists
from .word_counts import WordCounts
from .written_forms import Form, WrittenForms

_PSEUDO_FLAGS = {
    pseudo.PAD: 0,
    pseudo.SPACE: Flag.LAYOUT,
    pseudo.PARAGRAPH: Flag.LAYOUT | Flag.ENDS_SENTENCE | Flag.OPENS,
    pseudo.UNKNOWN: Flag.WORD | Flag.CONTENT | Flag.MAJOR,
    pseudo.NUMBER: Flag.WORD,
    pseudo.SYMBOL: Flag.OPENS,
}
# These would be found by their spelling anyway, but more slowly.
_FREQUENT_VARIANTS = (" ", "\n", "\r\n", "\n\n", "\r\n\r\n", *"“”‘’–", "’s", "n’t")
_FREQUENT_NUMBERS = range(2100)
_CONTEXT_WORD_MIN_COUNT = 25
_FAMOUS_TAG_COUNT = 8
_SURELY_LIKELIEST = -1e-3  # never 0, which marks a reading that has no rival


def vocabulary_table(forms: WrittenForms, counts: WordCounts, has_vector: Container[str]) -> Table:
    strings = [*PSEUDO_WORDS, *_ranked_words(forms, counts, has_vector)]
    assert len(strings) < 1 << WORD_BITS
    numbers = {word: number for number, word in enumerate(strings)}
    aliases = {british: numbers[american] for british, american in forms.american.items()}
    for text in (*_FREQUENT_VARIANTS, *map(str, _FREQUENT_NUMBERS)):
        spelling = plain_spelling(text)
        aliases[text] = numbers.get(spelling, pseudo.pseudo_word(spelling))

    starters = {form[0] for form in forms.readings if len(form) > 1}
    acronyms = {
        lemma.lower() for record in read_records() for lemma in record.lemmas if lemma.isupper()
    }
    flags = list(_PSEUDO_FLAGS.values())
    for word in strings[len(PSEUDO_WORDS) :]:
        flags.append(
            word_lists.spelling_flags(word)
            | _case_flags(word, forms, counts)
            | Flag.ACRONYM * (word in acronyms)
            | Flag.STARTS_EXPRESSION * (word in starters)
        )
    arrays = {
        "strings": pack_strings(strings),
        "hashes": hash_strings([*strings, *aliases]),
        "alias_words": np.array(list(aliases.values()), np.int32),
        "flags": np.array(flags, np.int32),
    }
    return Table(arrays)


def _ranked_words(forms: WrittenForms, counts: WordCounts, has_vector: Container[str]) -> list[str]:
    frequency = Counter(counts.total)
    for british, american in forms.american.items():
        frequency[american] += frequency.pop(british, 0)
    words = {word for form in forms.readings for word in form} | word_lists.LISTED_WORDS
    words |= {w for w, n in frequency.items() if n >= _CONTEXT_WORD_MIN_COUNT and w in has_vector}
    # Wikipedia lacks the words of speech, which the glosses and their examples supply.
    for record in read_records():
        for word in " ".join([record.definition, *record.examples]).split():
            frequency[word] += 3
    return sorted(
        words - forms.american.keys(),
        key=lambda word: (word not in word_lists.LISTED_WORDS, -frequency[word].bit_length(), word),
    )


def _case_flags(word: str, forms: WrittenForms, counts: WordCounts) -> int:
    wordnet = inventory()
    kinds = 0
    for entry in forms.readings.get((word,), ()):
        kinds |= int(np.bitwise_or.reduce(wordnet.sense_kinds[wordnet.entry_senses.span(entry)]))
    lower = counts.lower[word]
    if word in word_lists.FUNCTION_WORDS:
        return 0
    if not kinds & COMMON:
        mostly_capital = 4 * lower < counts.total[word] or (kinds and not counts.total[word])
        return (Flag.USUALLY_CAPITAL | Flag.ALWAYS_CAPITAL) * bool(mostly_capital)
    lone = counts.lone_capital[word]
    is_also_name = kinds != COMMON and not kinds & NAMED_PERSON
    usually_capital = is_also_name and lone > 3 * lower + 3
    as_name = Flag.OFTEN_NAME * (lone > lower / 25 + 1) | Flag.MOSTLY_NAME * (lone > lower / 2 + 1)
    return Flag.USUALLY_CAPITAL * usually_capital | as_name


def forms_table(forms: WrittenForms, strings: list[str], passages: Iterable[Passage]) -> Table:
    """An expression's weights are 0 here. `training.expressions` counts them."""
    wordnet = inventory()
    numbers: dict[Form, int] = {(word,): number for number, word in enumerate(strings)}
    edges = []
    by_words = sorted(forms.readings, key=lambda form: [numbers[(word,)] for word in form])
    for length in range(2, max(map(len, by_words)) + 1):
        for form in by_words:
            if len(form) >= length and form[:length] not in numbers:
                numbers[form[:length]] = len(numbers)
                edges.append((numbers[form[: length - 1]], numbers[(form[length - 1],)]))

    uses = _count_uses(passages)
    tag_counts = wordnet.entry_senses.sum(wordnet.tag_counts.astype(int))
    readings = []
    for form in numbers:
        shares = forms.readings.get(form, {})
        if len(form) == 1 and (form[0] in word_lists.SENSELESS_WORDS or len(form[0]) == 1):
            shares = {}
        expected = {
            entry: share
            * (tag_counts[entry] + 1)
            * (1 if forms.spellings[entry].islower() else 0.1)
            for entry, share in shares.items()
        }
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


def _entry_sorts() -> Array:
    """Each entry's kinds of sense, and whether it is above all a name that anyone may bear."""
    wordnet = inventory()
    senses, kinds = wordnet.entry_senses, wordnet.sense_kinds
    entry_kinds = np.bitwise_or.reduceat(kinds, senses.starts)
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
