"""Softmax regression on top of given scores."""

import numpy as np

from ...arrays import Array

_STEPS = 30


def fit_softmax(inputs: Array, offsets: Array, chosen: Array) -> Array:
    """(input width, classes): the likeliest weights, each under a standard normal prior.

    The classes' scores are `offsets + inputs @ weights`. Böhning's bound stands in for the Hessian,
    so that one inverse serves every class and step, and Nesterov's momentum makes up for its slack.
    """
    gold = np.eye(offsets.shape[1])[chosen]
    # The weights lie in the span of the inputs, which is small when these are few.
    left, lengths, basis = np.linalg.svd(inputs, full_matrices=False)
    inputs, step_sizes = left * lengths, 1 / (lengths[:, None] ** 2 / 2 + 1)
    weights = previous = np.zeros((len(basis), offsets.shape[1]))
    for step in range(_STEPS):
        ahead = weights + (weights - previous) * step / (step + 3)
        scores = offsets + inputs @ ahead
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = gold - odds / odds.sum(axis=1, keepdims=True)
        previous, weights = weights, ahead + step_sizes * (inputs.T @ errors - ahead)
    return basis.T @ weights
