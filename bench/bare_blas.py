"""The BLAS calls that bound a job, timed alone in the system's threaded OpenBLAS."""

import ctypes
from functools import cache
from typing import Any

import numpy as np

from harness import CORES, Array, timed


def near_identity(n: int) -> Array:
    """A matrix that can be inverted, or applied, again and again in place."""
    return np.asfortranarray(np.eye(n) + 1e-9)


@cache
def openblas() -> ctypes.CDLL:
    library = ctypes.CDLL("libopenblas.so.0")
    library.openblas_set_num_threads(CORES)
    return library


def fortran(name: str, *arguments: bytes | int | float | Array) -> None:
    def by_reference(argument: bytes | int | float | Array) -> object:
        if isinstance(argument, np.ndarray):
            return argument.ctypes.data_as(ctypes.c_void_p)
        if isinstance(argument, bytes):
            return argument
        number = ctypes.c_int(argument) if isinstance(argument, int) else ctypes.c_double(argument)
        return ctypes.byref(number)

    openblas()[f"{name}_"](*map(by_reference, arguments))


def seconds(threads: int, *calls: tuple[Any, ...]) -> float:
    openblas().openblas_set_num_threads(threads)

    def work() -> None:
        for call in calls:
            fortran(*call)

    return timed(work, 0.2, 3)[0]


@cache
def lapack(name: str, n: int, threads: int) -> float:
    """dpotrf or dtrtri"""
    flags = (b"L", b"N") if name == "dtrtri" else (b"L",)
    return seconds(threads, (name, *flags, n, near_identity(n), n, 0))


@cache
def factor_and_invert(n: int, threads: int = CORES) -> float:
    a = near_identity(n)
    return seconds(threads, ("dpotrf", b"L", n, a, n, 0), ("dpotri", b"L", n, a, n, 0))


@cache
def triangular_product(n: int, m: int, threads: int = CORES) -> float:
    """The faster of L B and B Lᵀ for m right-hand sides."""
    a, b = near_identity(n), np.ones(n * m)
    return min(
        seconds(threads, ("dtrmm", b"L", b"L", b"N", b"N", n, m, 1.0, a, n, b, n)),
        seconds(threads, ("dtrmm", b"R", b"L", b"T", b"N", m, n, 1.0, a, n, b, m)),
    )


@cache
def gram(m: int, n: int, threads: int) -> float:
    return seconds(
        threads, ("dsyrk", b"L", b"N", m, n, 1.0, np.ones(m * n), m, 0.0, np.ones(m * m), m)
    )


@cache
def substitution(n: int) -> float:
    return seconds(1, ("dtrsv", b"L", b"N", b"N", n, near_identity(n), n, np.ones(n), 1))


@cache
def product(m: int, n: int, threads: int) -> float:
    return seconds(
        threads, ("dgemv", b"N", m, n, 1.0, np.ones(m * n), m, np.ones(n), 1, 0.0, np.ones(m), 1)
    )


def growing_products(m: int, k: int) -> float:
    """The products of a partial Cholesky factorisation of rank k on m rows."""
    a, x, y = np.full(m * k, 1e-9), np.ones(k), np.ones(m)

    def work() -> None:
        for j in range(1, k):
            fortran("dgemv", b"N", m, j, 1.0, a, m, x, 1, 1.0, y, 1)

    return timed(work)[0]


def symmetric_products(m: int, k: int) -> float:
    a, x, y = near_identity(m), np.ones(m), np.ones(m)
    return k * timed(lambda: fortran("dsymv", b"L", m, 1.0, a, m, x, 1, 0.0, y, 1))[0]
