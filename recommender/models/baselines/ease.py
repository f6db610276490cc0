"""EASE (Steck 2019): each ingredient is regressed on all the others, in closed form."""

from functools import reduce
from operator import add
from typing import Self

import numpy as np
from pydantic import Field, PositiveFloat
from scipy.linalg import lapack
from scipy.sparse import csr_array

from kg.errors import MirepoixError
from kg.settings import Settings
from kg.tables import PART
from recommender.data.experiment import TrainingData
from recommender.models.base import Learner, best_on_validation
from recommender.models.baselines.counting import unseen_last
from recommender.training.fitting import Fitting


class EaseSettings(Settings):
    penalties: tuple[PositiveFloat, ...] = Field((1, 3, 10, 30, 100, 300, 1000), min_length=1)  # validation picks one


class Ease(Learner):
    name = "ease"
    settings_type = EaseSettings

    @classmethod
    def fit(cls, settings: EaseSettings, data: TrainingData, fitting: Fitting) -> Self:
        gram = gram_of(data, data.warm)
        tried = (cls._solve(settings, data, gram, penalty) for penalty in settings.penalties)
        return best_on_validation(tried, data)

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        return self._solve(self.settings, data, gram_of(data, data.warm), self.facts["penalty"])

    def score(self, sets: csr_array) -> np.ndarray:
        warm = self.tensors["warm"]
        return unseen_last(sets[:, warm] @ self.tensors["weights"], warm, sets.shape[1])

    @classmethod
    def _solve(cls, settings: EaseSettings, data: TrainingData, gram: csr_array, penalty: float) -> Self:
        return cls(settings, {"weights": regressions(gram, penalty), "warm": data.warm}, {"penalty": penalty})


def regressions(gram: csr_array, penalty: float) -> np.ndarray:
    """given x candidate: the ridge coefficients of each ingredient on all the others."""
    weights = _inverse(gram, penalty)
    weights /= -np.diag(weights)
    np.fill_diagonal(weights, 0)
    return weights


def _inverse(gram: csr_array, penalty: float) -> np.ndarray:
    """(gram + penalty I)^-1 in float32, by Cholesky's method. Only one float64 table is ever held."""
    matrix = gram.astype(np.float64).toarray(order="F")
    matrix[np.diag_indices_from(matrix)] += penalty
    matrix, failed = lapack.dpotrf(matrix, overwrite_a=True)
    if failed:
        raise MirepoixError(f"The penalty {penalty:g} is too small for these recipes. Raise it in the config.")
    matrix = lapack.dpotri(matrix, overwrite_c=True)[0].astype(np.float32)  # the upper triangle
    inverse = np.add(matrix, matrix.T, order="C")
    np.fill_diagonal(inverse, np.diag(matrix))
    return inverse


def gram_of(data: TrainingData, columns: np.ndarray) -> csr_array:
    def of_part(rows: slice) -> csr_array:
        recipes = data.recipes[rows][:, columns]
        return recipes.T @ recipes.multiply(data.weights[rows, None])

    return reduce(add, (of_part(slice(start, start + PART)) for start in range(0, len(data.weights) or 1, PART)))
