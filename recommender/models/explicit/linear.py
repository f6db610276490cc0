"""The linear term of co-occurrence: EASE's regressions, weighed against the network on validation.

A network overfits a few hundred recipes, where a ridge regression does not. With many recipes the term fades.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from recommender.data.experiment import TrainingData
from recommender.models.base import Tensors
from recommender.models.baselines.ease import gram_of, regressions
from recommender.ranking import Scorer, batches

MOST_INGREDIENTS = 800  # The table is square, so only the commonest have a place in it.
NO_TERM = {"scale": 1.0, "weight": 0.0, "penalty": 1.0}
_BOUNDS = (0.2, 1.0), (0.0, 20.0)  # of the network's scale and the term's weight
_MOST_CELLS = 3_000_000  # validation queries x warm ingredients

Blend = dict[str, float]


def linear_tensors(data: TrainingData, blend: Blend) -> Tensors:
    columns = _commonest(data) if blend["weight"] else data.warm[:1]
    table = blend["weight"] * regressions(gram_of(data, columns), blend["penalty"])
    return {"linear": table, "linear_columns": columns}


def choose_blend(network: Scorer, data: TrainingData, penalties: Sequence[float]) -> Blend:
    """The penalty, scale and weight under which the hidden ingredients of validation are likeliest."""
    if data.validation is None or not penalties:
        return NO_TERM
    warm, columns = data.warm, _commonest(data)
    queries = data.validation.take(np.flatnonzero(np.isin(data.validation.hidden, warm))[: _MOST_CELLS // len(warm)])
    if not len(queries):
        return NO_TERM
    scores = np.zeros((2, len(queries), len(warm)))
    scores[0] = np.concatenate([network(batch.given)[:, warm] for batch in batches(queries)])
    given = (queries.given[:, warm].toarray() > 0) | ~queries.candidates[warm]
    hidden = np.searchsorted(warm, queries.hidden)
    gram, tried = gram_of(data, columns), []
    for penalty in penalties:
        scores[1][:, np.searchsorted(warm, columns)] = queries.given[:, columns] @ regressions(gram, penalty)
        tried.append((*likeliest_weights(scores, given, hidden), penalty))
    _, (scale, weight), penalty = min(tried)
    return {"scale": scale, "weight": weight, "penalty": penalty}


def likeliest_weights(scores: np.ndarray, given: np.ndarray, hidden: np.ndarray) -> tuple[float, list[float]]:
    """For two tables of scores, queries x candidates: the least cross-entropy of a weighted sum, and its weights."""
    rows, scores, barred = np.arange(len(hidden)), scores.astype(np.float32), np.float32(-1e4) * given

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        mixed = np.tensordot(weights.astype(np.float32), scores, 1) + barred
        mixed -= mixed.max(axis=1, keepdims=True)
        chances = np.exp(mixed)
        totals = chances.sum(axis=1)
        slopes = np.einsum("tqc,qc->tq", scores, chances) / totals - scores[:, rows, hidden]
        return (np.log(totals) - mixed[rows, hidden]).mean(dtype=float), slopes.mean(axis=1, dtype=float)

    found = minimize(loss, [0.8, 2.0], jac=True, bounds=_BOUNDS, tol=1e-6)
    return float(found.fun), found.x.round(3).tolist()


def _commonest(data: TrainingData) -> np.ndarray:
    return np.sort(data.warm[np.argsort(-data.counts[data.warm], kind="stable")[:MOST_INGREDIENTS]])
