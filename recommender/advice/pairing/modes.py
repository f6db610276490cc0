"""Two other ways to ask than "what completes this recipe?": classic pairings, and surprising ones."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.advice.flavours import is_ready_made, is_structural
from recommender.advice.kin import Kin
from recommender.advice.kitchen import FEW_RECIPES, Kitchen

SELDOM = 2  # A pair in no more recipes than this is seldom, whatever chance would give.

_KIN = 8  # foods that one in few recipes borrows from
_BORROWED = 20  # They count as so many recipes of its own.
_OWN_WEIGHT = 10  # In a run that started from another, one of the user's recipes counts as so many public ones.
# Count less chance is divided by a power of the candidate's share of all recipes. It is higher for several foods,
# since what they have in common is mostly what goes with everything.
_DISCOUNT, _DISCOUNT_FOR_SEVERAL = 0.25, 0.7
_RARE = 0.002  # It is added to each share, so that a handful of recipes cannot make a classic.
_DISLIKE = -0.15  # A surprise may be no worse than this with any one given food, as a log lift.
_FLOOR = -30.0
# The pattern behind the pairs, chosen on validation: its rank, the recipes that smooth a lift, those from which a
# food counts in full, the most foods, and the weight of the model's own lift beside it.
_RANK, _SMOOTHING, _AMPLE, _MOST_FOODS, _MODEL_WEIGHT = 40, 3, 300, 1000, 0.08
_MADE_UP = {"sauce", "dressing", "mixer", "spread", "stock", "garnish", "cooking fat", "milk", "spice blend", "liqueur"}


class Ranking(NamedTuple):
    scores: np.ndarray  # on a log scale, as the model's are, so that the same steering applies
    fit: np.ndarray  # marks what deserves the mode's name


class Modes:
    def __init__(self, kitchen: Kitchen, kin: Kin) -> None:
        self._kitchen, self._kin, own = kitchen, kin, kitchen.own
        self._counts = kitchen.totals.foods + (_OWN_WEIGHT * own.foods if own else 0)
        self._recipes = max(kitchen.totals.recipes + (_OWN_WEIGHT * own.recipes if own else 0), 1)
        self._shares = (self._counts + 0.5) / self._recipes

    def classic(self, given: list[int]) -> Ranking:
        """What goes with these in particular. A food that suits all of them beats one that is wedded to one."""
        given = self._telling(given)
        discount = _DISCOUNT if len(given) == 1 else _DISCOUNT_FOR_SEVERAL
        excess = np.array([self._excess(column) for column in given]) / (self._shares + _RARE) ** discount
        strength = (np.sign(excess) * np.sqrt(np.abs(excess))).mean(axis=0)
        fit = (strength > 0) & ~self._no_partner & ~np.any([self._kin.forms(column) for column in given], axis=0)
        for column in given:  # The foods that it borrows from are used together, which says nothing of it.
            if not self._kin.attested[column]:
                fit &= ~self._kin.relatives(column) | (self._kitchen.totals.partners(column) >= FEW_RECIPES)
        return Ranking(2 * np.log(np.maximum(strength, np.exp(_FLOOR / 2))), fit)

    def surprising(self, given: list[int]) -> Ranking:
        """What cooks seldom pair with these, although the pattern of all their pairs says that they might."""
        kitchen, (vectors, strengths) = self._kitchen, self._pattern
        fit = ~self._no_partner & ~self._made_up & ~self._kin.vague & vectors.any(axis=1)
        sorts, rows = self._kin.sorts, []
        for column in self._telling(given):
            for totals in filter(None, (kitchen.totals, kitchen.own)):
                fit &= totals.partners(column) <= np.maximum(SELDOM, totals.expected(column))
            own = np.flatnonzero(sorts == sorts[column])  # Green olives are no surprise where black ones are a habit.
            chance = np.bincount(sorts, self._shares) * self._counts[own].sum()
            fit &= (np.bincount(sorts, self._pairs[own].sum(axis=0)) <= np.maximum(2 * SELDOM, 1.25 * chance))[sorts]
            fit &= ~self._kin.relatives(column)
            kin, weights = self._lenders(column)
            rows.append(vectors[column] if vectors[column].any() else weights @ vectors[kin])
        liking = (np.array(rows) * strengths) @ vectors.T
        scores = liking.mean(axis=0) + _MODEL_WEIGHT * kitchen.lifts(given)
        return Ranking(5 * scores, fit & (scores > 0) & (liking.min(axis=0) > _DISLIKE))

    def _excess(self, column: int) -> np.ndarray:
        """The share of its recipes that have each food, less that food's share of all recipes."""
        kin, weights = self._lenders(column)
        borrowed = (weights / self._counts[kin]) @ self._pairs[kin] if len(kin) else self._shares
        together = self._pairs[[column]].toarray()[0]
        return (together + _BORROWED * borrowed) / (self._counts[column] + _BORROWED) - self._shares

    def _lenders(self, column: int) -> tuple[np.ndarray, np.ndarray]:
        kin, likeness = self._kin.nearest(column, _KIN)
        return kin, likeness**4 / max((likeness**4).sum(), 1e-9)

    def _telling(self, given: list[int]) -> list[int]:
        """Salt and flour say little about what suits a dish that has anything else."""
        kitchen = self._kitchen
        return [at for at in given if not (kitchen.staples[at] or is_structural(kitchen.foods[at]))] or given

    @cached_property
    def _pairs(self) -> csr_array:
        totals, own = self._kitchen.totals, self._kitchen.own
        return totals.pairs + _OWN_WEIGHT * own.pairs if own else totals.pairs

    @cached_property
    def _pattern(self) -> tuple[np.ndarray, np.ndarray]:
        """The largest eigenvectors and eigenvalues of the smoothed log lift. A food in few recipes has zeros."""
        commonest = np.argsort(-self._counts, kind="stable")[:_MOST_FOODS]
        foods = commonest[self._kin.attested[commonest]]
        counts = self._counts[foods].astype(np.float32)
        together, chance = self._pairs[foods][:, foods].toarray(), np.outer(counts, counts) / self._recipes
        lifts, weights = np.log((together + _SMOOTHING) / (chance + _SMOOTHING)), np.sqrt(np.minimum(counts, _AMPLE))
        np.fill_diagonal(lifts, 0)
        strengths, axes = np.linalg.eigh((lifts * np.outer(weights, weights)).astype(np.float32))
        largest = np.argsort(-np.abs(strengths))[: min(_RANK, len(foods) // 10)]
        vectors = np.zeros((len(self._counts), len(largest)), np.float32)
        vectors[foods] = axes[:, largest] / weights[:, None]
        return vectors, strengths[largest]

    @cached_property
    def _no_partner(self) -> np.ndarray:
        return np.array([is_structural(food) or is_ready_made(food) for food in self._kitchen.foods])

    @cached_property
    def _made_up(self) -> np.ndarray:
        """A sauce or a mix is no discovery."""
        jobs = [(food.category, food.roles[0]) if food and food.roles else ("", "") for food in self._kitchen.foods]
        return np.array([role in _MADE_UP or (category == "grain" and role != "starch") for category, role in jobs])
