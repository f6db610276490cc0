"""The memory's edges from food to food: cooks' pairings, and being in a named dish together.

A vector cannot hold "venison with juniper" for a food in a few dozen recipes, so these edges are also read directly.
How much each counts is fitted on validation, by how rare the given food is and how seldom the candidate is used.
The recipes hardly have the rarest foods, so the named dishes help to weigh the pairings.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import softmax

from kg.sources.lore import NAMED_DISH
from recommender.data.experiment import TrainingData
from recommender.data.vocabulary import multi_hot
from recommender.models.base import Tensors
from recommender.models.explicit.model import COMPANY
from recommender.ranking import Scorer

Weights = dict[str, list[float]]  # for each attribute type, of its features

_RARE = 100.0, 5.0  # Rarity is measured on two scales: it is a half for a food in so many recipes.
_SETS, _AT_ONCE = 3000, 500
_ALONE_BELOW = 200  # A food in fewer recipes is also asked about alone, as a cook would.
_PENALTY = 3.0


def company_tensors(data: TrainingData, weights: Weights) -> Tensors:
    tensors: Tensors = {}
    for attribute, own in weights.items():
        table = csr_array(sum(weight * each for weight, each in zip(own, _features(data, attribute), strict=True)))
        table.eliminate_zeros()
        parts = {"data": table.data.astype(np.float16), "to": table.indices, "starts": table.indptr}
        tensors |= {f"{COMPANY}{attribute}/{part}": array for part, array in parts.items()}
    return tensors


def choose_company(score: Scorer, data: TrainingData, seed: int) -> Weights:
    """The weights, none negative, under which the rest of validation's recipes is likeliest."""
    if data.validation is None or not len(data.validation) or not data.memory.company:
        return {}
    given, hidden, of_recipe = _questions(data, np.random.default_rng([seed, 9]))
    features = {attribute: _features(data, attribute) for attribute in data.memory.company}
    share = 1 / np.diff(given.indptr)[:, None]
    values = [
        csr_array((given @ table).multiply(share * of_recipe if attribute == NAMED_DISH else share))
        for attribute, own in features.items()
        for table in own
    ]  # A dish cannot vouch for its own edges.
    rows, columns = csr_array(sum(values)).nonzero()  # Only these cells' scores move.
    if not len(rows):
        return {}
    design = np.column_stack([table[rows, columns] for table in values]).astype(np.float32)
    chances, wanted = _chances(score, given, rows, columns), hidden[rows, columns] @ design

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        moved = chances * np.exp((design @ weights.astype(np.float32)).clip(max=30))
        totals = 1 + np.bincount(rows, moved - chances, given.shape[0])
        slope = (moved / totals[rows]).astype(np.float32) @ design - wanted + _PENALTY * weights
        return np.log(totals).sum() - wanted @ weights + _PENALTY * weights @ weights / 2, slope

    found = iter(minimize(loss, np.zeros(len(values)), jac=True, bounds=[(0, 5)] * len(values), tol=1e-5).x.round(3))
    weights = {attribute: [float(next(found)) for _ in own] for attribute, own in features.items()}
    return {attribute: own for attribute, own in weights.items() if any(own)}


def _features(data: TrainingData, attribute: str) -> list[csr_array]:
    """foods x foods. An edge counts flat, and by how far it is from what is common, for all foods and for rare ones."""
    rarities = [(scale / (data.counts + scale))[:, None] for scale in _RARE]
    usual = (data.counts + 1) / data.weights.sum(dtype=np.float64)
    features = []
    for shares in data.memory.company[attribute]:
        surprise = shares.copy()
        surprise.data = np.log1p(shares.data / usual[shares.indices]).astype(np.float32)
        features += [csr_array(table.multiply(by)) for table in (shares.sign(), surprise) for by in (1, *rarities)]
    return features


def _questions(data: TrainingData, rng: np.random.Generator) -> tuple[csr_array, csr_array, np.ndarray]:
    """Given foods, the rest (in shares that add up to 1), and a column that marks the questions from recipes.

    They are a part of each validation recipe, and each rare food of a validation recipe or a named dish alone.
    """
    assert data.validation is not None
    asked, examples, width = data.validation, data.examples, len(data.counts)
    recipes = [np.append(given, hidden) for given, hidden in zip(_rows(asked.given), asked.hidden, strict=True)]
    dishes = _rows(examples.sets[np.flatnonzero(examples.is_dish)]) if examples else []

    def alone(sets: list[np.ndarray]) -> list[tuple[np.ndarray, np.ndarray]]:
        found = [(food[None], foods) for foods in sets for food in foods[data.counts[foods] < _ALONE_BELOW]]
        return found[:: 1 + len(found) // _SETS]

    some = [(rng.choice(foods, rng.integers(1, len(foods)), replace=False), foods) for foods in recipes[:_SETS]]
    of_recipes = some + alone(recipes)
    given, whole = (multi_hot(half, width) for half in zip(*of_recipes, *alone(dishes), strict=True))
    hidden, of_recipe = csr_array(whole - given), np.arange(given.shape[0]) < len(of_recipes)
    return given, csr_array(hidden.multiply(1 / hidden.sum(axis=1)[:, None])), of_recipe[:, None]


def _rows(sets: csr_array) -> list[np.ndarray]:
    return np.split(sets.indices, sets.indptr[1:-1])


def _chances(score: Scorer, given: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The model's chance of each cell. The `rows` are in order."""
    pieces = []
    for start in range(0, given.shape[0], _AT_ONCE):
        cells = slice(*np.searchsorted(rows, [start, start + _AT_ONCE]))
        pieces.append(softmax(score(given[start : start + _AT_ONCE]), axis=1)[rows[cells] - start, columns[cells]])
    return np.concatenate(pieces)
