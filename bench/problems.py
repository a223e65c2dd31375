"""Problems to minimise. Those marked `held_out` were chosen first, and nothing is tuned on them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

import functions
from harness import Array, table


@dataclass(frozen=True)
class Problem:
    """Rows of x give rows of outcomes: the objective, then constraints that must not exceed 0."""

    name: str
    function: Callable[[Array], Array]
    bounds: list[tuple[float, float]]
    least: float
    budget: int
    kinds: str = ""  # of the first inputs: i for an integer, c for a category; the rest are real
    noise: float = 0
    batch: int = 1
    constraints: int = 0
    held_out: bool = False

    def outcomes(self, x: Array) -> Array:
        return self.function(x).reshape(len(x), -1)

    def from_unit(self, u: Array) -> Array:
        low, high = np.array(self.bounds).T
        x, k = low + u * (high - low), len(self.kinds)
        x[:, :k] = np.minimum(np.floor(low + u * (high - low + 1)), high)[:, :k]
        return np.asarray(x)

    def regret(self, x: Array) -> float:
        """As a share of a random point's median regret; 1 for a point infeasible by over 1e-4."""
        draws = self.from_unit(np.random.default_rng(0).random((10_000, len(self.bounds))))
        typical = np.median(self.outcomes(draws)[:, 0]) - self.least
        value, *limits = self.outcomes(x[None])[0]
        return 1.0 if max(limits, default=0) > 1e-4 else float(abs(value - self.least) / typical)


def hartmann(sharpness: list[list[float]], centres: list[list[int]]) -> Callable[[Array], Array]:
    def function(x: Array) -> Array:
        squares = (np.array(sharpness) * (x[:, None] - 1e-4 * np.array(centres)) ** 2).sum(axis=2)
        return np.asarray(-np.exp(-squares) @ [1, 1.2, 3, 3.2])

    return function


hartmann3 = hartmann(
    [[3, 10, 30], [0.1, 10, 35], [3, 10, 30], [0.1, 10, 35]],
    [[3689, 1170, 2673], [4699, 4387, 7470], [1091, 8732, 5547], [381, 5743, 8828]],
)
hartmann6 = hartmann(
    [
        [10, 3, 17, 3.5, 1.7, 8],
        [0.05, 10, 17, 0.1, 8, 14],
        [3, 3.5, 1.7, 10, 17, 8],
        [17, 8, 0.05, 10, 0.1, 14],
    ],
    [
        [1312, 1696, 5569, 124, 8283, 5886],
        [2329, 4135, 8307, 3736, 1004, 9991],
        [2348, 1451, 3522, 2883, 3047, 6650],
        [4047, 8828, 8732, 5743, 1091, 381],
    ],
)


def rosenbrock(x: Array) -> Array:
    return np.asarray((100 * (x[:, 1:] - x[:, :-1] ** 2) ** 2 + (1 - x[:, :-1]) ** 2).sum(axis=1))


def ackley(x: Array) -> Array:
    bowl = np.exp(-0.2 * np.sqrt((x * x).mean(axis=1)))
    return np.asarray(20 + np.e - 20 * bowl - np.exp(np.cos(2 * np.pi * x).mean(axis=1)))


def styblinski_tang(x: Array) -> Array:
    return np.asarray((x**4 - 16 * x * x + 5 * x).sum(axis=1) / 2)


def levy(x: Array) -> Array:
    w = (x - 1) / 4
    middle = w[:, :-1] ** 2 * (1 + 10 * np.sin(np.pi * (w[:, :-1] + 1) + 1) ** 2)
    last = w[:, -1] ** 2 * (1 + np.sin(2 * np.pi * w[:, -1]) ** 2)
    return np.asarray(np.sin(np.pi * w[:, 0]) ** 2 + middle.sum(axis=1) + last)


def gramacy(x: Array) -> Array:
    """The toy problem of Gramacy et al. (2016)."""
    a, b = x.T
    wave = 1.5 - a - 2 * b - np.sin(2 * np.pi * (a * a - 2 * b)) / 2
    return np.column_stack([a + b, wave, a * a + b * b - 1.5])


def mixed(x: Array) -> Array:
    """Each category shifts a bowl, and sets its floor."""
    kind = x[:, 0].astype(int)
    floor, shift = np.array([0.6, 0.3, 0, 1])[kind], np.array([0.1, -0.15, 0, 0.25])[kind]
    whole = ((x[:, 1] - 3) / 6) ** 2 + ((x[:, 2] - 14) / 12 + x[:, 3] - 0.7) ** 2
    real = 4 * (x[:, 3] - 0.7 - shift) ** 2 + np.sin(4 * (x[:, 4] - 0.2 - shift)) ** 2
    return np.asarray(floor + whole + real)


UNIT = [(0.0, 1.0)]
PROBLEMS = {
    problem.name: problem
    for problem in (
        Problem("Branin", functions.branin, UNIT * 2, 0.39788735773, 30),
        Problem("Hartmann 6", hartmann6, UNIT * 6, -3.32236801142, 70),
        Problem("Rosenbrock 4", rosenbrock, [(-5, 10)] * 4, 0, 50),
        Problem("Ackley 10", ackley, [(-5, 10)] * 10, 0, 70),
        Problem("noisy Hartmann 3", hartmann3, UNIT * 3, -3.86277979, 40, noise=0.1),
        Problem("constrained", gramacy, UNIT * 2, 0.59978805, 30, constraints=2),
        Problem(
            "mixed 5", mixed, [(0, 3), (0, 10), (1, 20), *UNIT * 2], 0, 40, "cii", held_out=True
        ),
        Problem(
            "batched Styblinski–Tang 4",
            styblinski_tang,
            [(-5, 5)] * 4,
            -156.664662815,
            60,
            batch=5,
            held_out=True,
        ),
        Problem("Levy 20", levy, [(-5, 15)] * 20, 0, 70, held_out=True),
    )
}
POOLS = {"crossed_barrel": -1, "agnp": 1, "p3ht": -1}  # with the sign that makes less better
HELD_OUT_POOL = "p3ht"


@cache
def pool(folder: Path, name: str) -> tuple[Array, Array]:
    """The distinct designs, and the mean of each one's replicates."""
    rows = table(folder / f"{name}.csv")
    x, design = np.unique(rows[:, :-1], axis=0, return_inverse=True)
    return x, POOLS[name] * np.bincount(design, rows[:, -1]) / np.bincount(design)
