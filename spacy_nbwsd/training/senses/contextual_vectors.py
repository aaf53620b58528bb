"""Encode the training texts a part at a time, into files that a later run finds again."""

import hashlib
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...arrays import Array
from ...encoder.running import Encoder
from ...encoder.windows import Spans
from ...labelled import tokenize
from ...lexicon.tokens import Tokens
from ...lexicon.words import Vocabulary
from ...tables import SUFFIX, Table
from ...wordnet.records import read_records

_PART = 8192  # spans


class CachedEncoder:
    """A file is named after the encoder and the pieces that it read, so it is never stale."""

    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self.encoder = encoder
        self._folder = folder

    def targets(self, tokens: Tokens, first: Array, last: Array) -> Array:
        """(targets, width), in half precision."""
        windows = self.encoder.windows(tokens)
        spans = windows.spans(first, last)
        vectors = np.empty((len(first), self.encoder.width), np.float16)
        for start in tqdm(range(0, len(first), _PART), "Encoding", disable=None):
            rows = slice(start, start + _PART)
            part = Spans(*[column[rows] for column in spans])
            layout, pieces = windows.layout.select(np.unique(part.windows))
            places = part.starts - windows.layout.starts[part.windows]
            read = np.concatenate([windows.pieces[pieces], layout.sizes, places, part.sizes])
            digest = hashlib.sha256(self.encoder.fingerprint.encode() + read.tobytes())
            path = self._folder / (digest.hexdigest()[:32] + SUFFIX)
            if not path.exists():
                encoded = self.encoder.encode(windows, part)
                Table({"vectors": encoded.astype(np.float16)}).write(path)
            vectors[rows] = Table.read(path)["vectors"]
        return vectors

    def glosses(self, synsets: Array, vocabulary: Vocabulary) -> Array:
        """(synsets, width): the mean over all of "first lemma: definition"."""
        records = (read_records()[synset] for synset in synsets.tolist())
        texts = (f"{one.lemmas[0].replace('_', ' ')}: {one.definition}" for one in records)
        tokens = Tokens(tokenize(texts), vocabulary)
        bounds = tokens.sentences.bounds[tokens.doc_sentences.bounds]
        return self.targets(tokens, tokens.positions[bounds[:-1]], tokens.positions[bounds[1:] - 1])
