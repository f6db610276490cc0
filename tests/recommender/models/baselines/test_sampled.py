import numpy as np
import pytest
import torch

from recommender.models.baselines.neumf import NeuMf
from recommender.models.baselines.wide_deep import WideDeep
from recommender.training.batches import Bags


def network(kind, planted):
    return kind.network_type(kind.settings_type(), kind.fixed(planted.train)).requires_grad_(False)


def test_neumf_has_the_sizes_of_appendix_a5(planted):
    neumf = network(NeuMf, planted)
    assert (neumf.product_encoder.table.shape[1], neumf.tower_encoder.table.shape[1]) == (8, 16)
    assert [(layer.in_features, layer.out_features) for layer in neumf.tower[::2]] == [(32, 16), (16, 8)]


def test_wide_deep_has_16_numbers_for_each_feature(planted):
    model = network(WideDeep, planted)
    assert model.from_set.in_features + model.from_candidate.in_features == 16 * (2 + len(planted.memory.attributes))


def test_the_wide_part_adds_a_weight_for_each_cross_of_the_set_with_the_candidate(planted):
    model = network(WideDeep, planted)
    asked = Bags.of(planted.vocabulary.encode([["a0", "a1"]])), torch.tensor([2, 3])
    before = model.all_scores(*asked)
    model.crosses[[0, 1, 4], 2] = torch.tensor([1.0, 2, 4])
    np.testing.assert_allclose(model.all_scores(*asked) - before, [[3, 0]], atol=1e-6)


def test_wide_deep_tells_unseen_ingredients_apart_by_their_attributes(planted):
    columns = torch.tensor([planted.vocabulary["a9"], planted.vocabulary["b9"]])
    first, second = network(WideDeep, planted).all_scores(Bags.of(planted.test.given), columns).T
    assert not torch.equal(first, second)


@pytest.mark.parametrize("kind", [NeuMf, WideDeep])
def test_training_scores_are_those_of_ranking(kind, planted):
    model, sets = network(kind, planted), Bags.of(planted.test.given[:2])
    candidates = torch.arange(12).view(2, 2, 3)
    expected = model.all_scores(sets, torch.arange(12)).gather(1, candidates.flatten(1))
    np.testing.assert_allclose(model(sets, candidates).flatten(1), expected, atol=1e-6)
