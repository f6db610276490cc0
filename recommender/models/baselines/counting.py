"""Baselines that only count. The paper names them without formulas, so validation chooses among the usual forms."""

from abc import abstractmethod
from collections.abc import Collection
from itertools import product
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat
from scipy.sparse import csr_array

from kg.errors import MirepoixError
from kg.settings import Settings
from recommender.data.experiment import TrainingData
from recommender.models.base import Learner, best_on_validation
from recommender.training.fitting import Fitting


class FreqSettings(Settings):
    """There is nothing to set."""


class _Counting(Learner):
    def for_pack(self, without: Collection[str] = ()) -> Self:
        raise MirepoixError(f"The model {self.name} is made of counts, small ones too. Pack a run of another model.")


class Freq(_Counting):
    """The log of an ingredient's share of the recipes, whatever is given."""

    name = "freq"
    settings_type = FreqSettings

    @classmethod
    def fit(cls, settings: FreqSettings, data: TrainingData, fitting: Fitting) -> Self:
        shares = (data.counts + 0.5) / (data.weights.sum() + 1)
        return cls(settings, {"log_shares": np.log(shares).astype(np.float32)}, {})

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        return self.fit(self.settings, data, fitting)

    def score(self, sets: csr_array) -> np.ndarray:
        return np.tile(self.tensors["log_shares"], (sets.shape[0], 1))


class PairTable(_Counting):
    """Sums a table of (given, candidate) weights over the given ingredients."""

    choices: ClassVar[tuple[str, ...]]  # the settings that list values, of which validation picks one each

    @staticmethod
    @abstractmethod
    def table(together: np.ndarray, recipes: float, **choice: Any) -> np.ndarray:
        """The weights, from the number of recipes with each pair. The diagonal counts single ingredients."""

    @classmethod
    def fit(cls, settings: Any, data: TrainingData, fitting: Fitting) -> Self:
        together = _together(data)
        grid = product(*(getattr(settings, name) for name in cls.choices))
        tried = (cls._build(settings, data, together, dict(zip(cls.choices, row, strict=True))) for row in grid)
        return best_on_validation(tried, data)

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        return self._build(self.settings, data, _together(data), {name: self.facts[name] for name in self.choices})

    def score(self, sets: csr_array) -> np.ndarray:
        warm = self.tensors["warm"]
        return unseen_last(sets[:, warm] @ self.tensors["weights"], warm, sets.shape[1])

    @classmethod
    def _build(cls, settings: Any, data: TrainingData, together: np.ndarray, choice: dict[str, Any]) -> Self:
        weights = cls.table(together, float(data.weights.sum()), **choice)
        return cls(settings, {"weights": weights.astype(np.float32, copy=False), "warm": data.warm}, choice)


class PmiSettings(Settings):
    smoothing: tuple[PositiveFloat, ...] = Field((0.1, 1, 10, 100, 1000, 10000), min_length=1)


class Pmi(PairTable):
    """Pointwise mutual information, shrunk towards zero: log((observed + k) / (expected + k))."""

    name = "pmi"
    settings_type = PmiSettings
    choices = ("smoothing",)

    @staticmethod
    def table(together: np.ndarray, recipes: float, **choice: Any) -> np.ndarray:
        counts, smoothing = np.diag(together), choice["smoothing"]
        return np.log((together + smoothing) / (np.outer(counts, counts / recipes) + smoothing))


class TfidfSettings(Settings):
    tf_power: tuple[PositiveFloat, ...] = Field((0.25, 0.5, 1), min_length=1)  # under 1 damps large counts
    idf_power: tuple[NonNegativeFloat, ...] = Field((1, 2, 4), min_length=1)
    length_power: tuple[NonNegativeFloat, ...] = Field((0, 0.25, 0.5, 1), min_length=1)  # 1 is the cosine


class Tfidf(PairTable):
    """Retrieval: a candidate is a document whose words are the ingredients that it was cooked with."""

    name = "tfidf"
    settings_type = TfidfSettings
    choices = ("tf_power", "idf_power", "length_power")

    @staticmethod
    def table(together: np.ndarray, recipes: float, **choice: Any) -> np.ndarray:
        idf = np.log((1 + recipes) / np.diag(together)) ** choice["idf_power"]
        weights = together ** choice["tf_power"] * idf[:, None]
        np.fill_diagonal(weights, 0)
        return weights / np.maximum(np.linalg.norm(weights, axis=0), 1e-12) ** choice["length_power"]


def unseen_last(known: np.ndarray, warm: np.ndarray, width: int) -> np.ndarray:
    """Widen scores of the `warm` ingredients to all of them. The others tie below the lowest."""
    lowest = known.min(axis=1, keepdims=True)
    scores = np.repeat(lowest - 1 - np.abs(lowest), width, axis=1)
    scores[:, warm] = known
    return scores


def _together(data: TrainingData) -> np.ndarray:
    recipes = data.recipes[:, data.warm]
    return (recipes.T @ recipes.multiply(data.weights[:, None])).toarray()
