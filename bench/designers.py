"""Greedy selection by peers, from the points. Each returns the sum of its gains.

The prior is a squared exponential of variance 1, in inputs that are divided by its lengthscale.
"""

import numpy as np

from harness import Array

NOISE = 0.01


def correlations(a: Array, b: Array) -> Array:
    k = a @ b.T
    k -= (a * a).sum(axis=1)[:, None] / 2
    k -= (b * b).sum(axis=1) / 2
    return np.asarray(np.exp(k, out=k))


class Factor:
    """A partial Cholesky factor, with the diagonal that it leaves."""

    def __init__(self, diagonal: Array, count: int) -> None:
        self.rest, self.rows, self.size = diagonal.copy(), np.empty((count, len(diagonal))), 0

    def add(self, i: int, column: Array, noise: float) -> Array:
        done = self.rows[: self.size]
        row = self.rows[self.size] = (column - done[:, i] @ done) / np.sqrt(self.rest[i] + noise)
        self.rest -= row * row
        self.size += 1
        return np.asarray(row)


def entropy(x: Array, count: int) -> float:
    factor, value = Factor(np.ones(len(x)), count), 0.0
    inputs, halves = np.ascontiguousarray(x.T), (x * x).sum(axis=1) / 2
    for _ in range(count):
        i = int(factor.rest.argmax())
        value += np.log1p(factor.rest[i] / NOISE) / 2
        factor.add(i, np.exp(x[i] @ inputs - halves - halves[i]), NOISE)
        factor.rest[i] = 0
    return value


def mutual_information(x: Array, count: int) -> float:
    from scipy.linalg import lapack

    k = correlations(x, x)
    k.flat[:: len(x) + 1] += NOISE
    lower = lapack.dpotri(lapack.dpotrf(k.T, lower=1, overwrite_a=1)[0], lower=1, overwrite_c=1)[0]
    picked, others = Factor(np.ones(len(x)), count), Factor(lower.diagonal(), count)
    value = 0.0
    for _ in range(count):
        ratios = (picked.rest + NOISE) * others.rest
        i = int(ratios.argmax())
        value += np.log(ratios[i]) / 2
        picked.add(i, correlations(x[i : i + 1], x)[0], NOISE)
        others.add(i, np.concatenate([lower[i, :i], lower[i:, i]]), 0)
    return value


def integrated_variance(x: Array, count: int) -> float:
    """With the sums of squares updated by one product for each pick."""
    k = correlations(x, x)
    factor, sums, value = Factor(np.ones(len(x)), count), np.einsum("ij,ij->i", k, k), 0.0
    taken: list[int] = []
    for _ in range(count):
        gains = sums / (factor.rest + NOISE)
        gains[taken] = 0
        taken.append(i := int(gains.argmax()))
        value += gains[i] / len(x)
        f = factor.add(i, k[i], NOISE)
        done = factor.rows[: factor.size]
        sums -= f * (2 * (k @ f - (done @ f) @ done) + f * (f @ f))
    return value


def submodlib(x: Array, count: int) -> float:
    from submodlib import LogDeterminantFunction

    function = LogDeterminantFunction(len(x), "dense", NOISE, sijs=correlations(x, x))
    picks = function.maximize(count, optimizer="LazyGreedy", show_progress=False)
    return float(sum(gain - np.log(NOISE) for _, gain in picks) / 2)
