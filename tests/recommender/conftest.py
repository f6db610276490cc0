import numpy as np
import pytest

from kg.tables import CATEGORY, MOLECULE, Dataset, RecipeRow
from recommender.data.experiment import Experiment, split_recipes
from recommender.data.memory import Memory, attribute_links


@pytest.fixture(scope="session")
def planted():
    """Recipes that each draw on one of five families, "a" to "e", and often add salt. "a9" and "b9" are in none."""
    rng = np.random.default_rng(0)
    families = [[f"{family}{number}" for number in range(6)] for family in "abcde"]
    recipes = []
    for number in range(300):
        names = rng.choice(families[number % 5], rng.integers(3, 6), replace=False).tolist()
        recipes.append(RecipeRow(str(number), tuple(sorted(names + ["salt"] * (rng.random() < 0.5)))))
    names = tuple(sorted([*np.ravel(families).tolist(), "a9", "b9", "salt"]))
    attributes = {
        MOLECULE: {name: (f"m{name[0]}", f"m{name[1]}") for name in names if name != "salt"},
        CATEGORY: {name: (name[0],) for name in names},
    }
    dataset = Dataset("planted", names, attributes, split_recipes(recipes, "random", 0))
    links = tuple(attribute_links(dataset, attribute)[1] for attribute in attributes)
    values = np.stack([table @ rng.normal(size=(table.shape[1], 12)) for table in links]).astype(np.float32) / 4
    relations = rng.normal(size=(2, 12)).astype(np.float32) / 4
    return Experiment(dataset, Memory(tuple(attributes), relations, values.mean(0), values, links), seed=0)
