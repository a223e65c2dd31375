"""The part of the C ABI that the benchmarks call, through ctypes."""

import ctypes
import os
from collections.abc import Callable
from ctypes import byref, c_char_p, c_double, c_int64, c_void_p
from functools import partial

import numpy as np

from harness import Array

LIBRARY = ctypes.CDLL(os.environ["KRIGA_LIBRARY"])
LIBRARY.kriga_error_message.restype = c_char_p


def call(function: str, *arguments: object) -> None:
    error = c_void_p()
    if getattr(LIBRARY, f"kriga_{function}")(*arguments, byref(error)) != 0:
        raise RuntimeError(LIBRARY.kriga_error_message(error).decode())


def prepared(function: str, *arguments: object) -> Callable[[], int]:
    """Calls once, with errors checked, and returns the same call with its arguments bound."""
    call(function, *arguments)
    return partial(LIBRARY[f"kriga_{function}"], *arguments, None)


def pointer(array: Array) -> c_void_p:
    return array.ctypes.data_as(c_void_p)  # keeps the array alive


def reported(function: str, handle: c_void_p, name: str) -> Array:
    report, count = c_void_p(), c_int64()
    call(function, handle, byref(report))
    read = partial(call, "report_get_doubles", report, name.encode())
    read(None, count, byref(count))
    values = np.empty(count.value)
    read(pointer(values), count, None)
    LIBRARY.kriga_report_free(report)
    return values


class Data:
    def __init__(self, x: Array, y: Array, noise: Array | None = None) -> None:
        self.handle = c_void_p()
        x, y = np.ascontiguousarray(x), np.ascontiguousarray(y)
        known = None if noise is None else pointer(noise)
        call("data_new", pointer(x), *map(c_int64, x.shape), pointer(y), known, byref(self.handle))

    def __del__(self) -> None:
        LIBRARY.kriga_data_free(self.handle)


class Options:
    def __init__(self, scope: str, values: dict[str, str]) -> None:
        self.handle = c_void_p()
        call("options_new", scope.encode(), byref(self.handle))
        for name, value in values.items():
            call("options_set_string", self.handle, name.encode(), value.encode())

    def __del__(self) -> None:
        LIBRARY.kriga_options_free(self.handle)


class Gp:
    def __init__(
        self, x: Array, y: Array, options: dict[str, str], noise: Array | None = None
    ) -> None:
        self.handle, data, settings = c_void_p(), Data(x, y, noise), Options("gp", options)
        call("gp_fit", data.handle, settings.handle, None, None, byref(self.handle))

    def __del__(self) -> None:
        LIBRARY.kriga_gp_free(self.handle)

    def reported(self, name: str) -> Array:
        return reported("gp_report", self.handle, name)

    def predictor(self, x: Array) -> Callable[[], tuple[Array, Array]]:
        """A call that gives the observed mean and variance at x."""
        x = np.ascontiguousarray(x)
        out = np.empty(len(x)), np.empty(len(x))
        shape = map(c_int64, x.shape)
        run = prepared("gp_predict_observed", self.handle, pointer(x), *shape, *map(pointer, out))
        return lambda: (run(), out, self)[1]

    def quantile(self, x: Array, level: float) -> Array:
        out = np.empty(len(x))
        at = pointer(np.ascontiguousarray(x)), *map(c_int64, x.shape)
        call("gp_predict_quantile", self.handle, *at, c_double(level), pointer(out))
        return out

    def probability(self, x: Array) -> Array:
        out = np.empty(len(x))
        at = pointer(np.ascontiguousarray(x)), *map(c_int64, x.shape)
        call("gp_predict_probability", self.handle, *at, pointer(out))
        return out

    def latent(self, x: Array) -> tuple[Array, Array]:
        out = np.empty(len(x)), np.empty(len(x))
        at = pointer(np.ascontiguousarray(x)), *map(c_int64, x.shape)
        call("gp_predict_latent", self.handle, *at, *map(pointer, out))
        return out

    def log_density(self, x: Array, y: Array) -> Array:
        out, data = np.empty(len(y)), Data(x, y)
        call("gp_log_density", self.handle, data.handle, pointer(out))
        return out

    def select(self, x: Array, count: int, options: dict[str, str]) -> tuple[list[int], Array]:
        """The picks and their gains."""
        picks, gains = (c_int64 * count)(), np.empty(count)
        at = pointer(np.ascontiguousarray(x)), *map(c_int64, (*x.shape, count))
        settings = Options("select", options)
        call(
            "gp_select", self.handle, *at, settings.handle, None, None, picks, pointer(gains), None
        )
        return list(picks), gains

    def querier(self, x: Array, gradients: bool) -> Callable[[], int]:
        """A call that gives the latent mean and variance at one point, and perhaps gradients."""
        out = [pointer(np.empty(size)) for size in (1, 1, len(x), len(x))]
        at = pointer(x), c_int64(1), c_int64(len(x))
        return prepared(
            "gp_predict_gradients",
            self.handle,
            *at,
            *(out if gradients else [*out[:2], None, None]),
        )

    def adder(self, x: Array, y: Array) -> Callable[[], None]:
        """A call that makes a model with these readings too, and frees it."""

        def add() -> None:
            grown, data = c_void_p(), Data(x, y)
            call("gp_condition", self.handle, data.handle, byref(grown))
            LIBRARY.kriga_gp_free(grown)

        return add

    def step(self, x: Array, y: Array) -> None:
        """Adds readings and drops the oldest, giving up this model's memory."""
        data, oldest, itself = Data(x, y), c_int64(0), byref(self.handle)
        call("gp_update", self.handle, data.handle, byref(oldest), c_int64(1), itself, itself)

    def gradient(self, theta: Array) -> Array:
        out = np.empty(len(theta))
        call("gp_log_evidence", self.handle, pointer(theta), c_int64(len(out)), None, pointer(out))
        return out

    def evidence(self, theta: Array) -> Callable[[], float]:
        """A call that computes the log evidence and its gradient at theta."""
        value = c_double()
        arguments = pointer(theta), c_int64(len(theta)), byref(value), pointer(theta.copy())
        run = prepared("gp_log_evidence", self.handle, *arguments)
        return lambda: (run(), value.value, self)[1]


class Study:
    """`kinds` are as in a Problem. Each measured outcome must not exceed 0."""

    def __init__(
        self,
        bounds: list[tuple[float, float]],
        kinds: str,
        measured: int,
        pool: Array | None,
        options: dict[str, str],
    ) -> None:
        self.handle, self.d, space = c_void_p(), len(bounds), c_void_p()
        call("space_new", byref(space))
        for j, (low, high) in enumerate(bounds):
            name, kind = f"x{j}".encode(), kinds[j : j + 1]
            if kind == "c":
                call("space_add_categorical", space, name, c_int64(int(high) + 1))
            else:
                ends = c_double(low), c_double(high), *([c_double(1)] if kind else [])
                call("space_add_stepped" if kind else "space_add_real", space, name, *ends)
        for k in range(measured):
            call("space_add_measured", space, f"c{k}".encode(), c_double(-np.inf), c_double(0))
        if pool is not None:
            call("space_set_pool", space, pointer(pool), *map(c_int64, pool.shape))
        settings = Options("study", options)
        call("study_new", space, settings.handle, byref(self.handle))
        LIBRARY.kriga_space_free(space)

    def __del__(self) -> None:
        LIBRARY.kriga_study_free(self.handle)

    def ask(self, count: int) -> Array:
        x = np.empty((count, self.d))
        call("study_ask", self.handle, *map(c_int64, x.shape), None, None, pointer(x), None)
        return x

    def add(self, x: Array) -> None:
        call(
            "study_add", self.handle, pointer(np.ascontiguousarray(x)), *map(c_int64, x.shape), None
        )

    def tell(self, trial: int, values: Array) -> None:
        told = pointer(np.ascontiguousarray(values)), None, c_int64(len(values))
        call("study_tell_all", self.handle, c_int64(trial), None, c_int64(0), *told)

    def reported(self, name: str) -> Array:
        return reported("study_report", self.handle, name)


class Bandit:
    def __init__(self, arms: Array, options: dict[str, str]) -> None:
        self.handle, self.arm, self.ticket = c_void_p(), c_int64(), c_int64()
        shape, settings = map(c_int64, arms.shape), Options("bandit", options)
        features = pointer(np.ascontiguousarray(arms))
        call("bandit_new", features, *shape, settings.handle, byref(self.handle))

    def __del__(self) -> None:
        LIBRARY.kriga_bandit_free(self.handle)

    def choose(self, context: Array) -> int:
        at = pointer(context) if len(context) else None, c_int64(len(context))
        call("bandit_choose", self.handle, *at, None, byref(self.arm), byref(self.ticket))
        return self.arm.value

    def reward(self, value: float) -> None:
        call("bandit_reward", self.handle, self.ticket, c_double(value))
