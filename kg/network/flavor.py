"""The flavour network of Ahn et al. 2011, and its backbone by the disparity filter of Serrano et al. 2009."""

from collections.abc import Iterable, Iterator

import networkx as nx
import numpy as np
from scipy import sparse

from kg.errors import MirepoixError
from kg.runs.reader import Run
from kg.tables import CATEGORY, MOLECULE, Dataset
from kg.totals import stored_totals

ALPHA = 0.04
MOST_EDGES = 2_000_000
_CELLS_AT_ONCE = 2**21


def cooked(run: Run, dataset: Dataset) -> set[str]:
    """The ingredients that the totals show in some recipe. The published network is drawn among these."""
    counts = sum(totals.foods for totals in stored_totals(run))
    return {dataset.ingredients[column] for column in np.flatnonzero(counts)}


def flavor_network(dataset: Dataset, among: Iterable[str] | None = None) -> nx.Graph:
    """Every pair of ingredients that shares a molecule, with the count as `weight`. `among` limits the ingredients."""
    return _network(dataset, among, alpha=None)


def backbone(dataset: Dataset, alpha: float = ALPHA, among: Iterable[str] | None = None) -> nx.Graph:
    """The edges that carry a surprising share of either end's weight.

    If an ingredient's total weight were cut at random among its k edges, one edge would get a share of p or more with
    probability (1 - p)^(k - 1). An edge stays if that is below `alpha`. The whole network is never held in memory.
    """
    if not 0 < alpha <= 1:
        raise MirepoixError(f"alpha is a significance level, above 0 and at most 1, such as {ALPHA}. It is {alpha}.")
    return _network(dataset, among, alpha)


def _network(dataset: Dataset, among: Iterable[str] | None, alpha: float | None) -> nx.Graph:
    molecules, categories = dataset.attributes.get(MOLECULE, {}), dataset.attributes.get(CATEGORY, {})
    names = sorted(name for name in set(molecules if among is None else among) if molecules.get(name))
    graph = nx.Graph(sources="; ".join(f"{source.credit} ({source.licence})" for source in dataset.sources))
    for name in names:
        graph.add_node(name, category="; ".join(categories.get(name, ())), molecules=len(molecules[name]))
    edges = 0
    for start, weights in _shared_counts([molecules[name] for name in names]):
        if alpha is None:
            kept = np.triu(weights, start + 1) > 0
        else:
            share = weights / weights.sum(1, keepdims=True).clip(min=1)
            others = (weights > 0).sum(1, keepdims=True) - 1
            kept = (weights > 0) & ((1 - share) ** others.clip(min=0) < alpha)
        if (edges := edges + int(kept.sum())) > MOST_EDGES:
            raise MirepoixError(
                f"The network is past the limit of {MOST_EDGES:,} edges. Take its backbone, with a small alpha."
            )
        found = zip(*np.nonzero(kept), weights[kept].tolist(), strict=True)
        graph.add_weighted_edges_from((names[start + row], names[column], weight) for row, column, weight in found)
    return graph


def _shared_counts(sets: list[tuple[str, ...]]) -> Iterator[tuple[int, np.ndarray]]:
    """Blocks of rows of the matrix of overlaps, with zeros on its diagonal, each after the number of its first row."""
    if not sets:
        return
    _, columns = np.unique([value for values in sets for value in values], return_inverse=True)
    has = sparse.csr_array((np.ones(len(columns), dtype=np.int32), columns, np.cumsum([0, *map(len, sets)])))
    holders = has.T.tocsr()
    size = max(1, _CELLS_AT_ONCE // len(sets))
    for start in range(0, len(sets), size):
        block = (has[start : start + size] @ holders).toarray()
        np.fill_diagonal(block[:, start:], 0)
        yield start, block
