"""Bayesian optimization beside Optuna, BoTorch and egobox, with the targets."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from harness import (
    CORES,
    Array,
    Row,
    Source,
    duration,
    in_parallel,
    isolated,
    print_table,
    run_parts,
    verdict,
)
from optimizers import PEERS, Kriga, KrigaBpo, Optimizer, Optuna
from problems import HELD_OUT_POOL, POOLS, PROBLEMS
from record import SEEDS, recorded, result

NAMES = [kind.package for kind in PEERS]


def own(kind: type[Optimizer], source: Source, name: str, seeds: int) -> Array:
    jobs = [(kind, source.folder, name, 1000 * source.seed + seed) for seed in range(seeds)]
    return np.array(in_parallel(result, jobs))


def theirs(name: str) -> Array:
    """A row of results for each peer."""
    return np.array(
        [[recorded()[package, name, seed] for seed in range(SEEDS)] for package in NAMES]
    )


def typical(regrets: Array) -> Array:
    return np.asarray(np.maximum(np.median(regrets, axis=-1), 1e-6))


def regret_table(kind: type[Optimizer], source: Source, seeds: int) -> None:
    def rows() -> Iterator[Row]:
        logs = {}
        for name, problem in PROBLEMS.items():
            found, peers = typical(own(kind, source, name, seeds)), typical(theirs(name))
            ratio = max(found / peers.min(), 0.1)
            logs[name] = np.log(ratio)
            label = f"{name}{' †' if problem.held_out else ''}"
            yield [
                label,
                problem.budget,
                *(f"{r:.1e}" for r in (found, *peers)),
                f"{ratio:.2f}",
                verdict(ratio <= 2),
            ]
        for label, least in (("geometric mean", False), ("of those marked †", True)):
            mean = np.exp(
                np.mean([log for name, log in logs.items() if PROBLEMS[name].held_out >= least])
            )
            yield [label, *[""] * 5, f"{mean:.2f}", verdict(mean <= 0.5)]

    print_table(
        "Median regret", ["problem", "trials", kind.__name__, *NAMES, "ratio", "2; 0.5"], rows()
    )


def regret(source: Source) -> None:
    regret_table(Kriga, source, 40)


def mixtures(source: Source) -> None:
    regret_table(KrigaBpo, source, SEEDS)


def pools(source: Source) -> None:
    def rows() -> Iterator[Row]:
        ratios = []
        for name in POOLS:
            found, peers = own(Kriga, source, name, 100).mean(), theirs(name).mean(axis=1)
            ratios.append(found / peers.min())
            label = f"{name}{' †' if name == HELD_OUT_POOL else ''}"
            yield [label, *(f"{n:.1f}" for n in (found, *peers)), f"{ratios[-1]:.2f}", ""]
        yield ["mean", *[""] * 4, f"{np.mean(ratios):.2f}", verdict(np.mean(ratios) <= 0.8)]

    print_table("Mean trials to the top 1%", ["pool", "kriga", *NAMES, "ratio", "0.8"], rows())


def seconds_each(kind: type[Optimizer], name: str, before: int, trials: int, threads: int) -> float:
    """For `trials` trials that follow `before` random ones, after a short run for the imports."""
    os.environ.update(OMP_NUM_THREADS=str(threads), RAYON_NUM_THREADS=str(threads))
    problem = replace(PROBLEMS[name], budget=before + trials)
    kind(replace(PROBLEMS["Branin"], budget=12), 0).run()
    optimizer = kind(problem, 1)
    if before:
        optimizer.evaluate(
            problem.from_unit(np.random.default_rng(0).random((before, len(problem.bounds))))
        )
    start = time.perf_counter()
    optimizer.run()
    return (time.perf_counter() - start) / trials


def speed(_: Source) -> None:
    jobs: list[tuple[str, int, int, dict[type[Optimizer], int]]] = [
        ("Hartmann 6", 0, 100, dict(zip(PEERS, (50, 50, 5), strict=True))),
        ("Levy 20", 1000, 20, {Optuna: 20}),
    ]

    def rows() -> Iterator[Row]:
        for name, before, trials, targets in jobs:
            found = isolated(seconds_each, Kriga, name, before, trials, CORES)
            for kind, target in targets.items():
                peer = min(
                    isolated(seconds_each, kind, name, before, trials, t) for t in {1, CORES}
                )
                cells = duration(found), kind.package, duration(peer), f"{peer / found:.0f}×"
                yield [
                    name,
                    f"{before + 1} to {before + trials}",
                    *cells,
                    f"{target}×, {verdict(peer / found >= target)}",
                ]

    print_table(
        "Time for a suggestion",
        ["problem", "trials", "kriga", "peer", "its time", "lead", "target"],
        rows(),
    )


if __name__ == "__main__":
    run_parts(__doc__, (regret, pools, speed, mixtures))
