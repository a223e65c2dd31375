"""One model in four libraries: zero mean, squared exponential with a lengthscale per input, noise.

theta is (variance, lengthscales..., noise variance). Each class imports its library itself, so
that a process holds one contender's BLAS alone.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from harness import Array

Prediction = Callable[[], tuple[Array, Array]]


def usual_theta(d: int) -> Array:
    """Where times at a fixed theta are taken, and where fits start if they take a start."""
    return np.concatenate([[1.0], np.full(d, np.sqrt(d)), [0.03]])


class Contender(ABC):
    def __init__(self, x: Array, y: Array) -> None:
        self.x, self.y, self.theta = x, y, usual_theta(x.shape[1])

    def use_threads(self, count: int) -> None:
        from threadpoolctl import threadpool_limits

        threadpool_limits(count)

    @abstractmethod
    def evidence(self) -> Callable[[], float]:
        """A call that computes the log evidence and its gradient at self.theta."""

    @abstractmethod
    def predictor(self, x: Array) -> Prediction:
        """A call that gives the observed mean and variance at x."""

    @abstractmethod
    def fit(self) -> Array:
        """The theta that maximum likelihood finds."""


class Kriga(Contender):
    def use_threads(self, count: int) -> None:
        self.options = {"mean": "zero", "kernel": "se", "learn": "ml", "threads": str(count)}

    def conditioned(self) -> Any:
        from kriga import Gp

        variance, *lengthscales, noise = self.theta.tolist()
        kernel = f"se(variance = {variance}, lengthscale = {lengthscales})"
        fixed = {"kernel": kernel, "likelihood": f"gaussian(noise_variance = {noise})"}
        return Gp(self.x, self.y, self.options | fixed)

    def evidence(self) -> Callable[[], float]:
        call: Callable[[], float] = self.conditioned().evidence(self.theta)
        return call

    def predictor(self, x: Array) -> Prediction:
        call: Prediction = self.conditioned().predictor(x)
        return call

    def fit(self) -> Array:
        from kriga import Gp

        return Gp(self.x, self.y, self.options).reported("theta")


class ScikitLearn(Contender):
    def __init__(self, x: Array, y: Array) -> None:
        import warnings

        import sklearn
        import sklearn.gaussian_process

        super().__init__(x, y)
        self.gp = sklearn.gaussian_process
        sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
        warnings.simplefilter("ignore")

    def model(self, optimizer: str | None) -> Any:
        k = self.gp.kernels
        kernel = k.ConstantKernel(self.theta[0]) * k.RBF(self.theta[1:-1])
        kernel += k.WhiteKernel(self.theta[-1], (1e-10, 1e5))
        regressor = self.gp.GaussianProcessRegressor(kernel, alpha=0, optimizer=optimizer)
        return regressor.fit(self.x, self.y)

    def evidence(self) -> Callable[[], float]:
        model, at = self.model(None), np.log(self.theta)
        return lambda: model.log_marginal_likelihood(at, True, clone_kernel=False)[0]

    def predictor(self, x: Array) -> Prediction:
        model = self.model(None)

        def predict() -> tuple[Array, Array]:
            mean, sd = model.predict(x, return_std=True)
            return mean, sd**2

        return predict

    def fit(self) -> Array:
        theta: Array = np.exp(self.model("fmin_l_bfgs_b").kernel_.theta)
        return theta


class LibKriging(Contender):
    def __init__(self, x: Array, y: Array, kernel: str = "gauss") -> None:
        import os

        from threadpoolctl import threadpool_info

        # The wheel's OpenBLAS predates today's processors; name the kernels that NumPy's chose.
        blas = next(info for info in threadpool_info() if info["internal_api"] == "openblas")
        os.environ["OPENBLAS_CORETYPE"] = blas["architecture"]
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # it warns at each solve
        import pylibkriging

        super().__init__(np.asfortranarray(x), y)
        self.library, self.kernel = pylibkriging, kernel

    def model(self, optimizer: str, parameters: dict[str, object]) -> Any:
        model = self.library.WrappedPyKriging(self.kernel, "nugget")
        model.fit(self.y, self.x, "none", False, optimizer, "LL", parameters)
        return model

    def conditioned(self) -> Any:
        fixed = {"theta": self.theta[None, 1:-1], "sigma2": self.theta[0], "nugget": self.theta[-1]}
        return self.model("none", fixed | {f"is_{name}_estim": False for name in fixed})

    def evidence(self) -> Callable[[], float]:
        model = self.conditioned()
        share = self.theta[0] / (self.theta[0] + self.theta[-1])
        at = np.append(self.theta[1:-1] * (1 + 1e-14), share)  # else it reuses its factor
        return lambda: model.logLikelihoodFun(at, True, False)[0]

    def predictor(self, x: Array) -> Prediction:
        model, x = self.conditioned(), np.asfortranarray(x)

        def predict() -> tuple[Array, Array]:
            mean, sd, *_ = model.predict(x, True, False, False)
            return mean[:, 0], sd[:, 0] ** 2

        return predict

    def fit(self) -> Array:
        model = self.model("BFGS", {})
        return np.concatenate([[model.sigma2()], model.theta().ravel(), [model.nugget()]])


class GPyTorch(Contender):
    """Double precision, Cholesky at every size, cached variances, and L-BFGS-B in logarithms."""

    def __init__(self, x: Array, y: Array) -> None:
        import gpytorch
        import torch

        super().__init__(x, y)
        self.torch, self.gpytorch = torch, gpytorch
        torch.set_default_dtype(torch.float64)
        settings = gpytorch.settings
        settings.max_cholesky_size(10**6).__enter__()
        settings.fast_computations(False, False, False).__enter__()
        settings.fast_pred_var(True).__enter__()
        settings.debug(False).__enter__()

    def use_threads(self, count: int) -> None:
        super().use_threads(1)  # SciPy's idle BLAS threads would fight Torch's
        self.torch.set_num_threads(count)

    def model(self) -> tuple[Any, list[Any]]:
        torch, gp = self.torch, self.gpytorch

        def positive() -> Any:
            return gp.constraints.Positive(transform=torch.exp, inv_transform=torch.log)

        base = gp.kernels.RBFKernel(ard_num_dims=self.x.shape[1], lengthscale_constraint=positive())
        kernel = gp.kernels.ScaleKernel(base, outputscale_constraint=positive())
        likelihood = gp.likelihoods.GaussianLikelihood(noise_constraint=positive())
        model = gp.models.ExactGP(torch.tensor(self.x), torch.tensor(self.y), likelihood)
        model.kernel = kernel
        model.forward = lambda x: gp.distributions.MultivariateNormal(
            x.new_zeros(len(x)), kernel(x)
        )
        logs = [kernel.raw_outputscale, base.raw_lengthscale, likelihood.raw_noise]
        torch.nn.utils.vector_to_parameters(torch.tensor(np.log(self.theta)), logs)
        return model, logs

    def loss(self) -> Callable[[Array], tuple[float, Array]]:
        torch = self.torch
        model, logs = self.model()

        def at(log_theta: Array) -> tuple[float, Array]:
            torch.nn.utils.vector_to_parameters(torch.tensor(log_theta), logs)
            value = -model.likelihood(model(*model.train_inputs)).log_prob(model.train_targets)
            gradient = torch.cat([g.ravel() for g in torch.autograd.grad(value, logs)])
            return value.item(), gradient.numpy()

        return at

    def evidence(self) -> Callable[[], float]:
        loss, at = self.loss(), np.log(self.theta)
        return lambda: -loss(at)[0]

    def predictor(self, x: Array) -> Prediction:
        model, batches = self.model()[0].eval(), self.torch.tensor(x).split(1000)

        def predict() -> tuple[Array, Array]:
            with self.torch.no_grad():
                parts = [model(batch) for batch in batches]
                mean = np.concatenate([part.mean.numpy() for part in parts])
                variance = np.concatenate([part.variance.numpy() for part in parts])
            return mean, variance + self.theta[-1]

        predict()  # fills its caches
        return predict

    def fit(self) -> Array:
        from scipy.optimize import minimize

        bounds = np.log([(1e-5, 1e5)] * (len(self.theta) - 1) + [(1e-8, 1e5)])
        start = np.log(self.theta)
        theta: Array = np.exp(minimize(self.loss(), start, jac=True, bounds=bounds).x)
        return theta


CONTENDERS: tuple[type[Contender], ...] = (Kriga, LibKriging, GPyTorch, ScikitLearn)
