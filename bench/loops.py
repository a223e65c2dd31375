"""Studies and bandits on shapes that differ in one factor, beside the peers."""

import time
from collections.abc import Iterator

import numpy as np

from bandits import botorch_round
from harness import (
    CORES,
    Array,
    Row,
    Source,
    duration,
    isolated,
    print_table,
    run_parts,
    verdict,
)
from optimizers import BoTorch, Egobox, Kriga, Optimizer, Optuna
from problems import Problem

TRIALS, ROUNDS = 4, 513


def bowl(x: Array) -> Array:
    return np.asarray(np.sin(3 * x[:, 0]) + ((x - 0.3) ** 2).mean(axis=1))


def time_study(kind: type[Optimizer], before: int, problem: Problem, threads: int) -> float:
    """The median round after `before` random trials and one round more."""
    import torch
    from threadpoolctl import threadpool_limits

    torch.set_num_threads(threads)
    threadpool_limits(threads)
    optimizer, seconds = kind(problem, 0), []
    draws = np.random.default_rng(0).random((before, len(problem.bounds)))
    optimizer.evaluate(problem.from_unit(draws))
    for _ in range(TRIALS):
        start = time.perf_counter()
        optimizer.evaluate(optimizer.ask(problem.batch))
        seconds.append(time.perf_counter() - start)
    return float(np.median(seconds[1:]))


def studies(_: Source) -> None:
    def cube(d: int, batch: int = 1) -> Problem:
        return Problem("bowl", bowl, [(0, 1)] * d, 0, 0, batch=batch)

    cases = [
        *((f"{n} trials", n, cube(3)) for n in (11, 37, 513)),
        *((f"d {d}", 37, cube(d)) for d in (1, 40, 200)),
        ("batches of 8", 37, cube(3, 8)),
        (
            "integers and categories",
            37,
            Problem("bowl", bowl, [(0, 9), (0, 4), (0, 1)], 0, 0, kinds="ic"),
        ),
    ]

    def rows() -> Iterator[Row]:
        for name, before, problem in cases:
            ours = isolated(time_study, Kriga, before, problem, CORES)
            small = before < 100 and len(problem.bounds) < 10 and problem.batch == 1
            best, who = min(
                (
                    isolated(time_study, kind, before, problem, 1 if before < 100 else CORES),
                    kind.package,
                )
                for kind in (Optuna, Egobox if small else BoTorch)
            )
            yield [name, duration(ours), f"{best / ours:.1f}× {who}", verdict(best >= 2 * ours)]

    print_table("A study's round", ["shape", "kriga", "lead", "2×"], rows())


def time_bandit(arms: Array, context_size: int) -> float:
    """The mean round, with its share of learning."""
    from kriga import Bandit

    bandit, means, rng = Bandit(arms, {}), bowl(arms), np.random.default_rng(0)
    start = time.perf_counter()
    for z in rng.normal(size=ROUNDS):
        bandit.reward(0.3 * z - means[bandit.choose(rng.random(context_size))])
    return (time.perf_counter() - start) / ROUNDS


def bandits(_: Source) -> None:
    """The peer has half the readings of the last round, and learns no hyperparameter."""
    cases = [
        *((f"{m} arms", m, 3, 0) for m in (5, 37, 513, 3001, 10000)),
        *((f"d {d}", 513, d, 0) for d in (1, 40, 200)),
        ("a context of 3", 513, 3, 3),
    ]

    def rows() -> Iterator[Row]:
        for name, m, d, context_size in cases:
            inputs = np.random.default_rng(0).random((m, d + context_size))
            ours = isolated(time_bandit, inputs[:, :d], context_size)
            peer = min(isolated(botorch_round, inputs, ROUNDS // 2, t) for t in {1, CORES})
            yield [name, duration(ours), f"{peer / ours:.1f}× botorch", verdict(peer >= 2 * ours)]

    print_table("A bandit's round", ["shape", "kriga", "lead", "2×"], rows())


if __name__ == "__main__":
    run_parts(__doc__, (studies, bandits))
