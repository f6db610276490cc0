"""Using exported embeddings. Loading them and asking TransE needs NumPy, and neither torch nor PyKEEN."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save

from kg.embedding.lookup import Lookup
from kg.embedding.numbering import NumberedGraph, RowLabel, read_entries, write_entries
from kg.embedding.settings import EmbeddingSettings
from kg.errors import MirepoixError
from kg.foods.facts import filler_molecules, non_foods
from kg.graph.triples import INGREDIENT, RELATION
from kg.runs.files import read_json, write_json
from kg.runs.reader import Run, RunLike
from kg.tables import MOLECULE, Dataset

_FOLDER = "embeddings"
_WEIGHTS = "model.safetensors"
_SYNONYMS = "tables/synonyms.json"


@dataclass(frozen=True)
class Neighbour:
    label: str
    kind: str
    iri: str
    score: float  # the cosine of the two vectors


@dataclass(frozen=True)
class Link:
    label: str
    kind: str
    iri: str
    score: float  # the model's score for the triple; higher is more plausible
    known: bool  # whether the graph has this edge


class Embeddings:
    """A vector for every entity and relation of a graph.

    `entities` and `relations` are float32 matrices, and `graph.entities` and `graph.relations` give each row's IRI,
    label and kind. Methods take a label or an IRI. A label that an ingredient shares with something else means the
    ingredient, unless `kind` says otherwise.
    """

    def __init__(
        self,
        graph: NumberedGraph,
        entities: np.ndarray,
        relations: np.ndarray,
        settings: EmbeddingSettings,
        weights: Mapping[str, np.ndarray] | None = None,
        synonyms: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.graph, self.entities, self.relations, self.settings = graph, entities, relations, settings
        self.weights = dict(weights or {})  # the whole state of a model other than TransE
        self._lookup = Lookup(graph.entities + graph.relations, synonyms or {})
        self._run: Run | None = None
        self._kinds = np.array([entry.kind for entry in graph.entities])
        self._linked = np.bincount(graph.edges[:, [0, 2]].ravel(), minlength=len(entities)) > 0

    @classmethod
    def load(cls, run: RunLike = None) -> "Embeddings":
        """Open a run or a pack. With no argument, or "larder", that is the shipped larder."""
        opened = Run.open(run, "pipeline", "benchmark")

        def file(name: str) -> Path:
            return opened.file(f"{_FOLDER}/{name}")

        entities, relations, edges = (np.load(file(f"{name}.npy")) for name in ("entities", "relations", "edges"))
        settings = EmbeddingSettings(**read_json(file("model.json")))
        vectors = cls(
            NumberedGraph(
                read_entries(file("entities.tsv")), read_entries(file("relations.tsv")), edges.astype(np.int64)
            ),
            entities.astype(np.float32),
            relations.astype(np.float32),
            settings,
            weights=None if settings.is_transe else load_file(file(_WEIGHTS)),
            synonyms=read_json(opened.file(_SYNONYMS)) if opened.has(_SYNONYMS) else None,
        )
        vectors._run = opened
        return vectors

    def save(self, run_folder: Path, *, packed: bool = False) -> None:
        """Write `embeddings/`. If `packed`, the entities keep half their precision, which is three digits."""
        folder = run_folder / _FOLDER
        write_json(folder / "model.json", self.settings.model_dump())
        entities, edges = self.entities, self.graph.edges
        if packed:
            entities, edges = entities.astype(np.float16), edges.astype(np.min_scalar_type(edges.max(initial=0)))
        for name, array in ("entities", entities), ("relations", self.relations), ("edges", edges):
            np.save(folder / f"{name}.npy", array)
        write_entries(folder / "entities.tsv", self.graph.entities)
        write_entries(folder / "relations.tsv", self.graph.relations)
        if self.weights:
            (folder / _WEIGHTS).write_bytes(save(self.weights))

    def entry(self, name: str, kind: str | None = None) -> RowLabel:
        """What `name` is taken to mean."""
        return (self.graph.entities + self.graph.relations)[self._lookup.row(name, kind)]

    def vector(self, name: str, kind: str | None = None) -> np.ndarray:
        """A copy of an entity's vector, or of a relation's: `vector("flavorMolecule", kind="relation")`."""
        row = self._lookup.row(name, kind)
        return (self.entities[row] if row < len(self.entities) else self.relations[row - len(self.entities)]).copy()

    def similar(self, name: str, top: int = 10, kind: str | None = None, *, non_foods: bool = False) -> list[Neighbour]:
        """The other entities of the same kind whose vectors have the highest cosine with this one's.

        What a source lists and nobody eats is offered only with `non_foods`, or for its own like. Where a source gives
        many foods one block of filler molecules, what that does to the vectors is taken out first.
        """
        row = self._entity(name, kind)
        vectors, inedible = self._for_neighbours
        lengths = np.linalg.norm(vectors, axis=1).clip(min=1e-12)
        cosines = (vectors @ vectors[row] / lengths / lengths[row]).clip(-1, 1)
        allowed = (self._kinds == self._kinds[row]) & (non_foods | inedible[row] | ~inedible)
        allowed[row] = False
        return [Neighbour(score=float(cosines[at]), **self._fields(at)) for at in self._best(cosines, allowed, top)]

    def predict(
        self, name: str, relation: str, top: int = 10, kind: str | None = None, known: bool = True
    ) -> list[Link]:
        """The likeliest tails of (name, relation, ?), among the kinds that the relation points to.

        `known=False` leaves out the links that the graph already has.
        """
        head, link = self._entity(name, kind), self._lookup.row(relation, RELATION) - len(self.entities)
        heads, _, tails = self.graph.edges[self.graph.edges[:, 1] == link].T
        if self._kinds[head] not in self._kinds[heads]:
            raise MirepoixError(
                f"No {self._kinds[head]} has a {relation!r} link in this graph, so there is nothing to predict from. "
                f"Name an entity of the kind {' or '.join(np.unique(self._kinds[heads]))}."
            )
        present = np.bincount(tails[heads == head], minlength=len(self.entities)) > 0
        allowed = np.isin(self._kinds, self._kinds[tails]) & (known | ~present)
        allowed[head] &= present[head]
        scores = self._tail_scores(head, link)
        return [
            Link(score=float(scores[at]), known=bool(present[at]), **self._fields(at))
            for at in self._best(scores, allowed, top)
        ]

    def to_pykeen(self) -> tuple[Any, Any]:
        """A new PyKEEN model with a copy of these weights, and its `TriplesFactory`, whose labels are the IRIs."""
        from kg.embedding import models

        factory = models.triples_factory(self.graph)
        model = models.new_model(factory, self.settings, seed=0)
        models.restore(model, self.entities, self.relations, self.weights)
        return model, factory

    @cached_property
    def _for_neighbours(self) -> tuple[np.ndarray, np.ndarray]:
        """The vectors to compare, and a mark on each entity that is no food."""
        vectors, marks = self.entities, np.zeros(len(self.entities), bool)
        if self._run is None or self._run.manifest.get("dataset") not in ("flavornet", "culinarydb"):
            return vectors, marks
        dataset, rows = Dataset.load(self._run, recipes=False), np.flatnonzero(self._kinds == INGREDIENT)
        names = [self.graph.entities[row].label for row in rows]
        marks[rows] = np.isin(names, list(non_foods(dataset)))
        if filler := filler_molecules(dataset):
            lists = [dataset.attributes[MOLECULE].get(name, ()) for name in names]
            shares = np.array([len(filler) / len(own) if len(filler.difference(own)) < 2 else 0 for own in lists])
            effects, vectors = np.vander(shares, 3), vectors.copy()
            vectors[rows] -= effects[:, :2] @ np.linalg.lstsq(effects, vectors[rows])[0][:2]
        return vectors, marks

    @cached_property
    def _model(self) -> Any:
        return self.to_pykeen()[0]

    def _tail_scores(self, head: int, relation: int) -> np.ndarray:
        if self.settings.is_transe:
            return -np.square(self.entities[head] + self.relations[relation] - self.entities).sum(axis=1)
        from kg.embedding.models import tail_scores

        return tail_scores(self._model, np.array([[head, relation]]))[0]

    def _entity(self, name: str, kind: str | None) -> int:
        row = self._lookup.row(name, kind)
        if row >= len(self.entities):
            raise MirepoixError(f"{name!r} is a relation. Name an entity, such as an ingredient.")
        if not self._linked[row]:
            raise MirepoixError(f"{name!r} has no edge in the graph, so its vector says nothing. Give it attributes.")
        return row

    def _best(self, scores: np.ndarray, allowed: np.ndarray, top: int) -> np.ndarray:
        if top < 1:
            raise MirepoixError(f"top must be 1 or more, not {top}.")
        rows = np.flatnonzero(allowed & self._linked)
        return rows[np.argsort(-scores[rows], kind="stable")[:top]]

    def _fields(self, row: int) -> dict[str, Any]:
        return self.graph.entities[row]._asdict()


def extended(vectors: Embeddings, graph: NumberedGraph) -> Embeddings:
    """TransE's vectors for a larger graph. Those that are known stay, and each new one is fitted to its edges."""

    def carried(old: Sequence[RowLabel], table: np.ndarray, new: Sequence[RowLabel]) -> tuple[np.ndarray, np.ndarray]:
        row = {entry.iri: number for number, entry in enumerate(old)}
        rows = np.array([row.get(entry.iri, -1) for entry in new])
        return np.where(rows[:, None] < 0, 0, table[rows]), rows >= 0

    entities, placed = carried(vectors.graph.entities, vectors.entities, graph.entities)
    relations = carried(vectors.graph.relations, vectors.relations, graph.relations)[0]
    heads, links, tails = graph.edges.T
    for ends, others, sign in [(heads, tails, -1), (tails, heads, 1)] * 2:
        useful = ~placed[ends] & placed[others]
        counts = np.bincount(ends[useful], minlength=len(entities))
        np.add.at(entities, ends[useful], entities[others[useful]] + sign * relations[links[useful]])
        entities /= np.maximum(counts, 1).astype(np.float32)[:, None]
        placed |= counts > 0
    return Embeddings(graph, entities, relations, vectors.settings)
