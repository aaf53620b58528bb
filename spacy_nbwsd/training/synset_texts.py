"""The words of each synset's gloss, and its relations, as sparse matrices."""

import re
from collections.abc import Callable
from functools import cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, diags_array

from ..arrays import Array
from ..lexicon.words import PSEUDO_WORDS, Vocabulary
from ..wordnet.hierarchy import related
from ..wordnet.records import Record, read_records

_WORD = re.compile(r"[a-z]+")


def synset_words(vocabulary: Vocabulary, texts: Callable[[Record], list[str]]) -> csr_array:
    """(synsets, words): how often each known word stands in the `texts` of each synset."""
    spellings = [_WORD.findall(" ".join(texts(record)).lower()) for record in read_records()]
    distinct = sorted(set(chain.from_iterable(spellings)))
    words = dict(zip(distinct, vocabulary.find_strings(distinct).tolist(), strict=True))
    known = [[words[s] for s in row if words[s] >= len(PSEUDO_WORDS)] for row in spellings]
    return _count_matrix(known, len(vocabulary))


@cache
def relations(symbols: tuple[str, ...] | None = None) -> csr_array:
    """(synsets, synsets): 1 where a pointer with one of `symbols`, or any, leads."""
    pointed = [sorted(set(related(record, symbols))) for record in read_records()]
    return _count_matrix(pointed, len(pointed))


@cache
def neighbours() -> csr_array:
    return relations().maximum(relations().T)


def averaging(matrix: csr_array) -> csr_array:
    """Scale each row to sum to 1."""
    return diags_array(1 / np.maximum(matrix.sum(axis=1), 1e-9), dtype=np.float32) @ matrix


def grouping(groups: Array, size: int) -> csr_array:
    """(size, items): the matrix that sums items by their group."""
    ones = np.ones(len(groups), np.float32)
    return csr_array((ones, (groups, np.arange(len(groups)))), (size, len(groups)))


def _count_matrix(rows: list[list[int]], width: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    numbers = np.arange(len(rows)).repeat([len(row) for row in rows])
    return csr_array((np.ones(len(columns), np.float32), (numbers, columns)), (len(rows), width))
