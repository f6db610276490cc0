"""Kinds, cooks' pairings and context, on a corner of the larder."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from kg.sources.lore import NAMED_DISH, PAIRS_WITH
from kg.tables import RecipeRow
from recommender.data.examples import Examples
from recommender.data.experiment import Experiment, split_recipes
from recommender.data.memory import Memory
from recommender.data.vocabulary import multi_hot
from recommender.models.base import COURSE_LEAN, CUISINE_LEAN, Context
from recommender.models.explicit.context import Leans, count_context
from recommender.models.explicit.learner import ExplicitLearner
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.fitting import Fitting
from tests.kg.small_larder import CAKE, small_larder


class RandomVectors:
    def vector(self, label, kind):
        return np.random.default_rng(list(label.encode())).normal(size=8).astype(np.float32)


@pytest.fixture(scope="module")
def experiment():
    """No recipe has venison, juniper or the bare word fish."""
    rng = np.random.default_rng(0)
    styles = (("salmon", "cod", "dill", "lemon", "caper"), CAKE, ("red wine", "thyme", "onion", "butter"))
    recipes = [
        RecipeRow(str(number), tuple(sorted(rng.choice(styles[number % 3], 3, replace=False).tolist())))
        for number in range(600)
    ]
    dataset = replace(small_larder(), recipes=split_recipes(recipes, "random", 0))
    return Experiment(dataset, Memory.build(dataset, RandomVectors()), 0)


@pytest.fixture(scope="module")
def model(experiment):
    settings = ExplicitSettings(epochs=5, width=16, hidden=16, dimension=16, learning_rate=0.02)
    return ExplicitLearner.fit(settings, experiment.train, Fitting())


def test_named_dishes_are_examples_and_never_recipes(experiment):
    assert experiment.recipes.shape[0] == 600
    assert experiment.train.counts[experiment.vocabulary["venison"]] == 0
    examples = experiment.train.examples
    assert (~examples.is_dish).sum() == len(experiment.rows["train"])
    assert "french" in examples.cuisines[examples.is_dish]


def test_a_broad_food_knows_of_its_kinds_recipes(model, experiment):
    column = experiment.vocabulary
    scores = model.score(column.encode([["fish"]]))[0]
    assert min(scores[column[name]] for name in ("dill", "caper")) > max(scores[column[name]] for name in CAKE)


def test_a_food_in_no_recipe_reaches_its_partners_through_their_own_part(model, experiment):
    column, given = experiment.vocabulary, experiment.vocabulary.encode([["venison"]])
    parts = model.breakdown(given).parts
    assert parts[PAIRS_WITH][0, column["juniper berry"]] > parts[PAIRS_WITH][0, column["cod"]] + 0.5
    np.testing.assert_allclose(sum(parts.values()), model.score(given), atol=1e-4)


def test_a_cuisine_and_a_course_are_each_a_part(model, experiment):
    column, given = experiment.vocabulary, experiment.vocabulary.encode([["egg"], ["lemon", "butter"]])
    nordic, sweet = (model.in_context(given, each).parts for each in (Context("nordic"), Context(course="sweet")))
    italian = model.in_context(given, Context("italian")).parts
    assert (nordic[CUISINE_LEAN] > italian[CUISINE_LEAN])[:, column["dill"]].all()
    assert (sweet[COURSE_LEAN][:, column["vanilla"]] > sweet[COURSE_LEAN][:, column["onion"]] + 2).all()
    assert model.in_context(given, Context("martian")).parts.keys() == model.breakdown(given).parts.keys()


def test_a_pack_can_leave_an_attribute_type_out(model, experiment):
    packed = model.for_pack(without=[PAIRS_WITH, "supplier"])
    parts = packed.breakdown(experiment.test.given).parts
    assert PAIRS_WITH not in f"{packed.facts} {[*packed.tensors]} {[*parts]}"
    assert NAMED_DISH in parts
    np.testing.assert_array_equal(model.for_pack().score(experiment.test.given), model.score(experiment.test.given))


def test_a_cuisines_lean_by_hand():
    """Cuisine "a" has foods 0 and 1 in five recipes, and 0 and 2 in two, which are too few to keep."""
    sets = multi_hot([[0, 1]] * 5 + [[0, 2]] * 2 + [[2, 3]] * 3, 4)
    examples = Examples(sets, np.array([*"aaaaaaabbb"]), np.full(10, ""), np.zeros(10, bool))
    tensors, labels = count_context(examples, None)
    assert labels == {"cuisines": ["a", "b"], "courses": []}
    usual = np.array([8, 6, 6, 4]) / 11
    shares = (np.array([7, 5, 0, 0]) + 10 * usual) / 17
    with_first = (np.array([7, 5, 0, 0]) + 10 * shares) / 17
    trust, lean = Leans(tensors).of_cuisine(csr_array(multi_hot([[0]], 4)), 0)
    assert trust[0, 0] == pytest.approx(1 / 6)
    np.testing.assert_allclose(lean[0], 1.4 * 5 / 6 * np.log(with_first) + np.log(shares / usual) / 12, rtol=1e-4)
