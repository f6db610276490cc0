import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from kg import MirepoixError
from recommender import ranking
from recommender.data.queries import Queries, hide_one
from recommender.data.vocabulary import multi_hot
from recommender.ranking import rank_hidden


def one_query(width, candidates=None):
    """Column 0 is given and column 1 is hidden."""
    ranked = np.ones(width, bool) if candidates is None else np.array(candidates, bool)
    return Queries(multi_hot([[0]], width), np.array([1]), np.array([0]), ranked)


def test_what_is_given_or_no_candidate_is_not_ranked():
    scores = np.array([[9.0, 5, 9, 7, 5, 5, 1]])
    ranks = rank_hidden(lambda _: scores, one_query(7, [1, 1, 0, 1, 1, 1, 1]))
    # One is above, and the hidden one is 2nd, 3rd or 4th of five.
    assert ranks.metrics() == {"mean_rank": 3, "hr@10": 1, "hr@20": 1, "auc": 0.5}
    assert [ranks.hit(top)[0] for top in (1, 2, 3, 4)] == pytest.approx([0, 1 / 3, 2 / 3, 1])


def test_a_model_that_ties_everything_scores_as_chance():
    metrics = rank_hidden(lambda _: np.zeros((1, 41)), one_query(41)).metrics()
    assert metrics == {"mean_rank": 20.5, "hr@10": 0.25, "hr@20": 0.5, "auc": 0.5}


def test_ranks_and_auc_are_those_of_scipy_and_scikit_learn_across_batches(monkeypatch):
    monkeypatch.setattr(ranking, "_CELLS_PER_BATCH", 7 * 30)
    rng = np.random.default_rng(0)
    recipes = multi_hot([rng.choice(30, 4, replace=False) for _ in range(20)], 30)
    queries = hide_one(recipes, np.arange(20), np.ones(30, bool), rng)
    weights = rng.integers(3, size=(30, 30))  # Few values, so many ties.
    ranks = rank_hidden(lambda sets: sets @ weights, queries)
    for row, (given, hidden) in enumerate(zip(queries.given.toarray(), queries.hidden, strict=True)):
        scores, answer = (given @ weights)[given == 0], (np.arange(30) == hidden)[given == 0]
        assert ranks.rank[row] == rankdata(-scores)[answer]
        assert ranks.auc[row] == pytest.approx(roc_auc_score(answer, scores))


def test_scores_that_are_not_finite_get_no_rank():
    with pytest.raises(MirepoixError, match="not finite"):
        rank_hidden(lambda _: np.array([[0, np.nan, 1]]), one_query(3))
