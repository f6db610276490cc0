"""Ridge regression: linear, with an exact kernel, or with landmarks. Its settings are chosen on validation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.linalg import eigh
from scipy.linalg.blas import ssymv
from scipy.sparse import issparse
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

from recommender.rating.features import Matrix
from recommender.rating.kernels import SHAPES, Kernel, blocks, dots, variance

# Ridge penalties, in units of the features' variance. The middle one is 4.
PENALTIES = tuple(2.0**power for power in range(-6, 11))


@dataclass(frozen=True)
class Problem:
    """All that a model is fitted from. It holds no test recipe."""

    x: Matrix
    y: np.ndarray
    weights: np.ndarray  # their mean is 1
    validation_x: Matrix
    error: Callable[[np.ndarray], float]  # of predictions for `validation_x`

    @property
    def mean(self) -> float:
        return float(np.average(self.y, weights=self.weights))


def descend(values: Sequence[float], cost: Callable[[float], float]) -> tuple[float, float]:
    """Walk from the middle of `values` while `cost` falls. Returns the last value and its cost.

    >>> descend([1, 2, 4, 8, 16], lambda value: abs(value - 7))
    (8, 1)
    """
    cost_at = cache(lambda at: cost(values[at]))
    best = len(values) // 2
    for step in (1, -1):
        while 0 <= best + step < len(values) and cost_at(best) > cost_at(best + step):
            best += step
    return values[best], cost_at(best)


@dataclass(frozen=True)
class Regressor:
    """A fitted model: h(x) = intercept + theta . x, or intercept + sum of beta_i K(x_i, x)."""

    coefficients: np.ndarray
    intercept: float
    penalty: float
    kernel: Kernel | None = None
    basis: Matrix | None = None  # the x_i

    def predict(self, x: Matrix) -> np.ndarray:
        if self.kernel is None:
            return (x @ self.coefficients).astype(np.float64) + self.intercept
        assert self.basis is not None
        parts = blocks(x.shape[0], len(self.coefficients))
        values = np.concatenate([self.kernel(x[rows], self.basis) @ self.coefficients for rows in parts])
        return values.astype(np.float64) + self.intercept


def fit_linear(problem: Problem) -> Regressor:
    x, unit = problem.x.astype(np.float64), variance(problem.x) or 1.0

    @cache
    def fit(penalty: float) -> Regressor:
        ridge = Ridge(penalty * unit, solver="lsqr" if issparse(x) else "cholesky", tol=1e-6)
        ridge.fit(x, problem.y, sample_weight=problem.weights)
        return Regressor(ridge.coef_.astype(np.float32), float(ridge.intercept_), penalty * unit)

    return fit(descend(PENALTIES, lambda penalty: problem.error(fit(penalty).predict(problem.validation_x)))[0])


def fit_kernel(problem: Problem, name: str) -> Regressor:
    """Settings are tried by conjugate gradients, which is many times quicker. The chosen one is solved exactly."""
    x, validation_x = problem.x, problem.validation_x
    products, validation_products = dots(x, x), dots(validation_x, x)
    gram, penalties = np.empty_like(products), {}

    def error(shape: float) -> float:
        kernel = Kernel.scaled_to(x, name, shape)
        np.copyto(gram, products)
        kernel.of_dots(gram, x, x)
        cross = kernel.of_dots(validation_products.copy(), validation_x, x)
        solver, unit = IterativeSolver(gram, problem.y - problem.mean, problem.weights), spread(gram)
        penalty, least = descend(PENALTIES, lambda each: problem.error(problem.mean + cross @ solver(each * unit)))
        penalties[shape] = penalty * unit
        return least

    shape, _ = descend(SHAPES[name], error)
    kernel = Kernel.scaled_to(x, name, shape)
    gram = kernel.of_dots(products, x, x)
    beta = solve_exactly(gram, problem.y - problem.mean, problem.weights, penalties[shape])
    return Regressor(beta, problem.mean, penalties[shape], kernel, x)


def spread(gram: np.ndarray) -> float:
    """The variance of the features that a kernel matrix stands for."""
    value = float(gram.diagonal().mean(dtype=np.float64) - gram.mean(axis=1).mean(dtype=np.float64))
    return value if value > 1e-5 else 1.0


def solve_exactly(gram: np.ndarray, y: np.ndarray, weights: np.ndarray, penalty: float) -> np.ndarray:
    """The beta that minimises sum of w_i (y_i - (K beta)_i)^2 + penalty beta' K beta."""
    condition = float(gram.sum(axis=1).max()) / penalty
    dtype = np.float32 if condition < 1e5 else np.float64
    ridge = KernelRidge(penalty, kernel="precomputed")
    ridge.fit(gram.astype(dtype, copy=False), y.astype(dtype), sample_weight=weights.astype(dtype))
    return ridge.dual_coef_.astype(np.float32)


class IterativeSolver:
    """`solve_exactly` to about three digits, for one penalty after another."""

    def __init__(self, gram: np.ndarray, y: np.ndarray, weights: np.ndarray) -> None:
        self._gram = gram if gram.flags.f_contiguous else gram.T  # Symmetric, and BLAS would copy any other order.
        self._roots = np.sqrt(weights)
        self._target = self._roots * y
        self._solution = np.zeros(len(y))

    def __call__(self, penalty: float) -> np.ndarray:
        def times(vector: np.ndarray) -> np.ndarray:
            return self._roots * ssymv(1.0, self._gram, self._roots * vector) + penalty * vector

        system = LinearOperator(self._gram.shape, times, dtype=np.float64)
        self._solution, _ = cg(system, self._target, self._solution, rtol=2e-4, maxiter=500)
        return (self._roots * self._solution).astype(np.float32)


def fit_nystroem(problem: Problem, name: str, landmarks: int, seed: int) -> Regressor:
    """For a large corpus: only some training recipes, the landmarks, have a coefficient.

    This is scikit-learn's `Nystroem` followed by `Ridge`, except that the recipes x landmarks matrix is never held
    whole, and that one pass over the recipes serves every penalty.
    """
    rows = len(problem.y)
    basis = problem.x[np.random.default_rng(seed).choice(rows, min(landmarks, rows), replace=False)]
    fitted = {}

    def error(shape: float) -> float:
        kernel = Kernel.scaled_to(problem.x, name, shape)
        penalties = spread(kernel(basis, basis)) * np.array(PENALTIES)
        betas = solve_path(problem, kernel, basis, penalties)
        predictions = Regressor(betas, problem.mean, 0, kernel, basis).predict(problem.validation_x)
        errors = [problem.error(column) for column in predictions.T]
        best = int(np.argmin(errors))
        fitted[shape] = Regressor(betas[:, best].copy(), problem.mean, float(penalties[best]), kernel, basis)
        return errors[best]

    return fitted[descend(SHAPES[name], error)[0]]


def solve_path(problem: Problem, kernel: Kernel, basis: Matrix, penalties: np.ndarray) -> np.ndarray:
    """Landmarks x penalties: the solutions of (K_nm' W K_nm + penalty K_mm) beta = K_nm' W (y - mean)."""
    size, roots = basis.shape[0], np.sqrt(problem.weights)
    target = roots * (problem.y - problem.mean)
    normal, moments = np.zeros((size, size)), np.zeros(size)
    for rows in blocks(len(target), size):
        part = kernel(problem.x[rows], basis) * roots[rows, None]
        normal += part.T @ part
        moments += target[rows] @ part
    values, vectors = eigh(kernel(basis, basis).astype(np.float64), driver="evd")
    kept = values > 1e-6 * max(values[-1], 1e-6)  # The rest is float32's rounding.
    whitening = vectors[:, kept] / np.sqrt(values[kept])
    values, vectors = np.linalg.eigh(whitening.T @ normal @ whitening)
    axes = whitening @ vectors
    return (axes @ ((moments @ axes)[:, None] / (values[:, None] + penalties))).astype(np.float32)
