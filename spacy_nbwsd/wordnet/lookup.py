"""From the ways that people write a sense to the inventory's numbers."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from ..errors import UnknownSenseError
from .inflection import inflections
from .inventory import entry_of_key, inventory

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Synset

_SYNSET_ID = re.compile(r"(?:wn:)?([0-9]{8})-?([nvasr])")
_ILI_ID = re.compile(r"i([1-9][0-9]{0,5})")
_NLTK_NAME = re.compile(r".+\.[nvasr]\.0*[1-9][0-9]?")


def synset(reference: Any) -> "Synset":
    """The NLTK synset for an id, a sense key, an ILI id or an NLTK name.

    >>> synset("08420278-n") == synset("wn:08420278n") == synset("bank%1:14:00::")
    True
    """
    return synset_object(find_synset(reference))


@cache
def synset_object(number: int) -> "Synset":
    from .nltk_synsets import nltk_synset  # NLTK costs a second, so only now

    wordnet = inventory()
    return nltk_synset(wordnet.synset_types[number], wordnet.synset_offsets.item(number))


def find_synset(reference: Any) -> int:
    """The number of the synset that a `Synset` or a string refers to."""
    number = None
    if isinstance(reference, str):
        number = _find_written(reference.strip().lower())
    elif callable(getattr(reference, "offset", None)):
        number = _find_object(reference)
    if number is None:
        raise UnknownSenseError(
            f"{reference!r} is not a sense of WordNet 3.0. Give a Synset, an id such as "
            "'08420278-n', a key such as 'bank%1:14:00::', an ILI id or an NLTK name."
        )
    return number


def find_sense(reference: Any, form: str = "") -> int:
    """The number of a key's sense, or of a synset's: under the lemma of `form`, or its first."""
    wordnet = inventory()
    if isinstance(reference, str) and (sense := _find_key(reference.strip().lower())) is not None:
        return sense
    number = find_synset(reference)
    senses = {wordnet.lemma(sense): sense for sense in wordnet.senses_of_synset(number)}
    form = "_".join(form.split())
    if form in senses:
        return senses[form]
    for sense in senses.values() if form else ():
        if form in inflections(*entry_of_key(wordnet.keys[sense])):
            return sense
    return senses[wordnet.record(number).lemmas[0].lower()]


def known_senses(references: Iterable[str], form: str = "") -> list[int]:
    """The senses of those `references` that WordNet 3.0 has."""
    senses = []
    for reference in references:
        with suppress(UnknownSenseError):
            senses.append(find_sense(reference, form))
    return senses


def _find_key(key: str) -> int | None:
    return inventory().find_sense(key) if "%" in key else None


def _find_written(text: str) -> int | None:
    wordnet = inventory()
    if (sense := _find_key(text)) is not None:
        return int(wordnet.sense_synsets[sense])
    if match := _SYNSET_ID.fullmatch(text):
        return wordnet.find_synset(match[2], int(match[1]))
    if match := _ILI_ID.fullmatch(text):
        return int(match[1]) - 1 if int(match[1]) <= len(wordnet.synset_types) else None
    if _NLTK_NAME.fullmatch(text):
        from nltk.corpus.reader.wordnet import WordNetError

        from .nltk_synsets import nltk_synset_named

        try:
            return _find_object(nltk_synset_named(text))
        except WordNetError:
            return None
    return None


def _find_object(found: "Synset") -> int | None:
    wordnet = inventory()
    number = wordnet.find_synset(found.pos(), found.offset())
    # Another version of WordNet may have a different synset at the same offset.
    if number is None or wordnet.record(number).lemmas != found.lemma_names():
        return None
    return number
