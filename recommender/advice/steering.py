"""Changing a score's parts without training again."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from numbers import Real

import numpy as np
from scipy.sparse import csr_array

from kg.errors import MirepoixError
from recommender.advice.choices import choose, choose_part
from recommender.models.base import Breakdown

CUISINE_LEAN = "cuisine lean"
ADVENTURE = "adventure"
MAX_WEIGHT = 10.0
_RARE_SHARE = 0.003  # Being rarer than this earns little more adventure: such ingredients are noise, not surprise.


class Steering:
    """Built from counts alone: from all recipes when serving, and from the training ones when it is measured."""

    def __init__(self, recipes: csr_array, cuisines: Sequence[str]) -> None:
        self._recipes, self._cuisines = recipes, cuisines
        self._counts = recipes.sum(axis=0)

    def steer(
        self,
        breakdown: Breakdown,
        *,
        cuisine: str | None = None,
        weights: Mapping[str, float] | None = None,
        adventurous: float = 0.0,
    ) -> Breakdown:
        """Each part times its weight, and one more part for each other control in use.

        Where a part holds a prior, a weight above 1 scales the prior alone. "More molecules" then means more shared
        molecules, which the learned share of that part does not stand for.
        """
        parts, priors = dict(breakdown.parts), dict(breakdown.priors)
        factors = {choose_part(text, parts, "part of the score"): weight for text, weight in (weights or {}).items()}
        for name, weight in factors.items():
            factor = _within(weight, MAX_WEIGHT, f"The weight of {name}")
            if name in breakdown.pulls:
                pull = max(factor - 1, 0) * breakdown.pulls[name]
                parts[name], priors[name] = (min(factor, 1) * each[name] + pull for each in (parts, priors))
            else:
                parts[name] = factor * parts[name]
        shape = next(iter(parts.values())).shape
        if cuisine:
            parts[CUISINE_LEAN] = np.broadcast_to(self.leans[choose(cuisine, self.leans, "cuisine")], shape)
        if _within(adventurous, 1, "adventurous"):
            parts[ADVENTURE] = np.broadcast_to(adventurous * self.rarity, shape)
        return Breakdown(parts, breakdown.attention, priors)

    @cached_property
    def leans(self) -> dict[str, np.ndarray]:
        """For each cuisine, the log of how much more than chance it uses each ingredient, with one recipe added."""
        names, codes = np.unique(self._cuisines, return_inverse=True)
        rows = np.arange(len(codes))
        members = csr_array((np.ones(len(codes), np.float32), (codes, rows)), shape=(len(names), len(codes)))
        expected = np.outer(np.bincount(codes) / len(codes), self._counts)
        lifts = np.log(((members @ self._recipes).toarray() + 1) / (expected + 1)).astype(np.float32)
        return {name: lift for name, lift in zip(names.tolist(), lifts, strict=True) if name}

    @cached_property
    def rarity(self) -> np.ndarray:
        """Minus the log of each ingredient's share of the recipes; zero on average over those in a recipe."""
        rarity = -np.log(self._counts + max(2.0, _RARE_SHARE * len(self._cuisines)))
        return (rarity - rarity[self._counts > 0].mean()).astype(np.float32)


def _within(value: float, most: float, what: str) -> float:
    if not (isinstance(value, Real) and 0 <= value <= most):
        raise MirepoixError(f"{what} must be a number from 0 to {most:g}, not {value!r}.")
    return float(value)
