import numpy as np

from recommender.data.queries import Queries
from recommender.data.vocabulary import multi_hot
from recommender.ranking import coverage


def test_coverage_counts_only_candidates_that_were_not_given():
    queries = Queries(multi_hot([[1], [1, 2]], 6), np.array([2, 3]), np.arange(2), np.arange(6) > 0)

    def score(sets):
        return np.tile(-np.arange(6.0), (sets.shape[0], 1))

    assert coverage(score, queries, top=1) == 2 / 5
    assert coverage(score, queries, top=10) == 4 / 5
