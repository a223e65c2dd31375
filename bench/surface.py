"""Every call on a model, on shapes that differ in one factor, beside the peers and the BLAS."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from harness import (
    Row,
    Source,
    duration,
    isolated,
    peak_bytes,
    print_table,
    run_parts,
    timed,
    verdict,
)
from rivals import RIVALS, blas_seconds
from shapes import SHAPES, Shape, kriga_jobs

Case = tuple[Shape, str]
Times = dict[Case, float]
LARGEST_FOR_PEERS = 3001


def briefly(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    first = time.perf_counter() - start
    return first if first > 0.2 else timed(job, 0.03, 2)[0]


def time_kriga(shapes: list[Shape]) -> Times:
    return {
        (shape, name): briefly(job)
        for shape in shapes
        for name, job in kriga_jobs(shape).items()
        if name != "keep"
    }


def time_blas(cases: list[Case]) -> Times:
    return {case: blas_seconds(*case) for case in cases}


def time_rival(name: str, cases: Times) -> Times:
    """The better of one thread and all. A mixture is a model for each component."""
    from threadpoolctl import ThreadpoolController

    found: Times = {}
    for shape in dict.fromkeys(shape for shape, _ in cases if shape.n <= LARGEST_FOR_PEERS):
        try:
            jobs = RIVALS[name](shape)
        except KeyError:  # it lacks the kernel
            continue
        pools = ThreadpoolController()
        for job in (job for case, job in cases if case == shape and job in jobs):
            each: list[float] = []
            for threads in sorted({shape.threads, 1 if shape.n < 1000 else shape.threads}):
                if each and each[0] > 10 * cases[shape, job]:
                    each.append(each[0] / threads)  # it is spared the run, and given a perfect gain
                    break
                with pools.limit(limits=threads):
                    each.append(briefly(jobs[job]))
            found[shape, job] = shape.components * min(each)
    return found


def shapes(_: Source) -> None:
    """Peers are timed only where kriga is over 1.3 times the BLAS."""
    ours = isolated(time_kriga, SHAPES)
    bare = isolated(time_blas, list(ours))
    open_cases = {case: time for case, time in ours.items() if time > 1.3 * bare[case]}
    peers = {name: isolated(time_rival, name, open_cases) for name in RIVALS}
    gaps: dict[str, list[tuple[float, Row]]] = {}
    for case, seconds in ours.items():
        best, who = min((times.get(case, np.inf), name) for name, times in peers.items())
        lead, over = best / seconds, seconds / bare[case] if bare[case] else np.inf
        gap = min(2 / lead if best < np.inf else np.inf, over / 1.3)
        beside = [
            f"{lead:.1f}× {who}" if best < np.inf else "",
            f"{over:.2f}" if bare[case] else "",
        ]
        row: Row = [case[0].name, duration(seconds), *beside]
        print(case[1], *row, f"{gap:.2f}", sep=" | ", file=sys.stderr)
        if gap < np.inf:
            gaps.setdefault(case[1], []).append((gap, row))

    def rows() -> Iterator[Row]:
        for job, found in gaps.items():
            missed = [str(row[0]) for gap, row in found if gap > 1]
            worst = max(found, key=lambda pair: pair[0])[1]
            yield [job, len(found), *worst, f"**missed**: {', '.join(missed)}" if missed else "met"]

    header = ["job", "shapes", "the worst", "its time", "lead", "over the BLAS", "2×, or 1.3"]
    print_table("Each job's worst shape", header, rows())


def time_and_memory(shape: Shape) -> tuple[Times, int]:
    before = peak_bytes()
    return time_kriga([shape]), peak_bytes() - before


def growth(_: Source) -> None:
    cubic = ("condition", "evidence", "loo score", "leave one out", "load")
    powers = dict.fromkeys(cubic, 3) | {"mean": 1}

    def rows() -> Iterator[Row]:
        for factor, size in (("n", 600), ("d", 20)):
            small, large = (replace(Shape(), **{factor: value}) for value in (size, 10 * size))  # type: ignore[arg-type]
            (before, least), (after, most) = (isolated(time_and_memory, s) for s in (small, large))
            for power in (1, 2, 3):
                ratios = {
                    job: seconds / before[small, job]
                    for (_, job), seconds in after.items()
                    if (powers.get(job, 2) if factor == "n" else 1) == power and "fit" not in job
                }
                if ratios:
                    job = max(ratios, key=ratios.__getitem__)
                    yield [
                        factor,
                        size,
                        job,
                        f"{ratios[job]:.3g}",
                        10**power,
                        verdict(ratios[job] <= 10**power),
                    ]
            limit = 100 if factor == "n" else 10
            yield [
                factor,
                size,
                "peak memory",
                f"{most / least:.3g}",
                limit,
                verdict(most <= limit * least),
            ]

    print_table(
        "Ten times the size", ["factor", "from", "the worst job", "ratio", "documented", ""], rows()
    )


def time_designs(n: int, d: int) -> list[float]:
    from ctypes import c_int64

    from scipy.stats import qmc

    from kriga import pointer, prepared

    sizes, out = (c_int64(n), c_int64(d), c_int64(0)), pointer(np.empty(n * d))
    jobs = [prepared("design_sobol", *sizes, out), lambda: qmc.Sobol(d, rng=0).random(n)]
    if n <= 513:
        spread = partial(qmc.LatinHypercube, d, optimization="random-cd", rng=0)
        jobs += [prepared("design_latin_hypercube", *sizes, out), lambda: spread().random(n)]
    return list(map(briefly, jobs))


def designs(_: Source) -> None:
    def rows() -> Iterator[Row]:
        for n, d in ((5, 3), (37, 3), (513, 1), (513, 3), (513, 40), (3001, 200), (10000, 3)):
            times = isolated(time_designs, n, d)
            leads = [peer / ours for ours, peer in zip(times[::2], times[1::2], strict=True)]
            cells = [
                f"{duration(t)}, {lead:.1f}×" for t, lead in zip(times[::2], leads, strict=True)
            ]
            yield [n, d, *[*cells, ""][:2], verdict(min(leads) >= 2)]

    print_table("Designs, beside SciPy", ["n", "d", "Sobol", "Latin hypercube", "2×"], rows())


if __name__ == "__main__":
    run_parts(__doc__, (shapes, growth, designs))
