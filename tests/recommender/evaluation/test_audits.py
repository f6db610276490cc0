import numpy as np
import pytest

from kg.tables import CUISINE, Dataset, RecipeRow
from recommender.data.queries import Queries
from recommender.data.vocabulary import multi_hot
from recommender.evaluation.cold_start import choose_cold, cold_aucs, without_cold
from recommender.evaluation.controls import matched_hits
from recommender.evaluation.faithfulness import faithfulness
from recommender.evaluation.intruders import intruders_found
from recommender.models.explicit.learner import ExplicitLearner
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.fitting import Fitting


@pytest.fixture(scope="module")
def model(planted):
    settings = ExplicitSettings(epochs=8, width=32, hidden=32, dimension=16, learning_rate=0.02)
    return ExplicitLearner.fit(settings, planted.train, Fitting())


def test_cold_ingredients_leave_training_and_the_graph_but_stay_in_the_test():
    recipes = (RecipeRow("1", ("a", "b"), split="train"), RecipeRow("2", ("b",), split="validation"))
    recipes += (RecipeRow("3", ("a", "b"), split="test"),)
    dataset = without_cold(Dataset("", ("a", "b"), {CUISINE: {"a": ("thai",), "b": ("thai",)}}, recipes), {"b"}, {})
    assert [(recipe.id, recipe.ingredients) for recipe in dataset.recipes] == [("1", ("a",)), ("3", ("a", "b"))]
    assert dataset.attributes[CUISINE] == {"a": ("thai",)}


def test_a_quarter_of_the_ingredients_in_twenty_recipes_or_more_go_cold(planted):
    cold = choose_cold(planted.dataset, 0)
    assert len(cold) == 31 // 4
    assert cold.isdisjoint({"a9", "b9"})


def test_cold_auc_is_of_the_share_and_never_sees_the_cold_ingredient():
    table = np.array([[0, 0, 0, 2], [5, 5, 5, 5], [0, 0, 0, 1], [0, 0, 0, 99]])  # shares go 2, 0, 1
    recipes = multi_hot([[0, 3], [1, 3], [2], [3]], 4)
    assert cold_aucs(lambda sets: sets @ table, recipes, np.array([3]), np.arange(3)).tolist() == [0.5]


def test_a_random_pick_of_the_same_popularity_hits_only_among_its_neighbours():
    queries = Queries(multi_hot([[0], [0], [41]], 100), np.array([50, 51, 51]), np.arange(3), np.ones(100, bool))
    hits = matched_hits(np.array([[40, 90]] * 3), queries, np.arange(100))
    assert hits.tolist() == [1 / 21, 0, 1 / 21]  # With 41 given, the neighbours of 40 reach to 51.


def test_faithfulness_shows_what_parts_and_controls_do(model, planted):
    measures = faithfulness(model, planted, 0)
    assert measures["removals"]["nothing"] == {"hr@10": 1, "kept": 1}
    true, shuffled = measures["explained"]["foodCategory"]
    assert true + measures["explained"]["flavorMolecule"][0] > 0.6  # The family is all that the recipes go by.
    assert shuffled < 0.1
    assert measures["removals"]["without popularity"]["hr@10"] > 0.8  # But for salt, all are as popular.
    assert sum(measures["pairs"]["attention"].values()) == pytest.approx(1)
    controls = measures["controls"]
    assert controls["--weight molecules=6"]["overlap"] > controls["--weight molecules=0"]["overlap"]
    assert controls["--adventurous 1"]["popularity"] < controls["no steering"]["popularity"]


def test_an_ingredient_of_another_family_fits_least(model, planted):
    found = intruders_found(model, planted)
    assert found["drawn evenly"]["value"] > 0.8 > 0.25 > found["by guessing"]["value"]
