"""Ingredients that no training recipe has: can their attributes alone tell which test recipes had them?"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logsumexp
from sklearn.metrics import roc_auc_score

from kg.errors import MirepoixError
from kg.tables import CUISINE, Dataset
from recommender.data.queries import Queries
from recommender.data.vocabulary import Vocabulary, multi_hot
from recommender.ranking import Scorer, rank_hidden

FEWEST_RECIPES, MOST_RECIPES = 20, 2000
_SETS_AT_ONCE = 256
_MOST_PAIRS = 10_000


def choose_cold(dataset: Dataset, seed: int) -> set[str]:
    """A quarter of the ingredients that are in 20 to 2,000 recipes."""
    counts = Vocabulary(dataset.ingredients).encode(recipe.ingredients for recipe in dataset.recipes).sum(axis=0)
    eligible = np.flatnonzero((counts >= FEWEST_RECIPES) & (counts <= MOST_RECIPES))
    if len(eligible) < 4:
        raise MirepoixError("Measuring cold start needs four ingredients in 20 to 2,000 recipes. Use more recipes.")
    chosen = np.random.default_rng([seed, 6]).permutation(eligible)[: len(eligible) // 4]
    return {dataset.ingredients[column] for column in chosen}


def without_cold(dataset: Dataset, cold: set[str], stated: Mapping[str, tuple[str, ...]]) -> Dataset:
    """Only the test recipes keep them. The cuisine edges that came from their recipes go too."""
    recipes = []
    for recipe in dataset.recipes:
        kept = tuple(name for name in recipe.ingredients if recipe.split == "test" or name not in cold)
        if kept:
            recipes.append(recipe._replace(ingredients=kept))
    cuisines = {name: values for name, values in dataset.attributes.get(CUISINE, {}).items() if name not in cold}
    cuisines |= {name: values for name, values in stated.items() if name in cold}
    return replace(dataset, recipes=tuple(recipes), attributes={**dataset.attributes, CUISINE: cuisines})


def cold_aucs(score: Scorer, recipes: csr_array, cold: np.ndarray, warm: np.ndarray) -> np.ndarray:
    """For each cold column that some but not all `recipes` have, the AUC of its logit less the warm log-sum-exp."""
    given = recipes.copy()
    given.data[np.isin(given.indices, cold)] = 0
    given.eliminate_zeros()
    rows = np.flatnonzero(np.diff(given.indptr))
    pieces = []
    for start in range(0, len(rows), _SETS_AT_ONCE):
        scores = score(given[rows[start : start + _SETS_AT_ONCE]])
        pieces.append(scores[:, cold] - logsumexp(scores[:, warm], axis=1, keepdims=True))
    truths, shares = recipes[rows][:, cold].toarray().T, np.concatenate(pieces).T
    return np.array([roc_auc_score(truth, share) for truth, share in zip(truths, shares, strict=True) if np.ptp(truth)])


def given_only_cold(score: Scorer, recipes: csr_array, cold: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """For each cold food of `recipes` and each candidate beside it: is that in the top ten, given the food alone?"""
    pairs = [
        (given, hidden)
        for row in np.split(recipes.indices, recipes.indptr[1:-1])
        for given in row[np.isin(row, cold)]
        for hidden in row[candidates[row]]
    ]
    given, hidden = np.array(pairs[:: 1 + len(pairs) // _MOST_PAIRS]).T
    return rank_hidden(
        score, Queries(multi_hot(given[:, None].tolist(), len(candidates)), hidden, given, candidates)
    ).hit(10)
