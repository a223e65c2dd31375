"""Updates and queries of a live model, beside libKriging and GPyTorch, with the targets."""

import time
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from contenders import Contender, GPyTorch, Kriga, LibKriging
from harness import (
    CORES,
    Array,
    Row,
    Source,
    duration,
    isolated,
    print_table,
    run_parts,
    timed,
    verdict,
)

SIZES = (500, 2000)
STREAM = 20  # further readings


def adder(contender: Contender, x: Array, y: Array) -> Callable[[int], object]:
    """A call that adds reading i with the hyperparameters held."""
    if isinstance(contender, GPyTorch):
        torch, model = contender.torch, contender.model()[0].eval()
        torch.set_grad_enabled(False)
        model(torch.tensor(x[:1]))  # fills the caches that a fantasy needs
        return lambda i: model.get_fantasy_model(torch.tensor(x[i, None]), torch.tensor(y[i, None]))
    assert isinstance(contender, Kriga | LibKriging)
    fixed = contender.conditioned()
    if isinstance(contender, Kriga):
        return lambda i: fixed.adder(x[i, None], y[i, None])()
    return lambda i: fixed.update(y[i, None], np.asfortranarray(x[i, None]), False)


def time_adding(kind: type[Contender], x: Array, y: Array) -> float:
    def median(threads: int) -> float:
        contender = kind(x[STREAM:], y[STREAM:])
        contender.use_threads(threads)
        add, seconds = adder(contender, x, y), []
        for i in range(STREAM):
            start = time.perf_counter()
            add(i)
            seconds.append(time.perf_counter() - start)
        return float(np.median(seconds))

    return min(map(median, {CORES} if kind is Kriga else {1, CORES}))


def add(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for n in SIZES:
            data = source.load("kin8nm", n + STREAM)
            ours, *others = (isolated(time_adding, k, *data) for k in (Kriga, LibKriging, GPyTorch))
            lead = min(others) / ours
            yield [n, *map(duration, (ours, *others)), f"{lead:.1f}×", verdict(lead >= 3)]

    print_table("Adding a point", ["n", "Kriga", "LibKriging", "GPyTorch", "lead", "3×"], rows())


def time_window(x: Array, y: Array, n: int, mean: str) -> tuple[float, float]:
    contender, steps = Kriga(x[:n], y[:n]), count(n)
    contender.use_threads(CORES)
    contender.options["mean"] = mean
    afresh, gp = timed(contender.conditioned)

    def step() -> None:
        i = next(steps) % len(y)
        gp.step(x[i, None], y[i, None])

    return timed(step)[0], afresh


def window(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for n, mean in ((500, "constant"), (2000, "zero"), (2000, "constant"), (4000, "constant")):
            step, afresh = isolated(time_window, *source.load("kin8nm", 8000), n, mean)
            met = verdict(afresh >= 10 * step) if n == 2000 else ""
            yield [n, mean, duration(step), duration(afresh), f"{afresh / step:.1f}×", met]

    print_table("A window step", ["n", "mean", "step", "afresh", "lead", "10× at 2000"], rows())


def time_queries(x: Array, y: Array, kernel: str) -> list[float]:
    from kriga import Gp

    gp = Gp(x[1:], y[1:], {"kernel": kernel, "learn": "ml", "max_evaluations": "1"})
    return [timed(gp.querier(x[0], gradients))[0] for gradients in (False, True)]


def query(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for n in (50, *SIZES):
            for kernel in ("se", "matern52"):
                plain, both = isolated(time_queries, *source.load("kin8nm", n + 1), kernel)
                times = [duration(plain), duration(both), f"{both / plain:.2f}"]
                yield [n, kernel, *times, verdict(both <= 2.5 * plain)]

    print_table("One query", ["n", "kernel", "plain", "with gradients", "ratio", "2.5"], rows())


if __name__ == "__main__":
    run_parts(__doc__, (add, window, query))
