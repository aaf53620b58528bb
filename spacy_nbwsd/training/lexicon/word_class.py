"""Train the classifier that decides a token's word class, or that it takes no sense."""

import numpy as np

from ...arrays import Array
from ...labelled import Labelled
from ...lexicon.forms import Forms
from ...lexicon.word_class import IMPOSSIBLE, LOWER_CASE, OFFSETS, profiles_at
from ...lexicon.words import Flag, has
from ...tables import Table
from ...wordnet.inventory import NO_CLASS
from ..optimize import Adam
from .class_labels import UNLABELLED, class_labels
from .profiles import make_profiles

_HIDDEN, _EPOCHS, _BATCH, _WORD_DROPOUT = 32, 8, 512, 0.1
_OWN_RATE, _DECAY = 0.035, 0.001


def word_class_table(
    labelled: Labelled, chosen_docs: Array, forms: Forms, word_vectors: Array
) -> Table:
    labels = class_labels(labelled, chosen_docs, forms)
    profile_table, traits, allowed = make_profiles(labelled.tokens, forms, word_vectors)
    profiles = profiles_at(profile_table, labelled.tokens)
    positions = (labels != UNLABELLED).nonzero()[0]
    own = profiles[positions]
    positions = positions[allowed[own, labels[positions]] & (allowed[own].sum(axis=1) > 1)]
    # Names and half-auxiliaries are few, and a sense on one is the error that readers notice.
    is_content = has(labelled.tokens.flags[positions], Flag.CONTENT)
    positions = positions.repeat(np.where(is_content & (labels[positions] == NO_CLASS), 4, 1))
    windows = profiles[positions[:, None] + OFFSETS]
    embeddings, output, bias = _fit(windows, labels[positions], traits, allowed)
    # Some of the "no sense" labels are words that the annotators overlooked.
    bias = np.tile(bias, (len(allowed), 1))
    bias[profile_table[:, LOWER_CASE], NO_CLASS] -= 1
    embedding_step, output_step = abs(embeddings).max() / 127, abs(output).max() / 127
    arrays = {
        "profiles": profile_table,
        "allowed": allowed,
        "embeddings": np.rint(embeddings / embedding_step).astype(np.int8),
        "output": np.rint(output / output_step).astype(np.int8),
        "bias": bias,
    }
    return Table(arrays, {"scale": float(embedding_step * output_step)})


def _fit(
    windows: Array, labels: Array, traits: Array, allowed: Array
) -> tuple[Array, Array, Array]:
    """A profile's embedding is learnt as a part of its own plus parts for its traits."""
    random = np.random.default_rng(0)
    offsets, (profiles, width) = len(OFFSETS), traits.shape

    def noise(*shape: int) -> Array:
        return random.normal(0, 0.1, shape).astype(np.float32)

    own = np.zeros((offsets * profiles, _HIDDEN), np.float32)
    by_trait, output = noise(offsets * width, _HIDDEN), noise(_HIDDEN, allowed.shape[1])
    bias = np.zeros(allowed.shape[1], np.float32)
    steps = _EPOCHS * -(-len(labels) // _BATCH)
    optimizer = Adam([by_trait, output, bias], rate=0.006, steps=steps)
    penalties = np.where(allowed, 0, IMPOSSIBLE).astype(np.float32)
    for _ in range(_EPOCHS):
        for batch in np.array_split(random.permutation(len(labels)), steps // _EPOCHS):
            window = windows[batch]
            rows = window + np.arange(offsets) * profiles
            kept = (random.random(rows.shape) > _WORD_DROPOUT)[:, :, None]
            inputs = traits[window].reshape(len(batch), -1)
            hidden = np.maximum(inputs @ by_trait + (own[rows] * kept).sum(axis=1), 0)
            scores = hidden @ output + bias + penalties[window[:, OFFSETS.tolist().index(0)]]
            errors = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors /= errors.sum(axis=1, keepdims=True)
            errors[np.arange(len(batch)), labels[batch]] -= 1
            back = (errors @ output.T) * (hidden > 0)
            cells = (rows[:, :, None] * _HIDDEN + np.arange(_HIDDEN)).ravel()
            step = back[:, None, :] * kept * np.float32(_OWN_RATE * optimizer.remaining)
            np.subtract.at(own.reshape(-1), cells, step.ravel())
            for weights in (by_trait, output):
                weights *= 1 - _DECAY * optimizer.remaining
            optimizer.step([inputs.T @ back, hidden.T @ errors, errors.sum(axis=0)])
    embeddings = own.reshape(offsets, profiles, _HIDDEN) * (1 - _WORD_DROPOUT)
    return embeddings + traits @ by_trait.reshape(offsets, width, _HIDDEN), output, bias
