"""A batch of Docs as arrays over one row of positions.

White space, quotation marks, full stops and the hyphens inside words are left out, so layout cannot
change an answer. Padding stands around every sentence, so a look at a neighbour never leaves it.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy import attrs
from spacy.tokens import Doc

from ..arrays import Array, Ragged
from .labels import NO_ENTITY, entity_kinds
from .words import PAD, PARAGRAPH, PSEUDO_WORDS, UNKNOWN, Flag, Vocabulary, hash_strings

PADDING = 3
LONGEST_SENTENCE = 128

ORTH, LOWER, OFFSET, SPACE_AFTER, UPPER, POS, TAG, LEMMA, ENTITY, DEP, HEAD = range(11)
_ATTRIBUTES = [
    *(attrs.ORTH, attrs.LOWER, attrs.IDX, attrs.SPACY, attrs.IS_UPPER),
    *(attrs.POS, attrs.TAG, attrs.LEMMA, attrs.ENT_TYPE, attrs.DEP, attrs.HEAD),
]
_GLUED_STOP = re.compile(r"[\u0300-\u036f]\.$").search
# A row that reads as a paragraph break stands before each Doc.
_DOC_BREAK = np.zeros((1, len(_ATTRIBUTES)), np.uint64)
_DOC_BREAK[0, [ORTH, LOWER]] = hash_strings([PSEUDO_WORDS[PARAGRAPH]])


class Tokens:
    """Unless stated otherwise, an array has one item for each position."""

    def __init__(self, docs: Sequence[Doc], vocabulary: Vocabulary) -> None:
        self.docs = docs
        self.vocabulary = vocabulary
        blocks: list[Array] = [_DOC_BREAK] * (2 * len(docs) + 1)
        blocks[1::2] = [doc.to_array(_ATTRIBUTES) for doc in docs]
        self.attributes = np.concatenate(blocks)  # (rows, attributes)
        self.doc_rows = Ragged(np.array([len(doc) + 1 for doc in docs], np.intp))
        self.is_annotated = np.count_nonzero(self.attributes[:, POS:HEAD]) > 0

        words, flags = self._read_words()
        self._mark_inner_hyphens(flags)
        kept = (flags & Flag.LAYOUT == 0).nonzero()[0]
        # The flags of all that stands between a token and the one before, that one included.
        before = np.empty(len(kept), flags.dtype)
        before[:1] = flags[0]
        before[1:] = np.bitwise_or.reduceat(flags, kept)[:-1]
        sentences = _split_sentences(before)
        positions = sentences.count_from(
            sentences.starts + np.arange(PADDING, PADDING * (len(sentences) + 1), PADDING)
        )

        self.positions = positions  # (tokens,): those that are not padding
        self.sentences = sentences  # lays out `positions`
        self._length = len(kept) + PADDING * (len(sentences) + 1)
        self.rows = self._pad(kept)  # into `attributes`
        self.words = self._pad(words.take(kept))
        self.flags = vocabulary.flags.take(self.words)
        self.before = self._pad(before)
        self._read_case(kept, before)
        if self.is_annotated:
            self._read_lemmas()

    def __len__(self) -> int:
        return self._length

    def attribute(self, column: int, positions: Array) -> Array:
        values: Array = self.attributes[self.rows.take(positions), column]
        return values

    @cached_property
    def sentence_numbers(self) -> Array:
        return self._pad(self.sentences.rows())

    @cached_property
    def sentence_starts(self) -> Array:
        """(sentences + 1,): the position of each sentence's first token, and the end."""
        return self.sentences.bounds + np.arange(1, len(self.sentences) + 2) * PADDING

    @cached_property
    def doc_sentences(self) -> Ragged:
        """Which sentences make up each Doc."""
        first_rows = self.rows.take(self.sentence_starts[:-1])
        return Ragged.from_bounds(first_rows.searchsorted(self.doc_rows.bounds))

    @cached_property
    def doc_bounds_of_sentences(self) -> tuple[Array, Array]:
        """(sentences,) twice: the first sentence of each one's Doc, and of the next Doc."""
        docs = self.docs_at(self.sentence_starts[:-1])
        return docs.searchsorted(docs), docs.searchsorted(docs, "right")

    @cached_property
    def content_or_padding(self) -> tuple[Array, Array]:
        """The positions of content words and padding, and how many precede each position."""
        chosen = (self.flags & Flag.CONTENT != 0) | (self.words == PAD)
        return chosen.nonzero()[0], chosen.cumsum() - chosen

    @cached_property
    def word_positions(self) -> Array:
        """The positions that hold no punctuation or padding."""
        return (self.flags & Flag.WORD).nonzero()[0]

    def docs_at(self, positions: Array) -> Array:
        return self.doc_rows.bounds.searchsorted(self.rows.take(positions)) - 1

    def locate(self, docs: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
        """The first and last positions of character spans; the last is less where there is none."""
        doc_keys = self.docs_at(self.positions) << 32
        keys = doc_keys + self.attribute(OFFSET, self.positions).view(np.int64)
        positions = np.append(self.positions, 0)
        last = keys.searchsorted((docs << 32) + ends) - 1
        first = np.minimum(keys.searchsorted((docs << 32) + starts), last)
        in_doc = (last >= 0) & (np.append(doc_keys, -1)[last] == docs << 32)
        return np.where(in_doc, positions[first], 1), np.where(in_doc, positions[last], 0)

    def _pad(self, values: Array) -> Array:
        padded = np.zeros(self._length, values.dtype)
        padded[self.positions] = values
        return padded

    def _read_words(self) -> tuple[Array, Array]:
        """The word of each row, and its flags."""
        known, words = self.vocabulary.find_hashes(self.attributes[:, LOWER])
        rows = (~known).nonzero()[0]
        stops = []
        if len(rows):
            owners = self.doc_rows.bounds.searchsorted(rows).tolist()
            found = zip(owners, self.attributes[rows, ORTH].tolist(), strict=True)
            texts: list[Any] = [self.docs[owner - 1].vocab.strings[orth] for owner, orth in found]
            words[rows] = self.vocabulary.find_strings(texts)
            # The tokenizer fails to split a full stop from a decomposed accent.
            stops = [at for at, text in enumerate(texts) if text[-1] == "." and _GLUED_STOP(text)]
        flags = self.vocabulary.flags.take(words)
        if stops:
            flags[rows[stops]] |= Flag.ENDS_SENTENCE | Flag.OPENS
        return words, flags

    def _mark_inner_hyphens(self, flags: Array) -> None:
        """Keep the hyphen flag only where it joins words, and leave those hyphens out."""
        hyphens = (flags & Flag.HYPHEN).nonzero()[0]
        if len(hyphens):
            joins = (flags[hyphens - 1] & Flag.WORD) > self.attributes[hyphens - 1, SPACE_AFTER]
            flags[hyphens] = np.where(joins, Flag.HYPHEN | Flag.LAYOUT, Flag.OPENS)

    def _read_case(self, kept: Array, before: Array) -> None:
        """Find the capitals that mean something: not those of a first word or a headline."""
        written = (self.attributes[:, ORTH] != self.attributes[:, LOWER]).take(kept)
        flags = self.flags.take(self.positions)
        in_prose = self.sentences.spread(self.sentences.max((flags & Flag.MAJOR != 0) > written))
        self.in_prose = self._pad(in_prose)
        self.written_capital = self._pad(written)
        self.capital = self.flags & Flag.ALWAYS_CAPITAL != 0

        positions = self.written_capital.nonzero()[0]
        flags, in_prose = self.flags.take(positions), self.in_prose.take(positions)
        upper = self.attribute(UPPER, positions) != 0
        deliberate = np.where(
            upper, flags & Flag.ACRONYM != 0, self.before.take(positions) & Flag.OPENS == 0
        )
        if self.is_annotated:
            deliberate |= entity_kinds(self.attribute(ENTITY, positions)) != NO_ENTITY
        deliberate &= in_prose
        is_function = flags & Flag.FUNCTION != 0
        self.capital[positions] = (deliberate | (flags & Flag.USUALLY_CAPITAL != 0)) > is_function
        acronyms = positions[deliberate & upper & is_function]
        if len(acronyms):  # US, IT and WHO are words of their own
            self._replace_words(acronyms, self.attribute(ORTH, acronyms))
            self.capital[acronyms] = self.flags[acronyms] & Flag.FUNCTION == 0

    def _read_lemmas(self) -> None:
        """Let the Doc's lemma stand in for a form that the vocabulary lacks."""
        unknown = (self.words == UNKNOWN).nonzero()[0]
        self._replace_words(unknown, self.attribute(LEMMA, unknown))

    def _replace_words(self, positions: Array, hashes: Array) -> None:
        known, words = self.vocabulary.find_hashes(hashes)
        known &= self.vocabulary.flags[words] & Flag.WORD != 0
        self.words[positions[known]] = words[known]
        self.flags[positions[known]] = self.vocabulary.flags[words[known]]


def _split_sentences(before: Array) -> Ragged:
    sentences = Ragged.from_starts((before & Flag.ENDS_SENTENCE).nonzero()[0], len(before))
    if len(before) <= LONGEST_SENTENCE or sentences.sizes.max() <= LONGEST_SENTENCE:
        return sentences
    places = sentences.count_from(np.zeros_like(sentences.sizes))
    return Ragged.from_starts((places % LONGEST_SENTENCE == 0).nonzero()[0], len(before))
