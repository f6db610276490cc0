import numpy as np

from recommender.data.queries import hide_one
from recommender.data.vocabulary import multi_hot


def test_one_ingredient_is_hidden_uniformly_and_a_lone_one_is_not():
    recipes = multi_hot([[4], [1, 2]] + [[0, 2, 3]] * 3000, 5)
    before = recipes.toarray()
    queries = hide_one(recipes, np.arange(3002), np.ones(5, bool), np.random.default_rng(0))
    assert queries.recipes.tolist() == list(range(1, 3002))
    assert np.array_equal(queries.given.toarray() + np.eye(5)[queries.hidden], before[1:])
    assert np.array_equal(recipes.toarray(), before)
    assert np.allclose(np.bincount(queries.hidden[1:])[[0, 2, 3]], 1000, atol=100)  # Four standard deviations.


def test_an_ingredient_that_is_no_candidate_is_given_and_never_hidden():
    recipes = multi_hot([[0, 3]] + [[0, 1]] * 50 + [[1, 2, 3]] * 50, 4)
    queries = hide_one(recipes, np.arange(101), np.array([False, True, True, False]), np.random.default_rng(0))
    assert queries.recipes.tolist() == list(range(1, 101))
    assert set(queries.hidden[:50]) == {1} and set(queries.hidden[50:]) == {1, 2}
    assert queries.given.sum(axis=0)[[0, 3]].tolist() == [50, 50]


def test_the_queries_are_capped_and_drawn_from_all_the_recipes(monkeypatch):
    monkeypatch.setattr("recommender.data.queries.MOST_QUERIES", 100)
    queries = hide_one(multi_hot([[0, 1]] * 1000, 2), np.arange(1000), np.ones(2, bool), np.random.default_rng(0))
    assert len(set(queries.recipes)) == len(queries) == 100
    assert queries.recipes.min() < 100 and queries.recipes.max() > 900
