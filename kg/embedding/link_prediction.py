"""Filtered tail prediction: where a held-out triple's tail ranks among all entities."""

from collections.abc import Callable
from itertools import product

import numpy as np
from scipy.sparse import csr_array, diags_array

from kg.embedding.numbering import EdgeGroups

HELD_OUT_SHARE = 0.05
FEWEST_TRIPLES = 200
_SCORES_AT_ONCE = 2**22
_NEIGHBOURS, _POWERS = (5, 20, 80), (1, 4)

Scorer = Callable[[np.ndarray], np.ndarray]  # (head, relation) pairs -> pairs x entities, higher is better


def hold_out(edges: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The edges to train on, and a uniform 5% to test on, even if that takes an entity's only edge."""
    held = np.random.default_rng(seed).permutation(len(edges)) < round(HELD_OUT_SHARE * len(edges))
    return edges[~held], edges[held]


def frequency_scorer(edges: np.ndarray, entities: int) -> Scorer:
    """The baseline: how often an entity is the relation's tail in `edges`, whatever the head."""

    def score(pairs: np.ndarray) -> np.ndarray:
        relations, places = np.unique(pairs[:, 1], return_inverse=True)
        counts = [np.bincount(edges[edges[:, 1] == relation, 2], minlength=entities) for relation in relations]
        return np.array(counts, dtype=np.float32)[places]

    return score


def neighbour_scorer(edges: np.ndarray, entities: int, count: int, power: float) -> Scorer:
    """The stronger baseline: the `count` heads with the most alike edges vote, each with its cosine to `power`."""
    facts, columns = np.unique(edges[:, 1] * entities + edges[:, 2], return_inverse=True)
    held = csr_array((np.ones(len(edges), np.float32), (edges[:, 0], columns)), shape=(entities, len(facts)))
    rows = diags_array(1 / np.sqrt(np.maximum(held.sum(axis=1), 1))) @ held
    frequency, count = frequency_scorer(edges, entities), min(count, entities - 1)

    def score(pairs: np.ndarray) -> np.ndarray:
        likeness = (rows[pairs[:, 0]] @ rows.T).toarray()
        likeness[np.arange(len(pairs)), pairs[:, 0]] = 0
        likeness[likeness < np.partition(likeness, -count, axis=1)[:, -count, None]] = 0
        votes, scores = (csr_array(likeness).power(power) @ held).tocoo(), 1e-12 * frequency(pairs).astype(np.float64)
        asked = facts[votes.col] // entities == pairs[votes.row, 1]
        scores[votes.row[asked], facts[votes.col[asked]] % entities] += votes.data[asked]
        return scores

    return score


def tuned_neighbour_scorer(edges: np.ndarray, entities: int, seed: int) -> Scorer:
    """Its two settings are chosen on a part of `edges`, and so never on the edges that it is measured on."""
    train, validation = hold_out(edges, seed)

    def merit(choice: tuple[int, int]) -> float:
        return metrics(rank_tails(neighbour_scorer(train, entities, *choice), validation[:500], edges, entities))["mrr"]

    validation = np.random.default_rng(seed).permutation(validation)
    return neighbour_scorer(edges, entities, *max(product(_NEIGHBOURS, _POWERS), key=merit))


def metrics(ranks: np.ndarray) -> dict[str, float]:
    return {"mrr": float(np.mean(1 / ranks)), "hits@10": float(np.mean(ranks <= 10))}


def rank_tails(score: Scorer, test: np.ndarray, known: np.ndarray, entities: int) -> np.ndarray:
    """The rank of each tail of `test`, leaving out its pair's other tails in `known`, which includes `test`.

    A tie stands at its expected place, the middle. PyKEEN calls that the realistic rank.
    """
    queries = EdgeGroups(known)
    number = {pair: index for index, pair in enumerate(map(tuple, queries.pairs.tolist()))}
    asked = np.array([number[head, relation] for head, relation, _ in test.tolist()])
    ranks = np.empty(len(test))
    size = max(1, _SCORES_AT_ONCE // entities)
    for start in range(0, len(test), size):
        batch = slice(start, start + size)
        distinct, places = np.unique(asked[batch], return_inverse=True)
        scores = score(queries.pairs[distinct])[places]  # triples x entities
        true = scores[np.arange(len(scores)), test[batch, 2], None]
        scores[queries.tails(asked[batch])] = -np.inf
        ranks[batch] = 1 + (scores > true).sum(1) + (scores == true).sum(1) / 2
    return ranks
