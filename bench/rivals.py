"""The same jobs in the peers that have them, and in bare BLAS calls."""

import re
import warnings
from copy import deepcopy
from importlib import import_module
from typing import Any

import numpy as np

import bare_blas as blas
from harness import Array
from shapes import BATCH, DRAWS, JOINT, NOISE, PICKS, Jobs, Shape

MARGINAL = ("variance", "quantile", "density", "score")
BATCHED = (*MARGINAL, "gradients", "joint", "sample", "select")
LONGEST_FIT = 8  # seconds; a fit that is cut there gives a lower bound on the lead


def blas_seconds(shape: Shape, job: str) -> float:
    """Zero for a job that no BLAS call bounds."""
    n, threads = shape.n, shape.threads

    def factor(size: int) -> float:
        return blas.lapack("dpotrf", size, threads)

    def solve(m: int) -> float:
        return blas.triangular_product(n, m, threads)

    def joint() -> float:
        return solve(JOINT) + blas.gram(JOINT, n, threads)

    recipes = {
        "one point": lambda: blas.substitution(n),
        "gradients": lambda: 2 * solve(BATCH),
        "joint": joint,
        "sample": lambda: joint() + factor(JOINT) + blas.triangular_product(JOINT, DRAWS, threads),
        "leave one out": lambda: blas.lapack("dtrtri", n, threads),
        "load": lambda: factor(n),
        "select": lambda: solve(BATCH) + PICKS * blas.product(BATCH, n + PICKS // 2, threads),
    } | dict.fromkeys((*MARGINAL, "probability"), lambda: solve(BATCH))
    if not shape.inference:
        recipes |= {
            "condition": lambda: factor(n),
            "evidence": lambda: blas.factor_and_invert(n, threads),
            "loo score": lambda: blas.factor_and_invert(n, threads) + blas.gram(n, n, threads),
        }
    if shape.kernel == "linear":  # its rank is d, so a batch needs no solve of order n
        recipes = {job: recipes[job] for job in recipes if job not in BATCHED}
    return shape.components * recipes[job]() if job in recipes else 0


def built(shape: Shape, terms: dict[str, Any]) -> Any:
    """The shape's formula, in a peer's kernels. A KeyError says that it lacks one."""
    source = re.sub(r"\w+", r"terms['\g<0>']()", shape.kernel)
    return eval(source, {"terms": terms})


def scikit_learn(shape: Shape) -> Jobs:
    import sklearn
    from sklearn import gaussian_process as gp

    sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
    warnings.simplefilter("ignore")
    (x, y, at), k, lengths = shape.data(), gp.kernels, np.full(shape.d, shape.length())
    terms = {
        "se": lambda: k.RBF(lengths),
        "matern12": lambda: k.Matern(lengths, nu=0.5),
        "matern32": lambda: k.Matern(lengths, nu=1.5),
        "matern52": lambda: k.Matern(lengths, nu=2.5),
        "rq": lambda: k.RationalQuadratic(shape.length()),  # with one lengthscale alone
        "linear": k.DotProduct,
        "polynomial": lambda: k.DotProduct() ** 2,
    }
    kernel = k.ConstantKernel() * built(shape, terms)

    whole = kernel if shape.inference else kernel + k.WhiteKernel(NOISE)
    known = {} if shape.inference else {"alpha": shape.noise() if shape.known_noise else 0}
    kind = gp.GaussianProcessClassifier if shape.inference else gp.GaussianProcessRegressor

    def fit(optimizer: str | None, start: Any = whole, n: int = shape.n) -> Any:
        return kind(start, optimizer=optimizer, **known).fit(x[:n], y[:n])

    model = fit(None)
    theta = model.kernel_.theta
    jobs: Jobs = dict.fromkeys(("condition", "add", "remove", "load"), lambda: fit(None))
    jobs["evidence"] = lambda: model.log_marginal_likelihood(theta, True, clone_kernel=False)
    if shape.d < 40:
        jobs["fit"] = lambda: fit("fmin_l_bfgs_b")
    if shape.d < 40 and shape.n < 3000 and not shape.known_noise:
        earlier = fit("fmin_l_bfgs_b", whole, shape.earlier()).kernel_
        jobs["refit"] = lambda: fit("fmin_l_bfgs_b", earlier)
    if shape.inference:
        jobs["mean"] = lambda: model.predict(at)
        jobs |= dict.fromkeys(("probability", "density"), lambda: model.predict_proba(at))
        jobs |= dict.fromkeys(("variance", "quantile"), lambda: model.latent_mean_and_variance(at))
        jobs["one point"] = lambda: model.latent_mean_and_variance(at[:1])
        return jobs
    jobs |= dict.fromkeys(MARGINAL, lambda: model.predict(at, True))
    return jobs | {
        "mean": lambda: model.predict(at),
        "one point": lambda: model.predict(at[:1], True),
        "joint": lambda: model.predict(at[:JOINT], return_cov=True),
        "sample": lambda: model.sample_y(at[:JOINT], DRAWS),
    }


def libkriging(shape: Shape) -> Jobs:
    """Its Matérn kernels are products over the inputs."""
    from contenders import LibKriging

    names = {"se": "gauss", "matern12": "exp", "matern32": "matern3_2", "matern52": "matern5_2"}
    if shape.inference or shape.known_noise:
        return {}
    x, y, at = shape.data()
    peer, at = LibKriging(x, y, names[shape.kernel]), np.asfortranarray(at)
    peer.theta[1:-1] = shape.length()
    model, few, one = peer.conditioned(), np.asfortranarray(at[:JOINT]), np.asfortranarray(at[:1])
    jobs: Jobs = dict.fromkeys(("condition", "remove", "load"), peer.conditioned)
    jobs |= dict.fromkeys(MARGINAL, lambda: model.predict(at, True, False, False))
    return jobs | {
        "fit": peer.fit,
        "evidence": peer.evidence(),
        "mean": lambda: model.predict(at, False, False, False),
        "one point": lambda: model.predict(one, True, False, False),
        "gradients": lambda: model.predict(at, True, False, True),
        "joint": lambda: model.predict(few, True, True, False),
    }


def gpytorch(shape: Shape) -> Jobs:
    from contenders import GPyTorch

    if shape.inference:
        return {}
    x, y, points = shape.data()
    peer = GPyTorch(x, y)
    torch, gp = peer.torch, peer.gpytorch
    k, d = gp.kernels, shape.d

    def ard(kind: Any, **more: float) -> Any:
        return lambda: kind(ard_num_dims=d, **more).initialize(lengthscale=shape.length())

    terms = {
        "se": ard(k.RBFKernel),
        "rq": ard(k.RQKernel),
        "periodic": ard(k.PeriodicKernel),
        "linear": lambda: k.LinearKernel(ard_num_dims=d),
        "polynomial": lambda: k.PolynomialKernel(2),
        "categorical": ard(import_module("botorch.models.kernels.categorical").CategoricalKernel),
    } | {f"matern{twice}2": ard(k.MaternKernel, nu=twice / 2) for twice in (1, 3, 5)}
    kernel, at = k.ScaleKernel(built(shape, terms)), torch.tensor(points)
    likelihood = gp.likelihoods.GaussianLikelihood().initialize(noise=NOISE)

    def made(parts: tuple[Any, Any] = (kernel, likelihood), n: int = shape.n) -> Any:
        model = gp.models.ExactGP(torch.tensor(x[:n]), torch.tensor(y[:n]), parts[1])
        model.kernel = parts[0]
        model.forward = lambda z: gp.distributions.MultivariateNormal(
            z.new_zeros(len(z)), parts[0](z)
        )
        return model

    def fit(start: tuple[Any, Any], n: int = shape.n) -> tuple[Any, Any]:
        from botorch.optim.fit import fit_gpytorch_mll_scipy

        own = made(parts := deepcopy(start), n).train()
        own.transform_inputs = lambda X: X  # noqa: N803
        evidence = gp.mlls.ExactMarginalLogLikelihood(parts[1], own)
        fit_gpytorch_mll_scipy(evidence, timeout_sec=LONGEST_FIT)
        return parts

    def select() -> Any:
        """Greedy entropy is a pivoted Cholesky factorisation."""
        covariance = model(at).lazy_covariance_matrix
        return covariance.pivoted_cholesky(PICKS, error_tol=0, return_pivots=True)

    model, trained = made().eval(), made()

    def score(kind: Any) -> Any:
        return kind(likelihood, trained)(
            trained.forward(*trained.train_inputs), trained.train_targets
        )

    def gradients() -> list[Array]:
        f = model(z := at.clone().requires_grad_())
        parts = (f.mean.sum(), f.variance.sum())
        return [
            torch.autograd.grad(part, z, retain_graph=True, allow_unused=True) for part in parts
        ]

    held, quiet = gp.mlls.LeaveOneOutPseudoLikelihood, torch.no_grad()
    quiet(model)(at[:1])  # fills its caches
    jobs: Jobs = dict.fromkeys(MARGINAL, quiet(lambda: model(at).variance))
    jobs |= dict.fromkeys(
        ("condition", "remove", "load"), quiet(lambda: score(gp.mlls.ExactMarginalLogLikelihood))
    )
    if shape.n < 3000 and shape.components == 1:
        earlier = fit((kernel, likelihood), shape.earlier())
        jobs |= {"fit": lambda: fit((kernel, likelihood)), "refit": lambda: fit(earlier)}
    return jobs | {
        "select": quiet(select),
        "evidence": lambda: score(gp.mlls.ExactMarginalLogLikelihood).backward(),
        "loo score": lambda: score(held).backward(),
        "leave one out": quiet(lambda: score(held)),
        "gradients": gradients,
        "mean": quiet(lambda: model(at).mean),
        "one point": quiet(lambda: model(at[:1]).variance),
        "joint": quiet(lambda: model(at[:JOINT]).covariance_matrix),
        "sample": quiet(lambda: model(at[:JOINT]).sample(torch.Size([DRAWS]))),
        "add": quiet(lambda: model.get_fantasy_model(at[:1], torch.ones(1))),
    }


RIVALS = {"scikit-learn": scikit_learn, "libKriging": libkriging, "GPyTorch": gpytorch}
