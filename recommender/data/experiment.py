"""A split data set, turned into what models are fitted on and asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from kg.tables import Dataset, Recipe
from recommender.data.memory import Memory
from recommender.data.queries import Queries, hide_one
from recommender.data.vocabulary import Vocabulary

SplitMethod = Literal["distinct", "random"]

HELD_OUT_SHARE = 0.1


def split_recipes(recipes: Sequence[Recipe], method: SplitMethod, seed: int) -> tuple[Recipe, ...]:
    """Give each recipe its split. "distinct" keeps equal ingredient sets together; "random" is the paper's."""
    keys = [recipe.ingredients if method == "distinct" else (recipe.ingredients, recipe.id) for recipe in recipes]
    groups = sorted(set(keys))  # Sorted, so that the order of a file's rows does not matter.
    held_out = round(HELD_OUT_SHARE * len(groups))
    places = np.random.default_rng(seed).permutation(len(groups))
    splits = {
        group: "test" if place < held_out else "validation" if place < 2 * held_out else "train"
        for group, place in zip(groups, places.tolist(), strict=True)
    }
    return tuple(recipe._replace(split=splits[key]) for recipe, key in zip(recipes, keys, strict=True))


@dataclass(frozen=True)
class TrainingData:
    """All that a model may see."""

    recipes: csr_array  # recipes x ingredients, zeros and ones
    weights: np.ndarray  # how much each recipe counts
    memory: Memory
    validation: Queries | None  # None when the model is fitted on every recipe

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
        splits = np.array([recipe.split for recipe in dataset.recipes])
        self.rows = {split: np.flatnonzero(splits == split) for split in ("train", "validation", "test")}
        # As in the paper, the ingredients of the recipes are ranked. Those known only from the graph could never
        # be the answer, and would only inflate the AUC.
        candidates = self.recipes.sum(axis=0) > 0
        candidates[[self.vocabulary[name] for name in dataset.staples]] = False
        self.validation = hide_one(self.recipes, self.rows["validation"], candidates, np.random.default_rng([seed, 1]))
        self.test = hide_one(self.recipes, self.rows["test"], candidates, np.random.default_rng([seed, 2]))
        train = self.rows["train"]
        self.train = TrainingData(self.recipes[train], self._weights[train], memory, self.validation)

    @property
    def training_set(self) -> Dataset:
        return replace(self.dataset, recipes=tuple(self.dataset.recipes[row] for row in self.rows["train"]))

    @property
    def everything(self) -> TrainingData:
        """Every recipe, for the model that is served and never measured."""
        return TrainingData(self.recipes, self._weights, self.memory, None)
