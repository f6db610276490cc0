import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.special import softmax

from kg.tables import CUISINE, MOLECULE
from recommender.models.explicit import smoothers
from recommender.models.explicit.model import ALREADY_GIVEN, Explicit
from recommender.models.explicit.network import ExplicitNetwork
from recommender.models.explicit.settings import ExplicitSettings
from recommender.models.explicit.tables import Frozen, with_rows
from recommender.training import precision
from recommender.training.fitting import Fitting

SETTINGS = ExplicitSettings(epochs=8, width=32, hidden=32, dimension=16, learning_rate=0.02)


@pytest.fixture(scope="module")
def model(planted):
    return Explicit.fit(SETTINGS, planted.train, Fitting())


def plain_score(model, data, given, candidate):
    """The formula, for one pair."""
    tensors, values = model.tensors, smoothers.memory_values(data.memory, data.warm)
    p, q = model.set_vectors(given)[0], tensors["outputs"][candidate]
    attention = np.exp(tensors["keys"] @ (tensors["set_query.weight"] @ p + tensors["candidate_query.weight"] @ q))
    explained = tensors["explained"][:, candidate]
    score = p @ (q - explained.sum(0)) + tensors["popularity"][candidate]
    for slot, prior in enumerate((SETTINGS.molecule_prior, 0)):
        likeness = np.mean([values[slot, member] @ values[slot, candidate] for member in given.indices])
        score += 2 * attention[slot] / attention.sum() * (p @ explained[slot] + prior * likeness)
    places = {column: place for place, column in enumerate(tensors["linear_columns"])}
    pairs = [(places[member], places[candidate]) for member in given.indices if {member, candidate} <= places.keys()]
    linear = sum(tensors["linear"][pair] for pair in pairs) - ALREADY_GIVEN * (candidate in given.indices)
    return model.facts["blend"]["scale"] * score + linear


def test_scoring_all_candidates_equals_the_plain_form(model, planted):
    for names in (["a0"], ["a9", "b1", "salt"]):
        given = planted.vocabulary.encode([names])
        plain = [plain_score(model, planted.train, given, column) for column in range(given.shape[1])]
        np.testing.assert_allclose(model.score(given)[0], plain, atol=1e-4)


def test_the_network_that_is_trained_is_the_one_that_is_served(model, planted, monkeypatch):
    monkeypatch.setattr(precision, "has_fast_bfloat16", lambda device: False)
    data, sets = planted.train, planted.test.given
    network = ExplicitNetwork(SETTINGS, Frozen.of(data), np.array([SETTINGS.molecule_prior, 0]), data.counts).eval()
    learned = with_rows(model.tensors, data.warm)
    network.load_state_dict({name: torch.tensor(learned[name]) for name in network.state_dict()})
    with torch.no_grad():
        scores, attention = network(torch.tensor(sets[:, data.warm].toarray()))
    scaled = model.score(sets) - model.linear_term(sets) + ALREADY_GIVEN * sets.toarray()
    unblended = scaled / model.facts["blend"]["scale"]
    np.testing.assert_allclose(scores, unblended[:, data.warm], atol=1e-4)
    served = [np.log(weights[:, data.warm]).mean() for weights in model.breakdown(sets).attention.values()]
    np.testing.assert_allclose(attention, served, atol=1e-5)


def test_a_given_ingredient_takes_no_share_of_the_scores(model, planted):
    sets = planted.test.given
    assert (softmax(model.score(sets), axis=1) * sets.toarray()).sum(axis=1).max() < 0.001


def test_training_leaves_the_memory_unchanged(planted):
    before = copy.deepcopy(planted.memory)
    fitted = Explicit.fit(SETTINGS.model_copy(update={"epochs": 1}), planted.train, Fitting())
    for name in ("relations", "entities", "values"):
        np.testing.assert_array_equal(getattr(planted.memory, name), getattr(before, name))
    unit_relations = before.relations / np.linalg.norm(before.relations, axis=1, keepdims=True)
    np.testing.assert_allclose(fitted.tensors["keys"], unit_relations, atol=1e-6)
    network = ExplicitNetwork(SETTINGS, Frozen.of(planted.train), np.ones(2), planted.train.counts)
    assert not any(buffer.requires_grad for buffer in network.buffers())


def test_permuting_the_memory_changes_the_rankings(model, planted):
    def rankings(memory):
        return np.argsort(model.with_memory(replace(planted.train, memory=memory)).score(planted.test.given))

    np.testing.assert_array_equal(rankings(planted.memory), np.argsort(model.score(planted.test.given)))
    assert (rankings(planted.memory.shuffled(0)) != rankings(planted.memory)).any(axis=1).all()


def test_an_ingredient_in_no_recipe_is_placed_by_its_attributes(model, planted):
    column = planted.vocabulary
    scores = model.score(column.encode([["a0", "a1"], ["b0", "b1"], ["a9"]]))
    assert scores[0, column["a9"]] > scores[0, column["b9"]]
    assert scores[1, column["b9"]] > scores[1, column["a9"]]
    assert scores[2, column["a2"]] > scores[2, column["b2"]]


@pytest.mark.parametrize("distinct", [4, 30])
def test_the_thin_smoothers_equal_kernel_regression(distinct):
    rng, attributes = np.random.default_rng(0), (MOLECULE, CUISINE, "season")
    values = smoothers.unit(rng.normal(size=(3, distinct, 6)))[:, np.arange(30) % distinct]
    values[0, 3] = 0  # no molecules
    counts = np.concatenate([rng.integers(1, 100, 22), np.zeros(8)])
    present = values.any(axis=2)
    molecule, cuisine, season = (
        weight * np.exp(3 * (value @ value[:22].T - 1.0)) * np.outer(has, has[:22])
        for weight, value, has in zip((2, 1, 1), values, present, strict=True)
    )
    noise = np.diag(1 + 20 / counts[:22])
    inverse = np.linalg.inv(molecule[:22] + season[:22] + 1 + noise)
    left = np.eye(22) - (molecule[:22] + season[:22] + 1) @ inverse
    expected = [molecule @ inverse, cuisine @ np.linalg.inv(cuisine[:22] + 3 * noise) @ left, season @ inverse]
    fitted = smoothers.fit_smoothers(attributes, values, counts)
    np.testing.assert_allclose(fitted.explained(np.eye(22)), expected, atol=1e-5)
    np.testing.assert_allclose(fitted.level, inverse.sum(0), atol=1e-5)


def test_an_attribute_with_a_single_value_still_tells_who_has_it(planted):
    values = np.zeros_like(planted.memory.values)
    values[0, :3, 0] = 2
    result = smoothers.memory_values(replace(planted.memory, values=values), planted.train.warm)
    np.testing.assert_array_equal(result, values / 2)
