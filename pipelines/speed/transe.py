"""TransE training, side by side with stock PyKEEN."""

import math
import time
from functools import partial
from typing import Any

import numpy as np
import torch

from kg.embedding.link_prediction import hold_out, metrics, rank_tails
from kg.embedding.models import new_model, tail_scores, triples_factory
from kg.embedding.numbering import EdgeGroups, NumberedGraph
from kg.embedding.settings import EmbeddingSettings
from kg.embedding.trainer import fit
from kg.graph.triples import Triples


def measure(triples: Triples, epochs: int = 8, seed: int = 0) -> dict[str, float]:
    """Train from the same weights, with the same loss, optimizer, schedule, batch size and number of epochs.

    `stock` is PyKEEN's own TransE, 1-N training loop and cross-entropy. `exact` is our trainer with every entity as a
    candidate, which is the same loss, and `speed_up` compares those two. `default` samples candidates, as a run does.
    Each has its training `seconds`, its last epoch's `loss` and its `mrr` on the held-out triples. A run trains for
    more epochs than stock PyKEEN can in a short time, so its MRR is higher than these.
    """
    graph = NumberedGraph.of(triples)
    train, test = hold_out(graph.edges, seed)
    factory = triples_factory(NumberedGraph(graph.entities, graph.relations, train))
    default = EmbeddingSettings(epochs=epochs)
    exact = default.model_copy(update={"negatives": len(graph.entities)})
    # What torch does on first use is charged to nobody.
    fit(new_model(factory, default, seed), train, default.model_copy(update={"epochs": 1}), seed, "warm-up")

    trainers = {
        "exact": (new_model(factory, exact, seed), lambda model: fit(model, train, exact, seed, "exact")),
        "default": (new_model(factory, default, seed), lambda model: fit(model, train, default, seed, "default")),
        "stock": (_stock_model(factory, exact, seed), lambda model: _fit_stock(model, factory, exact)),
    }
    results = {"epochs": float(epochs)}
    for name, (model, training) in trainers.items():
        started = time.perf_counter()
        losses = training(model)
        results[f"{name}_seconds"] = time.perf_counter() - started
        results[f"{name}_loss"] = losses[-1]
        ranks = rank_tails(partial(tail_scores, model), test, graph.edges, len(graph.entities))
        results[f"{name}_mrr"] = metrics(ranks)["mrr"]
    results["speed_up"] = results["stock_seconds"] / results["exact_seconds"]
    results["default_speed_up"] = results["stock_seconds"] / results["default_seconds"]
    return results


def _stock_model(factory: Any, settings: EmbeddingSettings, seed: int) -> Any:
    from pykeen.models import TransE

    from kg.embedding.transe import STOCK_ARGUMENTS

    model = TransE(triples_factory=factory, embedding_dim=settings.dimension, random_seed=seed, **STOCK_ARGUMENTS)
    model.load_state_dict(new_model(factory, settings, seed).state_dict())
    return model


def _fit_stock(model: Any, factory: Any, settings: EmbeddingSettings) -> list[float]:
    from pykeen.training import LCWATrainingLoop
    from pykeen.triples.weights import LossWeighter

    edges = factory.mapped_triples.numpy()
    counts = np.zeros((factory.num_entities, factory.num_relations), dtype=np.float32)
    np.add.at(counts, (edges[:, 0], edges[:, 1]), 1)

    class ByTails(LossWeighter):
        """A (head, relation) pair counts once for each of its tails."""

        def __call__(self, h: torch.Tensor, r: torch.Tensor, t: None) -> torch.Tensor:
            return torch.from_numpy(counts)[h, r]

    pairs = len(EdgeGroups(edges).pairs)
    batches = math.ceil(pairs / settings.batch_size)
    optimizer = torch.optim.AdamW(
        model.get_grad_params(), settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )
    # PyKEEN replaces the weights and the optimizer unless it continues training, and for that it wants some state.
    optimizer.state.update({parameter: {} for parameter in model.get_grad_params()})
    rates = iter(np.linspace(settings.learning_rate, 0, settings.epochs * batches, endpoint=False).tolist())
    optimizer.register_step_pre_hook(lambda *_: optimizer.param_groups[0].update(lr=next(rates)))
    loop = LCWATrainingLoop(
        model=model,
        triples_factory=factory,
        optimizer=optimizer,
        loss_weighter=ByTails(),
        automatic_memory_optimization=False,
    )
    return loop.train(
        factory,
        num_epochs=settings.epochs,
        batch_size=math.ceil(pairs / batches),
        continue_training=True,
        use_tqdm_batch=False,
        pin_memory=False,
    )
