"""Noise-free test functions, on the unit cube."""

from collections.abc import Callable

import numpy as np

from harness import Array


def forrester(u: Array) -> Array:
    y: Array = (6 * u[:, 0] - 2) ** 2 * np.sin(12 * u[:, 0] - 4)
    return y


def branin(u: Array) -> Array:
    a, b = 15 * u[:, 0] - 5, 15 * u[:, 1]
    valley = b - 5.1 * (a / (2 * np.pi)) ** 2 + 5 * a / np.pi - 6
    y: Array = valley**2 + 10 * (1 - 1 / (8 * np.pi)) * np.cos(a) + 10
    return y


def ishigami(u: Array) -> Array:
    a, b, c = (np.pi * (2 * u - 1)).T
    y: Array = np.sin(a) * (1 + 0.1 * c**4) + 7 * np.sin(b) ** 2
    return y


def friedman(u: Array) -> Array:
    a, b, c, d, e = u.T
    y: Array = 10 * np.sin(np.pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e
    return y


def borehole(u: Array) -> Array:
    low = np.array([0.05, 100, 63070, 990, 63.1, 700, 1120, 9855])
    high = np.array([0.15, 50000, 115600, 1110, 116, 820, 1680, 12045])
    rw, r, tu, hu, tl, hl, length, kw = (low + u * (high - low)).T
    reach = np.log(r / rw)
    y: Array = 2 * np.pi * tu * (hu - hl) / (reach * (1 + tu / tl) + 2 * length * tu / (rw**2 * kw))
    return y


# Each with its number of inputs.
FUNCTIONS: dict[str, tuple[Callable[[Array], Array], int]] = {
    function.__name__: (function, d)
    for function, d in ((forrester, 1), (branin, 2), (ishigami, 3), (friedman, 5), (borehole, 8))
}
