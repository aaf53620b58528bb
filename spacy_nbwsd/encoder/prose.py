"""Write the tokens out again as plain prose, so that layout and quotation marks change nothing."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..lexicon.tokens import ORTH, Tokens
from ..lexicon.words import PLAIN_MARKS, Flag

_LONGEST_WORD = 40  # characters; the rest of a URL tells nothing
_LEANS_LEFT = re.compile(r"[.,;:!?%)\]}/]+|n't|'(s|m|d|re|ve|ll)", re.IGNORECASE).fullmatch
# The tokenizer leaves a hyphen on its word before a line break.
_LEANS_RIGHT = re.compile(r"[(\[{$£€#/]|.*\w-").fullmatch
_SPLIT_WORDS = {("can", "not"), ("gon", "na"), ("got", "ta")}


class Sentence(NamedTuple):
    text: str  # starts with a space, as a word in running text does
    starts: list[int]  # (tokens,): characters
    ends: list[int]


def write_sentences(tokens: Tokens) -> Iterator[Sentence]:
    orths = tokens.attribute(ORTH, tokens.positions).tolist()
    hyphens = (tokens.before.take(tokens.positions) & Flag.HYPHEN).tolist()
    in_prose = tokens.in_prose.take(tokens.sentence_starts[:-1]).tolist()
    for number, doc in enumerate(tokens.doc_sentences.rows().tolist()):
        own, strings = tokens.sentences.span(number), tokens.docs[doc].vocab.strings
        words = [_plain(strings[orth]) for orth in orths[own]]
        if not in_prose[number]:  # encoders have seen few words in capitals
            words = [word.lower() if word.isupper() and word != "I" else word for word in words]
        yield _join(words, hyphens[own])


def _plain(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.translate(PLAIN_MARKS))
        word = "".join(c for c in word if unicodedata.category(c) != "Cf")
    return word[:_LONGEST_WORD]


def _join(words: list[str], follows_hyphen: list[int]) -> Sentence:
    text, previous, starts, ends = "", "", [], []
    for word, has_hyphen in zip(words, follows_hyphen, strict=True):
        touches = _LEANS_LEFT(word) or _LEANS_RIGHT(previous) or (previous, word) in _SPLIT_WORDS
        if not (text and touches):
            text += "-" if text and has_hyphen else " "
        starts.append(len(text))
        ends.append(len(text) + len(word.rstrip(".-") or word))
        text += word
        previous = word
    return Sentence(text if text.endswith((*".?!:;",)) else text + ".", starts, ends)
