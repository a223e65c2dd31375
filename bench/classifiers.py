"""Libraries that classify. Labels are 0 and 1.

But for kriga's defaults, the model is a squared exponential with one lengthscale and zero mean.
Each class imports its library itself, so that a process holds one library's threads alone.
"""

import warnings
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from harness import Array


class Classifier(ABC):
    scales_inputs = False  # by itself

    def __init__(self, threads: int) -> None:
        warnings.simplefilter("ignore")
        self.threads = threads

    @abstractmethod
    def fit(self, x: Array, y: Array) -> float:
        """Learns the hyperparameters, and returns the log evidence."""

    @abstractmethod
    def probability(self, x: Array) -> Array: ...


class Kriga(Classifier):
    scales_inputs = True
    options = {"likelihood": "probit"}

    def fit(self, x: Array, y: Array) -> float:
        from kriga import Gp

        self.gp = Gp(x, y, {"threads": str(self.threads)} | self.options)
        return float(self.gp.reported("log_evidence")[0])

    def probability(self, x: Array) -> Array:
        return self.gp.probability(x)


class KrigaMl(Kriga):
    options = Kriga.options | {"learn": "ml"}


class KrigaBpo(Kriga):
    options = Kriga.options | {"learn": "bpo"}


class KrigaEp(Kriga):
    scales_inputs = False
    options = KrigaMl.options | {"kernel": "se(isotropic)", "mean": "zero"}


class KrigaLaplace(KrigaEp):
    options = KrigaEp.options | {"inference": "laplace"}


class KrigaLogit(KrigaEp):
    options = KrigaLaplace.options | {"likelihood": "logit"}


class ScikitLearn(Classifier):
    """Laplace's approximation with the logit link, warm-started, from kriga's first start."""

    def fit(self, x: Array, y: Array) -> float:
        from sklearn.gaussian_process import GaussianProcessClassifier, kernels
        from threadpoolctl import threadpool_limits

        threadpool_limits(self.threads)
        kernel = kernels.ConstantKernel(4) * kernels.RBF(np.sqrt(x.shape[1]))
        self.model = GaussianProcessClassifier(kernel, warm_start=True).fit(x, y)
        return float(self.model.log_marginal_likelihood_value_)

    def probability(self, x: Array) -> Array:
        return np.asarray(self.model.predict_proba(x)[:, 1])


def gpy_model(x: Array, y: Array, variance: float, lengthscale: float, **settings: object) -> Any:
    import GPy

    return GPy.core.GP(
        x,
        y[:, None],
        GPy.kern.RBF(x.shape[1], variance, lengthscale),
        GPy.likelihoods.Bernoulli(),
        inference_method=GPy.inference.latent_function_inference.EP(**settings),
    )


class Gpy(Classifier):
    """EP with the probit link, run at each θ, with the parallel updates that are its fastest."""

    def fit(self, x: Array, y: Array) -> float:
        import GPy  # noqa: F401  (its BLAS must be loaded before it can be limited)
        from threadpoolctl import threadpool_limits

        threadpool_limits(self.threads)
        settings = {"ep_mode": "nested", "parallel_updates": True, "max_iters": 100}
        self.model = gpy_model(x, y, 4, np.sqrt(x.shape[1]), **settings)
        self.model.optimize()
        return float(self.model.log_likelihood())

    def probability(self, x: Array) -> Array:
        return np.asarray(self.model.predict(x)[0][:, 0])
