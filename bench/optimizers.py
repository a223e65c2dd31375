"""Libraries that optimise, each with its defaults. Each class imports its library itself."""

import warnings
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from harness import Array
from problems import Problem


class Optimizer(ABC):
    """Given a pool, it suggests rows of that. Peers that cannot do so get the nearest new row."""

    package = ""

    def __init__(self, problem: Problem, seed: int, pool: Array | None = None) -> None:
        warnings.simplefilter("ignore")
        self.problem, self.seed, self.pool = problem, seed, pool
        self.x = np.empty((0, len(problem.bounds)))
        self.y = np.empty((0, 1 + problem.constraints))
        self.noise = np.random.default_rng([seed, 1])
        self.start()

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def ask(self, count: int) -> Array: ...

    def tell(self, x: Array, y: Array) -> None:
        self.x, self.y = np.vstack([self.x, x]), np.vstack([self.y, y])

    def recommendation(self) -> Array:
        infeasible = (self.y[:, 1:] > 1e-4).any(axis=1)
        return np.asarray(self.x[np.lexsort((self.y[:, 0], infeasible))[0]])

    def evaluate(self, x: Array) -> Array:
        y = self.problem.outcomes(x)
        y = y + self.problem.noise * self.noise.standard_normal(y.shape)
        self.tell(x, y)
        return y

    def run(self) -> Array:
        while len(self.x) < self.problem.budget:
            self.evaluate(self.ask(self.problem.batch))
        return self.recommendation()

    def untried(self) -> Array:
        assert self.pool is not None
        return np.asarray(self.pool[~(self.pool[:, None] == self.x).all(axis=2).any(axis=1)])

    def snapped(self, x: Array) -> Array:
        if self.pool is None:
            return x
        rows = self.untried()
        return np.asarray(rows[[(((rows - x) / np.ptp(self.pool, axis=0)) ** 2).sum(1).argmin()]])


class Kriga(Optimizer):
    options: dict[str, str] = {}

    def start(self) -> None:
        from kriga import Study

        problem, options = self.problem, {"seed": str(self.seed)} | self.options
        self.study = Study(problem.bounds, problem.kinds, problem.constraints, self.pool, options)
        self.asked = 0

    def ask(self, count: int) -> Array:
        self.asked += count
        return self.study.ask(count)

    def tell(self, x: Array, y: Array) -> None:
        if self.asked == len(self.x):
            self.study.add(x)
            self.asked += len(x)
        for trial, values in enumerate(y, len(self.x)):
            self.study.tell(trial, values)
        super().tell(x, y)

    def recommendation(self) -> Array:
        noisy = self.problem.noise > 0
        return self.study.reported("recommendation.x") if noisy else super().recommendation()


class KrigaBpo(Kriga):
    options = {"learn": "bpo", "threads": "1"}


class Optuna(Optimizer):
    package = "optuna"

    def start(self) -> None:
        import optuna
        from optuna import distributions

        optuna.logging.disable_default_handler()
        limits = (lambda trial: trial.user_attrs["limits"]) if self.problem.constraints else None
        sampler = optuna.samplers.GPSampler(seed=self.seed, constraints_func=limits)
        self.study = optuna.create_study(sampler=sampler)
        kinds = {
            "r": distributions.FloatDistribution,
            "i": distributions.IntDistribution,
            "c": lambda _, high: distributions.CategoricalDistribution(range(high + 1)),
        }
        self.space = {
            f"x{j:02}": kinds[self.problem.kinds[j : j + 1] or "r"](*bounds)
            for j, bounds in enumerate(self.problem.bounds)
        }
        self.trials: list[Any] = []

    def ask(self, count: int) -> Array:
        self.trials = [self.study.ask(self.space) for _ in range(count)]
        return self.snapped(
            np.array([[t.params[p] for p in self.space] for t in self.trials], float)
        )

    def tell(self, x: Array, y: Array) -> None:
        import optuna

        super().tell(x, y)
        if self.pool is None and self.trials:
            for trial, (value, *limits) in zip(self.trials, y, strict=True):
                trial.set_user_attr("limits", limits)
                self.study.tell(trial, value)
            return
        for trial in self.trials:
            self.study.tell(trial, state=optuna.trial.TrialState.FAIL)
        for point, value in zip(x, y[:, 0], strict=True):
            used = dict(zip(self.space, point, strict=True))
            self.study.add_trial(
                optuna.trial.create_trial(params=used, distributions=self.space, value=value)
            )


class BoTorch(Optimizer):
    """Ten Sobol points, then log EI, in its noisy form for noise, batches or constraints."""

    package = "botorch"

    def start(self) -> None:
        import torch
        from scipy.stats import qmc

        torch.manual_seed(self.seed)
        self.bounds = torch.tensor(self.problem.bounds, dtype=torch.double).T
        self.first = self.problem.from_unit(
            qmc.Sobol(len(self.problem.bounds), seed=self.seed).random(10)
        )

    def columns(self, kind: str) -> dict[int, list[float]]:
        return {
            j: list(np.arange(self.problem.bounds[j][0], self.problem.bounds[j][1] + 1.0))
            for j, own in enumerate(self.problem.kinds)
            if own == kind
        }

    def model(self) -> Any:
        import torch
        from botorch import fit_gpytorch_mll, models
        from gpytorch import ExactMarginalLogLikelihood

        x, y, categories = torch.tensor(self.x), torch.tensor(-self.y), list(self.columns("c"))
        others = [j for j in range(x.shape[1]) if j not in categories]
        unit = models.transforms.Normalize(x.shape[1], others, self.bounds)
        if categories:
            model = models.MixedSingleTaskGP(x, y, categories, input_transform=unit)
        else:
            model = models.SingleTaskGP(x, y, input_transform=unit)
        fit_gpytorch_mll(ExactMarginalLogLikelihood(model.likelihood, model))
        return model

    def criterion(self) -> Any:
        import torch
        from botorch import acquisition

        if not (self.problem.noise or self.problem.constraints or self.problem.batch > 1):
            return acquisition.LogExpectedImprovement(self.model(), -self.y.min())
        return acquisition.qLogNoisyExpectedImprovement(
            self.model(),
            torch.tensor(self.x),
            objective=acquisition.GenericMCObjective(lambda y, X: y[..., 0]),  # noqa: N803
            constraints=[lambda y, k=k: -y[..., k] for k in range(1, self.y.shape[1])] or None,
        )

    def ask(self, count: int) -> Array:
        import torch
        from botorch import optim

        if len(self.x) < len(self.first):
            return self.snapped(self.first[len(self.x) :][:count])
        effort = {"q": count, "num_restarts": 10, "raw_samples": 512}
        if self.pool is not None:
            x, _ = optim.optimize_acqf_discrete(self.criterion(), 1, torch.tensor(self.untried()))
        elif self.problem.kinds:
            discrete = self.columns("i"), self.columns("c")
            x, _ = optim.optimize_acqf_mixed_alternating(
                self.criterion(), self.bounds, *discrete, **effort
            )
        else:
            x, _ = optim.optimize_acqf(self.criterion(), self.bounds, **effort)
        return np.asarray(x.detach().numpy())

    def recommendation(self) -> Array:
        import torch

        if not self.problem.noise:
            return super().recommendation()
        return np.asarray(self.x[int(self.model().posterior(torch.tensor(self.x)).mean.argmax())])


class Egobox(Optimizer):
    package = "egobox"

    def start(self) -> None:
        import egobox

        kinds = {"": egobox.XType.FLOAT, "i": egobox.XType.INT, "c": egobox.XType.ENUM}
        self.space = [
            egobox.XSpec(kinds[kind], [high + 1] if kind == "c" else [low, high])
            for j, (low, high) in enumerate(self.problem.bounds)
            for kind in [self.problem.kinds[j : j + 1]]
        ]
        self.size = max(len(self.space) + 1, 5)  # of its default first design
        self.egor = egobox.Egor(
            self.space,
            n_cstr=self.problem.constraints,
            n_doe=self.size,
            qei_config=egobox.QEiConfig(batch=self.problem.batch),
            seed=self.seed,
        )

    def ask(self, count: int) -> Array:
        import egobox

        if len(self.x) < self.size:
            return self.snapped(egobox.lhs(self.space, self.size, self.seed)[len(self.x) :][:count])
        return self.snapped(self.egor.suggest(self.x, self.y))

    def run(self) -> Array:
        self.egor.minimize(
            self.evaluate, max_iters=(self.problem.budget - self.size) // self.problem.batch
        )
        return self.recommendation()


PEERS: tuple[type[Optimizer], ...] = (Optuna, BoTorch, Egobox)
