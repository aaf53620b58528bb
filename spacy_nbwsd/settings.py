"""The settings that change a model's answers, checked in one place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .errors import SettingError, UnknownSenseError
from .methods import find_method
from .wordnet.inventory import inventory
from .wordnet.lookup import find_sense

CLASS_NAMES = ("NOUN", "VERB", "ADJ", "ADV")


@dataclass(frozen=True)
class Settings:
    method: str = "full"
    options: Mapping[str, Any] = field(default_factory=dict)
    min_prob: float = 0.0
    word_classes: Sequence[str] = CLASS_NAMES
    proper_names: bool = True
    overrides: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        find_method(self.method)
        is_number = isinstance(self.min_prob, int | float) and not isinstance(self.min_prob, bool)
        if not (is_number and 0 <= self.min_prob <= 1):
            raise SettingError(f"min_prob must be a number from 0 to 1, not {self.min_prob!r}.")
        classes = self.word_classes
        if not (isinstance(classes, list | tuple) and classes and all(map(_is_class, classes))):
            raise SettingError(
                f"word_classes must list some of {', '.join(CLASS_NAMES)}, not {classes!r}."
            )
        if not isinstance(self.proper_names, bool):
            raise SettingError(f"proper_names must be true or false, not {self.proper_names!r}.")
        for name in ("options", "overrides"):
            if not isinstance(getattr(self, name), Mapping):
                raise SettingError(f"{name} must be a dictionary, not {getattr(self, name)!r}.")

    @cached_property
    def class_numbers(self) -> list[int]:
        return sorted({CLASS_NAMES.index(name.upper()) for name in self.word_classes})

    def overriding_senses(self) -> list[int]:
        """The senses that `overrides` fixes. A lemma may have a list: one for each word class."""
        senses = [
            _sense_of_lemma(lemma, reference)
            for lemma, given in self.overrides.items()
            for reference in (given if isinstance(given, list | tuple) else [given])
        ]
        if senses:
            entries = inventory().sense_entries[senses].tolist()
            for sense, entry in zip(senses, entries, strict=True):
                if entries.count(entry) > 1:
                    lemma = inventory().lemma(sense)
                    raise SettingError(f"overrides gives {lemma!r} two senses in one word class.")
        return senses


def _is_class(name: object) -> bool:
    return isinstance(name, str) and name.upper() in CLASS_NAMES


def _sense_of_lemma(written: str, reference: Any) -> int:
    wordnet = inventory()
    lemma = "_".join(written.lower().split())
    try:
        synset = int(wordnet.sense_synsets[find_sense(reference)])
    except UnknownSenseError as error:
        raise SettingError(f"overrides[{written!r}]: {error}") from None
    senses = {wordnet.lemma(sense): sense for sense in wordnet.senses_of_synset(synset)}
    if lemma not in senses:
        raise SettingError(
            f"overrides[{written!r}]: {reference!r} is a sense of {', '.join(senses)}, "
            f"and not of {written!r}."
        )
    return senses[lemma]
