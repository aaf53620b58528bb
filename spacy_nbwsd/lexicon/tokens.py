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
from .words import PAD, PARAGRAPH, PSEUDO_WORDS, UNKNOWN, Flag, Vocabulary, has, hash_strings

PADDING = 3
LONGEST_SENTENCE = 128

ORTH, LOWER, OFFSET, SPACE_AFTER, UPPER, POS, TAG, LEMMA, ENTITY, DEP = range(10)
_ATTRIBUTES = [
    *(attrs.ORTH, attrs.LOWER, attrs.IDX, attrs.SPACY, attrs.IS_UPPER),
    *(attrs.POS, attrs.TAG, attrs.LEMMA, attrs.ENT_TYPE, attrs.DEP),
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
        blocks[1::2] = map(_read_attributes, docs)
        self.attributes = np.concatenate(blocks)  # (rows, attributes)
        self.doc_rows = Ragged(np.array([len(doc) + 1 for doc in docs], np.intp))
        self.is_annotated = np.count_nonzero(self.attributes[:, POS:]) > 0

        words, flags = self._read_words()
        self._mark_inner_hyphens(flags)
        kept = (~has(flags, Flag.LAYOUT)).nonzero()[0]
        # The flags of all that stands between a token and the one before, that one included.
        before = np.bitwise_or.reduceat(flags, np.concatenate([(0,), kept]))[:-1]
        sentences = _split_sentences(before)
        before[sentences.starts] &= ~Flag.HYPHEN  # none joins two sentences, or two Docs
        starts = sentences.bounds + np.arange(PADDING, PADDING * (len(sentences) + 2), PADDING)

        self.sentence_starts = starts  # (sentences + 1,): each one's first position, and the end
        self.positions = sentences.count_from(starts[:-1])  # (tokens,): all but the padding
        self.sentences = sentences  # lays out `positions`
        self.rows = self._pad(kept)  # into `attributes`
        words[0] = PAD  # the row that padding points to
        self.words = words.take(self.rows)
        self.flags = vocabulary.flags.take(self.words)
        self.before = self._pad(before)
        self._read_case()
        if self.is_annotated:
            self._read_lemmas()

    def __len__(self) -> int:
        return len(self.rows)

    def attribute(self, column: int, positions: Array) -> Array:
        values: Array = self.attributes[:, column][self.rows.take(positions)]
        return values

    @cached_property
    def doc_sentences(self) -> Ragged:
        """Which sentences make up each Doc."""
        first_rows = self.rows.take(self.sentence_starts[:-1])
        return Ragged.from_bounds(first_rows.searchsorted(self.doc_rows.bounds))

    @cached_property
    def sentence_extents(self) -> tuple[Array, Array]:
        """(sentences,) twice: where each starts and ends, in tokens, with the Docs far apart."""
        gaps = self.docs_at(self.sentence_starts[:-1]) << 32
        return self.sentences.starts + gaps, self.sentences.bounds[1:] + gaps

    @cached_property
    def content_or_padding(self) -> tuple[Array, Array]:
        """The positions of content words and padding, and how many precede each position."""
        chosen = has(self.flags, Flag.CONTENT) | (self.words == PAD)
        return chosen.nonzero()[0], np.add.accumulate(chosen, dtype=np.intp) - chosen

    @cached_property
    def word_positions(self) -> Array:
        """The positions that hold no punctuation or padding."""
        return (self.flags & Flag.WORD).nonzero()[0]

    def heads(self, positions: Array) -> Array:
        """The position of each token's head in the parse. For one left out, that of the next."""
        rows = self.rows.take(positions)
        docs = self.docs_at(positions)
        numbers = rows - self.doc_rows.starts.take(docs) - 1
        tokens = zip(docs.tolist(), numbers.tolist(), strict=True)
        steps = [self.docs[doc][number].head.i - number for doc, number in tokens]
        places = self.rows.take(self.positions).searchsorted(rows + steps)
        return self.positions.take(places, mode="clip")

    def sentences_at(self, positions: Array) -> Array:
        return self.sentence_starts[1:].searchsorted(positions, "right")

    def docs_at(self, positions: Array) -> Array:
        return self.doc_rows.bounds[1:].searchsorted(self.rows.take(positions))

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
        padded = np.zeros(self.sentence_starts.item(-1), values.dtype)
        padded[self.positions] = values
        return padded

    def _read_words(self) -> tuple[Array, Array]:
        """The word of each row, and its flags."""
        known, words = self.vocabulary.find_hashes(self.attributes[:, LOWER])
        rows = (~known).nonzero()[0]
        stops = []
        if len(rows):
            orths = self.attributes[:, ORTH][rows].tolist()
            owners = dict(zip(orths, self.doc_rows.bounds.searchsorted(rows).tolist(), strict=True))
            texts: list[Any] = [
                self.docs[at - 1].vocab.strings[orth] for orth, at in owners.items()
            ]
            found = dict(zip(owners, self.vocabulary.find_unlisted(texts), strict=True))
            words[rows] = [found[orth] for orth in orths]
            # The tokenizer fails to split a full stop from a decomposed accent.
            stops = [text for text in texts if text[-1] == "." and _GLUED_STOP(text)]
        flags = self.vocabulary.flags.take(words)
        if stops:
            is_stop = np.isin(self.attributes[:, ORTH], hash_strings(stops))
            flags[is_stop] |= Flag.ENDS_SENTENCE | Flag.OPENS
        return words, flags

    def _mark_inner_hyphens(self, flags: Array) -> None:
        """Keep the hyphen flag only where it joins words, and leave those hyphens out."""
        hyphens = (flags & Flag.HYPHEN).nonzero()[0]
        if len(hyphens):
            joins = (flags[hyphens - 1] & Flag.WORD) > self.attributes[hyphens - 1, SPACE_AFTER]
            flags[hyphens] = np.where(joins, Flag.HYPHEN | Flag.LAYOUT, Flag.OPENS)

    def _read_case(self) -> None:
        """Find the capitals that mean something: not those of a first word or a headline."""
        written = (self.attributes[:, ORTH] != self.attributes[:, LOWER]).take(self.rows)
        is_plain = has(self.flags, Flag.MAJOR) > written
        in_prose = np.logical_or.reduceat(is_plain, self.sentence_starts[:-1])
        self.in_prose = self._pad(self.sentences.spread(in_prose))
        self.written_capital = written
        self.capital = has(self.flags, Flag.ALWAYS_CAPITAL)

        positions = self.written_capital.nonzero()[0]
        flags, in_prose = self.flags.take(positions), self.in_prose.take(positions)
        upper = self.attribute(UPPER, positions).astype(bool)
        deliberate = np.where(
            upper, has(flags, Flag.ACRONYM), ~has(self.before.take(positions), Flag.OPENS)
        )
        if self.is_annotated:
            deliberate |= entity_kinds(self.attribute(ENTITY, positions)) != NO_ENTITY
        deliberate &= in_prose
        is_function = has(flags, Flag.FUNCTION)
        self.capital[positions] = (deliberate | has(flags, Flag.USUALLY_CAPITAL)) > is_function
        acronyms = positions[deliberate & upper & is_function]
        if len(acronyms):  # US, IT and WHO are words of their own
            self._replace_words(acronyms, self.attribute(ORTH, acronyms))
            self.capital[acronyms] = ~has(self.flags[acronyms], Flag.FUNCTION)

    def _read_lemmas(self) -> None:
        """Let the Doc's lemma stand in for a form that the vocabulary lacks."""
        unknown = (self.words == UNKNOWN).nonzero()[0]
        self._replace_words(unknown, self.attribute(LEMMA, unknown))

    def _replace_words(self, positions: Array, hashes: Array) -> None:
        known, words = self.vocabulary.find_hashes(hashes)
        known &= has(self.vocabulary.flags[words], Flag.WORD)
        self.words[positions[known]] = words[known]
        self.flags[positions[known]] = self.vocabulary.flags[words[known]]


def _read_attributes(doc: Doc) -> Array:
    attributes: Array = doc.to_array(_ATTRIBUTES)
    if len(attributes) and not attributes.item(LOWER):  # a bare `Vocab()` knows nothing of case
        attributes[:, LOWER] = hash_strings([token.text.lower() for token in doc])
        attributes[:, UPPER] = [token.text.isupper() for token in doc]
    return attributes


def _split_sentences(before: Array) -> Ragged:
    sentences = Ragged.from_starts((before & Flag.ENDS_SENTENCE).nonzero()[0], len(before))
    if len(before) <= LONGEST_SENTENCE or sentences.sizes.max() <= LONGEST_SENTENCE:
        return sentences
    places = sentences.count_from(np.zeros_like(sentences.sizes))
    return Ragged.from_starts((places % LONGEST_SENTENCE == 0).nonzero()[0], len(before))
