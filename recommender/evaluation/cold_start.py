"""Ingredients that no training recipe has: can their attributes alone tell which test recipes had them?"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logsumexp
from sklearn.metrics import roc_auc_score

from kg.errors import MirepoixError
from kg.tables import CUISINE, Dataset
from recommender.data.vocabulary import Vocabulary
from recommender.ranking import Scorer

FEWEST_RECIPES, MOST_RECIPES = 20, 2000
_SETS_AT_ONCE = 256


def choose_cold(dataset: Dataset, seed: int) -> set[str]:
    """A quarter of the ingredients that are in 20 to 2,000 recipes."""
    counts = Vocabulary(dataset.ingredients).encode(recipe.ingredients for recipe in dataset.recipes).sum(axis=0)
    eligible = np.flatnonzero((counts >= FEWEST_RECIPES) & (counts <= MOST_RECIPES))
    if len(eligible) < 4:
        raise MirepoixError("Measuring cold start needs four ingredients in 20 to 2,000 recipes. Use more recipes.")
    chosen = np.random.default_rng([seed, 6]).permutation(eligible)[: len(eligible) // 4]
    return {dataset.ingredients[column] for column in chosen}


def without_cold(dataset: Dataset, cold: set[str]) -> Dataset:
    """Only the test recipes keep them. Their cuisine edges came from recipes, so those go too."""
    recipes = []
    for recipe in dataset.recipes:
        kept = tuple(name for name in recipe.ingredients if recipe.split == "test" or name not in cold)
        if kept:
            recipes.append(recipe._replace(ingredients=kept))
    cuisines = {name: values for name, values in dataset.attributes.get(CUISINE, {}).items() if name not in cold}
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
