import math

import numpy as np
import pytest
import torch

from recommender.data.vocabulary import multi_hot
from recommender.training.batches import epoch_rows, masked_batches, unpack
from recommender.training.objectives import attention_imbalance, hidden_cross_entropy
from recommender.training.optimizers import orthogonalised


def test_each_recipe_comes_by_its_weight_with_something_given_and_something_hidden():
    recipes = multi_hot([[0], [0, 1], [1, 2, 3, 4]], 5)
    batches = masked_batches(recipes, np.array([5, 40, 60]), 16, 0.25, np.random.default_rng(0))
    given, hidden = (torch.cat(side) for side in zip(*(unpack(batch, "cpu") for batch in batches), strict=True))
    assert (given + hidden).sum(0).tolist() == [40, 100, 60, 60, 60]
    assert given.sum(1).min() == hidden.sum(1).min() == 1


def test_what_is_given_does_not_compete_with_what_is_hidden():
    scores = torch.tensor([[9.0, math.log(3), 0.0]])
    loss = hidden_cross_entropy(scores, torch.tensor([[1.0, 0, 0]]), torch.tensor([[0.0, 1, 0]]))
    assert loss == pytest.approx(-math.log(3 / 4))


def test_only_uneven_attention_is_penalised():
    assert attention_imbalance(torch.tensor([0.5, 0.5]).log()) == pytest.approx(0, abs=1e-7)
    assert attention_imbalance(torch.tensor([0.9, 0.1]).log()) == pytest.approx(-math.log(1.8 * 0.2) / 2)


@pytest.mark.parametrize("shape", [(16, 48), (48, 16)])
def test_muon_evens_out_the_singular_values_and_keeps_the_directions(shape):
    left, _, right = np.linalg.svd(np.random.default_rng(0).normal(size=shape), full_matrices=False)
    result = orthogonalised(torch.tensor(left * np.geomspace(1, 20, 16) @ right, dtype=torch.float32))
    np.testing.assert_allclose(left.T @ result.float().numpy() @ right.T, np.eye(16), atol=0.5)


def test_an_epoch_has_a_bound_and_over_epochs_every_recipe_is_drawn(monkeypatch):
    monkeypatch.setattr("recommender.training.batches.MOST_PER_EPOCH", 100)
    recipes, rng = multi_hot([[0, 1]] * 1000, 2), np.random.default_rng(0)
    epochs = [epoch_rows(recipes, np.ones(1000), rng) for _ in range(150)]
    assert np.mean([len(rows) for rows in epochs]) == pytest.approx(100, abs=3)
    assert len(set(np.concatenate(epochs))) == 1000
