"""Classifiers: agreement, calibration and speed beside scikit-learn and GPy, with the targets."""

import time
from collections.abc import Iterator

import numpy as np

from classifiers import (
    Classifier,
    Gpy,
    Kriga,
    KrigaBpo,
    KrigaEp,
    KrigaLaplace,
    KrigaLogit,
    KrigaMl,
    ScikitLearn,
    gpy_model,
)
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
    table,
    timed,
    verdict,
)

# Kuss and Rasmussen (2005), table 1: error in percent and information in bits.
PUBLISHED = {
    "ionosphere": {KrigaLaplace: (8.84, 0.591), KrigaEp: (7.99, 0.661)},
    "pima": {KrigaLaplace: (22.77, 0.252), KrigaEp: (22.63, 0.253)},
    "crabs": {KrigaLaplace: (2.0, 0.682), KrigaEp: (2.0, 0.908)},
    "sonar": {KrigaLaplace: (15.36, 0.439), KrigaEp: (13.85, 0.537)},
}
SETS = (*PUBLISHED, "ripley")


def scaled(x: Array, like: Array) -> Array:
    sd = like.std(axis=0)
    return np.asarray((x - like.mean(axis=0)) / np.where(sd > 0, sd, 1))


def labelled(source: Source, name: str, n: int) -> tuple[Array, Array]:
    """Standardised inputs. A regression set is labelled by its median."""
    rows = shuffled(source.folder, name, source.seed)[:n]
    x, y = rows[:, :-1], rows[:, -1]
    return scaled(x, x), y if len(set(y)) == 2 else (y > np.median(y)).astype(float)


def split(source: Source, name: str, fold: int) -> tuple[Array, Array]:
    """Training and test rows. Every ten folds are one assignment; Ripley's has its own test set."""
    if name == "ripley":
        return table(source.folder / "ripley_train.csv"), table(source.folder / "ripley_test.csv")
    rows = shuffled(source.folder, name, 1000 * source.seed + fold // 10)
    held = np.arange(len(rows)) % 10 == fold % 10
    return rows[~held], rows[held]


def trial(kind: type[Classifier], source: Source, name: str, fold: int, n: int | None) -> Row:
    """Test log loss, error in percent, information in bits, and the fit's seconds."""
    train, test = split(source, name, fold)
    train = np.random.default_rng(fold).permutation(train)[:n]
    x, at = (
        rows[:, :-1] if kind.scales_inputs else scaled(rows[:, :-1], train[:, :-1])
        for rows in (train, test)
    )
    classifier, start = kind(1), time.perf_counter()
    classifier.fit(x, train[:, -1])
    seconds = time.perf_counter() - start
    p = classifier.probability(at)
    right = np.maximum(np.where(test[:, -1] == 1, p, 1 - p), 1e-15)
    shares = np.bincount(train[:, -1].astype(int)) / len(train)
    bits = np.log2(right).mean() - shares @ np.log2(shares)
    return [-np.log(right).mean(), 100 * np.mean(right < 0.5), bits, seconds]


def average(
    kind: type[Classifier], source: Source, name: str, folds: int, n: int | None = None
) -> Array:
    count = 1 if name == "ripley" and n is None else folds
    jobs = [(kind, source, name, fold, n) for fold in range(count)]
    return np.asarray(np.mean(np.array(in_parallel(trial, jobs), dtype=float), axis=0))


def gradient_error(x: Array, y: Array, options: dict[str, str]) -> float:
    """From central differences, as a share of the gradient's length, both in log θ."""
    from kriga import Gp

    gp = Gp(x, y, options)
    theta = gp.reported("theta")
    steps = np.exp(1e-4 * np.eye(len(theta)))
    slopes = [(gp.evidence(theta * s)() - gp.evidence(theta / s)()) / 2e-4 for s in steps]
    return float(np.linalg.norm(gp.gradient(theta) * theta - slopes) / np.linalg.norm(slopes))


def agreement(source: Source) -> None:
    from sklearn.gaussian_process import GaussianProcessClassifier, kernels

    from kriga import Gp

    def rows() -> Iterator[Row]:
        for name in PUBLISHED:
            x, y = labelled(source, name, 400)
            length = np.sqrt(x.shape[1])
            fixed = {"kernel": f"se(isotropic, variance = 9, lengthscale = {length})"}
            laplace, ep = KrigaLogit.options | fixed, KrigaEp.options | fixed
            kernel = kernels.ConstantKernel(9) * kernels.RBF(length)
            peer = GaussianProcessClassifier(kernel, optimizer=None).fit(x, y)
            gp = Gp(x, y, laplace)
            evidence = abs(gp.reported("log_evidence")[0] - peer.log_marginal_likelihood_value_)
            mode = np.abs(gp.latent(x)[0] - peer.base_estimator_.f_cached).max()
            theirs = gpy_model(x, y, 9, length, epsilon=1e-18).predict_noiseless(x)
            moments = np.abs(np.array(Gp(x, y, ep).latent(x)) - np.array(theirs)[..., 0]).max()
            slopes = [gradient_error(x, y, options) for options in (laplace, ep)]
            met = max(evidence, mode) <= 1e-6 and max(moments, *slopes) <= 1e-4
            yield [name, *(f"{e:.0e}" for e in (evidence, mode, moments, *slopes)), verdict(met)]

    header = ["data", "Laplace's evidence", "its mode", "EP's moments", "Laplace's gradient"]
    print_table("Differences at a fixed θ", [*header, "EP's gradient", "1e-6; 1e-4"], rows())


def published(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for name, cells in PUBLISHED.items():
            for kind, (error, bits) in cells.items():
                found = average(kind, source, name, 50)
                met = found[1] <= error + 2.5 and found[2] >= bits - 0.04
                method = kind.options.get("inference", "EP")
                yield [
                    name,
                    method,
                    f"{found[1]:.2f}",
                    error,
                    f"{found[2]:.3f}",
                    bits,
                    verdict(met),
                ]

    header = ["data", "method", "error, %", "published", "bits", "published", "2.5; 0.04"]
    print_table("Kuss and Rasmussen's table, over five assignments to ten folds", header, rows())


def defaults(source: Source) -> None:
    def rows() -> Iterator[Row]:
        kinds = Kriga, ScikitLearn, Gpy
        losses = np.array([[average(k, source, name, 10)[0] for k in kinds] for name in SETS])
        for name, row in zip((*SETS, "mean"), (*losses, losses.mean(axis=0)), strict=True):
            met = row[0] < row[1] and row[0] <= row[2]
            yield [name, *(f"{loss:.3f}" for loss in row), verdict(met)]

    print_table("Test log loss", ["data", "kriga", "scikit-learn", "GPy", "lowest"], rows())


def learners(source: Source) -> None:
    def rows() -> Iterator[Row]:
        for n in (20, 60, 150):
            means = [
                np.mean([average(kind, source, name, 10, n) for name in SETS], axis=0)
                for kind in (Kriga, KrigaMl, KrigaBpo)
            ]
            yield [n, *(f"{mean[0]:.3f}, {duration(mean[3])}" for mean in means)]

    print_table("Mean test log loss and time on one thread", ["n", "auto", "ml", "bpo"], rows())


def time_fit(kind: type[Classifier], x: Array, y: Array, threads: int) -> tuple[float, float]:
    classifier = kind(threads)
    classifier.fit(x[:30], y[:30])  # the imports
    return timed(lambda: classifier.fit(x, y), least=1)


def speed(source: Source) -> None:
    def rows() -> Iterator[Row]:
        sizes = {"crabs": 200, "sonar": 208, "ionosphere": 351, "pima": 768, "ripley_test": 1000}
        for name, n in (sizes | {"kin8nm": 2000}).items():
            x, y = labelled(source, name, n)
            laplace, ep = (isolated(time_fit, kind, x, y, CORES) for kind in (KrigaLogit, KrigaEp))
            sklearn, gpy = (
                min(isolated(time_fit, kind, x, y, t) for t in {CORES, 1 if n < 1000 else CORES})
                for kind in (ScikitLearn, Gpy)
            )
            cells = [f"{duration(s)}, {value:.1f}" for s, value in (laplace, sklearn, ep, gpy)]
            leads = sklearn[0] / laplace[0], gpy[0] / ep[0], sklearn[0] / ep[0]
            met = min(np.divide(leads, (4, 10, 1))) >= 1
            yield [f"{name} {n}", *cells, ", ".join(f"{lead:.1f}×" for lead in leads), verdict(met)]

    header = ["data", "Laplace", "scikit-learn", "EP", "GPy", "leads", "4×, 10×, 1×"]
    print_table("A whole fit: time and log evidence", header, rows())


if __name__ == "__main__":
    run_parts(__doc__, (agreement, published, defaults, learners, speed))
