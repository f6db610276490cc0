"""A split data set, turned into what models are fitted on and asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from kg.tables import Dataset, RecipeRow
from recommender.data.examples import Examples
from recommender.data.memory import Memory
from recommender.data.queries import Queries, hide_one
from recommender.data.vocabulary import Vocabulary

SplitMethod = Literal["distinct", "random"]

HELD_OUT_SHARE = 0.1


def split_recipes(recipes: Sequence[RecipeRow], method: SplitMethod, seed: int) -> tuple[RecipeRow, ...]:
    """Give each recipe its split. "distinct" keeps equal ingredient sets together; "random" is the paper's.

    A public set is dealt out in exact shares. A user's recipe draws a lot of its own, so that it keeps its side when
    others are added.
    """
    keys = [recipe.ingredients if method == "distinct" else (*recipe.ingredients, "", recipe.id) for recipe in recipes]
    groups = sorted({key for recipe, key in zip(recipes, keys, strict=True) if not recipe.own})
    held_out = round(HELD_OUT_SHARE * len(groups))
    places = np.random.default_rng(seed).permutation(len(groups))
    splits = {group: _side(place, held_out) for group, place in zip(groups, places.tolist(), strict=True)}
    lots = {key: _lot(key, seed) for key in keys if key not in splits}
    splits |= {key: _side(lot, HELD_OUT_SHARE) for key, lot in lots.items()}
    spare = [key for key in lots if splits[key] == "train" and len(key) > 1]
    if spare and not any(side == "validation" and len(key) > 1 for key, side in splits.items()):
        splits[min(spare, key=lots.__getitem__)] = "validation"
    return tuple(recipe._replace(split=splits[key]) for recipe, key in zip(recipes, keys, strict=True))


def _side(place: float, held_out: float) -> str:
    return "test" if place < held_out else "validation" if place < 2 * held_out else "train"


def _lot(key: tuple[str, ...], seed: int) -> float:
    """From 0 to 1."""
    text = "\n".join(key).encode(errors="replace")
    return int.from_bytes(blake2b(text, digest_size=6, salt=seed.to_bytes(4)).digest()) / 2**48


@dataclass(frozen=True)
class TrainingData:
    """All that a model may see."""

    recipes: csr_array  # recipes x ingredients, zeros and ones
    weights: np.ndarray  # how much each recipe counts
    memory: Memory
    validation: Queries | None  # None when the model is fitted on every recipe
    examples: Examples | None = None  # None when no recipe has a cuisine or a course

    @cached_property
    def counts(self) -> np.ndarray:
        """The weighted number of recipes with each ingredient."""
        return self.recipes.T @ self.weights

    @cached_property
    def warm(self) -> np.ndarray:
        """The columns of the ingredients that some recipe has."""
        return np.flatnonzero(self.counts)


class Experiment:
    """The training data and the queries of a data set whose recipes are split."""

    def __init__(self, dataset: Dataset, memory: Memory, seed: int) -> None:
        self.dataset, self.memory, self.seed = dataset, memory, seed
        self.vocabulary = Vocabulary(dataset.ingredients)
        self.recipes = self.vocabulary.encode(recipe.ingredients for recipe in dataset.recipes)
        self._weights = np.array([recipe.weight for recipe in dataset.recipes], np.float32)
        splits = np.array([recipe.split for recipe in dataset.recipes], object)
        self.rows = {split: np.flatnonzero(splits == split) for split in ("train", "validation", "test")}
        # As in the paper, the ingredients of the recipes are ranked. Those known only from the graph could never
        # be the answer, and would only inflate the AUC.
        candidates = self.recipes.sum(axis=0) > 0
        candidates[[self.vocabulary[name] for name in dataset.staples]] = False
        self.validation = hide_one(self.recipes, self.rows["validation"], candidates, np.random.default_rng([seed, 1]))
        self.test = hide_one(self.recipes, self.rows["test"], candidates, np.random.default_rng([seed, 2]))
        train = self.rows["train"]
        examples = Examples.of(dataset, self.recipes, train)
        self.train = TrainingData(self.recipes[train], self._weights[train], memory, self.validation, examples)

    @property
    def training_set(self) -> Dataset:
        return replace(self.dataset, recipes=tuple(self.dataset.recipes[row] for row in self.rows["train"]))

    @property
    def everything(self) -> TrainingData:
        """Every recipe, for the model that is served and never measured."""
        examples = Examples.of(self.dataset, self.recipes, np.arange(len(self._weights)))
        return TrainingData(self.recipes, self._weights, self.memory, None, examples)
