"""Adapt a model to a user's examples. Entries that have no example keep their scores exactly.

The constants here, and the prior's `BUNDLED_EXAMPLES`, were chosen by cross-validation inside the
training part of the Senseval-2 lexical sample.
"""

from collections.abc import Iterable

import numpy as np
from spacy.tokens import Doc

from ...arrays import Array, Ragged
from ...errors import SettingError
from ...evidence.collocations import Collocations
from ...evidence.prior import CountedPrior
from ...evidence.sense_vectors import SenseVectors
from ...model import Model
from ...tables import Table, Tables
from ...wordnet.inventory import inventory
from ..counting import with_collocations, with_user_counts
from .observations import Observations, VectorEvidence, observe, vector_evidences
from .softmax import fit_softmax

# Prior variances of the change in a sense's score: through its vector, and through its bias.
_VECTOR_VARIANCE = 2.25
_BIAS_VARIANCE = 1.0
_LARGEST = np.iinfo(np.int8).max


def require_learning(model: Model) -> None:
    learners = CountedPrior, Collocations, VectorEvidence
    if not any(isinstance(evidence, learners) for evidence in model.method.evidences):
        raise SettingError(
            f"The method {model.settings.method!r} cannot learn from examples. Use 'full'."
        )


def adapt(model: Model, docs: Iterable[Doc]) -> Tables | None:
    """The model's tables with the Docs' gold senses added, or None if they have none."""
    seen = observe(model, docs)
    if seen is None:
        return None
    require_learning(model)
    wordnet = inventory()
    names = {id(table): name for name, table in model.own_tables().items()}
    _, candidates = wordnet.entry_senses.select(wordnet.sense_entries[seen.senses])
    adapted, scores = {}, seen.scores
    for evidence in model.method.evidences:
        if isinstance(evidence, CountedPrior):
            adapted[names[id(evidence.table)]] = prior = with_user_counts(
                evidence.table, seen.senses
            )
            scores = scores + (CountedPrior(prior).log_priors - evidence.log_priors)[candidates]
        elif isinstance(evidence, Collocations):
            # These stay out of `scores`: an example would find itself, and leave nothing to fit.
            table = model.tables["collocations"]
            adapted["collocations"] = with_collocations(table, seen.features.T, seen.senses)

    if spaces := [evidence.senses for evidence in vector_evidences(model)]:
        ranks = np.array([space.table["vectors"].shape[1] for space in spaces])
        senses, vectors, biases = _fit_changes(seen._replace(scores=scores), Ragged(ranks))
        for space, own in zip(spaces, np.hsplit(vectors, ranks.cumsum()[:-1]), strict=True):
            adapted[names[id(space.table)]] = _changed(space, senses, own, biases / len(spaces))
    return model.tables.replace(**adapted)


def _fit_changes(seen: Observations, spaces: Ragged) -> tuple[Array, Array, Array]:
    """The senses of the examples' entries, and the likeliest changes to their vectors and biases.

    `spaces` lays out the columns of the contexts.
    """
    wordnet = inventory()
    example_entries = wordnet.sense_entries[seen.senses]
    by_example = Ragged(wordnet.entry_senses.sizes[example_entries])
    order = example_entries.argsort(kind="stable")
    entries, starts = np.unique(example_entries[order], return_index=True)
    changes = []
    for entry, rows in zip(entries, np.split(order, starts[1:]), strict=True):
        contexts = seen.contexts[rows]
        squared_lengths = spaces.sum(np.square(contexts).mean(axis=0)) + 1e-6
        variances = np.append(spaces.spread(_VECTOR_VARIANCE / squared_lengths), _BIAS_VARIANCE)
        inputs = np.column_stack([contexts, np.ones(len(rows))]) * np.sqrt(variances)
        offsets = seen.scores[by_example.select(rows)[1]].reshape(len(rows), -1)
        ranks = seen.senses[rows] - wordnet.entry_senses.starts[entry]
        changes.append(fit_softmax(inputs, offsets, ranks).T * np.sqrt(variances))
    joined = np.concatenate(changes)
    return wordnet.entry_senses.select(entries)[1], joined[:, :-1], joined[:, -1]


def _changed(space: SenseVectors, senses: Array, vectors: Array, biases: Array) -> Table:
    """Give each sense a row of its own, changed by so much. Its synonyms keep the synset's row."""
    table = space.table
    vectors = vectors + space.vectors(senses)
    scales = np.maximum(abs(vectors).max(axis=1) / _LARGEST, 1e-4).astype(table["scales"].dtype)
    new_rows = {
        "vectors": np.rint(vectors / scales[:, None]).clip(-_LARGEST, _LARGEST),
        "scales": scales,
        "biases": biases + table["biases"][space.rows[senses]],
    }
    earlier = table.arrays.get("adapted_senses", senses[:0])
    replaced = np.isin(earlier, senses)
    arrays = {"adapted_senses": np.concatenate([earlier[~replaced], senses]).astype(np.int32)}
    for name, rows in new_rows.items():
        kept = np.delete(table[name], space.rows[earlier[replaced]], axis=0)
        arrays[name] = np.concatenate([kept, rows.astype(kept.dtype)])
    return Table({**table.arrays, **arrays}, table.meta)
