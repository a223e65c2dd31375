"""Bandit problems, and the policies that play them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from harness import Array, table
from problems import POOLS

Rng = np.random.Generator


@dataclass(frozen=True)
class Game:
    arms: Array  # a row of features, perhaps empty, for each
    means: Callable[[int, Array], Array]  # of every arm, in a round and a context
    pull: Callable[[int, Array, Rng], float]  # an arm's reward, given all the means
    context_size: int = 0


def with_noise(sd: float) -> Callable[[int, Array, Rng], float]:
    return lambda arm, means, rng: float(means[arm] + sd * rng.normal())


def grid() -> Array:
    return np.array([[a / 15, b / 14] for a in range(16) for b in range(15)])


def gp_draw(rng: Rng, lengthscale: float = 0.25) -> Array:
    """Matérn 3/2, which is rougher than kriga's default."""
    r = np.sqrt(3) * np.linalg.norm(grid()[:, None] - grid(), axis=2) / lengthscale
    return np.linalg.cholesky((1 + r) * np.exp(-r)) @ rng.normal(size=len(r))


def replicates(folder: Path, name: str) -> Game:
    rows = table(folder / f"{name}.csv")
    arms, design = np.unique(rows[:, :-1], axis=0, return_inverse=True)
    values = [-POOLS[name] * rows[design == arm, -1] for arm in range(len(arms))]
    means = np.array([np.mean(each) for each in values])
    return Game(arms, lambda *_: means, lambda arm, _, rng: float(rng.choice(values[arm])))


def service(rng: Rng) -> Game:
    """The best of 240 settings moves along a curve with the request rate."""
    x, (a, b, c) = grid(), rng.uniform(size=3)

    def means(_: int, rate: Array) -> Array:
        best = [0.15 + 0.2 * a + 0.5 * rate[0], 0.5 + 0.3 * np.sin(3 * rate[0] + 6 * b)]
        return np.asarray(3 * np.exp(-np.sum((x - best) ** 2, axis=1) / (0.1 + 0.1 * c)) - rate[0])

    return Game(x, means, with_noise(0.3), 1)


def game_named(folder: Path, name: str, rng: Rng) -> Game:
    if name in POOLS:
        return replicates(folder, name)
    if name == "service":
        return service(rng)
    if name == "0/1 arms":
        rates = rng.uniform(0.1, 0.6, 10)
        return Game(np.empty((10, 0)), lambda *_: rates, lambda a, p, r: float(r.random() < p[a]))
    if name == "normal arms":
        centres = rng.normal(size=10)
        return Game(np.empty((10, 0)), lambda *_: centres, with_noise(1))
    first = gp_draw(rng)
    second = first[::-1]  # the mirror image is just as hard
    change = 2000 if name == "changing" else np.inf
    return Game(grid(), lambda t, _: first if t < change else second, with_noise(0.5))


class Player(Protocol):
    def choose(self, context: Array) -> int: ...
    def reward(self, value: float) -> None: ...


class Mab:
    """MABWiser. UCB1 tries each arm once. LinUCB has an intercept and a slope for each arm."""

    def __init__(self, game: Game, linear: bool, alpha: float, seed: int) -> None:
        from mabwiser.mab import MAB, LearningPolicy

        policy = LearningPolicy.LinUCB(alpha, 0.1) if linear else LearningPolicy.UCB1(alpha)
        self.mab, self.linear = MAB(list(range(len(game.arms))), policy, seed=seed), linear
        self.unseen = list(np.random.default_rng(seed).permutation(len(game.arms)))

    def choose(self, context: Array) -> int:
        self.context = np.array([[1, *(context - 0.5)]]) if self.linear else None
        self.arm = int(self.unseen.pop() if self.unseen else self.mab.predict(self.context))
        return self.arm

    def reward(self, value: float) -> None:
        self.mab.partial_fit([self.arm], [value], self.context)


class LinUcb:
    """The same choices as MABWiser's LinUCB, which the suite checks, in a hundredth of the time."""

    def __init__(self, game: Game, alpha: float, seed: int) -> None:
        m, d = len(game.arms), 1 + game.context_size
        self.inverses, self.sums = np.tile(10 * np.eye(d), (m, 1, 1)), np.zeros((m, d))
        self.alpha, self.unseen = alpha, list(np.random.default_rng(seed).permutation(m))

    def choose(self, context: Array) -> int:
        self.x = np.array([1, *(context - 0.5)])
        self.gains = self.inverses @ self.x
        bounds = np.sum(self.gains * self.sums, axis=1) + self.alpha * np.sqrt(self.gains @ self.x)
        self.arm = int(self.unseen.pop() if self.unseen else np.argmax(bounds))
        return self.arm

    def reward(self, value: float) -> None:
        gain = self.gains[self.arm]
        self.inverses[self.arm] -= np.outer(gain, gain) / (1 + gain @ self.x)
        self.sums[self.arm] += value * self.x


class GaussianThompson:
    """Independent arms under the prior N(0, 1), with a noise sd of `sd`."""

    def __init__(self, game: Game, sd: float, seed: int) -> None:
        self.counts, self.sums = np.zeros((2, len(game.arms)))
        self.sd, self.rng = sd, np.random.default_rng(seed)

    def choose(self, context: Array) -> int:
        weights = self.counts + self.sd**2
        self.arm = int(np.argmax(self.rng.normal(self.sums / weights, self.sd / np.sqrt(weights))))
        return self.arm

    def reward(self, value: float) -> None:
        self.counts[self.arm] += 1
        self.sums[self.arm] += value


def regrets(folder: Path, name: str, who: str, setting: str, rounds: int, seed: int) -> Array:
    """Round by round. Peers get rewards standardised by the true means, and kriga raw ones."""
    from kriga import Bandit

    rng = np.random.default_rng(seed)
    game = game_named(folder, name, rng)
    typical = game.means(0, np.full(game.context_size, 0.5))
    centre, unit = (0, 1) if who == "kriga" else (np.mean(typical), np.std(typical))
    player: Player
    if who == "kriga":
        options = dict(pair.split("=") for pair in setting.split())
        player = Bandit(game.arms, {"seed": str(seed), "threads": "1", **options})
    elif who == "Thompson":
        player = GaussianThompson(game, float(setting), seed)
    elif who == "LinUCB":
        player = LinUcb(game, float(setting), seed)
    else:
        player = Mab(game, who == "MABWiser's LinUCB", float(setting), seed)
    losses = np.empty(rounds)
    for t in range(rounds):
        context = rng.uniform(size=game.context_size)
        means, arm = game.means(t, context), player.choose(context)
        player.reward(float((game.pull(arm, means, rng) - centre) / unit))
        losses[t] = means.max() - means[arm]
    return losses
