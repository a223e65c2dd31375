"""The default fit's error bars and speed, beside scikit-learn and BoTorch, with the targets."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import bare_blas
from forecasters import BoTorch, Forecaster, Kriga, KrigaMl, Nuts, ScikitLearn
from functions import FUNCTIONS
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
    shuffled,
    timed,
    verdict,
)

REAL = (
    *("agnp", "co2_book", "co2_monthly", "concrete", "crossed_barrel", "energy"),
    *("kin8nm", "mcycle", "meuse", "p3ht", "volcano", "yacht"),
)
SIZES = (10, 30, 100, 300)
DRAWS = 20
TEST_POINTS = 300
FORECASTERS = (Kriga, KrigaMl, ScikitLearn, BoTorch)
NAMES = [kind.__name__ for kind in FORECASTERS]


def random_rows(folder: Path, name: str, seed: int) -> Array:
    """Inputs in their own units, and last the target, which has variance 1 over the whole set."""
    if name in FUNCTIONS:
        function, d = FUNCTIONS[name]
        x = np.random.default_rng(seed).random((5000, d))
        rows = np.column_stack([x, function(x)])
    else:
        rows = shuffled(folder, name, seed)
    rows[:, -1] /= rows[:, -1].std()
    return rows


def trial(kind: type[Forecaster], rows: Array, n: int, threads: int) -> list[float]:
    """Negative log density, coverage and RMSE on held-out rows, and the fit's seconds."""
    train, test = rows[:n], rows[n : n + TEST_POINTS]
    forecaster, start = kind(threads), time.perf_counter()
    forecaster.fit(train[:, :-1], train[:, -1])
    seconds = time.perf_counter() - start
    found = forecaster.forecast(test[:, :-1], test[:, -1])
    rmse = np.sqrt(np.mean((found.mean - test[:, -1]) ** 2))
    return [-found.log_density.mean(), found.covered.mean(), rmse, seconds]


def trials(
    kind: type[Forecaster], source: Source, name: str, n: int, draws: int = DRAWS, threads: int = 1
) -> Array:
    seeds = range(1000 * source.seed, 1000 * source.seed + draws)
    return np.array([trial(kind, random_rows(source.folder, name, s), n, threads) for s in seeds])


def averages(source: Source, names: tuple[str, ...], n: int) -> Array:
    """By forecaster, set and figure: the mean over the draws, for the sets of more than n rows."""
    large = [name for name in names if len(random_rows(source.folder, name, 0)) > n]
    jobs = [(kind, source, name, n) for kind in FORECASTERS for name in large]
    means: Array = np.mean(in_parallel(trials, jobs), axis=1)
    return means.reshape(len(FORECASTERS), len(large), -1)


def quality(source: Source) -> None:
    found = {
        (label, n): averages(source, names, n)
        for label, names in (("real", REAL), ("noise-free", tuple(FUNCTIONS)))
        for n in SIZES
    }

    def coverage() -> Iterator[Row]:
        for (label, n), figures in found.items():
            shares = figures[:, :, 1].mean(axis=1)
            met = 0.92 <= shares[0] <= 0.97 if label == "real" else shares[0] >= 0.9
            worst = f"{figures[0, :, 1].min():.1%}"
            yield [label, n, *(f"{share:.1%}" for share in shares), worst, verdict(met)]

    def density() -> Iterator[Row]:
        for (label, n), figures in found.items():
            means = figures[:, :, 0].mean(axis=1)
            met = means[0] <= means[2:].min() - (0.2 if n <= 30 else 0)
            yield [label, n, *(f"{mean:.2f}" for mean in means), verdict(met)]

    def error() -> Iterator[Row]:
        for (label, n), figures in found.items():
            means = figures[:, :, 2].mean(axis=1)
            ratio = means[0] / means[2:].min()
            yield [label, n, *(f"{m:.3g}" for m in means), f"{ratio:.2f}", verdict(ratio <= 1.05)]

    start = ["sets", "n", *NAMES]
    print_table("Coverage", [*start, "Kriga's worst set", "92–97%; 90%"], coverage())
    print_table("Negative log density", [*start, "0.2 below to n = 30; no worse"], density())
    print_table("RMSE", [*start, "over the better peer", "1.05"], error())


def nuts(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for name in ("concrete", "meuse", "yacht"):
            both = [
                isolated(trials, kind, source, name, 30, DRAWS, CORES) for kind in (Kriga, Nuts)
            ]
            ours, theirs = (figures[:, 0].mean() for figures in both)
            fast, slow = (float(np.median(figures[:, 3])) for figures in both)
            times = [duration(fast), duration(slow), f"{slow / fast:.0f}×"]
            met = ours <= theirs and slow >= 100 * fast
            yield [name, f"{ours:.2f}", f"{theirs:.2f}", *times, verdict(met)]

    header = ["data", "Kriga", "NUTS", "Kriga", "NUTS", "lead", "as good, 100×"]
    print_table("Negative log density and time at n = 30", header, rows())


def median_fit(kind: type[Forecaster], source: Source, name: str, n: int, threads: int) -> float:
    return float(np.median(trials(kind, source, name, n, DRAWS, threads)[:, 3]))


def speed(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for name in ("concrete", "energy", "kin8nm"):
            ours = isolated(median_fit, Kriga, source, name, 30, CORES)
            theirs = min(isolated(median_fit, BoTorch, source, name, 30, t) for t in {1, CORES})
            lead = theirs / ours
            yield [name, duration(ours), duration(theirs), f"{lead:.1f}×", verdict(lead >= 5)]

    def by_size() -> Iterator[Row]:
        for name in ("co2_monthly", "volcano", "kin8nm"):
            seconds = [isolated(median_fit, Kriga, source, name, n, CORES) for n in SIZES]
            yield [name, *map(duration, seconds)]

    print_table("A default fit: 30 points, 8 inputs", ["data", *NAMES[::3], "lead", "5×"], rows())
    print_table("A default fit, by size", ["data", *(f"n = {n}" for n in SIZES)], by_size())


def time_grid(x: Array, y: Array, noise: Array | None, threads: int) -> float:
    from kriga import Gp

    options = {
        "kernel": "se(isotropic, variance = 1, lengthscale in [0.3, 30])",
        "likelihood": "gaussian(noise_variance in [1e-4, 1])",
        "learn": "bpo",
        "bpo.grid": "64",
        "bpo.resolution": "1",
        "threads": str(threads),
    }
    return timed(lambda: Gp(x, y, options, noise), least=3)[0]


def grid(source: Source) -> None:
    def rows() -> Iterator[Row]:
        x, y = source.load("kin8nm", 200)
        uneven = np.linspace(0, 1e-12, len(y))  # which no reduction can share
        for threads in sorted({1, CORES}):
            ours, tiled = (isolated(time_grid, x, y, noise, threads) for noise in (None, uneven))
            bare = isolated(bare_blas.factor_and_invert, len(y), 1) * 64**2 / threads
            lead = min(tiled, bare) / ours
            yield [threads, *map(duration, (ours, tiled, bare)), f"{lead:.1f}×", verdict(lead >= 5)]

    header = ["threads", "Kriga", "Kriga, node by node", "dpotrf + dpotri", "lead", "5×"]
    print_table("A 64 × 64 grid at n = 200", header, rows())


if __name__ == "__main__":
    run_parts(__doc__, (quality, nuts, speed, grid))
