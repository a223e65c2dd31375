"""Experimental design: speed beside NumPy and submodlib, and what it saves over random picks."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

import bare_blas
import designers
from classification import SETS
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
    shuffled,
    table,
    timed,
    verdict,
)

PRIOR = {
    "kernel": "se(variance = 1, lengthscale = 1)",
    "mean": "zero",
    "likelihood": f"gaussian(noise_variance = {designers.NOISE})",
}
FIRST = 10  # random readings, with which every design begins


def time_kriga(criterion: str, x: Array, count: int) -> tuple[float, float]:
    from kriga import Gp

    def work() -> float:
        gp = Gp(x[:0], np.empty(0), PRIOR)
        return float(gp.select(x, count, {"criterion": criterion})[1].sum())

    return timed(work, least=3)


def time_peer(name: str, x: Array, count: int, threads: int) -> tuple[float, float]:
    from threadpoolctl import threadpool_limits

    select = getattr(designers, name)
    select(x[:50], 5)  # the imports
    threadpool_limits(threads)
    return timed(lambda: float(select(x, count)), least=1 if name == "submodlib" else 3)


def speed(source: Source) -> None:
    x = table(source.folder / "volcano.csv")[:, :2] / 80
    m, k = len(x), 100
    jobs: list[tuple[str, int, list[str], Callable[[], float]]] = [
        ("entropy", 5, ["submodlib"], partial(bare_blas.growing_products, m, k)),
        ("mutual_information", 3, [], partial(bare_blas.factor_and_invert, m)),
        ("integrated_variance", 3, [], partial(bare_blas.symmetric_products, m, k)),
    ]

    def rows() -> Iterator[Row]:
        for name, target, others, bare in jobs:
            own = isolated(time_kriga, name, x, k)
            peers = [min(isolated(time_peer, name, x, k, threads) for threads in {1, CORES})]
            peers += [isolated(time_peer, other, x, k, CORES) for other in others]
            cells = [f"{duration(seconds)}, {value:.4g}" for seconds, value in (own, *peers)]
            lead, over = min(peers)[0] / own[0], own[0] / isolated(bare)
            met = verdict(lead >= target or over <= 1.3)
            yield [name, *[*cells, ""][:3], f"{lead:.1f}×", f"{over:.2f}", met]

    header = ["criterion", "kriga", "NumPy", "submodlib", "lead", "over the BLAS"]
    print_table("100 of volcano's sites: time and value", [*header, "5×, 3×, 3×; or 1.3"], rows())


def cost_of(m: int, k: int) -> tuple[float, int]:
    from kriga import Gp

    x = np.random.default_rng(m).uniform(0, 12, (m, 2))
    gp, before, start = Gp(x[:0], np.empty(0), PRIOR), peak_bytes(), time.perf_counter()
    gp.select(x, k, {"criterion": "entropy"})
    return time.perf_counter() - start, peak_bytes() - before


def scale(_: Source) -> None:
    def rows() -> Iterator[Row]:
        for m in (125_000, 250_000, 500_000, 1_000_000):
            seconds, rise = min(isolated(cost_of, m, 200) for _ in range(3))
            share = rise / (8 * m * 200)
            yield [
                m,
                duration(seconds),
                duration(seconds / m),
                f"{share:.2f}",
                verdict(share < 1.5),
            ]

    header = ["m", "time", "for each", "peak / 8mk", "1.5"]
    print_table("200 of m random candidates by entropy", header, rows())


def gather(
    rows: Array,
    order: NDArray[np.int64],
    total: int,
    batch: int,
    model: dict[str, str],
    criterion: str,
) -> Array:
    """The rows that a criterion has picked, with a fresh fit before each batch."""
    from kriga import Gp

    known = list(order[: total if criterion == "random" else FIRST])
    while len(known) < total:
        rest = np.setdiff1d(order, known)
        gp = Gp(rows[known, :-1], rows[known, -1], model)
        picks = gp.select(rows[rest, :-1], min(batch, total - len(known)), {"criterion": criterion})
        known += list(rest[picks[0]])
    return rows[known]


def field_error(source: Source, seed: int, criterion: str, total: int) -> float:
    from kriga import Gp

    rows, model = table(source.folder / "volcano.csv"), {"threads": "1"}
    order = np.random.default_rng([source.seed, seed]).permutation(len(rows))
    known = gather(rows, order, total, 10, model, criterion)
    mean = Gp(known[:, :-1], known[:, -1], model).latent(rows[:, :-1])[0]
    return float(np.sqrt(np.mean((mean - rows[:, -1]) ** 2)))


def field(source: Source) -> None:
    def error(criterion: str, total: int, seeds: int) -> float:
        jobs = [(source, seed, criterion, total) for seed in range(seeds)]
        return float(np.mean(in_parallel(field_error, jobs)))

    def rows() -> Iterator[Row]:
        goal = error("random", 200, 20)
        yield ["random", 200, f"{goal:.2f}", ""]
        for criterion in ("auto", "entropy"):
            found = error(criterion, 140, 6)
            yield [criterion, 140, f"{found:.2f}", verdict(found <= goal)]

    print_table("Volcano, in batches of 10", ["criterion", "sites", "RMSE, m", "as low"], rows())


def label_loss(source: Source, name: str, seed: int, criterion: str, total: int) -> float:
    """On a fifth of the rows, which are never candidates."""
    from kriga import Gp

    rows = shuffled(source.folder, name.replace("ripley", "ripley_test"), 1000 * source.seed + seed)
    test, pool = np.split(rows, [len(rows) // 5])
    model = {"likelihood": "probit", "threads": "1"}
    known = gather(pool, np.arange(len(pool)), total, 5, model, criterion)
    gp = Gp(known[:, :-1], known[:, -1], model)
    return float(-gp.log_density(test[:, :-1], test[:, -1]).mean())


def labels(source: Source) -> None:
    columns = [("random", 150), ("random", 105), ("auto", 105), ("bald", 105), ("straddle", 105)]

    def loss(name: str, criterion: str, total: int) -> float:
        jobs = [(source, name, seed, criterion, total) for seed in range(60)]
        return float(np.mean(in_parallel(label_loss, jobs)))

    def rows() -> Iterator[Row]:
        losses = np.array([[loss(name, *column) for column in columns] for name in SETS])
        for name, row in zip((*SETS, "mean"), (*losses, losses.mean(axis=0)), strict=True):
            yield [name, *(f"{x:.3f}" for x in row), verdict(row[2] <= row[int(name != "mean")])]

    header = ["data", *(f"{criterion} {total}" for criterion, total in columns)]
    print_table("Test log loss, in batches of 5", [*header, "no worse; as 150"], rows())


if __name__ == "__main__":
    run_parts(__doc__, (speed, scale, field, labels))
