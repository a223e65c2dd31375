"""What each language's wrapper adds to the C calls. It needs cargo, go and julia."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from harness import Row, Source, duration, print_table, run_parts, verdict

BUILD, HERE = Path(os.environ["KRIGA_LIBRARY"]).parent, Path(__file__).parent / "wrappers"
LIB = BUILD / "prefix" / "lib"


def run(*command: str | Path) -> str:
    found = {"PKG_CONFIG_PATH": str(LIB / "pkgconfig"), "LD_LIBRARY_PATH": str(LIB)}
    return subprocess.check_output(command, cwd=HERE, env=os.environ | found, text=True)


def overhead(_: Source) -> None:
    run("cmake", "--install", BUILD, "--prefix", LIB.parent)
    flags = ["-O2", *run("pkg-config", "--cflags", "--libs", "kriga").split(), "-lm", "-o"]
    run("cc", "from_c.c", *flags, BUILD / "from_c")
    run("c++", "-std=c++20", "from_cpp.cpp", *flags, BUILD / "from_cpp")
    run("cargo", "build", "--quiet", "--release", "--target-dir", BUILD / "cargo")
    run("go", "-C", "go", "build", "-o", BUILD / "from_go")
    programs: dict[str, list[str | Path]] = {
        "C": [BUILD / "from_c"],
        "C++": [BUILD / "from_cpp"],
        "Rust": [BUILD / "cargo/release/from_rust"],
        "Go": [BUILD / "from_go"],
        "Julia": ["julia", "--project=../../bindings/julia", "from_julia.jl"],
    }
    turns = [[run(*program).split() for program in programs.values()] for _ in range(7)]
    least = np.array(turns, dtype=float).min(axis=0)

    def rows() -> Iterator[Row]:
        yield ["C", *map(duration, least[0]), ""]
        for name, times in list(zip(programs, least, strict=True))[1:]:
            ratios, added = times[:2] / least[0, :2], 1e6 * (times[2] - least[0, 2])
            met = verdict(max(ratios) <= 1.05 and added < 0.3)
            yield [name, *(f"{ratio:.2f}" for ratio in ratios), f"{added:+.2f} µs", met]

    print_table("Wrappers", ["language", "fit", "batch", "one point", "1.05; 0.3 µs"], rows())


if __name__ == "__main__":
    run_parts(__doc__, (overhead,))
