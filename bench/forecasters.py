"""Libraries under their defaults, judged by their predictive distributions.

Each class imports its library itself, so that a process holds one library's threads alone.
"""

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harness import Array


@dataclass(frozen=True)
class Forecast:
    mean: Array
    log_density: Array
    covered: NDArray[np.bool_]  # by the central 95% interval


def normal_mixture(means: Array, variances: Array, y: Array) -> Forecast:
    """The forecast of equally weighted components, a row each."""
    from scipy.special import logsumexp
    from scipy.stats import norm

    each = norm(np.atleast_2d(means), np.sqrt(np.atleast_2d(variances)))
    level = each.cdf(y).mean(axis=0)
    log_density = logsumexp(each.logpdf(y), axis=0) - np.log(len(each.mean()))
    return Forecast(each.mean().mean(axis=0), log_density, abs(level - 0.5) <= 0.475)


class Forecaster(ABC):
    def __init__(self, threads: int) -> None:
        warnings.simplefilter("ignore")
        self.threads = threads

    @abstractmethod
    def fit(self, x: Array, y: Array) -> None: ...

    @abstractmethod
    def forecast(self, x: Array, y: Array) -> Forecast: ...


class Kriga(Forecaster):
    options: dict[str, str] = {}

    def fit(self, x: Array, y: Array) -> None:
        from kriga import Gp

        self.gp = Gp(x, y, {"threads": str(self.threads)} | self.options)

    def forecast(self, x: Array, y: Array) -> Forecast:
        inside = (self.gp.quantile(x, 0.025) <= y) & (y <= self.gp.quantile(x, 0.975))
        return Forecast(self.gp.predictor(x)()[0], self.gp.log_density(x, y), inside)


class KrigaMl(Kriga):
    options = {"learn": "ml"}


class ScikitLearn(Forecaster):
    """Matérn 5/2 with a lengthscale per input, plus white noise, on standardised data."""

    def fit(self, x: Array, y: Array) -> None:
        from sklearn.gaussian_process import GaussianProcessRegressor, kernels
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from threadpoolctl import threadpool_limits

        kernel = kernels.ConstantKernel() * kernels.Matern(np.ones(x.shape[1]), nu=2.5)
        kernel += kernels.WhiteKernel(0.1, (1e-10, 1e5))
        regressor = GaussianProcessRegressor(kernel, normalize_y=True)
        threadpool_limits(self.threads)
        self.model = make_pipeline(StandardScaler(), regressor).fit(x, y)

    def forecast(self, x: Array, y: Array) -> Forecast:
        mean, sd = self.model.predict(x, return_std=True)
        return normal_mixture(mean, np.maximum(sd**2, 1e-10), y)  # it rounds some down to 0


class BoTorch(Forecaster):
    """SingleTaskGP, with the input and outcome transforms that its manual asks for."""

    def build(self, kind: Any, x: Array, y: Array) -> Any:
        import torch
        from botorch.models.transforms import Normalize, Standardize

        torch.set_num_threads(self.threads)
        torch.manual_seed(0)
        transforms = {"input_transform": Normalize(x.shape[1]), "outcome_transform": Standardize(1)}
        return kind(torch.tensor(x), torch.tensor(y[:, None]), **transforms)

    def fit(self, x: Array, y: Array) -> None:
        from botorch.fit import fit_gpytorch_mll
        from botorch.models import SingleTaskGP
        from gpytorch import ExactMarginalLogLikelihood

        self.model = self.build(SingleTaskGP, x, y)
        fit_gpytorch_mll(ExactMarginalLogLikelihood(self.model.likelihood, self.model))

    def forecast(self, x: Array, y: Array) -> Forecast:
        import torch

        with torch.no_grad():
            at = self.model.posterior(torch.tensor(x), observation_noise=True)
            return normal_mixture(at.mean[..., 0].numpy(), at.variance[..., 0].numpy(), y)


class Nuts(BoTorch):
    """BoTorch's fully Bayesian model."""

    def fit(self, x: Array, y: Array) -> None:
        from botorch.fit import fit_fully_bayesian_model_nuts
        from botorch.models.fully_bayesian import FullyBayesianSingleTaskGP

        self.model = self.build(FullyBayesianSingleTaskGP, x, y)
        fit_fully_bayesian_model_nuts(self.model, disable_progbar=True)
