"""Recipe completion: a recipe with one ingredient hidden."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

MOST_QUERIES = 20_000  # More would narrow the interval of HR@10, which is then under 0.007 each way, to no purpose.


@dataclass(frozen=True)
class Queries:
    given: csr_array  # queries x ingredients
    hidden: np.ndarray  # the column to find, for each query
    recipes: np.ndarray  # the row of the recipe that each query came from
    candidates: np.ndarray  # for each ingredient, whether it is ranked when it is not given

    def __len__(self) -> int:
        return len(self.hidden)

    def take(self, rows: np.ndarray | slice) -> "Queries":
        return Queries(self.given[rows], self.hidden[rows], self.recipes[rows], self.candidates)


def hide_one(recipes: csr_array, rows: np.ndarray, candidates: np.ndarray, rng: np.random.Generator) -> Queries:
    """One query for each of `rows` that has two ingredients or more, with a uniformly drawn candidate hidden.

    An ingredient that is no candidate, such as salt on the larder, stays among the given ones.
    """
    rows = rows[(np.diff(recipes.indptr)[rows] >= 2) & (recipes[rows] @ candidates > 0)]
    if len(rows) > MOST_QUERIES:
        rows = np.sort(rng.choice(rows, MOST_QUERIES, replace=False))
    given = recipes[rows]
    open_places = np.flatnonzero(candidates[given.indices])
    edges = np.searchsorted(open_places, given.indptr)
    places = open_places[edges[:-1] + rng.integers(np.diff(edges))]
    hidden = given.indices[places].astype(np.int64)
    given.data[places] = 0
    given.eliminate_zeros()
    return Queries(given, hidden, rows, candidates)


def hide_each(recipes: csr_array, rows: np.ndarray, wanted: np.ndarray, candidates: np.ndarray) -> Queries:
    """A query for every use of a `wanted` candidate in `rows`."""
    uses = recipes[rows].tocoo()
    chosen = (wanted & candidates)[uses.col]
    rows, hidden = rows[uses.row[chosen]], uses.col[chosen].astype(np.int64)
    given = recipes[rows]
    given.data[given.indices == np.repeat(hidden, np.diff(given.indptr))] = 0
    given.eliminate_zeros()
    return Queries(given, hidden, rows, candidates)
