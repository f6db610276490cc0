import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.sparse import random_array
from scipy.special import log_softmax, softmax

from kg.tables import MOLECULE
from recommender.models.explicit.learner import ExplicitLearner
from recommender.models.explicit.model import ALREADY_GIVEN, Explicit
from recommender.models.explicit.network import ExplicitNetwork
from recommender.models.explicit.reading import add_rows
from recommender.models.explicit.regression import Kernels, Regression, memory_values
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training import precision
from recommender.training.batches import Bags
from recommender.training.fitting import Fitting

SETTINGS = ExplicitSettings(epochs=8, width=32, hidden=32, dimension=16, learning_rate=0.02)


@pytest.fixture(scope="module")
def model(planted):
    return ExplicitLearner.fit(SETTINGS, planted.train, Fitting())


def plain_score(model, given, candidate):
    """The formula, for one pair."""
    tensors, p = model.tensors, model.set_vectors(given)[0]
    sizes, directions = (
        tensors["sizes"][:, candidate],
        (tensors["directions"] * tensors["directions.step"])[:, candidate],
    )
    directions = np.einsum("ar,ard->ad", directions, tensors["axes"])
    query = tensors["set_query.weight"] @ p + tensors["candidate_query.weight"] @ (sizes @ directions)
    attention = softmax(np.log(np.maximum(sizes, 1e-5)) + tensors["keys"] @ query)
    read = sizes.sum() * attention @ directions @ p
    score = p @ tensors["rest"][candidate] + tensors["borrowed"][candidate] * read + tensors["popularity"][candidate]
    places = {column: place for place, column in enumerate(tensors["linear_columns"])}
    pairs = [(places[member], places[candidate]) for member in given.indices if {member, candidate} <= places.keys()]
    linear = sum(tensors["linear"][pair] for pair in pairs) - ALREADY_GIVEN * (candidate in given.indices)
    return model.facts["blend"]["scale"] * score + linear


def test_scoring_all_candidates_equals_the_plain_form(model, planted):
    for names in (["a0"], ["a9", "b1", "salt"]):
        given = planted.vocabulary.encode([names])
        plain = [plain_score(model, given, column) for column in range(given.shape[1])]
        np.testing.assert_allclose(model.score(given)[0], plain, atol=1e-4)
        np.testing.assert_allclose(sum(model.breakdown(given).parts.values())[0], plain, atol=1e-4)


def test_without_borrowing_the_network_that_is_trained_is_the_one_that_is_served(model, planted, monkeypatch):
    monkeypatch.setattr(precision, "has_fast_bfloat16", lambda device: False)
    data, sets = replace(planted.train, validation=None), planted.test.given
    network = ExplicitNetwork(SETTINGS, data.counts[data.warm]).eval()
    network.load_state_dict({name: torch.tensor(table) for name, table in model.learned.items()})
    with torch.no_grad():
        scores = network(Bags.of(sets[:, data.warm])).numpy()
    served = model.with_memory(data).score(sets) + ALREADY_GIVEN * sets.toarray()
    np.testing.assert_allclose(log_softmax(scores, axis=1), log_softmax(served[:, data.warm], axis=1), atol=0.06)


def test_adding_sparse_rows_equals_the_product():
    table, sets = (random_array(shape, density=0.3, format="csr", rng=0) for shape in ((9, 9), (12, 9)))
    found = add_rows(sets, sets.data, table.data, table.indices, table.indptr)
    np.testing.assert_allclose(found, (sets @ table).toarray(), atol=1e-6)


def test_a_given_ingredient_takes_no_share_of_the_scores(model, planted):
    sets = planted.test.given
    assert (softmax(model.score(sets), axis=1) * sets.toarray()).sum(axis=1).max() < 0.001


def test_training_leaves_the_memory_unchanged(planted):
    before = copy.deepcopy(planted.memory)
    fitted = ExplicitLearner.fit(SETTINGS.model_copy(update={"epochs": 1}), planted.train, Fitting())
    for name in ("relations", "entities", "values"):
        np.testing.assert_array_equal(getattr(planted.memory, name), getattr(before, name))
    unit_relations = before.relations / np.linalg.norm(before.relations, axis=1, keepdims=True)
    np.testing.assert_allclose(fitted.tensors["keys"], unit_relations, atol=1e-6)


def test_nothing_is_imposed_unless_the_config_asks(model, planted):
    given, column = planted.vocabulary.encode([["a0"]]), planted.vocabulary
    assert not model.breakdown(given).priors[MOLECULE].any()
    pulled = Explicit(SETTINGS.model_copy(update={"molecule_prior": 2.0}), model.tensors, model.facts)
    prior = pulled.breakdown(given).priors[MOLECULE]
    np.testing.assert_allclose(pulled.score(given) - model.score(given), prior, atol=1e-5)
    pull = model.breakdown(given).pulls[MOLECULE][0]
    assert pull[column["b0"]] > pull[column["b1"]]  # a0 and b0 share a molecule.


def test_an_ingredient_in_no_recipe_is_placed_by_its_attributes(model, planted):
    column = planted.vocabulary
    scores = model.score(column.encode([["a0", "a1"], ["b0", "b1"], ["a9"]]))
    assert scores[0, column["a9"]] > scores[0, column["b9"]]
    assert scores[1, column["b9"]] > scores[1, column["a9"]]
    assert scores[2, column["a2"]] > scores[2, column["b2"]]


def test_a_foods_parts_are_those_of_a_regression_without_it(planted):
    counts, rng = planted.train.counts, np.random.default_rng(0)
    table = planted.memory.links[1] @ rng.normal(size=(6, 4)) + 0.2 * rng.normal(size=(len(counts), 4))
    kernels = Kernels.of(planted.memory, counts)
    regression = Regression.fit(kernels, table, counts)
    parts, anchors = regression.predict(table)[0], kernels.anchors
    assert regression.weights.any()
    for place in (0, 7):
        others = np.delete(np.arange(len(anchors)), place)
        solved = np.linalg.solve(np.linalg.inv(regression.inverse)[np.ix_(others, others)], table[anchors[others]])
        for slot, weight in enumerate(regression.weights):
            expected = weight * kernels.rows(slot, anchors)[place, others] @ solved
            np.testing.assert_allclose(parts[slot, anchors[place]], expected, atol=1e-4)


def test_an_attribute_with_a_single_value_still_tells_who_has_it(planted):
    values = np.zeros_like(planted.memory.values)
    values[0, :3, 0] = 2
    result = memory_values(replace(planted.memory, values=values), planted.train.warm)
    np.testing.assert_array_equal(result, values / 2)
