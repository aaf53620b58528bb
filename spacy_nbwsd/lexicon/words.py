"""The vocabulary: one number for all spellings of a word, and what is known about each word."""

import re
import unicodedata
from functools import cache, cached_property
from itertools import compress

import numpy as np
from spacy.strings import get_string_id

from ..arrays import Array, KeyIndex
from ..tables import Table

# The first words of every vocabulary stand for no text, or for a whole kind of text.
PSEUDO_WORDS = ("<pad>", "<space>", "<paragraph>", "<unknown>", "<number>", "<symbol>")
PAD, SPACE, PARAGRAPH, UNKNOWN, NUMBER, SYMBOL = range(len(PSEUDO_WORDS))
WORD_BITS = 18


class Flag:
    """The bits of a word's flags. Plain integers, since numpy is slow to take enum members."""

    WORD = 1 << 0  # has a letter or digit
    CONTENT = 1 << 1  # has a letter and is no stop word
    MAJOR = 1 << 2  # title case would capitalise it
    FUNCTION = 1 << 3  # never takes a sense alone
    LAYOUT = 1 << 4  # white space, quotation marks and full stops, which are left out
    HYPHEN = 1 << 5
    ENDS_SENTENCE = 1 << 6
    OPENS = 1 << 7  # a capital after it says nothing
    USUALLY_CAPITAL = 1 << 8
    ALWAYS_CAPITAL = 1 << 9
    ACRONYM = 1 << 10
    TITLE = 1 << 11  # Mr., Dr.
    DETERMINER = 1 << 12
    OBJECT_PRONOUN = 1 << 13
    PARTICLE = 1 << 14  # can end a phrasal verb
    PREPOSITION = 1 << 15  # with conjunctions, as both end a noun phrase
    BEFORE_INFINITIVE = 1 << 16  # modals and "to"
    STARTS_EXPRESSION = 1 << 17
    OFTEN_NAME = 1 << 18  # Bill, Apple
    MOSTLY_NAME = 1 << 19  # Tom, Smith
    AUXILIARY = 1 << 20  # the forms of be, have and do


def has(flags: Array, bits: int) -> Array:
    """Whether each item has any of the bits."""
    return (flags & _as_array(bits)).astype(bool)


@cache
def _as_array(bits: int) -> Array:
    """numpy converts a Python integer anew at each use, which a short Doc would feel."""
    return np.array(bits, np.int32)


PLAIN_MARKS = str.maketrans("‘’‛ʼ`´“”„«»‐‑–", "''''''\"\"\"\"\"---")
_NUMBER = re.compile(r"[-+.]?\d[\d.,:/]*")
_LINE_END = re.compile(r"\r\n|[\n\r\x0b\x85\u2028]")


def plain_spelling(text: str) -> str:
    """Lower-case `text`, straighten its quotes, and drop its accents and invisible characters."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(PLAIN_MARKS))
        text = "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Cf"))
    return text.lower()


def pseudo_word(spelling: str) -> int:
    """The stand-in for a spelling that the vocabulary lacks."""
    if spelling.isalpha():
        return UNKNOWN
    if not spelling.strip():
        is_break = len(_LINE_END.findall(spelling)) > 1 or "\f" in spelling or "\u2029" in spelling
        return PARAGRAPH if is_break else SPACE
    if _NUMBER.fullmatch(spelling):
        return NUMBER
    return UNKNOWN if any(map(str.isalnum, spelling)) else SYMBOL


class Vocabulary:
    """Words are numbered from the most frequent. British spellings take the American number."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.flags = table["flags"]
        self._index = KeyIndex(table["hashes"])
        # Hashes list each word's own spelling first, and then the other spellings.
        self._spelling_words = np.concatenate([np.arange(len(self.flags)), table["alias_words"]])

    def __len__(self) -> int:
        return len(self.flags)

    @cached_property
    def strings(self) -> list[str]:
        return self._table.strings("strings")

    def find_hashes(self, hashes: Array) -> tuple[Array, Array]:
        """Whether each of spaCy's string ids is known, and its word where it is."""
        known, rows = self._index.probe(hashes)
        return known, self._spelling_words.take(rows)

    def find_strings(self, texts: list[str]) -> Array:
        """The word of each text, however it is spelled."""
        known, words = self.find_hashes(hash_strings([text.lower() for text in texts]))
        rows = (~known).nonzero()[0]
        words[rows] = self.find_unlisted([texts[row] for row in rows.tolist()])
        return words

    def find_unlisted(self, texts: list[str]) -> list[int]:
        """As `find_strings`, for texts that are not listed in lower case."""
        spellings = list(map(plain_spelling, texts))
        words = list(map(pseudo_word, spellings))
        rows = [at for at, text in enumerate(texts) if not text.isascii() or text[-1:] in ".-"]
        if rows:
            # The tokenizer may leave a full stop on a word, or the hyphen before a line break.
            tried = [spellings[row].rstrip(".-") for row in rows] + [spellings[row] for row in rows]
            known, found = self.find_hashes(hash_strings(tried))
            for row, word in zip(compress(rows * 2, known), found[known].tolist(), strict=True):
                words[row] = word
        return words


def hash_strings(spellings: list[str]) -> Array:
    return np.array([get_string_id(spelling) for spelling in spellings], np.uint64)
