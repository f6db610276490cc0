"""Changing a score's parts without training again."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from numbers import Real

import numpy as np

from kg.errors import MirepoixError
from kg.totals import Totals
from recommender.advice.choices import choose, choose_part
from recommender.models.base import Breakdown

CUISINE_LEAN = "cuisine lean"
ADVENTURE = "adventure"
MAX_WEIGHT = 10.0
_RARE_SHARE = 0.003  # Being rarer than this earns little more adventure: such ingredients are noise, not surprise.


class Helm:
    """Built from counts alone: from all recipes when serving, and from the training ones when it is measured."""

    def __init__(self, *totals: Totals) -> None:
        self._totals = totals
        self._counts = np.sum([each.foods for each in totals], axis=0)
        self._recipes = sum(each.recipes for each in totals)

    def steer(
        self,
        breakdown: Breakdown,
        *,
        cuisine: str | None = None,
        weights: Mapping[str, float] | None = None,
        adventurous: float = 0.0,
    ) -> Breakdown:
        """Each part times its weight, and one more part for each other control in use.

        On molecules, a weight above 1 imposes a pull toward similar ones. That is what a cook means by "more
        molecules", and the learned part does not stand for it.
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
        sizes: dict[str, int] = defaultdict(int)
        counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(self._counts)))
        for cuisines in (each.cuisines for each in self._totals):
            for name, size, foods in zip(cuisines.names.tolist(), cuisines.sizes, cuisines.foods, strict=True):
                sizes[name] += size
                counts[name] += foods
        return {
            name: np.log((counts[name] + 1) / (self._counts * (size / self._recipes) + 1)).astype(np.float32)
            for name, size in sizes.items()
        }

    @cached_property
    def rarity(self) -> np.ndarray:
        """Minus the log of each ingredient's share of the recipes; zero on average over those in a recipe."""
        rarity = -np.log(self._counts + max(2.0, _RARE_SHARE * self._recipes))
        return (rarity - rarity[self._counts > 0].mean()).astype(np.float32)


def _within(value: float, most: float, what: str) -> float:
    if not (isinstance(value, Real) and 0 <= value <= most):
        raise MirepoixError(f"{what} must be a number from 0 to {most:g}, not {value!r}.")
    return float(value)
