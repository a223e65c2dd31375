"""Data, clocks, isolation and tables: what every benchmark shares."""

import argparse
import multiprocessing
import os
import re
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Row = list[object]
T = TypeVar("T")
CORES = len(os.sched_getaffinity(0))


@cache
def table(path: Path) -> Array:
    return np.loadtxt(path, delimiter=",", skiprows=1)


def shuffled(folder: Path, name: str, seed: int) -> Array:
    """The rows of a data set, target last, in a random order."""
    return np.random.default_rng(seed).permutation(table(folder / f"{name}.csv"))


def standardised(folder: Path, name: str, n: int, seed: int) -> tuple[Array, Array]:
    """x and y for n random rows, each column with mean 0 and variance 1."""
    rows = shuffled(folder, name, seed)[:n]
    rows = (rows - rows.mean(axis=0)) / rows.std(axis=0)
    return np.ascontiguousarray(rows[:, :-1]), np.ascontiguousarray(rows[:, -1])


@dataclass(frozen=True)
class Source:
    folder: Path
    seed: int

    def load(self, name: str, n: int) -> tuple[Array, Array]:
        return standardised(self.folder, name, n, self.seed)


def run_parts(description: str | None, parts: Sequence[Callable[[Source], None]]) -> None:
    """A suite's command line."""
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="holds NAME.csv for each data set")
    parser.add_argument("--only", nargs="+", choices=by_name, default=list(by_name))
    parser.add_argument("--seed", type=int, default=0, help="chooses the subsets and folds")
    arguments = parser.parse_args()
    for name in arguments.only:
        by_name[name](Source(arguments.folder, arguments.seed))


def timed(work: Callable[[], T], budget: float = 0.5, least: int = 5) -> tuple[float, T]:
    """The median seconds of repeated calls, and the last result."""
    seconds: list[float] = []
    deadline = time.perf_counter() + budget
    while True:
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
        if len(seconds) >= least and time.perf_counter() > deadline:
            return float(np.median(seconds)), result


def isolated(work: Callable[..., T], *arguments: object) -> T:
    """Runs work in a new process, where no other contender's idle threads spin."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


@cache
def workers() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn"))


def in_parallel(work: Callable[..., T], jobs: Sequence[Sequence[object]]) -> list[T]:
    """For work that is not timed."""
    return list(workers().map(work, *zip(*jobs, strict=True)))


def peak_bytes() -> int:
    """The most memory that this process has had resident."""
    status = Path("/proc/self/status").read_text()
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", status)[0])


def duration(seconds: float) -> str:
    if seconds < 0.9995e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
