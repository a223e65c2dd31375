"""A fit gives the same bits whether or not NumPy's BLAS was loaded, and made visible, first.

Usage: numpy_host.py LIBRARY
"""

import ctypes
import math
import subprocess
import sys
from pathlib import Path


def prediction(path):
    kriga, n = ctypes.CDLL(path), 400
    x = (ctypes.c_double * n)(*(i / n for i in range(n)))
    y = (ctypes.c_double * n)(*(math.sin(6 * i / n) + i % 3 / 10 for i in range(n)))
    data, gp, mean = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_double()
    one, out = ctypes.c_int64(1), ctypes.byref
    assert kriga.kriga_data_new(x, ctypes.c_int64(n), one, y, None, out(data), None) == 0
    assert kriga.kriga_gp_fit(data, None, None, None, out(gp), None) == 0
    assert kriga.kriga_gp_predict_latent(gp, x, one, one, out(mean), None, None) == 0
    return mean.value.hex()


if len(sys.argv) == 2:
    import numpy

    numpy.linalg.cholesky(numpy.eye(500))
    maps = Path("/proc/self/maps").read_text().split()
    assert [ctypes.CDLL(name, ctypes.RTLD_GLOBAL) for name in set(maps) if "blas" in name]
    alone = subprocess.check_output([sys.executable, *sys.argv, "alone"], text=True)
    assert prediction(sys.argv[1]) == alone.strip()
else:
    print(prediction(sys.argv[1]))
