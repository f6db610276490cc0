"""Training the default model's network."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array

from recommender.data.experiment import TrainingData
from recommender.data.queries import Queries
from recommender.models.base import Tensors
from recommender.models.explicit.network import ExplicitNetwork
from recommender.models.explicit.reading import TABLES
from recommender.models.explicit.settings import ExplicitSettings
from recommender.ranking import Ranks, rank_hidden
from recommender.training.batches import Bags, Masked, masked_batches
from recommender.training.fitting import Fitting
from recommender.training.objectives import hidden_cross_entropy
from recommender.training.optimizers import masked_optimizers
from recommender.training.trainer import Plan, seeded, train, warm_up_and_decay

Fitted = tuple[Tensors, dict[str, Any]]  # the network's weights, and its history

_GOING_ON = 0.15  # the share of the epochs for which training goes on with all recipes
_GOING_ON_RATE = 0.4  # and its share of the learning rates


class Start(NamedTuple):
    """A trained network, to go on from."""

    learned: Tensors
    warm: np.ndarray  # the ingredient of each row of its tables
    epochs: int


def fit(settings: ExplicitSettings, data: TrainingData, fitting: Fitting) -> Fitted:
    with seeded(fitting.seed):
        network = ExplicitNetwork(settings, data.counts[data.warm])
    return _train(network, settings, data, fitting, settings.epochs, 1.0)


def fit_on(settings: ExplicitSettings, start: Start, data: TrainingData, fitting: Fitting) -> Fitted:
    """An ingredient that is in a recipe for the first time starts as it would in a new network."""
    with seeded(fitting.seed):
        network = ExplicitNetwork(settings, data.counts[data.warm])
    _, before, now = np.intersect1d(start.warm, data.warm, return_indices=True)
    for name, weights in network.state_dict().items():
        learned = torch.tensor(start.learned[name])
        if name in TABLES:
            weights[now] = learned[before]
        else:
            weights.copy_(learned)
    epochs = max(2, math.ceil(_GOING_ON * start.epochs))
    return _train(network, settings, data, fitting, epochs, _GOING_ON_RATE)


def _train(
    network: ExplicitNetwork, settings: ExplicitSettings, data: TrainingData, fitting: Fitting, epochs: int, rate: float
) -> Fitted:
    recipes = data.recipes[:, data.warm]

    def loss(batch: csr_array) -> torch.Tensor:
        masked = Masked.of(batch, fitting.device)
        return hidden_cross_entropy(network(masked.sets), masked)

    def score(sets: csr_array) -> np.ndarray:
        scores = network(Bags.of(sets[:, :-1], fitting.device)).cpu().numpy()
        return np.hstack([scores, scores.min(axis=1, keepdims=True) - 1])

    def merit(ranks: Ranks) -> float:
        return -float(np.log(ranks.rank).mean())  # steadier than HR@10

    plan = Plan(
        network.to(fitting.device),
        masked_optimizers(network, settings, fitting.device, rate),
        lambda rng: masked_batches(recipes, data.weights, settings.batch_size, settings.hide, rng),
        loss,
        epochs,
        patience=settings.patience,
        merit=merit,
        schedule=warm_up_and_decay,
    )
    if data.validation is not None:
        queries = _among(data.validation, data.warm)
        plan = replace(plan, validate=lambda: rank_hidden(score, queries))
    facts = train(plan, fitting)
    return {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}, facts


def _among(queries: Queries, warm: np.ndarray) -> Queries:
    """The queries over the warm ingredients, and one last column that stands for all the others."""
    columns = np.full(len(queries.candidates), len(warm))
    columns[warm] = np.arange(len(warm))
    given = queries.given[:, warm]
    given.resize((len(queries), len(warm) + 1))
    return Queries(given, columns[queries.hidden], queries.recipes, np.append(queries.candidates[warm], True))
