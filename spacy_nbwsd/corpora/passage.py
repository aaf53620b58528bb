"""What every corpus reader yields."""

from collections.abc import Sequence
from typing import NamedTuple

Span = tuple[int, int]
"""Start and end offsets, in characters of `Passage.text`."""


class Instance(NamedTuple):
    """One labelled occurrence of a word or expression."""

    spans: tuple[Span, ...]  # in text order; several only for a split expression
    keys: tuple[str, ...]  # the acceptable senses; empty if the annotators found none
    lemma: str = ""  # lower case, with underscores; "" if the file gives none
    word_class: str = ""  # "n", "v", "a", "r" or ""
    id: str = ""
    where: str = ""  # "file:line", for messages


class Word(NamedTuple):
    """A corpus token that has no sense of its own."""

    start: int
    end: int
    tag: str  # Penn Treebank tag, "" for punctuation
    kind: str  # "untagged", "name" or "senseless"


class Passage(NamedTuple):
    """A document, or the context of one lexical sample instance."""

    id: str
    text: str
    instances: list[Instance]
    words: Sequence[Word] = ()
    fully_tagged: bool = False  # whether every word that could take a sense was given one
    obsolete: Sequence[Instance] = ()  # tags that the corpus marks as missing from WordNet 3.0
