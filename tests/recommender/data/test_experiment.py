"""What a model is shown: recipes, queries and the memory."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from kg.tables import CATEGORY, MOLECULE, Dataset, RecipeRow
from recommender.data.experiment import Experiment
from recommender.data.memory import Memory

DATASET = Dataset(
    "tiny",
    ("a", "b", "c", "d", "unused"),
    {"season": {"d": ("a",)}, CATEGORY: {"a": ()}, MOLECULE: {"a": ("m", "n"), "c": ("n",)}},
    (
        RecipeRow("1", ("a", "b"), weight=3, split="train"),
        RecipeRow("2", ("a", "d"), split="test"),
        RecipeRow("3", ("a",), split="train"),
        RecipeRow("4", ("b", "c"), split="validation"),
    ),
)
VECTORS = {
    "ingredient": {"a": 1, "b": 2, "c": 3, "d": 4, "unused": 5},
    "relation": {MOLECULE: 6, "season": 7},
    MOLECULE: {"m": 10, "n": 20},
    "season": {"a": 30},  # a value that is spelt like an ingredient
}


@pytest.fixture
def memory():
    return Memory.build(DATASET, SimpleNamespace(vector=lambda label, kind: np.float32([VECTORS[kind][label]])))


def test_a_slot_holds_the_mean_of_an_ingredients_values(memory):
    assert memory.attributes == (MOLECULE, "season")
    assert memory.relations.ravel().tolist() == [6, 7] and memory.entities.ravel().tolist() == [1, 2, 3, 4, 5]
    assert memory.values[..., 0].tolist() == [[15, 0, 20, 0, 0], [0, 0, 0, 30, 0]]


def test_a_shuffled_memory_moves_all_of_an_ingredients_facts_together(memory):
    shuffled = memory.shuffled(0)
    order = shuffled.entities.ravel().astype(int) - 1
    assert sorted(order) == list(range(5)) != order.tolist()
    assert np.array_equal(shuffled.values, memory.values[:, order])
    assert np.array_equal(shuffled.links[0].toarray(), memory.links[0].toarray()[order])


def test_only_empties_the_other_slots(memory):
    only = memory.only("season")
    assert only.values[..., 0].tolist() == [[0] * 5, [0, 0, 0, 30, 0]]
    assert [links.sum() for links in only.links] == [0, 1]


def test_training_data_holds_no_held_out_recipe(memory):
    experiment = Experiment(DATASET, memory, seed=0)
    assert experiment.train.counts.tolist() == [4, 3, 0, 0, 0] and experiment.train.warm.tolist() == [0, 1]
    assert experiment.train.validation.recipes.tolist() == [3] and experiment.test.recipes.tolist() == [1]
    assert experiment.test.candidates.tolist() == [True, True, True, True, False]
    assert experiment.everything.counts.tolist() == [5, 4, 1, 1, 0] and experiment.everything.validation is None


def test_a_staple_is_trained_on_and_given_but_never_asked_for(memory):
    experiment = Experiment(replace(DATASET, staples=("a",)), memory, seed=0)
    assert experiment.train.counts[0] == 4
    assert experiment.test.candidates.tolist() == [False, True, True, True, False]
    assert experiment.test.hidden.tolist() == [3] and experiment.test.given.indices.tolist() == [0]
