"""What a model sees in Docs with gold senses, and what it makes of them so far."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words

from ...arrays import Array, Ragged
from ...evidence.collocations import collocation_features
from ...evidence.sense_vectors import SenseVectors
from ...gold.labels import Label, read_labels
from ...labelled import locate_spans
from ...lexicon.candidates import Candidates
from ...lexicon.targets import Targets
from ...lexicon.tokens import Tokens
from ...model import Model
from ...wordnet.inventory import inventory

_BATCH_TOKENS = 20_000


@runtime_checkable
class VectorEvidence(Protocol):
    """An evidence whose score is `senses.score(candidates, project(candidates))`."""

    senses: SenseVectors

    def project(self, candidates: Candidates) -> Array: ...


class Observations(NamedTuple):
    senses: Array  # (examples,): the gold ones; of several, the one that the model prefers
    scores: Array  # (candidates,): for every sense of each example's entry
    features: Array  # (examples, templates): the collocations
    contexts: Array  # (examples, summed ranks): those of the vector evidences, side by side


def vector_evidences(model: Model) -> list[VectorEvidence]:
    return [one for one in model.method.evidences if isinstance(one, VectorEvidence)]


def observe(model: Model, docs: Iterable[Doc]) -> Observations | None:
    """None if the Docs have no gold sense."""
    found = []
    for batch in minibatch_by_words(docs, _BATCH_TOKENS):
        labels = [(number, one) for number, doc in enumerate(batch) for one in read_labels(doc)]
        if labels:
            found.append(_observe_batch(model, Tokens(batch, model.vocabulary), labels))
    return Observations(*map(np.concatenate, zip(*found, strict=True))) if found else None


def _observe_batch(
    model: Model, tokens: Tokens, numbered: Sequence[tuple[int, Label]]
) -> Observations:
    wordnet = inventory()
    labels = [label for _, label in numbered]
    first, last = locate_spans(tokens, [(doc, _first_part(label)) for doc, label in numbered])
    senses = np.array([label.sense for label in labels])
    words = np.array([len(label.occurrence.indices) == 1 for label in labels]).nonzero()[0]
    senses[words] = _as_tagged(model, tokens.words[first[words]], senses[words])
    candidates = Candidates(tokens, Targets.given(first, last, wordnet.sense_entries[senses]))
    # Projecting first lets an encoder reuse its work for the scores.
    contexts = [evidence.project(candidates) for evidence in vector_evidences(model)]
    joined = np.hstack([np.zeros((len(senses), 0), np.float32), *contexts])
    scores = np.sum(list(model.method.parts(candidates).values()), axis=0)

    owners = Ragged(np.array([len(label.synsets) for label in labels])).rows()
    right = owners << 32 | np.concatenate([label.synsets for label in labels])
    is_right = np.isin(candidates.by_target.rows() << 32 | candidates.synsets, right)
    senses = candidates.senses[candidates.by_target.argmax(np.where(is_right, scores, -np.inf))]
    return Observations(senses, scores, collocation_features(candidates).T, joined)


def _first_part(label: Label) -> tuple[int, int]:
    """The characters of an occurrence up to any gap: a split verb stands at its verb."""
    first, *others = label.occurrence.tokens
    last = first
    for token in others:
        if token.doc[last.i + 1 : token.i].text.strip():
            break
        last = token
    return first.idx, last.idx + len(last)


def _as_tagged(model: Model, words: Array, senses: Array) -> Array:
    """Move each sense to the synonym that tagging offers for its word: *colour* is *color*."""
    wordnet, forms = inventory(), model.finder.forms
    by_word, readings = forms.readings.select(words)
    by_entry, offered = wordnet.entry_senses.select(forms.entries[readings])
    owners = by_entry.spread(by_word.rows())
    moved = senses.copy()
    is_synonym = wordnet.sense_synsets[offered] == wordnet.sense_synsets[senses[owners]]
    for is_match in (is_synonym, offered == senses[owners]):
        moved[owners[is_match]] = offered[is_match]
    return moved
