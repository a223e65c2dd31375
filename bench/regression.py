"""Exact regression beside libKriging, GPyTorch and scikit-learn, with the targets."""

import time
from collections.abc import Callable, Iterator
from ctypes import c_int64
from typing import Any

import numpy as np

import bare_blas
from contenders import CONTENDERS, Contender, Kriga, ScikitLearn
from harness import (
    CORES,
    Array,
    Row,
    Source,
    duration,
    isolated,
    peak_bytes,
    print_table,
    run_parts,
    shuffled,
    standardised,
    timed,
    verdict,
)

SIZES = {
    "yacht": (50, 308),
    "concrete": (50, 300, 1030),
    "energy": (50, 300, 768),
    "kin8nm": (50, 300, 1000, 2000),
}
QUERIES = 10_000
PUBLISHED_RMSE = {"concrete": (4.95, 0.77), "energy": (0.46, 0.07)}  # Yang et al. 2015
NAMES = [contender.__name__ for contender in CONTENDERS]

Job = Callable[[Contender], Callable[[], Any]]


def cases(source: Source) -> Iterator[tuple[str, Array, Array]]:
    for n, name in sorted((n, name) for name, sizes in SIZES.items() for n in sizes):
        yield f"{name} {n}", *source.load(name, n)


def queries(d: int, m: int) -> Array:
    return np.random.default_rng(0).standard_normal((m, d))


def evidence_job(contender: Contender) -> Callable[[], float]:
    return contender.evidence()


def batch_job(contender: Contender) -> Callable[[], tuple[Array, Array]]:
    return contender.predictor(queries(contender.x.shape[1], QUERIES))


def point_job(contender: Contender) -> Callable[[], tuple[Array, Array]]:
    return contender.predictor(queries(contender.x.shape[1], 1))


def best_threads(contender: Contender, job: Job) -> tuple[float, Any]:
    """Seconds and result. A peer gets, and keeps, the better of one thread and all of them."""
    runs = []
    for threads in {CORES} if isinstance(contender, Kriga) else {1, CORES}:
        contender.use_threads(threads)
        runs.append((*timed(job(contender), least=3), threads))
    seconds, result, threads = min(runs, key=lambda run: run[0])
    contender.use_threads(threads)
    return seconds, result


def time_job(kind: type[Contender], job: Job, x: Array, y: Array) -> tuple[float, Any]:
    return best_threads(kind(x, y), job)


def race(job: Job, x: Array, y: Array) -> tuple[Row, float, float]:
    """Each one's time, kriga's seconds, and its lead on the fastest. All must give one answer."""
    runs = [isolated(time_job, kind, job, x, y) for kind in CONTENDERS]
    for _, result in runs[1:]:
        np.testing.assert_allclose(result, runs[0][1], rtol=1e-6, atol=1e-7)
    ours, *others = seconds = [run[0] for run in runs]
    return [*map(duration, seconds)], ours, min(others) / ours


def blas_of(kind: type[Contender] | None, x: Array, y: Array) -> str:
    """Each OpenBLAS in a contender's process, or the system's, which kriga links a copy of."""
    from threadpoolctl import threadpool_info

    if kind is None:
        bare_blas.factor_and_invert(10)
    else:
        kind(x, y)
    found = (info for info in threadpool_info() if info["internal_api"] == "openblas")
    return ", ".join(sorted(f"{info['version']} {info['architecture']}" for info in found))


def setup(source: Source) -> None:
    data = source.load("yacht", 50)
    kinds = zip(NAMES, (None, *CONTENDERS[1:]), strict=True)
    rows = ([name, CORES, isolated(blas_of, kind, *data)] for name, kind in kinds)
    print_table("Setup", ["process", "cores", "OpenBLAS kernels, NumPy's included"], rows)


def evidence(source: Source) -> None:
    def against_peers() -> Iterator[Row]:
        for label, x, y in cases(source):
            times, _, lead = race(evidence_job, x, y)
            yield [label, *times, f"{lead:.1f}×", verdict(lead >= 3)]

    def against_blas() -> Iterator[Row]:
        for n in (2000, 4000):
            ours = isolated(time_job, Kriga, evidence_job, *source.load("kin8nm", n))[0]
            bare = isolated(bare_blas.factor_and_invert, n)
            yield [
                n,
                *map(duration, (ours, bare)),
                f"{ours / bare:.2f}",
                verdict(ours <= 1.2 * bare),
            ]

    print_table("Evidence and gradient", ["data", *NAMES, "lead", "3×"], against_peers())
    header = ["n", "Kriga", "dpotrf + dpotri", "ratio", "at most 1.2"]
    print_table("Evidence and gradient, against OpenBLAS", header, against_blas())


def batch(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for label, x, y in cases(source):
            times, ours, lead = race(batch_job, x, y)
            ratio = ours / isolated(bare_blas.triangular_product, len(y), QUERIES)
            yield [
                label,
                *times,
                f"{lead:.1f}×",
                f"{ratio:.2f}",
                verdict(lead >= 2 or ratio <= 1.15),
            ]

    header = ["data", *NAMES, "lead", "over dtrmm", "2×, or 1.15"]
    print_table("Mean and variance at 10,000 points", header, rows())


def point(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for label, x, y in cases(source):
            times, _, lead = race(point_job, x, y)
            yield [label, *times, f"{lead:.1f}×", verdict(lead >= (4 if len(y) <= 310 else 2))]

    print_table("Mean and variance at one point", ["data", *NAMES, "lead", "4×, then 2×"], rows())


def time_fit(kind: type[Contender], x: Array, y: Array) -> tuple[float, Array]:
    """A fit on the number of threads that served this contender's evidence best."""
    contender = kind(x, y)
    best_threads(contender, evidence_job)
    return timed(contender.fit, budget=1.5, least=1)


def log_evidence(x: Array, y: Array, theta: Array) -> float:
    """The referee's own figure, so that all four are scored alike."""
    squares = sum(np.subtract.outer(column, column) ** 2 for column in (x / theta[1:-1]).T)
    factor = np.linalg.cholesky(theta[0] * np.exp(-squares / 2) + theta[-1] * np.eye(len(y)))
    z = np.linalg.solve(factor, y)
    return float(-z @ z / 2 - np.log(factor.diagonal()).sum() - len(y) * np.log(2 * np.pi) / 2)


def fit(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for label, x, y in cases(source):
            runs = [isolated(time_fit, kind, x, y) for kind in CONTENDERS]
            seconds = np.array([run[0] for run in runs])
            found = np.array([isolated(log_evidence, x, y, run[1]) for run in runs])
            good = found >= found.max() - 0.5
            lead = seconds[1:][good[1:]].min(initial=np.inf) / seconds[0]
            cells = [f"{duration(s)}, {e:.1f}" for s, e in zip(seconds, found, strict=True)]
            shown = f"{lead:.1f}×" if good[1:].any() else "no peer gets there"
            yield [label, *cells, shown, verdict(good[0] and lead >= 5)]

    header = ["data", *NAMES, "lead", "5×, within 0.5"]
    print_table("A whole fit: time and log evidence", header, rows())


def shortfall(x: Array, y: Array) -> float:
    """How far the default search ends below one with 40 starts."""
    from kriga import Gp

    model = {"mean": "zero", "kernel": "se", "learn": "ml"}
    thorough, default = (Gp(x, y, model | more) for more in ({"ml.starts": "40"}, {}))
    return float(thorough.reported("log_evidence")[0] - default.reported("log_evidence")[0])


def search(source: Source) -> None:
    def found(name: str, n: int) -> str:
        seeds = range(source.seed + 100, source.seed + 120)
        gaps = [shortfall(*standardised(source.folder, name, n, seed)) for seed in seeds]
        return f"{sum(gap <= 0.5 for gap in gaps)} of 20, at worst {max(0, *gaps):.1f} below"

    rows = ([name, found(name, 50), found(name, 250)] for name in SIZES)
    print_table(
        "Random subsets on which the default ends within 0.5 of 40 starts",
        ["data", "n = 50", "n = 250"],
        rows,
    )


def memory_of(n: int, d: int, m: int, options: dict[str, str]) -> tuple[float, float, float]:
    """The rise in peak resident bytes from a fit, the further rise from predicting, and seconds."""
    from kriga import Gp, call, pointer

    x, at = queries(d, n), queries(d, m)
    y, mean, variance = np.sin(x[:, 0]) + 0.1 * np.sin(1e3 * x[:, 1]), np.ones(m), np.ones(m)
    before, start = peak_bytes(), time.perf_counter()
    gp = Gp(x, y, options)
    fitted = peak_bytes()
    shape = c_int64(m), c_int64(d)
    call("gp_predict_latent", gp.handle, pointer(at), *shape, pointer(mean), pointer(variance))
    np.testing.assert_allclose(np.median(np.abs(mean[:1000] - np.sin(at[:1000, 0]))), 0, atol=0.1)
    return fitted - before, peak_bytes() - fitted, time.perf_counter() - start


def memory(_: Source) -> None:
    brief = {"kernel": "se", "ml.max_evaluations": "20"}
    fixed = {
        "kernel": "se(variance = 1, lengthscale = 2)",
        "likelihood": "gaussian(noise_variance = 0.01)",
    }
    jobs = [
        ("fit, 10 hyperparameters", 4000, 8, 1000, brief),
        ("fit, 102 hyperparameters", 4000, 100, 1000, brief),
        ("fit by leave-one-out", 4000, 8, 1000, brief | {"ml.objective": "leave_one_out"}),
        ("condition", 1000, 3, 10_000, fixed),
        ("condition", 1000, 3, 1_000_000, fixed),
        ("condition", 20_000, 3, 1000, fixed),
    ]

    def rows() -> Iterator[Row]:
        for label, n, d, m, options in jobs:
            fitting, predicting, seconds = isolated(memory_of, n, d, m, options)
            share = fitting / (8 * n * n)
            sizes = [f"{share:.2f}", f"{predicting / 1e6:.1f} MB"]
            yield [label, n, m, duration(seconds), *sizes, verdict(share < 2.5)]

    header = ["job", "n", "queries", "time", "peak / 8n²", "prediction adds", "below 2.5"]
    print_table("Memory", header, rows())


def ten_fold_rmse(rows: Array) -> Array:
    from kriga import Gp

    errors = []
    for held in np.array_split(np.arange(len(rows)), 10):
        train, test = np.delete(rows, held, axis=0), rows[held]
        gp = Gp(train[:, :-1], train[:, -1], {"kernel": "se", "learn": "ml"})
        errors.append(np.sqrt(np.mean((gp.predictor(test[:, :-1])()[0] - test[:, -1]) ** 2)))
    return np.array(errors)


def fixed_theta_results(kind: type[Contender], x: Array, y: Array) -> list[Any]:
    contender = kind(x, y)
    contender.use_threads(CORES)
    return [contender.evidence()() / len(y), *batch_job(contender)()]


def accuracy(source: Source) -> None:
    def published() -> Iterator[Row]:
        for name, (mean, spread) in PUBLISHED_RMSE.items():
            rmse = isolated(ten_fold_rmse, shuffled(source.folder, name, source.seed))
            ours = f"{rmse.mean():.2f} ± {rmse.std(ddof=1):.2f}"
            yield [name, ours, f"{mean} ± {spread}", verdict(rmse.mean() <= mean + spread)]

    def agreement() -> Iterator[Row]:
        for name, sizes in SIZES.items():
            data = source.load(name, sizes[-1])
            both = [isolated(fixed_theta_results, kind, *data) for kind in (Kriga, ScikitLearn)]
            gaps = [np.abs(a - b).max() for a, b in zip(*both, strict=True)]
            yield [f"{name} {sizes[-1]}", *(f"{g:.0e}" for g in gaps), verdict(max(gaps) <= 1e-9)]

    print_table("Ten-fold RMSE", ["data", "Kriga", "published", "within its spread"], published())
    header = ["data", "evidence / n", "mean", "variance", "1e-9"]
    print_table("Largest difference from scikit-learn at a fixed θ", header, agreement())


if __name__ == "__main__":
    run_parts(__doc__, (setup, evidence, fit, search, batch, point, memory, accuracy))
