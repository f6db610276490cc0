"""The one evaluator: hide an ingredient, and rank every candidate that was not given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kg.errors import MirepoixError
from recommender.data.queries import Queries

Scorer = Callable[[csr_array], np.ndarray]  # sets x ingredients -> scores of the same shape

_CELLS_PER_BATCH = 1_000_000


@dataclass(frozen=True)
class Ranks:
    """Where each hidden ingredient came. A tie counts as if it were broken at random."""

    above: np.ndarray  # candidates with a higher score
    tied: np.ndarray  # other candidates with the same score
    rivals: np.ndarray  # all other candidates

    @property
    def rank(self) -> np.ndarray:
        return 1 + self.above + self.tied / 2

    @property
    def auc(self) -> np.ndarray:
        return 1 - (self.rank - 1) / np.maximum(self.rivals, 1)

    def hit(self, top: int) -> np.ndarray:
        """The chance of being among the first `top`."""
        return np.clip((top - self.above) / (self.tied + 1), 0, 1)

    def per_query(self) -> dict[str, np.ndarray]:
        return {"mean_rank": self.rank, "hr@10": self.hit(10), "hr@20": self.hit(20), "auc": self.auc}

    def metrics(self) -> dict[str, float]:
        return {name: float(values.mean()) for name, values in self.per_query().items()}


def batches(queries: Queries) -> Iterator[Queries]:
    """Pieces whose scores fit in a few megabytes."""
    size = max(1, _CELLS_PER_BATCH // len(queries.candidates))
    for start in range(0, len(queries), size):
        yield queries.take(slice(start, start + size))


def mask(scores: np.ndarray, queries: Queries) -> np.ndarray:
    """The scores, with minus infinity for what is given or is no candidate."""
    if not np.isfinite(scores).all():
        raise MirepoixError("The model's scores are not finite: its training diverged. Lower its learning_rate.")
    masked = np.where(queries.candidates, scores, -np.inf)
    masked[queries.given.nonzero()] = -np.inf
    return masked


def rank_scores(scores: np.ndarray, queries: Queries) -> Ranks:
    masked = mask(scores, queries)
    target = masked[np.arange(len(queries)), queries.hidden][:, None]
    return Ranks((masked > target).sum(1), (masked == target).sum(1) - 1, (masked > -np.inf).sum(1) - 1)


def rank_hidden(score: Scorer, queries: Queries) -> Ranks:
    pieces = [rank_scores(score(batch.given), batch) for batch in batches(queries)]
    return Ranks(*(np.concatenate([getattr(piece, name) for piece in pieces]) for name in ("above", "tied", "rivals")))


def top_ten(masked: np.ndarray) -> np.ndarray:
    """The columns of each row's ten highest scores, in no order."""
    count = min(10, masked.shape[1])
    return np.argpartition(-masked, count - 1, axis=1)[:, :count]


def coverage(score: Scorer, queries: Queries, top: int = 10) -> float:
    """The share of the candidates that are among the first `top` for at least one query."""
    offered = np.zeros_like(queries.candidates)
    for batch in batches(queries):
        scores = mask(score(batch.given), batch)
        best = np.argsort(-scores, axis=1, kind="stable")[:, :top]
        offered[best[np.isfinite(np.take_along_axis(scores, best, axis=1))]] = True
    return float(offered.sum() / queries.candidates.sum())
