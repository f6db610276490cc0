from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge

from recommender.rating import kernels
from recommender.rating.kernels import Kernel
from recommender.rating.ridge import (
    IterativeSolver,
    Problem,
    descend,
    fit_kernel,
    fit_linear,
    fit_nystroem,
    solve_exactly,
    solve_path,
)


@pytest.fixture
def problem():
    """The rating rises when exactly one of the first two foods is there, which no linear model can learn."""
    rng = np.random.default_rng(0)
    x = (rng.random((400, 8)) < 0.5).astype(np.float32)
    y = 3 + (x[:, 0] != x[:, 1]) + rng.normal(0, 0.05, 400)
    weights = rng.uniform(0.5, 1.5, 300)
    return Problem(csr_array(x[:300]), y[:300], weights, csr_array(x[300:]), lambda p: np.mean((p - y[300:]) ** 2))


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (Kernel("square", 0, 1), 4),
        (Kernel("square", 1, 4), 2.25),
        (Kernel("gaussian", 1, 2), np.exp(-1.5)),
        (Kernel("tanimoto", 0, 1), 2 / 5),
    ],
)
def test_kernels_of_recipes_that_share_two_of_five_foods(kernel, expected, form):
    x, z = (form(np.array([row], np.float32)) for row in ([1, 1, 1, 0, 0], [0, 1, 1, 1, 1]))
    assert kernel(x, z).item() == pytest.approx(expected)


def test_both_solvers_meet_the_normal_equations(problem):
    gram, y = Kernel("gaussian", 1, 4)(problem.x, problem.x), problem.y - problem.mean
    iterative = IterativeSolver(gram, y, problem.weights)
    for penalty in (4, 0.25):
        beta = np.linalg.solve(gram + np.diag(penalty / problem.weights), y)
        assert solve_exactly(gram.copy(), y, problem.weights, penalty) == pytest.approx(beta, abs=1e-3)
        assert gram @ iterative(penalty) == pytest.approx(gram @ beta, abs=2e-3)


def test_nystroem_in_blocks_equals_scikit_learns(problem, monkeypatch):
    monkeypatch.setattr(kernels, "_BLOCK", 1000)
    x = np.random.default_rng(1).normal(size=(300, 8)).astype(np.float32)
    mapping = Nystroem(gamma=0.1, n_components=40, random_state=0).fit(x)
    ridge = Ridge(0.5, fit_intercept=False).fit(mapping.transform(x), problem.y - problem.mean, problem.weights)
    kernel = Kernel("gaussian", 1, 10)
    beta = solve_path(replace(problem, x=x), kernel, mapping.components_, np.array([0.5]))[:, 0]
    assert kernel(x, mapping.components_) @ beta == pytest.approx(ridge.predict(mapping.transform(x)), abs=1e-4)


@pytest.mark.parametrize("name", kernels.SHAPES)
def test_kernels_learn_what_a_linear_model_cannot(problem, name):
    linear, exact, approximate = (
        problem.error(regressor.predict(problem.validation_x))
        for regressor in (fit_linear(problem), fit_kernel(problem, name), fit_nystroem(problem, name, 150, 0))
    )
    assert linear > 0.2 and exact < 0.08 and approximate < 0.1


def test_features_that_never_vary_predict_the_mean(problem):
    flat = replace(problem, x=np.zeros((300, 2), np.float32), validation_x=np.zeros((100, 2), np.float32))
    for regressor in fit_linear(flat), fit_kernel(flat, "gaussian"), fit_nystroem(flat, "tanimoto", 20, 0):
        assert regressor.predict(flat.validation_x) == pytest.approx(flat.mean, abs=0.01)


@pytest.mark.parametrize("target", [1, 2, 4, 8, 16])
def test_the_search_walks_either_way(target):
    assert descend([1, 2, 4, 8, 16], lambda value: abs(value - target)) == (target, 0)
