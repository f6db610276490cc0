"""What changes when one ingredient is left out of a dish. Scores of different sets are compared as log shares."""

import numpy as np
from scipy.sparse import csr_array

from recommender.data.vocabulary import multi_hot
from recommender.models.base import Model

_POPULARITY_DISCOUNT = 0.75


def log_shares(model: Model, sets: csr_array, tried: np.ndarray) -> np.ndarray:
    """Each score, less the log-sum-exp over the `tried` ingredients that the set lacks."""
    scores = model.score(sets)
    open_scores = np.where(tried, scores, scores.min() - 30)
    open_scores[sets.nonzero()] = scores.min() - 30
    highest = open_scores.max(axis=1, keepdims=True)
    return scores - highest - np.log(np.exp(open_scores - highest).sum(axis=1, keepdims=True))


def log_base_rates(counts: np.ndarray) -> np.ndarray:
    """The log share when nothing is given."""
    return np.log(np.maximum(counts, 1) / counts.sum())


def each_left_out(given: list[int], width: int) -> csr_array:
    return multi_hot([[other for other in given if other != column] for column in given], width)


def influence(model: Model, given: list[int], candidate: int, counts: np.ndarray) -> np.ndarray:
    """How far the candidate's log share falls without each given ingredient."""
    whole = log_shares(model, multi_hot([given], len(counts)), counts > 0)[0, candidate]
    if len(given) == 1:
        return whole - log_base_rates(counts)[[candidate]]
    return whole - log_shares(model, each_left_out(given, len(counts)), counts > 0)[:, candidate]


def fits(model: Model, given: list[int], counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How well each ingredient goes with the rest, and its rank for the rest. Being rare is not held against it."""
    rests = each_left_out(given, len(counts))
    shares = log_shares(model, rests, counts > 0)
    own = shares[np.arange(len(given)), given]
    ranks = 1 + ((shares > own[:, None]) & (counts > 0) & (rests.toarray() == 0)).sum(axis=1)
    return own - _POPULARITY_DISCOUNT * log_base_rates(counts)[given], ranks
