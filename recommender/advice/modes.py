"""Two other ways to ask than "what completes this recipe?": classic pairings, and surprising ones."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommender.advice.flavours import is_structural
from recommender.advice.kin import Kin
from recommender.advice.kitchen import Kitchen

SELDOM = 2  # A pair in no more recipes than this is seldom, whatever chance would give.

_KIN = 8  # foods that one in few recipes borrows from
_BORROWED = 20  # They count as so many recipes of its own.
_DISCOUNT = 0.3  # Count less chance is divided by this power of the candidate's share of all recipes.
_FLOOR = -30.0


class Ranking(NamedTuple):
    scores: np.ndarray  # on a log scale, as the model's are, so that the same steering applies
    fit: np.ndarray  # marks what deserves the mode's name


class Modes:
    def __init__(self, kitchen: Kitchen, kin: Kin) -> None:
        self._kitchen, self._kin, self._totals = kitchen, kin, kitchen.totals
        self._shares = (self._totals.foods + 0.5) / max(self._totals.recipes, 1)

    def classic(self, given: list[int]) -> Ranking:
        """What goes with these in particular. A food that suits all of them beats one that is wedded to one."""
        given = self._telling(given)
        excess = np.array([self._excess(column) for column in given]) / self._shares**_DISCOUNT
        strength = (np.sign(excess) * np.sqrt(np.abs(excess))).mean(axis=0)
        fit = (strength > 0) & ~self._structural & ~np.any([self._kin.forms(column) for column in given], axis=0)
        return Ranking(2 * np.log(np.maximum(strength, np.exp(_FLOOR / 2))), fit)

    def surprising(self, given: list[int]) -> Ranking:
        """What cooks seldom pair with these, although they do pair the foods like them."""
        fit = ~self._structural & self._kin.attested
        for column in self._telling(given):
            fit &= self._totals.partners(column) <= np.maximum(SELDOM, self._totals.expected(column))
            fit &= ~self._kin.relatives(column)
        return Ranking(self._kitchen.lifts(given), fit)

    def _excess(self, column: int) -> np.ndarray:
        """The share of its recipes that have each food, less that food's share of all recipes."""
        totals = self._totals
        kin, likeness = self._kin.nearest(column, _KIN)
        weights = likeness**4 / max((likeness**4).sum(), 1e-9)
        borrowed = (weights / totals.foods[kin]) @ totals.pairs[kin] if len(kin) else self._shares
        return (totals.partners(column) + _BORROWED * borrowed) / (totals.foods[column] + _BORROWED) - self._shares

    def _telling(self, given: list[int]) -> list[int]:
        """Salt and flour say little about what suits a dish that has anything else."""
        plain = self._kitchen.staples | self._structural
        return [column for column in given if not plain[column]] or given

    @cached_property
    def _structural(self) -> np.ndarray:
        return np.array([is_structural(food) for food in self._kitchen.foods])
