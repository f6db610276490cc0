"""Where each food lies on a map of the graph's vectors."""

import json
from pathlib import Path

import numpy as np

from kg.embedding.vectors import Embeddings
from kg.graph.triples import INGREDIENT
from kg.runs.files import read_json
from kg.runs.reader import Run
from recommender.advice.kitchen import Kitchen
from recommender.data.memory import unit

MAP_FILE = "extras/map.json"

Point = tuple[str, float, float]

_FEWEST = 5
_MOST_LAID_OUT = 5000  # by t-SNE. Any others are placed among them.
_NEIGHBOURS = 3


def map_points(kitchen: Kitchen) -> list[Point]:
    """Name, x and y from 0 to 1, for every food with an edge, commonest first.

    A run with a stored map keeps it. For any other, this takes seconds, and needs scikit-learn.
    """
    run = Run.open(kitchen.run)
    columns = np.argsort(-kitchen.counts, kind="stable").tolist()
    vectors = Embeddings.load(run)
    linked = {vectors.graph.entities[row][1:] for row in np.unique(vectors.graph.edges[:, [0, 2]])}
    names = [kitchen.names[at] for at in columns if kitchen.edible[at] and (kitchen.names[at], INGREDIENT) in linked]
    if len(names) < _FEWEST:
        return []
    row_of = {entry.label: row for row, entry in enumerate(vectors.graph.entities) if entry.kind == INGREDIENT}
    rows = unit(vectors.entities[[row_of[name] for name in names]])
    stored = read_json(run.file(MAP_FILE)) if run.has(MAP_FILE) else {}
    if sum(name in stored for name in names) < _FEWEST:
        stored = dict(zip(names, _laid_out(rows[:_MOST_LAID_OUT]).tolist(), strict=False))
    is_placed = np.array([name in stored for name in names])
    placed, places = rows[is_placed], np.array([stored[name] for name in names if name in stored])
    points = []
    for name, row in zip(names, rows, strict=True):
        x, y = stored.get(name) or _beside(placed @ row, places)
        points.append((name, round(x, 4), round(y, 4)))
    return points


def write_map(run: Run, path: Path) -> None:
    places = {name: place for name, *place in map_points(Kitchen.load(run))}
    path.write_text(json.dumps(places, separators=(",", ":")), encoding="utf-8")


def _laid_out(rows: np.ndarray) -> np.ndarray:
    from sklearn.manifold import TSNE

    perplexity = min(30.0, (len(rows) - 1) / 3)
    places = TSNE(perplexity=perplexity, metric="cosine", max_iter=400, random_state=0).fit_transform(rows)
    return (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(min=1e-9)


def _beside(cosines: np.ndarray, places: np.ndarray) -> list[float]:
    """Near the most alike food, and a little toward the next ones, which may lie in another cluster."""
    nearest = places[np.argsort(-cosines, kind="stable")[:_NEIGHBOURS]]
    return (nearest[0] + (nearest.mean(axis=0) - nearest[0]).clip(-0.01, 0.01)).tolist()
