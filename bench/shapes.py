"""Models that differ from one base in one factor each, and kriga's calls on them."""

import re
from collections.abc import Callable
from ctypes import byref, c_double, c_int64, c_void_p, create_string_buffer
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness import CORES, Array

Jobs = dict[str, Callable[[], object]]
BATCH, JOINT, DRAWS, PICKS, NOISE = 1500, 300, 50, 30, 0.03
COMPOSITE = "(se + rq * periodic) * matern32 + linear * (matern12 + se * matern52)"


@dataclass(frozen=True)
class Shape:
    name: str = "base"
    n: int = 513
    d: int = 3
    kernel: str = "matern52"
    lengthscale: float = 1  # over √d
    known_noise: bool = False
    components: int = 1
    inference: str = ""  # a classifier's
    sites: int = 0  # distinct points, if they repeat
    threads: int = CORES

    def data(self) -> tuple[Array, Array, Array]:
        """x, y, and points to ask about."""
        rng = np.random.default_rng(0)
        x = rng.normal(size=(self.n + BATCH, self.d))
        if self.sites:
            x[: self.n] = x[np.arange(self.n) % self.sites]
        if self.kernel == "categorical":
            x = np.round(x)
        y = np.sin(2 * x[: self.n, 0]) + 0.3 * x[: self.n, -1] + 0.2 * rng.normal(size=self.n)
        return x[: self.n], np.where(y > 0, 1.0, 0.0) if self.inference else y, x[self.n :]

    def noise(self) -> Array | None:
        return NOISE * np.linspace(0.5, 2, self.n) if self.known_noise else None

    def earlier(self) -> int:
        """The readings that a refit's start was learned from."""
        return 4 * self.n // 5

    def length(self) -> float:
        return float(self.lengthscale * np.sqrt(self.d))


def varied(factor: str, *values: object) -> list[Shape]:
    changes: list[dict[str, Any]] = [
        {"name": f"{factor} {value}", factor: value} for value in values
    ]
    return [replace(Shape(), **change) for change in changes]


SHAPES = [
    Shape(),
    *varied("n", 5, 37, 3001, 10000),
    *varied("d", 1, 40, 200),
    *varied("kernel", "se", "matern12", "matern32", "rq", "periodic", "categorical"),
    *varied("kernel", "linear", "polynomial"),
    Shape("a deep composite", kernel=COMPOSITE),
    Shape("per-point noise", known_noise=True),
    *varied("components", 8),
    *varied("inference", "ep", "laplace"),
    *varied("sites", 9),
    *varied("lengthscale", 0.003),
    *varied("threads", 1),
]


def formula(shape: Shape) -> str:
    """With every hyperparameter fixed."""
    length = f"lengthscale = {shape.length()}"
    own = {"rq": f", {length}, alpha = 1", "periodic": f", {length}, period = 3", "linear": ""}
    own["polynomial"] = ", offset = 1"
    return re.sub(
        r"\w+", lambda m: f"{m[0]}(variance = 1{own.get(m[0], ', ' + length)})", shape.kernel
    )


def kriga_jobs(shape: Shape) -> Jobs:
    from kriga import LIBRARY, Data, Gp, Options, call, pointer, prepared

    x, y, at = shape.data()
    free = {"mean": "zero", "kernel": shape.kernel, "learn": "ml", "threads": str(shape.threads)}
    if shape.inference:
        free |= {"likelihood": "logit", "inference": shape.inference}
    fixed = (
        {"likelihood": f"gaussian(noise_variance = {NOISE})"} | free | {"kernel": formula(shape)}
    )
    mixed = free | {"learn": "bpo", "bpo.components": str(shape.components)}
    gp = Gp(x, y, mixed if shape.components > 1 else fixed, shape.noise())
    theta, rows = gp.reported("theta"), max(shape.n, BATCH * shape.d, JOINT * JOINT)
    out = [pointer(np.empty(rows)) for _ in range(4)]
    size, first, readings = c_int64(), c_int64(0), Data(at, np.ones(BATCH))
    one, settings = Data(at[:1], np.ones(1)), Options("gp", {"threads": str(shape.threads)})
    call("gp_save", gp.handle, None, size, byref(size))
    file = create_string_buffer(size.value)
    call("gp_save", gp.handle, file, size, None)

    def of_gp(function: str, *arguments: object) -> Callable[[], int]:
        return prepared(f"gp_{function}", gp.handle, *arguments)

    def at_points(function: str, m: int, *arguments: object) -> Callable[[], int]:
        return of_gp(function, pointer(at), c_int64(m), c_int64(shape.d), *arguments)

    def making(function: str, *arguments: object) -> Callable[[], None]:
        def make() -> None:
            made = c_void_p()
            call(f"gp_{function}", *arguments, byref(made))
            LIBRARY.kriga_gp_free(made)

        return make

    entropy = Options("select", {"criterion": "entropy"})
    data, stated = Data(x, y, shape.noise()), Options("gp", fixed)
    draws, at_theta = (
        (c_int64(DRAWS), first, out[0]),
        (pointer(theta), c_int64(len(theta)), *out[:2]),
    )
    jobs: Jobs = {
        "keep": lambda: (gp, readings, one, settings, data, stated, entropy),
        "mean": at_points("predict_latent", BATCH, out[0], None),
        "variance": at_points("predict_latent", BATCH, *out[:2]),
        "one point": at_points("predict_latent", 1, *out[:2]),
        "quantile": at_points("predict_latent_quantile", BATCH, c_double(0.9), out[0]),
        "gradients": at_points("predict_gradients", BATCH, *out),
        "joint": at_points("predict_joint", JOINT, *out[:2]),
        "sample": at_points("sample_latent", JOINT, *draws),
        "density": of_gp("log_density", readings.handle, out[0]),
        "leave one out": of_gp("leave_one_out", *out[:3]),
        "add": making("condition", gp.handle, one.handle),
        "remove": making("update", gp.handle, None, byref(first), c_int64(1), None),
        "load": making("load", file, size, settings.handle),
    }
    if shape.components == 1:
        jobs["condition"] = making("fit", data.handle, stated.handle, None, None)
        jobs["evidence"] = of_gp("log_evidence", *at_theta)
    if shape.inference:
        jobs["probability"] = at_points("predict_probability", BATCH, out[0])
    else:
        jobs["select"] = lambda: gp.select(at, PICKS, {"criterion": "entropy"})
        jobs["score"] = at_points("score", BATCH, entropy.handle, out[0])
    if shape.components == 1 and not shape.inference and shape.n < 10000:
        jobs["loo score"] = of_gp("leave_one_out_score", *at_theta)
    if shape.components == 1 and shape.n < 3000 and shape.lengthscale == 1:  # a fit learns that
        jobs["fit"] = lambda: Gp(x, y, free, shape.noise())
    if "fit" in jobs and not shape.known_noise:
        old, grown = shape.earlier(), c_void_p()
        before, rest = Gp(x[:old], y[:old], free), Data(x[old:], y[old:])
        call("gp_condition", before.handle, rest.handle, byref(grown))
        jobs["refit"] = making("refit", grown, None, None, None, None, None)
    return jobs
