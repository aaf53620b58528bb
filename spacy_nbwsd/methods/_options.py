"""Checks on the values of methods' options."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import SettingError

ADDED_SOURCES = ("examples", "synonyms", "hypernyms", "hyponyms")


def number(options: Mapping[str, Any], name: str, least: float, most: float) -> float:
    value = options[name]
    if type(value) not in (int, float) or not least <= value <= most:
        raise SettingError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}.")
    return float(value)


def names(options: Mapping[str, Any], name: str, allowed: Sequence[str] = ()) -> list[str]:
    """A list of strings. Those of a fixed set may come as one, with commas."""
    value = options[name]
    listed = value.replace(",", " ").split() if allowed and isinstance(value, str) else value
    if not (isinstance(listed, list | tuple) and all(isinstance(one, str) for one in listed)):
        raise SettingError(f"{name} must be a list of strings, not {value!r}.")
    if allowed and (unknown := [one for one in listed if one not in allowed]):
        raise SettingError(f"{name} may list {', '.join(allowed)}, and not {unknown[0]!r}.")
    return list(dict.fromkeys(listed))


def text_sources(options: Mapping[str, Any]) -> set[str]:
    """The gloss is always one."""
    return {"gloss", *names(options, "sources", ("gloss", *ADDED_SOURCES))}
