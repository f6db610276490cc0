import subprocess
import sys
from math import log, sqrt

import numpy as np
import pytest
from scipy.optimize import nnls
from sklearn.linear_model import Ridge

from recommender.data.experiment import TrainingData
from recommender.data.queries import Queries
from recommender.data.vocabulary import multi_hot
from recommender.models.baselines import ease
from recommender.models.baselines.counting import Freq, Pmi, Tfidf
from recommender.models.baselines.ease import Ease
from recommender.models.baselines.nmf import Nmf
from recommender.training.fitting import Fitting

# With the weights: 5 recipes; ingredients 0, 1 and 2 are in 4, 3 and 2; pairs 01, 02 and 12 in 3, 1 and 0.
DATA = TrainingData(
    multi_hot([[0, 1], [0, 2], [2]], 4),
    np.array([3, 1, 1], np.float32),
    memory=None,
    validation=Queries(multi_hot([[0]], 4), np.array([1]), np.array([0]), np.ones(4, bool)),
)


def scores(kind, given, **settings):
    return kind.fit(kind.settings_type(**settings), DATA, Fitting()).score(multi_hot([given], 4))[0]


def test_freq_is_the_smoothed_log_share():
    np.testing.assert_allclose(np.exp(scores(Freq, [1])), np.array([4.5, 3.5, 2.5, 0.5]) / 6, rtol=1e-6)


def test_pairs_counted_in_parts_are_those_of_the_whole(monkeypatch):
    monkeypatch.setattr(ease, "PART", 2)
    assert ease.gram_of(DATA, np.arange(3)).toarray().tolist() == [[4, 3, 1], [3, 3, 0], [1, 0, 2]]


def test_pmi_adds_up_over_the_set():
    found = scores(Pmi, [0, 1], smoothing=[1])
    assert found[2] == pytest.approx(log(2 / (8 / 5 + 1)) + log(1 / (6 / 5 + 1)))
    assert found[3] < found[:3].min()


def test_tfidf_is_the_cosine_of_a_candidates_company():
    found = scores(Tfidf, [1], tf_power=[1], idf_power=[1], length_power=[1])
    assert found[0] == pytest.approx(3 * log(2) / sqrt((3 * log(2)) ** 2 + log(3) ** 2))
    assert found[2] == 0


def test_ease_is_a_ridge_regression_of_each_ingredient_on_the_others():
    weights = Ease.fit(Ease.settings_type(penalties=[2]), DATA, Fitting()).tensors["weights"]
    recipes = DATA.recipes.toarray()[:, :3]
    for target in range(3):
        ridge = Ridge(2, fit_intercept=False).fit(np.delete(recipes, target, 1), recipes[:, target], DATA.weights)
        np.testing.assert_allclose(weights[:, target], np.insert(ridge.coef_, target, 0), atol=1e-6)


def test_nmf_completes_with_the_closest_non_negative_mixture(planted):
    model = Nmf.fit(Nmf.settings_type(ranks=[6]), planted.train, Fitting())
    patterns, warm = model.tensors["patterns"], planted.train.warm
    expected = [nnls(patterns.T, given[warm])[0] @ patterns for given in planted.test.given.toarray()]
    np.testing.assert_allclose(model.score(planted.test.given)[:, warm], expected, atol=1e-4)


def test_validation_chooses_and_the_choices_are_recorded(planted):
    facts = Nmf.fit(Nmf.settings_type(ranks=[1, 5]), planted.train, Fitting()).facts
    assert facts["rank"] == 5
    assert [(entry["rank"], entry["hr@10"] > 0.9) for entry in facts["tried"]] == [(1, False), (5, True)]


def test_counting_needs_no_torch():
    code = "import sys, recommender.models.baselines.counting; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
