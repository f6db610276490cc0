import math

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array, vstack

from recommender.data.vocabulary import multi_hot
from recommender.models.explicit.network import _dropout_mask
from recommender.training.batches import Masked, epoch_rows, masked_batches
from recommender.training.objectives import hidden_cross_entropy
from recommender.training.optimizers import whitening
from recommender.training.trainer import seeded


def test_each_recipe_comes_by_its_weight_with_something_given_and_something_hidden():
    recipes = multi_hot([[0], [0, 1], [1, 2, 3, 4]], 5)
    batches = masked_batches(recipes, np.array([5, 40, 60]), 16, 0.25, np.random.default_rng(0))
    given, hidden = ((vstack(batches).toarray() == mark).astype(int) for mark in (1, -1))
    assert (given + hidden).sum(0).tolist() == [40, 100, 60, 60, 60]
    assert given.sum(1).min() == hidden.sum(1).min() == 1


def test_what_is_given_does_not_compete_with_what_is_hidden():
    scores = torch.tensor([[9.0, math.log(3), 0.0]])
    loss = hidden_cross_entropy(scores, Masked.of(csr_array([[1, -1, 0]]), "cpu"))
    assert loss == pytest.approx(-math.log(3 / 4))


def test_whitening_evens_out_the_singular_values_and_keeps_the_directions():
    left, _, right = np.linalg.svd(np.random.default_rng(0).normal(size=(48, 16)), full_matrices=False)
    update = torch.tensor(left * np.geomspace(1, 20, 16) @ right, dtype=torch.float32)
    np.testing.assert_allclose(update @ whitening(update.T @ update), left @ right, atol=0.01)


@pytest.mark.parametrize("rate", [0.1, 0.3, 0.75])
def test_the_dropout_mask_drops_at_its_rate_independently_and_keeps_the_mean(rate):
    with seeded(0):
        mask = _dropout_mask(torch.zeros(25_001, 8), rate).numpy()
    np.testing.assert_allclose((mask == 0).mean(axis=0), rate, atol=0.012)
    np.testing.assert_allclose(np.corrcoef(mask.T), np.eye(8), atol=0.025)
    assert mask.mean() == pytest.approx(1, abs=0.012)


def test_an_epoch_has_a_bound_and_over_epochs_every_recipe_is_drawn(monkeypatch):
    monkeypatch.setattr("recommender.training.batches.MOST_PER_EPOCH", 100)
    recipes, rng = multi_hot([[0, 1]] * 1000, 2), np.random.default_rng(0)
    epochs = [epoch_rows(recipes, np.ones(1000), rng) for _ in range(150)]
    assert np.mean([len(rows) for rows in epochs]) == pytest.approx(100, abs=3)
    assert len(set(np.concatenate(epochs))) == 1000
