"""The table of each synset's words and pointers, from which methods compose their sense texts."""

import numpy as np
from scipy.sparse import csr_array

from ...arrays import Array, Ragged
from ...evidence.packed_rows import Rows
from ...lexicon.words import Vocabulary
from ...tables import Table
from ...wordnet.inflection import inflections
from ...wordnet.inventory import class_of_type
from ...wordnet.records import HYPERNYMS, HYPONYMS, Record
from ..synset_texts import relations, synset_words


def sense_texts_table(vocabulary: Vocabulary) -> Table:
    matrices = {
        "definitions": synset_words(vocabulary, lambda record: [record.definition]),
        "examples": synset_words(vocabulary, lambda record: record.examples),
        # Lemmas and their forms often share a word, which counts once.
        "lemmas": synset_words(vocabulary, lambda record: record.lemmas) > 0,
        "forms": synset_words(vocabulary, _forms) > 0,
        "hypernyms": relations(HYPERNYMS),
        "hyponyms": relations(HYPONYMS),
        "neighbours": relations(),
    }
    arrays: dict[str, Array] = {}
    for name, matrix in matrices.items():
        arrays |= _rows(matrix).pack(name)
    return Table(arrays)


def _forms(record: Record) -> list[str]:
    word_class = class_of_type(record.type)
    lemmas = [lemma.lower() for lemma in record.lemmas]
    return [*lemmas, *(form for lemma in lemmas for form in inflections(lemma, word_class))]


def _rows(matrix: csr_array) -> Rows:
    """Each row's columns, each as many times as the matrix counts it."""
    counts = matrix.astype(np.intp).sorted_indices()
    return Rows(Ragged(counts.sum(axis=1)), counts.indices.repeat(counts.data))
