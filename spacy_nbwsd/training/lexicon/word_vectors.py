"""Cut a spaCy model's word vectors down to the table that the package carries."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import spacy

from ...arrays import Array
from ...evidence.context_vectors import FULL_WEIGHT
from ...lexicon.words import NUMBER, PAD, PSEUDO_WORDS, Flag, Vocabulary, has
from ...tables import Table
from ..optimize import unit

WIDTH, SLOT_WIDTH = 96, 48
_WORDS_WITH_VECTORS = 62_000
LENGTH = 60  # after rounding to bytes; longer vectors score no better and compress worse
_HALF_WEIGHT_FREQUENCY = 1e-3
_STAND_INS = {PAD: ".", NUMBER: "12"}


class SourceVectors(NamedTuple):
    rows: Mapping[str, int]
    data: Array


def load_vectors(name: str) -> SourceVectors:
    vocab = spacy.load(name, enable=[]).vocab
    rows = {str(vocab.strings[key]): row for key, row in vocab.vectors.key2row.items()}
    return SourceVectors(rows, np.asarray(vocab.vectors.data))


def word_vectors_table(source: SourceVectors, vocabulary: Vocabulary, frequencies: Array) -> Table:
    """The vectors' main components, with the strongest a little evened out."""
    size = min(_WORDS_WITH_VECTORS, len(vocabulary))
    rows = np.array([_source_row(source, vocabulary, word) for word in range(size)] + [-1])
    known = rows >= 0
    frequencies = np.append(frequencies[:size], 0)
    emphasis = np.sqrt(frequencies) * known
    emphasis[: len(PSEUDO_WORDS)] = 0
    emphasis /= emphasis.sum()
    vectors = unit(source.data[rows])
    vectors = (vectors - emphasis @ vectors) * known[:, None]
    variances, axes = np.linalg.eigh((vectors * emphasis[:, None]).T @ vectors)
    axes *= np.sign(axes[abs(axes).argmax(axis=0), np.arange(len(axes))])  # the same on any BLAS
    vectors = vectors @ (axes * variances**-0.25)[:, ::-1][:, :WIDTH]
    vectors *= LENGTH / np.sqrt((emphasis @ vectors**2).sum())

    is_content = np.append(has(vocabulary.flags[:size], Flag.CONTENT), False)
    weights = _HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + frequencies) * is_content * known
    arrays = {
        "vectors": np.rint(vectors).clip(-127, 127).astype(np.int8),
        "weights": np.rint(weights * FULL_WEIGHT).astype(np.uint8),
    }
    return Table(arrays, {"slot_width": SLOT_WIDTH})


def _source_row(source: SourceVectors, vocabulary: Vocabulary, word: int) -> int:
    text = _STAND_INS.get(word, vocabulary.strings[word])
    spellings = [text, text.title(), text.upper()]
    if vocabulary.flags[word] & Flag.USUALLY_CAPITAL:
        spellings = [*spellings[1:], text]
    return next((source.rows[spelling] for spelling in spellings if spelling in source.rows), -1)
