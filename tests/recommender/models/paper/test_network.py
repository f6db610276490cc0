from dataclasses import replace
from math import exp, log, sqrt

import numpy as np
import pytest
import torch

from recommender.data.vocabulary import multi_hot
from recommender.models.paper.encoders import SetEncoder
from recommender.models.paper.models import ExplicitPaper, ImplicitPaper, NoRelation
from recommender.models.paper.network import ExplicitIrrm, plain_score
from recommender.models.paper.settings import PaperSettings
from recommender.ranking import rank_hidden
from recommender.training.batches import Bags
from recommender.training.fitting import Fitting
from recommender.training.objectives import log_loss, margin_softmax
from recommender.training.trainer import seeded

QUICK = PaperSettings(epochs=2, dimension=16, hidden=16, learning_rate=0.02)
FIRST_TWO = Bags.of(multi_hot([[0, 1]], 4))


class Given(torch.nn.Module):
    """Stands in for the set encoder's layers, so that p is known."""

    def forward(self, sums):
        return torch.tensor([[1.0, 0, 0]])


@pytest.fixture
def tiny():
    """p = (1, 0, 0). Ingredient 2 has q = (0, 1, 0), and ingredient 3 has q = (-1, 0, 1)."""
    fixed = {
        "rows": np.arange(5),
        "relations": np.array([[log(3), 0, 0], [0, 0, 4]], np.float32),
        "entities": np.array([[1, 0, 0], [0, 2, 0], [0, 0, 1], [5, 5, 0]], np.float32),
    }
    network = ExplicitIrrm(PaperSettings(dimension=3), fixed).requires_grad_(False)
    network.encoder.layers = Given()
    network.encoder.table[2:4] = torch.tensor([[0, 1, 0], [-1, 0, 1]])
    return network


# For the set {0, 1} and candidate 2: s = (1, 1, 0), so the logits are (log 3, 0) and the attention is (3/4, 1/4).
# The entities add up to (1, 2, 1), so the values are (1 + 3 log 3, 2, 1) and (1, 2, 13), and m = (3.472, 2, 4).
# s + m = (4.472, 3, 4) has the mean 3.824 and the deviations (0.648, -0.824, 0.176), whose length is 1.063.
UNIT_R = np.array([0.64792, -0.82396, 0.17604]) / 1.06287


def test_equations_1_to_3_give_the_keys_and_values(tiny):
    slots = tiny.slots(FIRST_TWO, torch.tensor([2]))
    np.testing.assert_allclose(slots.keys, [[log(3), 0, 0], [0, 0, 4]], rtol=1e-6)
    values = slots.of_set + slots.of_candidate + slots.repeats * slots.values
    np.testing.assert_allclose(values, [[1 + 3 * log(3), 2, 1], [1, 2, 13]], rtol=1e-6)


def test_the_relation_vector_and_the_attention(tiny):
    candidate = torch.tensor([2])
    r = tiny.relation(*tiny.encoder(FIRST_TWO, candidate, tiny.rows), tiny.slots(FIRST_TWO, candidate))
    np.testing.assert_allclose(r[0, 0], sqrt(3) * UNIT_R, atol=1e-4)
    np.testing.assert_allclose(tiny.reasons(FIRST_TWO, candidate)[0, :2, 0], [3 / 4, 1 / 4], rtol=1e-5)


def test_a_slots_part_is_what_its_relation_vector_adds(tiny):
    # The slots add (2.472, 0, 0) and (0, 0, 3). Centred, their dot products with s are 0.824 and -2.
    expected = np.array([0.82396, -2]) / (sqrt(2) * 1.06287)
    np.testing.assert_allclose(tiny.reasons(FIRST_TWO, torch.tensor([2]))[0, 2:, 0], expected, atol=1e-4)


@pytest.mark.parametrize("form", ["plain_scores", "all_scores"])
def test_equation_4(tiny, form):
    expected = 0 + (UNIT_R[0] + UNIT_R[1]) / sqrt(2)
    assert getattr(tiny, form)(FIRST_TWO, torch.tensor([2])).item() == pytest.approx(expected, abs=1e-4)


def test_a_negative_takes_its_positives_relation_vector(tiny):
    scores = tiny(FIRST_TWO, torch.tensor([[[2, 3]]]))[0, 0]
    # For the negative, cos(p, q) = -1 / sqrt 2, and p + q = (0, 0, 1).
    np.testing.assert_allclose(scores, [(UNIT_R[0] + UNIT_R[1]) / sqrt(2), UNIT_R[2] - 1 / sqrt(2)], atol=1e-4)
    assert abs(tiny.plain_scores(FIRST_TWO, torch.tensor([3])).item() - scores[1]) > 0.1


def test_equation_5():
    scores = torch.tensor([[[1.2, 0.0, 0.5]], [[0.2, 0.0, 0.0]]])
    expected = -log(exp(2) / (exp(2) + exp(0) + exp(1))) - log(1 / 3)
    assert margin_softmax(scores, margin=0.2, temperature=0.5).item() == pytest.approx(expected)


def test_log_loss():
    assert log_loss(torch.tensor([[[log(3), log(4)]]])).item() == pytest.approx(-(log(3 / 4) + log(1 / 5)) / 2)


def test_the_score_functions_of_figure_2():
    p, q, r = torch.tensor([[3.0, 0], [0, 4], [3, 4]])
    assert plain_score("distance", p, q, None).item() == pytest.approx(-5)
    assert plain_score("translation", p, q, r).item() == pytest.approx(-6)
    assert plain_score("cosine", p, q, r).item() == pytest.approx(0 + 1)


def test_the_set_encoder_sums_then_applies_one_hidden_layer_and_layer_norm():
    encoder = SetEncoder(rows=2, dimension=3, hidden=3).requires_grad_(False)
    encoder.table[:] = torch.tensor([[1, -3, 1], [2, 1, 2]])
    for layer in encoder.layers[0], encoder.layers[2]:
        layer.weight[:], layer.bias[:] = torch.eye(3), 0
    p, q = encoder(FIRST_TWO, torch.tensor([1]), torch.arange(2))
    np.testing.assert_allclose(p[0], np.array([1, -2, 1]) / sqrt(2), atol=1e-4)  # (3, -2, 3), rectified to (3, 0, 3)
    np.testing.assert_array_equal(q[0], [2, 1, 2])


def test_the_defaults_are_those_of_appendix_a1():
    printed = {"dimension": 128, "batch_size": 64, "positives": 1, "negatives": 5, "learning_rate": 0.001}
    assert (printed | {"margin": 0.2, "temperature": 1, "epochs": 35}).items() <= PaperSettings().model_dump().items()


@pytest.mark.parametrize("score", ["distance", "translation", "cosine"])
@pytest.mark.parametrize(
    ("kind", "dimension"), [(ExplicitPaper, 12), (ExplicitPaper, 7), (ImplicitPaper, 9), (NoRelation, 9)]
)
def test_the_fast_form_equals_the_plain_one(planted, kind, dimension, score):
    with seeded(1):
        network = kind.network_type(PaperSettings(dimension=dimension, score=score), kind.fixed(planted.train))
        for weights in network.double().requires_grad_(False).parameters():
            weights += 0.3 * torch.randn_like(weights)  # A fresh LayerNorm has no gain or bias to get wrong.
    asked = Bags.of(planted.test.given), torch.arange(len(planted.vocabulary))
    np.testing.assert_allclose(network.all_scores(*asked), network.plain_scores(*asked), atol=1e-9)


def test_projections_exist_only_where_the_dimensions_differ(planted):
    def shapes(dimension):
        network = ExplicitIrrm(PaperSettings(dimension=dimension), ExplicitPaper.fixed(planted.train))
        return [tuple(weights.shape) for weights in network.relation.parameters() if weights.ndim == 2]

    assert shapes(12) == []
    assert shapes(7) == [(12, 7), (7, 12)]


def test_training_leaves_the_memory_unchanged(planted):
    network = ExplicitIrrm(QUICK, ExplicitPaper.fixed(planted.train))
    plan, before = ExplicitPaper.plan(network, planted.train, "cpu"), network.encoder.table.clone()
    for batch in plan.batches(np.random.default_rng(0)):
        plan.loss(batch).backward()
        plan.optimizers[0].step()
    assert not torch.equal(network.encoder.table, before)
    np.testing.assert_array_equal(network.relations, planted.memory.relations)
    np.testing.assert_array_equal(network.entities, planted.memory.entities)


@pytest.mark.parametrize("tensor", ["entities", "relations"])
def test_permuting_the_memory_changes_the_rankings(planted, tensor):
    model = ExplicitPaper.fit(QUICK, planted.train, Fitting())
    vectors = model.tensors[tensor]
    # The order of the slots means nothing, so the keys' numbers are permuted instead.
    permuted = vectors[::-1] if tensor == "entities" else vectors[:, ::-1]
    other = ExplicitPaper(QUICK, model.tensors | {tensor: permuted.copy()}, model.facts)
    assert (model.score(planted.test.given).argsort() != other.score(planted.test.given).argsort()).any()


def test_ingredients_in_no_training_recipe_share_unk(planted):
    model = ImplicitPaper.fit(QUICK, planted.train, Fitting())
    scores = model.score(planted.vocabulary.encode([["a9"], ["b9"], ["a0"]]))
    np.testing.assert_allclose(scores[0], scores[1], atol=1e-6)
    np.testing.assert_allclose(*(scores[:, planted.vocabulary[name]] for name in ("a9", "b9")), atol=1e-6)
    assert len(model.network.encoder.table) == 31 + 1


def test_validation_during_training_is_the_evaluators(planted):
    model = ExplicitPaper.fit(QUICK.model_copy(update={"learning_rate": 1e-5}), planted.train, Fitting())
    best = model.facts["history"][model.facts["best_epoch"] - 1]["hit_rate"]
    assert 0 < best < 1
    assert best == pytest.approx(rank_hidden(model.score, planted.validation).hit(10).mean())


def test_another_seed_or_graph_gives_another_model(planted):
    shuffled = replace(planted.train, memory=planted.memory.shuffled(0))
    first, *others = (
        ExplicitPaper.fit(QUICK, data, Fitting(seed)).score(planted.test.given)
        for data, seed in [(planted.train, 0), (planted.train, 1), (shuffled, 0)]
    )
    assert not any(np.allclose(first, other, atol=1e-3) for other in others)
