"""Regret and speed of bandits, beside MABWiser, a Thompson sampler and BoTorch, with targets."""

import time
from collections.abc import Iterator
from functools import cache

import numpy as np

from harness import (
    CORES,
    Array,
    Row,
    Source,
    duration,
    in_parallel,
    isolated,
    peak_bytes,
    print_table,
    run_parts,
    timed,
    verdict,
)
from players import game_named, regrets

SEEDS = 20
CORRELATED = ("GP draws", "crossed_barrel", "agnp", "service")
INDEPENDENT = ("normal arms", "0/1 arms")
TUNING = ("0.03", "0.1", "0.2", "0.4", "0.7", "1", "1.5", "2.5", "4")


@cache
def curve(source: Source, name: str, who: str, setting: str, rounds: int = 2000) -> Array:
    """The mean over the seeds of each round's regret."""
    seeds = range(SEEDS * source.seed, SEEDS * (source.seed + 1))
    jobs = [(source.folder, name, who, setting, rounds, seed) for seed in seeds]
    return np.asarray(np.mean(in_parallel(regrets, jobs), axis=0))


def tuned(source: Source, name: str, who: str) -> float:
    """The least regret on the very seeds that are compared, by a walk down from the middle."""
    if who == "LinUCB" and name != "service":
        return np.inf

    def total(i: int) -> float:
        return float(curve(source, name, who, TUNING[i]).sum())

    i = 3
    while (j := min({i, max(i - 1, 0), min(i + 1, len(TUNING) - 1)}, key=total)) != i:
        i = j
    return total(i)


def regret(source: Source) -> None:
    twins = [
        (source.folder, "service", who, "0.7", 500, 0) for who in ("LinUCB", "MABWiser's LinUCB")
    ]
    ours, theirs = in_parallel(regrets, twins)
    np.testing.assert_array_equal(ours, theirs)

    def rows() -> Iterator[Row]:
        for name in CORRELATED + INDEPENDENT:
            peers = [tuned(source, name, who) for who in ("UCB1", "LinUCB", "Thompson")]
            ours = curve(source, name, "kriga", "").sum()
            ratio, target = ours / min(peers), 0.5 if name in CORRELATED else 1.2
            totals = [f"{total:.4g}" if total < np.inf else "" for total in (ours, *peers)]
            yield [name, *totals, f"{ratio:.2f}", target, verdict(ratio <= target)]

    header = ["problem", "kriga", "UCB1", "LinUCB", "Thompson", "ratio", "target", ""]
    print_table("Regret in 2,000 rounds", header, rows())


def policies(source: Source) -> None:
    settings = ("schedule=practical", "schedule=theoretical", "criterion=thompson")
    rows = (
        [name, *(f"{curve(source, name, 'kriga', s).sum():.4g}" for s in settings)]
        for name in CORRELATED + INDEPENDENT
    )
    print_table("Policies", ["problem", "practical", "theoretical", "thompson"], rows)


def growth(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for name in INDEPENDENT:
            totals = np.cumsum(curve(source, name, "kriga", "", 20000))[[199, 1999, 19999]]
            power = np.log10(totals[2] / totals[1])
            yield [
                name,
                *(f"{total:.3g}" for total in totals),
                f"{power:.2f}",
                verdict(power < 0.7),
            ]

    header = ["problem", "200 rounds", "2,000", "20,000", "last exponent", "sublinear"]
    print_table("Growth of regret", header, rows())


def drift(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for setting in ("half_life=200", ""):
            losses = curve(source, "changing", "kriga", setting, 4000)
            before, during, after = (losses[t : t + 500].mean() for t in (1500, 2000, 3500))
            met = verdict(after <= 1.1 * before) if setting else ""
            yield [setting or "none", *(f"{x:.3f}" for x in (before, during, after)), met]

    header = ["forgetting", "rounds 1,500–2,000", "2,000–2,500", "3,500–4,000", "returns"]
    print_table("Regret per round, with a change at 2,000", header, rows())


def botorch_round(features: Array, n: int, threads: int) -> float:
    import torch
    from botorch.acquisition import UpperConfidenceBound
    from botorch.models import SingleTaskGP

    torch.set_num_threads(threads)
    torch.set_grad_enabled(False)
    rng, arms = np.random.default_rng(0), torch.tensor(features)
    x, y = arms[rng.integers(len(arms), size=n)], torch.tensor(rng.normal(size=(n, 1)))
    y = (y - y[1:].mean()) / y[1:].std()
    model = SingleTaskGP(x[1:], y[1:], outcome_transform=None).eval()
    model.posterior(arms)  # fills the caches that conditioning needs

    def by_acquisition() -> object:
        return UpperConfidenceBound(model.condition_on_observations(x[:1], y[:1]), 4)(arms[:, None])

    def by_posterior() -> object:
        posterior = model.condition_on_observations(x[:1], y[:1]).posterior(arms)
        return posterior.mean + 2 * posterior.variance.sqrt()

    return min(timed(way)[0] for way in (by_acquisition, by_posterior))


def time_rounds(source: Source, name: str, marks: tuple[int, ...]) -> list[list[float]]:
    """Over the 5,000 rounds up to each mark: a round's median and mean, the longest choice and
    reward so far, and the peak memory."""
    from kriga import Bandit

    rng = np.random.default_rng(source.seed)
    game = game_named(source.folder, name, rng)
    bandit, seconds, longest, found = Bandit(game.arms, {}), np.ones(5000), [0.0, 0.0], []
    for t in range(1, marks[-1] + 1):
        context = rng.uniform(size=game.context_size)
        start = time.perf_counter()
        arm = bandit.choose(context)
        chose = time.perf_counter() - start
        value = game.pull(arm, game.means(t, context), rng)
        start = time.perf_counter()
        bandit.reward(value)
        took = time.perf_counter() - start
        seconds[t % 5000], longest = chose + took, [max(longest[0], chose), max(longest[1], took)]
        if t in marks:
            found.append([float(np.median(seconds)), seconds.mean(), *longest, peak_bytes()])
    return found


def speed(source: Source) -> None:
    arms = game_named(source.folder, "GP draws", np.random.default_rng(source.seed)).arms
    peer = min(isolated(botorch_round, arms, 500, threads) for threads in {1, CORES})

    def rows() -> Iterator[Row]:
        for name, marks in (("GP draws", (10**4, 10**6)), ("service", (10**4, 10**5))):
            for mark, found in zip(marks, isolated(time_rounds, source, name, marks), strict=True):
                lead = [f"{peer / found[1]:.0f}×", verdict(peer >= 100 * found[1])]
                memory = f"{found[4] / 2**20:.1f} MiB"
                times = map(duration, found[:4])
                yield [
                    name,
                    f"{mark:,}",
                    *times,
                    memory,
                    *(["", ""] if name == "service" else lead),
                ]

    header = ["problem", "round", "median", "mean", "longest choice", "longest reward", "process"]
    print_table(f"A round; BoTorch takes {duration(peer)}", [*header, "lead", "100×"], rows())


if __name__ == "__main__":
    run_parts(__doc__, (regret, policies, growth, drift, speed))
