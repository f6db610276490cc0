"""Recipe completion by non-negative matrix factorization (De Clercq et al. 2016)."""

import warnings
from typing import Self

import numpy as np
from pydantic import Field, PositiveInt
from scipy.sparse import csr_array

from kg.settings import Settings
from recommender.data.experiment import TrainingData
from recommender.models.base import Learner, best_on_validation
from recommender.models.baselines.counting import unseen_last
from recommender.training.fitting import Fitting

_SWEEPS = 50


class NmfSettings(Settings):
    ranks: tuple[PositiveInt, ...] = Field((2, 3, 4, 5, 6, 8, 12, 20, 40), min_length=1)  # validation picks one
    iterations: PositiveInt = 200


class Nmf(Learner):
    """Recipes are mixtures of a few non-negative patterns. A partial recipe is completed by its closest mixture."""

    name = "nmf"
    settings_type = NmfSettings

    @classmethod
    def fit(cls, settings: NmfSettings, data: TrainingData, fitting: Fitting) -> Self:
        ranks = sorted({min(rank, data.recipes.shape[0], len(data.warm)) for rank in settings.ranks})
        return best_on_validation((cls._factorize(settings, data, rank, fitting.seed) for rank in ranks), data)

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        return self._factorize(self.settings, data, self.facts["rank"], fitting.seed)

    def score(self, sets: csr_array) -> np.ndarray:
        patterns, warm = self.tensors["patterns"].astype(np.float64), self.tensors["warm"]
        # Non-negative least squares for all sets at once. The sweeps are counted, so that no set affects another.
        gram, targets = patterns @ patterns.T, (sets[:, warm] @ patterns.T).T
        amounts = np.zeros_like(targets)  # patterns x sets
        for pattern in np.tile(np.flatnonzero(np.diag(gram)), _SWEEPS):
            step = (targets[pattern] - gram[pattern] @ amounts) / gram[pattern, pattern]
            amounts[pattern] = np.maximum(amounts[pattern] + step, 0)
        return unseen_last((amounts.T @ patterns).astype(np.float32), warm, sets.shape[1])

    @classmethod
    def _factorize(cls, settings: NmfSettings, data: TrainingData, rank: int, seed: int) -> Self:
        from sklearn.decomposition import NMF
        from sklearn.exceptions import ConvergenceWarning

        recipes = data.recipes[:, data.warm].multiply(np.sqrt(data.weights)[:, None]).tocsr()
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Validation judges the result.
            patterns = NMF(rank, max_iter=settings.iterations, random_state=seed).fit(recipes).components_
        return cls(settings, {"patterns": patterns, "warm": data.warm}, {"rank": rank})
