"""PyKEEN models by name, and their weights as plain arrays."""

import atexit
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy as np
import torch

from kg.embedding.numbering import NumberedGraph
from kg.embedding.settings import EmbeddingSettings


def import_pykeen() -> None:
    """Call this before importing from PyKEEN, which would make folders in the home folder and log at INFO.

    Unless `PYSTOW_HOME` says where they belong, the folders are temporary.
    """
    if "pykeen.models" in sys.modules:
        return
    logger = logging.getLogger("pykeen")
    level, borrowed = logger.level, "PYSTOW_HOME" not in os.environ
    if borrowed:
        os.environ["PYSTOW_HOME"] = tempfile.mkdtemp(prefix="mirepoix-pykeen-")
        atexit.register(shutil.rmtree, os.environ["PYSTOW_HOME"], ignore_errors=True)
    try:
        import_module("pykeen.models")
    finally:
        logger.setLevel(level)
        if borrowed:
            del os.environ["PYSTOW_HOME"]


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed torch inside the block. The caller's random state on the CPU is put back afterwards."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


def triples_factory(graph: NumberedGraph) -> Any:
    """PyKEEN's view of the graph, labelled by IRI. It is made from the numbers, so no label is merged or dropped."""
    import_pykeen()
    from pykeen.triples import TriplesFactory

    return TriplesFactory(
        torch.tensor(graph.edges),
        entity_to_id={entry.iri: row for row, entry in enumerate(graph.entities)},
        relation_to_id={entry.iri: row for row, entry in enumerate(graph.relations)},
    )


def new_model(factory: Any, settings: EmbeddingSettings, seed: int) -> Any:
    import_pykeen()
    from pykeen.models import model_resolver
    from pykeen.utils import NoRandomSeedNecessary

    from kg.embedding.transe import MatrixTransE

    kind = MatrixTransE if settings.is_transe else model_resolver.lookup(settings.model)
    with seeded(seed):  # PyKEEN's own `random_seed` would seed Python and NumPy for the whole process.
        return kind(triples_factory=factory, embedding_dim=settings.dimension, random_seed=NoRandomSeedNecessary)


@torch.no_grad()
def vectors_of(model: Any) -> tuple[np.ndarray, np.ndarray]:
    """One row for each entity and for each relation: all that the model holds for it, side by side."""
    model.eval()

    def rows(representations: Any) -> np.ndarray:
        parts = (representation(indices=None) for representation in representations)
        real = (torch.view_as_real(part) if part.is_complex() else part for part in parts)
        return torch.cat([part.reshape(len(part), -1) for part in real], 1).cpu().numpy()

    return rows(model.entity_representations), rows(model.relation_representations)


def weights_of(model: Any) -> dict[str, np.ndarray]:
    return {name: tensor.cpu().numpy().copy() for name, tensor in model.state_dict().items()}


def restore(model: Any, entities: np.ndarray, relations: np.ndarray, weights: Mapping[str, np.ndarray]) -> None:
    """Copy `weights` into a model. TransE has none besides its vectors."""
    if not weights:
        weights = dict(zip(model.state_dict(), (entities, relations), strict=True))
    model.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    model.eval()


@torch.no_grad()
def tail_scores(model: Any, pairs: np.ndarray) -> np.ndarray:
    """Pairs x entities: how well each entity ends each (head, relation) pair."""
    from kg.embedding.transe import MatrixTransE

    model.eval()
    batch = torch.from_numpy(pairs).to(model.device)
    if isinstance(model, MatrixTransE):
        return model.score_t(batch).cpu().numpy()
    # Other models hold a pairs x entities x dimension tensor, or a larger one.
    return torch.cat([model.score_t(pair, slice_size=4096) for pair in batch.split(1)]).cpu().numpy()
