"""The numerical routines that training needs."""

import numpy as np

from ..arrays import Array, Ragged


def ridge(inputs: Array, outputs: Array, penalty: float, weights: Array | None = None) -> Array:
    """(input width, output width): weighted least squares, shrunk toward 0."""
    weighted = inputs if weights is None else inputs * weights[:, None].astype(inputs.dtype)
    gram = weighted.T @ inputs + penalty * np.eye(inputs.shape[1])
    solved: Array = np.linalg.solve(gram, weighted.T @ outputs).astype(np.float32)
    return solved


def fit_weights(
    terms: Array, choices: Ragged, chosen: Array, offsets: Array | float = 0.0, penalty: float = 1.0
) -> Array:
    """The weights of `terms`, (items, terms), under which the `chosen` items are likeliest.

    The items of each row of `choices` compete in a softmax. This is Newton's method, with steps
    halved until they help.
    """
    terms = terms.astype(np.float64)
    ridge_term = penalty * np.eye(terms.shape[1])

    def loss(weights: Array) -> tuple[float, Array]:
        probabilities = choices.softmax(terms @ weights + offsets)
        surprise = -np.log(probabilities[chosen] + 1e-300).sum()
        return surprise + penalty * weights @ weights / 2, probabilities

    weights = np.zeros(terms.shape[1])
    best, probabilities = loss(weights)
    while True:
        weighted = terms * probabilities[:, None]
        expected = choices.sum(weighted)
        gradient = expected.sum(axis=0) - terms[chosen].sum(axis=0) + penalty * weights
        step = np.linalg.solve(weighted.T @ terms - expected.T @ expected + ridge_term, gradient)
        if step @ gradient < 1e-3:
            return weights
        while (trial := loss(weights - step))[0] > best:
            step /= 2
        weights, (best, probabilities) = weights - step, trial


class Adam:
    """Updates arrays in place, at a rate that falls to 0 over `steps`."""

    def __init__(self, parameters: list[Array], rate: float, steps: int) -> None:
        self._parameters = parameters
        self._means = [np.zeros_like(parameter) for parameter in parameters]
        self._squares = [np.zeros_like(parameter) for parameter in parameters]
        self._rate, self._steps, self._done = rate, steps, 0

    @property
    def remaining(self) -> float:
        return 1 - self._done / self._steps

    def step(self, gradients: list[Array]) -> None:
        rate = self._rate * self.remaining
        self._done += 1
        rate *= (1 - 0.999**self._done) ** 0.5 / (1 - 0.9**self._done)
        for parameter, mean, square, gradient in zip(
            self._parameters, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)


def unit(vectors: Array) -> Array:
    """Scale each row to length 1. Rows of zeros stay."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled
