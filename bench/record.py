"""Runs the peers of the optimization benchmark, and adds the runs that recorded.csv lacks.

It takes about an hour of one core. Delete the file's rows for a peer to record it afresh.
"""

import csv
import itertools
import os
from importlib.metadata import version
from pathlib import Path

import numpy as np

from harness import Source, run_parts
from optimizers import PEERS, Optimizer
from problems import POOLS, PROBLEMS, Problem, pool

RECORD = Path(__file__).with_name("recorded.csv")
SEEDS = 10
MOST_POOL_TRIALS = 120


def trials_to_top(kind: type[Optimizer], folder: Path, name: str, seed: int) -> int:
    """Until one of the best 1% of a pool's designs has been tried."""
    x, y = pool(folder, name)
    goal = np.sort(y)[int(np.ceil(len(y) / 100)) - 1]
    bounds = list(zip(x.min(axis=0), x.max(axis=0), strict=True))
    problem = Problem(name, lambda at: y[(x == at).all(axis=1)], bounds, goal, MOST_POOL_TRIALS)
    optimizer = kind(problem, seed, x)
    while len(optimizer.y) < problem.budget and not (optimizer.y <= goal).any():
        optimizer.evaluate(optimizer.ask(1))
    return len(optimizer.y)


def result(kind: type[Optimizer], folder: Path, name: str, seed: int) -> float:
    if name in POOLS:
        return trials_to_top(kind, folder, name, seed)
    return PROBLEMS[name].regret(kind(PROBLEMS[name], seed).run())


def recorded() -> dict[tuple[str, str, int], float]:
    with RECORD.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return {(r["package"], r["problem"], int(r["seed"])): float(r["result"]) for r in rows}


def record(source: Source) -> None:
    os.environ.update(OMP_NUM_THREADS="1", RAYON_NUM_THREADS="1")
    for seed, name, kind in itertools.product(range(SEEDS), (*PROBLEMS, *POOLS), PEERS):
        if (kind.package, name, seed) not in recorded():
            found = result(kind, source.folder, name, seed)
            with RECORD.open("a", encoding="utf-8") as file:
                print(
                    kind.package,
                    version(kind.package),
                    name,
                    seed,
                    f"{found:.4g}",
                    sep=",",
                    file=file,
                )


if __name__ == "__main__":
    run_parts(__doc__, (record,))
