"""Recipes as the vectors of a pipeline run: the mean TransE vector of their ingredients, or IRRM's set vector."""

import shutil
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from kg.embedding.vectors import Embeddings
from kg.graph.triples import INGREDIENT
from kg.reading.matcher import Matcher
from kg.runs.files import write_json
from kg.runs.reader import MANIFEST, Run
from kg.tables import Dataset
from recommender.rating.features import RecipeText

_BATCH = 4096


class GraphVectors:
    """`kind` is "transe" or "irrm". Raises `MirepoixError` if the run has no such vectors."""

    def __init__(self, kind: str, run: Run) -> None:
        self._run = run
        dataset = Dataset.load(run)
        self._match = cache(Matcher.of(dataset).match)
        if kind == "irrm":
            from recommender.advice.recommender import Recommender

            self._embed = Recommender.load(run).dish_vectors
        else:
            self._embed = self._mean_vectors  # type: ignore[assignment]
        self._size = self._embed([dataset.ingredients[:1]]).shape[1]

    def __call__(self, recipes: Sequence[RecipeText]) -> np.ndarray:
        """A row for each recipe: NaN if the run knows none of its foods."""
        sets = [sorted({self._match(name).ingredient or "" for name in recipe.names} - {""}) for recipe in recipes]
        vectors = np.full((len(sets), self._size), np.nan, np.float32)
        matched = [row for row, names in enumerate(sets) if names]
        for start in range(0, len(matched), _BATCH):
            rows = matched[start : start + _BATCH]
            vectors[rows] = self._embed([sets[row] for row in rows])
        return vectors

    def matched_share(self, recipes: Sequence[RecipeText]) -> float:
        return float(np.mean([bool(self._match(name).ingredient) for recipe in recipes for name in recipe.names]))

    def save(self, folder: Path) -> None:
        """Copy the parts of the run that give the vectors."""
        for stage in self._run.manifest["stages"].values():
            for name in stage["files"]:
                if name.startswith(("tables/", "embeddings/", "model/")):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(self._run.file(name), folder / name)
        write_json(folder / MANIFEST, self._run.manifest)

    def _mean_vectors(self, sets: Sequence[Sequence[str]]) -> np.ndarray:
        rows, table = self._transe
        vectors = np.zeros((len(sets), table.shape[1]), np.float32)
        for vector, names in zip(vectors, sets, strict=True):
            vector += table[[rows[name] for name in names if name in rows]].sum(axis=0) / len(names)
        return vectors

    @cached_property
    def _transe(self) -> tuple[dict[str, int], np.ndarray]:
        embeddings = Embeddings.load(self._run)
        rows = {entry.label: row for row, entry in enumerate(embeddings.graph.entities) if entry.kind == INGREDIENT}
        return rows, embeddings.entities
