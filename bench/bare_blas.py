"""The BLAS calls that bound a job, timed alone in the system's threaded OpenBLAS."""

import ctypes
from functools import cache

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


def factor_and_invert(n: int, threads: int = CORES) -> float:
    a = near_identity(n)
    openblas().openblas_set_num_threads(threads)

    def work() -> None:
        fortran("dpotrf", b"L", n, a, n, 0)
        fortran("dpotri", b"L", n, a, n, 0)

    return timed(work)[0]


def triangular_product(n: int, m: int) -> float:
    """The faster of L B and B Lᵀ for m right-hand sides."""
    a, b = near_identity(n), np.ones(n * m)
    return min(
        timed(lambda: fortran("dtrmm", b"L", b"L", b"N", b"N", n, m, 1.0, a, n, b, n))[0],
        timed(lambda: fortran("dtrmm", b"R", b"L", b"T", b"N", m, n, 1.0, a, n, b, m))[0],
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
