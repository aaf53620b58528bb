"""A batch's text as the encoder's word pieces, in the windows that it reads at once."""

from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from ..arrays import Array, Ragged
from ..lexicon.tokens import Tokens
from .prose import write_sentences

WINDOW = 128  # pieces; sentences share a window up to this length
LONGEST_WINDOW = 256  # a longer sentence is cut


class Spans(NamedTuple):
    """Runs of pieces, each inside one window."""

    windows: Array
    starts: Array  # into `Windows.pieces`
    sizes: Array


class Windows:
    """They depend on nothing but each Doc's own text: not on its batch, nor on its targets."""

    def __init__(self, tokens: Tokens, tokenizer: Tokenizer, longest: int) -> None:
        pieces: list[int] = []
        starts, ends, sizes = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)], []
        for sentence in write_sentences(tokens):
            encoded = tokenizer.encode(sentence.text, add_special_tokens=False)
            piece_starts, piece_ends = np.array(encoded.offsets).T
            starts.append(len(pieces) + piece_ends.searchsorted(sentence.starts, "right"))
            ends.append(len(pieces) + piece_starts.searchsorted(sentence.ends))
            sizes.append(len(encoded))
            pieces += encoded.ids
        self.pieces = np.array(pieces, np.int32)
        self.layout = _pack(sizes, tokens.doc_sentences, min(longest, LONGEST_WINDOW))
        self._token_pieces = np.zeros((2, len(tokens)), np.intp)
        self._token_pieces[:, tokens.positions] = np.concatenate(starts), np.concatenate(ends)

    def spans(self, first: Array, last: Array) -> Spans:
        """The pieces from each `first` position to its `last`, as far as one window has them."""
        starts = np.minimum(self._token_pieces[0, first], len(self.pieces) - 1)
        windows = self.layout.bounds.searchsorted(starts, "right") - 1
        ends = self._token_pieces[1, last].clip(starts + 1, self.layout.bounds[windows + 1])
        return Spans(windows, starts, ends - starts)


def _pack(sentence_sizes: list[int], docs: Ragged, longest: int) -> Ragged:
    sizes: list[int] = []
    for doc in range(len(docs)):
        room = 0
        for size in sentence_sizes[docs.span(doc)]:
            if size <= room:
                sizes[-1] += size
            else:
                parts = -(-size // longest)
                sizes += [(size + part) // parts for part in range(parts)]
            room = min(WINDOW, longest) - sizes[-1]
    return Ragged(np.array(sizes, np.intp))
