"""Choose the vocabulary's words, and find their flags."""

from collections import Counter
from collections.abc import Container

import numpy as np

from ...lexicon import words as pseudo
from ...lexicon.words import PSEUDO_WORDS, WORD_BITS, Flag, hash_strings, plain_spelling
from ...tables import Table, pack_strings
from ...wordnet.inventory import (
    COMMON,
    NAMED_PERSON,
    inventory,
)
from ...wordnet.records import read_records
from . import word_lists
from .word_counts import WordCounts
from .written_forms import WrittenForms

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
    kinds = 0
    for entry in forms.readings.get((word,), ()):
        kinds |= inventory().entry_kinds.item(entry)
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
