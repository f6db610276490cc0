"""What the paper's models and the neural baselines share: a torch network that is fitted, stored and asked."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import torch
from scipy.sparse import csr_array

from recommender.data.experiment import TrainingData
from recommender.data.queries import Queries
from recommender.models.base import Learner, Tensors
from recommender.ranking import Ranks, rank_hidden
from recommender.training.batches import Bags, Masked, masked_batches
from recommender.training.fitting import Fitting
from recommender.training.objectives import hidden_cross_entropy
from recommender.training.optimizers import masked_optimizers
from recommender.training.trainer import Plan, seeded, train, warm_up_and_decay

_LEARNED = "learned/"
PAIRS_PER_PIECE = 100_000


class Network(torch.nn.Module):
    """Made from settings and from `fixed` tensors, which come from the data and are never trained.

    Only the ingredients of training recipes have an embedding. All others share the last row, UNK.
    """

    rows: torch.Tensor  # the embedding row of each ingredient, and then of the column that stands for UNK

    def __init__(self, settings: Any, fixed: Tensors) -> None:
        super().__init__()
        self.settings = settings
        self.row_count = int(fixed["rows"][-1]) + 1
        for name, array in fixed.items():
            self.register_buffer(name, torch.tensor(array), persistent=False)

    def all_scores(self, sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        """Every set against every one of the columns `candidates`: sets x candidates."""
        raise NotImplementedError


class NeuralModel(Learner):
    network_type: ClassVar[type[Network]]
    small_steps: ClassVar[bool] = False  # a step is so small that more threads only slow it down

    @classmethod
    def fixed(cls, data: TrainingData) -> Tensors:
        rows = np.full(data.recipes.shape[1] + 1, len(data.warm))
        rows[data.warm] = np.arange(len(data.warm))
        return {"rows": rows}

    @classmethod
    @abstractmethod
    def plan(cls, network: Any, data: TrainingData, device: str) -> Plan:
        """How the network is trained. Validation is added to it."""

    @classmethod
    def fit(cls, settings: Any, data: TrainingData, fitting: Fitting) -> Self:
        return cls._train(settings, data, fitting, settings.epochs)

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        """Start afresh, since more ingredients may need an embedding, and train as long as validation chose."""
        return self._train(self.settings, data, fitting, self.facts["best_epoch"])

    @cached_property
    def network(self) -> Any:
        """The fitted network, on the CPU."""
        fixed = {name: array for name, array in self.tensors.items() if not name.startswith(_LEARNED)}
        with seeded(0):
            network = self.network_type(self.settings, fixed)
        network.load_state_dict({name: torch.tensor(self.tensors[_LEARNED + name]) for name in network.state_dict()})
        return network.eval().requires_grad_(False)

    def score(self, sets: csr_array) -> np.ndarray:
        return in_pieces(self.network.all_scores, sets, torch.arange(sets.shape[1]))

    @classmethod
    def _train(cls, settings: Any, data: TrainingData, fitting: Fitting, epochs: int) -> Self:
        fixed, queries = cls.fixed(data), data.validation
        with seeded(fitting.seed):
            network = cls.network_type(settings, fixed).to(fitting.device)
        validate = None if queries is None else lambda: _validate(network, queries)
        plan = replace(cls.plan(network, data, fitting.device), epochs=epochs, validate=validate)
        with torch_threads(1 if cls.small_steps else torch.get_num_threads()):
            facts = train(plan, fitting)
        learned = {_LEARNED + name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
        return cls(settings, fixed | learned, facts)


def masked_plan(network: Network, data: TrainingData, device: str, temperature: float = 1.0) -> Plan:
    """Hide some of each recipe, and pick them out of all the candidates, with a warm-up and a linear decay."""
    settings = network.settings
    recipes = data.recipes[:, data.warm]
    candidates = torch.tensor(np.append(data.warm, data.recipes.shape[1]), device=device)  # UNK learns to lose.
    recipes.resize(recipes.shape[0], len(candidates))

    def loss(batch: csr_array) -> torch.Tensor:
        masked = Masked.of(batch, device)
        scores = network.all_scores(masked.sets._replace(members=candidates[masked.sets.members]), candidates)
        return hidden_cross_entropy(scores / temperature, masked)

    return Plan(
        network,
        masked_optimizers(network, settings, device),
        batches=lambda rng: masked_batches(recipes, data.weights, settings.batch_size, settings.hide, rng),
        loss=loss,
        epochs=settings.epochs,
        patience=settings.epochs,  # The best epoch comes late, when the learning rate has fallen.
        schedule=warm_up_and_decay,
    )


@torch.no_grad()
def in_pieces(
    work: Callable[[Bags, torch.Tensor], torch.Tensor],
    sets: csr_array,
    candidates: torch.Tensor,
    pairs: int = PAIRS_PER_PIECE,
) -> np.ndarray:
    """Apply `work` to about `pairs` (set, candidate) pairs at a time, and join its results along the sets."""
    size = max(1, pairs // len(candidates))
    pieces = (Bags.of(sets[start : start + size], candidates.device) for start in range(0, sets.shape[0] or 1, size))
    return torch.cat([work(piece, candidates) for piece in pieces]).cpu().numpy()


def _validate(network: Network, queries: Queries) -> Ranks:
    """Score only the ingredients that are ranked or given."""
    columns = np.union1d(np.flatnonzero(queries.candidates), queries.given.indices)
    ranked = Queries(
        queries.given[:, columns],
        np.searchsorted(columns, queries.hidden),
        queries.recipes,
        queries.candidates[columns],
    )
    candidates = torch.tensor(columns, device=network.rows.device)

    def work(sets: Bags, candidates: torch.Tensor) -> torch.Tensor:
        return network.all_scores(sets._replace(members=candidates[sets.members]), candidates)

    return rank_hidden(lambda sets: in_pieces(work, sets, candidates), ranked)


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
