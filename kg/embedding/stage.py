"""From triples to scored, exported embeddings."""

import math
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from kg.devices import check_device
from kg.embedding import models
from kg.embedding.link_prediction import (
    FEWEST_TRIPLES,
    Scorer,
    frequency_scorer,
    hold_out,
    metrics,
    rank_tails,
    tuned_neighbour_scorer,
)
from kg.embedding.numbering import NumberedGraph
from kg.embedding.settings import EmbeddingSettings
from kg.embedding.trainer import fit
from kg.embedding.vectors import Embeddings
from kg.errors import MirepoixError
from kg.graph.triples import Triples


def embed(
    triples: Triples, settings: EmbeddingSettings, seed: int, device: str, out: Path, state: Path
) -> dict[str, Any]:
    """Train on 95% of the triples, score the rest, train on with all of them, and write `out/embeddings/`.

    After a crash, the same call goes on from the checkpoints in `state`. Returns facts for the manifest.
    """
    graph, model = _start(triples, settings, seed, device)
    facts: dict[str, Any] = {
        "model": settings.model,
        "entities": len(graph.entities),
        "relations": len(graph.relations),
        "triples": len(graph.edges),
        "held_out": 0,
        "link_prediction": {},
        "by_relation": {},
        "not_scored": None,
    }
    if len(graph.edges) < FEWEST_TRIPLES:
        facts["not_scored"] = f"The graph has {len(graph.edges)} triples, and holding out 5% needs {FEWEST_TRIPLES}."
        facts["loss"] = fit(model, graph.edges, settings, seed, settings.model, state / "all.safetensors")
    else:
        train, test = hold_out(graph.edges, seed)
        facts["loss"] = fit(model, train, settings, seed, settings.model, state / "scored.safetensors")
        facts |= _score(model, settings.model.casefold(), graph, train, test, seed)
        shorter = settings.model_copy(update={"epochs": math.ceil(settings.epochs / 3)})
        fit(model, graph.edges, shorter, seed + 1, f"{settings.model}, all triples", state / "all.safetensors")
    _export(model, graph, settings).save(out)
    return facts


def train_embeddings(triples: Triples, settings: EmbeddingSettings, seed: int, device: str = "cpu") -> Embeddings:
    """Train on all the triples. Nothing is scored or written."""
    graph, model = _start(triples, settings, seed, device)
    fit(model, graph.edges, settings, seed, settings.model)
    return _export(model, graph, settings)


def _start(triples: Triples, settings: EmbeddingSettings, seed: int, device: str) -> tuple[NumberedGraph, Any]:
    if not triples.edges:
        raise MirepoixError("The graph has no edges, so there is nothing to embed. Give the ingredients attributes.")
    check_device(device)
    graph = NumberedGraph.of(triples)
    return graph, models.new_model(models.triples_factory(graph), settings, seed).to(device)


def _score(
    model: Any, name: str, graph: NumberedGraph, train: np.ndarray, test: np.ndarray, seed: int
) -> dict[str, Any]:
    scorers: dict[str, Scorer] = {
        name: partial(models.tail_scores, model),
        "frequency": frequency_scorer(train, len(graph.entities)),
        "neighbours": tuned_neighbour_scorer(train, len(graph.entities), seed),
    }
    ranks = {key: rank_tails(scorer, test, graph.edges, len(graph.entities)) for key, scorer in scorers.items()}
    labels = [entry.label for entry in graph.relations]
    by_relation = {}
    for row in np.unique(test[:, 1]):
        chosen = test[:, 1] == row
        label = labels[row] if labels.count(labels[row]) == 1 else graph.relations[row].iri
        by_relation[label] = {"held_out": int(chosen.sum())} | {key: metrics(ranks[key][chosen]) for key in ranks}
    overall = {key: metrics(ranks[key]) for key in ranks}
    return {"held_out": len(test), "link_prediction": overall, "by_relation": by_relation}


def _export(model: Any, graph: NumberedGraph, settings: EmbeddingSettings) -> Embeddings:
    weights = None if settings.is_transe else models.weights_of(model)
    return Embeddings(graph, *models.vectors_of(model), settings, weights)
