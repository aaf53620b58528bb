"""Write a batch's predictions on its Docs."""

from collections.abc import Iterable, Sequence
from itertools import compress, islice
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..arrays import Array, Ragged
from ..lexicon.tokens import OFFSET, ORTH
from ..lexicon.words import Flag
from ..model import Predictions
from .storage import BY_USER, CERTAIN, CONTINUES, key_at, keys_at, pack, read_doc


def write_predictions(docs: Sequence[Doc], predictions: Predictions, overwrite: bool) -> None:
    """Replace what a model wrote on these Docs, and with `overwrite` what a user set too."""
    tokens, (targets, senses, probabilities) = predictions
    low_bits = (probabilities * CERTAIN + 0.5).astype(np.int64)
    further_words = targets.last - targets.first + (targets.particles != 0)
    if np.count_nonzero(further_words):
        rows, occurrences, continues = _expression_rows(predictions, Ragged(further_words + 1))
        senses, low_bits = senses.take(occurrences), low_bits.take(occurrences) | continues
    else:
        rows, occurrences = tokens.rows.take(targets.first), np.arange(len(senses))
    attributes = tokens.attributes.view(np.int64)
    offsets = attributes[:, OFFSET][rows]
    packed = pack(attributes[:, ORTH][rows], senses, low_bits)

    bounds = rows.searchsorted(tokens.doc_rows.bounds).tolist()
    entries = zip(keys_at(offsets.tolist()), packed.tolist(), strict=True)
    for doc, start, end in zip(docs, bounds, bounds[1:], strict=False):
        own: Iterable[tuple[Any, int]] = islice(entries, end - start)
        if not doc.user_data:
            doc.user_data.update(own)
            continue
        kept = [] if overwrite else _offsets_set_by_user(doc)
        if kept:
            # An expression gives way whole to a sense that the user set on any of its tokens.
            numbers = occurrences[start:end]
            is_free = ~np.isin(numbers, numbers[np.isin(offsets[start:end], kept)])
            own = compress(own, is_free.tolist())
        _replace(doc.user_data, dict(own), kept)


def _expression_rows(predictions: Predictions, words: Ragged) -> tuple[Array, Array, Array]:
    """For each token of each occurrence, in the text's order: its row, occurrence and flag."""
    tokens, targets = predictions.tokens, predictions.decisions.targets
    positions, occurrences = words.count_from(targets.first), words.rows()
    split = targets.particles.nonzero()[0]
    positions[words.starts.take(split) + 1] = targets.particles.take(split)
    continues = np.full(words.total, CONTINUES)
    continues[words.starts] = 0
    rows = tokens.rows.take(positions)
    # The hyphen before a later word has no position, but is a token of the expression.
    hyphens = (continues * (tokens.before.take(positions) & Flag.HYPHEN)).nonzero()[0]
    if len(hyphens) or len(split):
        hyphens = hyphens[~np.isin(positions[hyphens], targets.particles[split])]
        rows = np.concatenate([rows, tokens.rows.take(positions.take(hyphens) - 1) + 1])
        order = rows.argsort(kind="stable")
        items = np.concatenate([np.arange(words.total), hyphens]).take(order)
        return rows.take(order), occurrences.take(items), continues.take(items)
    return rows, occurrences, continues


def _offsets_set_by_user(doc: Doc) -> list[int]:
    if not any(type(value) is int and value & BY_USER for value in doc.user_data.values()):
        return []
    numbers, packed = read_doc(doc)
    return [doc[number].idx for number in numbers[packed & BY_USER != 0].tolist()]


def _replace(stored: dict[Any, Any], entries: dict[Any, int], kept_offsets: list[int]) -> None:
    stored.update(entries)
    if len(stored) > len(entries):
        for key in stored.keys() - entries.keys() - set(keys_at(kept_offsets)):
            if type(key) is tuple and len(key) == 4 and key == key_at(key[2]):
                del stored[key]
