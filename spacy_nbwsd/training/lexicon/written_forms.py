"""List every way that each WordNet entry can be written, as a tuple of words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ...labelled import blank_english
from ...lexicon.words import plain_spelling
from ...wordnet.inflection import inflections, is_doubtful_past
from ...wordnet.inventory import COMMON, NAMED_PERSON, NAMED_THING, NOUN, VERB, inventory
from ...wordnet.records import read_records
from . import word_lists
from .spelling import american_spellings

Form = tuple[str, ...]

# How much of an entry's use one of its forms may be expected to have.
_OWN_SHARE, _INFLECTED_SHARE, _DOUBTFUL_SHARE = 1.0, 0.3, 1e-4
_PLACEHOLDERS = {"one's": word_lists.POSSESSIVES, "oneself": word_lists.REFLEXIVES}
_PREFIX = re.compile(r"(anti|co|de|inter|mid|multi|non|over|post|pre|re|semi|sub|un)(\w{4,})")


class WrittenForms(NamedTuple):
    readings: dict[Form, dict[int, float]]  # each form's entries, with their shares
    american: dict[str, str]
    spellings: list[str]  # each entry's lemma with its capitals


def list_forms() -> WrittenForms:
    wordnet = inventory()
    spellings = _entry_spellings()
    readings: dict[Form, dict[int, float]] = defaultdict(dict)
    for entry, spelling in enumerate(spellings):
        for written, share in _written_forms(entry, spelling):
            for form in _as_words(written):
                readings[form][entry] = max(share, readings[form].get(entry, 0))
    for word, lemma in word_lists.CONTRACTED_VERBS.items():
        readings[(word,)] = {e: s for e, s in readings[(lemma,)].items() if _is_verb(e)}
    for form, entries in list(readings.items()):
        sure = {entry: share for entry, share in entries.items() if share > _DOUBTFUL_SHARE}
        readings[form] = sure or entries
    _add_hyphen_variants(readings, spellings)

    synsets: dict[str, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for form, entries in readings.items():
        for entry in entries if len(form) == 1 else ():
            for sense in wordnet.senses_of_entry(entry):
                if wordnet.sense_kinds[sense] & COMMON:
                    synsets[form[0]][wordnet.entry_classes[entry]].add(wordnet.sense_synsets[sense])
    american = american_spellings(dict(synsets))
    respelled = {form: entries for form, entries in readings.items() if _plain(form, american)}
    for form, entries in readings.items():
        respelled.setdefault(tuple(american.get(word, word) for word in form), entries)
    return WrittenForms(respelled, american, spellings)


def _plain(form: Form, american: dict[str, str]) -> bool:
    return not any(word in american for word in form)


def _is_verb(entry: int) -> bool:
    return bool(inventory().entry_classes[entry] == VERB)


def _entry_spellings() -> list[str]:
    wordnet = inventory()
    synset_lemmas = [record.lemmas for record in read_records()]
    spellings = []
    for entry in range(len(wordnet.entry_senses)):
        senses = wordnet.senses_of_entry(entry)
        lemma = wordnet.lemma(senses[0])
        found = [one for sense in senses for one in synset_lemmas[wordnet.sense_synsets[sense]]]
        spellings.append(max(one for one in found if one.lower() == lemma))  # lower case if any
    return spellings


def _written_forms(entry: int, spelling: str) -> Iterator[tuple[str, float]]:
    wordnet = inventory()
    word_class, lemma = int(wordnet.entry_classes[entry]), spelling.lower()
    yield spelling, _OWN_SHARE
    kinds = wordnet.sense_kinds[wordnet.entry_senses.span(entry)]
    is_name = bool(np.isin(kinds, (NAMED_PERSON, NAMED_THING)).all())
    is_latin = word_class == NOUN and lemma.startswith(("genus_", "family_", "order_"))
    if is_name or is_latin or lemma in word_lists.FUNCTION_WORDS:
        return
    for form in inflections(lemma, word_class):
        doubtful = word_class == VERB and is_doubtful_past(form, lemma)
        yield form, _DOUBTFUL_SHARE if doubtful else _INFLECTED_SHARE


def _as_words(written: str) -> Iterator[Form]:
    parts = written.split("_")
    if len(parts) == 1 and _has_letter(written):
        yield (plain_spelling(written),)  # as it stands in Docs that were tokenized elsewhere
    fillers = next((_PLACEHOLDERS[p] for p in parts[1:] if p in _PLACEHOLDERS), frozenset())
    for filler in (None, *sorted(fillers)):
        filled = [filler if filler and part in _PLACEHOLDERS else part for part in parts]
        form = tuple(word for part in filled for word in _split(part))
        if len(form) > 1 and all(_has_letter(word) or word in ("&", "/") for word in form):
            yield form


@cache
def _split(part: str) -> tuple[str, ...]:
    """The words that spaCy makes of one part of a lemma, less those that `Tokens` leaves out."""
    if part.isalpha():
        return (part if is_function_acronym(part) else part.lower(),)
    words = (plain_spelling(token.text) for token in blank_english().tokenizer(part))
    return tuple(word for word in words if word not in ("-", "'"))


def is_function_acronym(spelling: str) -> bool:
    return (
        len(spelling) > 1 and spelling.isupper() and spelling.lower() in word_lists.FUNCTION_WORDS
    )


def _has_letter(word: str) -> bool:
    return any(map(str.isalpha, word))


def _add_hyphen_variants(readings: dict[Form, dict[int, float]], spellings: list[str]) -> None:
    """Add *nonstick* for *non-stick*, *re-use* for *reuse*, and the acronyms such as *US*."""
    for form, entries in list(readings.items()):
        if len(form) == 2 and any("-" in spellings[entry] for entry in entries):
            readings.setdefault(("".join(form),), entries)
        elif len(form) == 1 and (match := _PREFIX.fullmatch(form[0])) and (match[2],) in readings:
            readings.setdefault((match[1], match[2]), entries)
        elif len(form) == 1:
            acronyms = {e: s for e, s in entries.items() if is_function_acronym(spellings[e])}
            if acronyms:
                readings[(form[0].upper(),)] = acronyms
