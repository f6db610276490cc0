"""Training the default model, and placing the ingredients that no recipe has."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array

from kg.tables import MOLECULE
from recommender.data.experiment import TrainingData
from recommender.data.queries import Queries
from recommender.models.base import Model, Tensors
from recommender.models.explicit.network import ExplicitNetwork
from recommender.models.explicit.settings import ExplicitSettings
from recommender.models.explicit.tables import Frozen, with_rows
from recommender.ranking import Ranks, rank_hidden
from recommender.training.batches import masked_batches, unpack
from recommender.training.fitting import Fitting
from recommender.training.objectives import attention_imbalance, hidden_cross_entropy
from recommender.training.optimizers import masked_optimizers
from recommender.training.trainer import Plan, seeded, train, warm_up_and_decay

Fitted = tuple[Tensors, dict[str, Any]]

_GOING_ON = 0.15  # the share of the epochs for which training goes on with all recipes
_GOING_ON_RATE = 0.4  # and its share of the learning rates
_FEW_RECIPES = 5000  # With fewer, attention collapses more easily, and is balanced harder.


def fit(settings: ExplicitSettings, data: TrainingData, fitting: Fitting) -> Fitted:
    return _Training(settings, data, fitting).run(settings.epochs, 1.0)


def fit_on(model: Model, data: TrainingData, fitting: Fitting) -> Fitted:
    """Go on from `model`. An ingredient that is warm for the first time starts where its attributes placed it."""
    training = _Training(model.settings, data, fitting)
    weights = with_rows({name: model.tensors[name] for name in training.network.state_dict()}, data.warm)
    new = ~np.isin(data.warm, model.tensors["warm"])
    weights["popularity"][new] = np.log(data.counts[data.warm[new]] / data.counts.sum())
    training.network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    return training.run(max(2, math.ceil(_GOING_ON * model.facts["best_epoch"])), _GOING_ON_RATE)


class _Training:
    def __init__(self, settings: ExplicitSettings, data: TrainingData, fitting: Fitting) -> None:
        self.settings, self.data, self.fitting = settings, data, fitting
        self.frozen = Frozen.of(data)
        self.balance = settings.balance * max(1.0, math.sqrt(_FEW_RECIPES / data.recipes.shape[0]))
        priors = np.array([settings.molecule_prior * (name == MOLECULE) for name in data.memory.attributes])
        with seeded(fitting.seed):
            self.network = ExplicitNetwork(settings, self.frozen, priors, data.counts)
        self.network.to(fitting.device)

    def run(self, epochs: int, rate: float) -> Fitted:
        settings, data = self.settings, self.data
        recipes = data.recipes[:, data.warm]
        plan = Plan(
            self.network,
            masked_optimizers(self.network, settings, self.fitting.device, rate),
            lambda rng: masked_batches(recipes, data.weights, settings.batch_size, settings.hide, rng),
            self._loss,
            epochs,
            patience=settings.patience,
            merit=lambda ranks: -float(np.log(ranks.rank).mean()),  # steadier than HR@10
            schedule=warm_up_and_decay,
        )
        if data.validation is not None:
            queries = _among(data.validation, data.warm)
            plan = replace(plan, validate=lambda: self._validate(queries))
        facts = train(plan, self.fitting)
        learned = {name: tensor.cpu().numpy() for name, tensor in self.network.state_dict().items()}
        return self.frozen.complete(learned), facts | {"attributes": list(data.memory.attributes)}

    def _loss(self, batch: csr_array) -> torch.Tensor:
        given, hidden = unpack(batch, self.fitting.device)
        scores, attention = self.network(given)
        return hidden_cross_entropy(scores, given, hidden) + self.balance * attention_imbalance(attention)

    def _validate(self, queries: Queries) -> Ranks:
        def score(sets: csr_array) -> np.ndarray:
            scores = self.network(torch.from_numpy(sets[:, :-1].toarray()).to(self.fitting.device))[0].cpu().numpy()
            return np.hstack([scores, scores.min(axis=1, keepdims=True) - 1])

        return rank_hidden(score, queries)


def _among(queries: Queries, warm: np.ndarray) -> Queries:
    """The queries over the warm ingredients, and one last column that stands for all the others."""
    columns = np.full(len(queries.candidates), len(warm))
    columns[warm] = np.arange(len(warm))
    given = queries.given[:, warm]
    given.resize((len(queries), len(warm) + 1))
    return Queries(given, columns[queries.hidden], queries.recipes, np.append(queries.candidates[warm], True))
