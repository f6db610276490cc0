"""Asking a model about one dish: in a cuisine and a course, and with its parts reweighted."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kg.errors import MirepoixError
from kg.foods.lore import COURSES, named_dishes
from kg.foods.table import CUISINES, food_table
from kg.sources.lore import folded
from kg.totals import Totals
from recommender.advice.choices import choose, choose_part
from recommender.data.vocabulary import one_set
from recommender.models.base import COURSE_LEAN, CUISINE_LEAN, Breakdown, Context, Model

__all__ = ["ADVENTURE", "COURSE_LEAN", "CUISINE_LEAN", "MAX_WEIGHT", "Helm", "Scored", "Support"]

ADVENTURE = "adventure"
MAX_WEIGHT = 10.0
_RARE_SHARE = 0.003  # Being rarer than this earns little more adventure: such ingredients are noise, not surprise.
_DISH_WEIGHT = 3.0  # A named dish lists only what defines it, so in a lean it counts as so many recipes.
_AT_HOME, _ABROAD = 2.0, 0.5  # what the table's home cuisines lead one to expect of a food, before any count


class Support(NamedTuple):
    """What a cuisine's lean rests on."""

    cuisine: str
    recipes: int
    dishes: int  # model-written


@dataclass(frozen=True)
class Scored:
    """Every food's score for one dish. Arrays have an entry for each food."""

    breakdown: Breakdown  # steered, with one row

    @cached_property
    def parts(self) -> dict[str, np.ndarray]:
        return {name: part[0] for name, part in self.breakdown.parts.items()}

    @cached_property
    def scores(self) -> np.ndarray:
        return self._table.sum(axis=0)

    def split(self, column: int) -> dict[str, float]:
        return dict(zip(self.parts, self._table[:, column].tolist(), strict=True))

    def means(self, mask: np.ndarray) -> dict[str, float]:
        """Each part's mean over the marked foods."""
        return dict(zip(self.parts, (self._table @ mask / max(mask.sum(), 1)).tolist(), strict=True))

    def attention(self, column: int) -> dict[str, float]:
        return {name: float(weights[0, column]) for name, weights in self.breakdown.attention.items()}

    def imposed(self, column: int) -> dict[str, float]:
        return {name: float(part[0, column]) for name, part in self.breakdown.priors.items()}

    @cached_property
    def _table(self) -> np.ndarray:
        return np.array(list(self.parts.values()), np.float64)


class Helm:
    """Built from counts: of all recipes when serving, and of the training ones when it is measured.

    With the foods' `names`, the named dishes count too.
    """

    def __init__(self, *totals: Totals, names: Sequence[str] = ()) -> None:
        self._totals, self._names = totals, names
        self._counts = np.sum([each.foods for each in totals], axis=0)
        self._recipes = sum(each.recipes for each in totals)
        self._leans: dict[str, np.ndarray] = {}

    def scored(
        self,
        model: Model,
        given: Sequence[int],
        *,
        cuisine: str | None = None,
        course: str | None = None,
        weights: Mapping[str, float] | None = None,
        adventurous: float = 0.0,
    ) -> Scored:
        found = self.in_context(model, one_set(given, len(self._counts)), cuisine=cuisine, course=course)
        return Scored(self.steer(found, weights=weights, adventurous=adventurous))

    def in_context(
        self, model: Model, sets: csr_array, *, cuisine: str | None = None, course: str | None = None
    ) -> Breakdown:
        """A cuisine or a course that the model has not learned leans by the counts."""
        cuisine = self._cuisine_named(cuisine) if cuisine else None
        course = choose(course, COURSES, "course") if course else None
        found = model.in_context(sets, Context(cuisine, course))
        if cuisine and CUISINE_LEAN not in found.parts:
            found.parts[CUISINE_LEAN] = np.broadcast_to(self.lean(cuisine=cuisine), sets.shape)
        if course and COURSE_LEAN not in found.parts:
            found.parts[COURSE_LEAN] = np.broadcast_to(self.lean(course=course), sets.shape)
        return found

    def steer(
        self, breakdown: Breakdown, *, weights: Mapping[str, float] | None = None, adventurous: float = 0.0
    ) -> Breakdown:
        """Each part times its weight, and one more part for adventure.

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
        if _within(adventurous, 1, "adventurous"):
            parts[ADVENTURE] = np.broadcast_to(adventurous * self.rarity, shape)
        return Breakdown(parts, breakdown.attention, priors)

    @cached_property
    def cuisines(self) -> tuple[str, ...]:
        """Those of the recipes, and those of the named dishes that have some of these foods."""
        of_dishes = (name for name, (_, uses) in self._dish_counts.items() if name in CUISINES and uses.any())
        return tuple(sorted({*self._cuisine_counts, *of_dishes}))

    def support(self, cuisine: str) -> Support:
        cuisine = self._cuisine_named(cuisine)
        return Support(cuisine, *(counts.get(cuisine, (0,))[0] for counts in (self._cuisine_counts, self._dish_counts)))

    def lean(self, *, cuisine: str | None = None, course: str | None = None) -> np.ndarray:
        """The log of how much more than chance a cuisine, or else a course, uses each food."""
        label = self._cuisine_named(cuisine) if cuisine else choose(course or "", COURSES, "course")
        if label not in self._leans:
            size, found = self._cuisine_counts.get(label, (0, 0)) if cuisine else (0, 0)
            expected = self._counts * (size / max(self._recipes, 1))
            if label in self._dish_counts:
                (dishes, uses), (all_dishes, all_uses) = self._dish_counts[label], self._dish_counts[""]
                found = found + _DISH_WEIGHT * uses
                expected = expected + _DISH_WEIGHT * all_uses * (dishes / all_dishes)
            prior = self._at_home(label) if cuisine else 1
            self._leans[label] = np.log((found + prior) / (expected + 1)).astype(np.float32)
        return self._leans[label]

    @cached_property
    def rarity(self) -> np.ndarray:
        """Minus the log of each ingredient's share of the recipes; zero on average over those in a recipe."""
        rarity = -np.log(self._counts + max(2.0, _RARE_SHARE * self._recipes))
        return (rarity - rarity[self._counts > 0].mean()).astype(np.float32)

    def _cuisine_named(self, text: str) -> str:
        """The run's own come first, so that "indian" is CulinaryDB's "indian subcontinent", with its recipes."""
        with suppress(MirepoixError):
            return choose(text, self._cuisine_counts, "cuisine")
        return choose(text, self.cuisines, "cuisine")

    def _at_home(self, cuisine: str) -> np.ndarray | float:
        if cuisine not in self._dish_counts:
            return 1.0
        homes = [food.cuisines if food else () for food in map(food_table().foods.get, self._names)]
        return np.array([1 if not home else _AT_HOME if cuisine in home else _ABROAD for home in homes])

    @cached_property
    def _cuisine_counts(self) -> dict[str, tuple[int, np.ndarray]]:
        """Each cuisine's number of recipes, and of those with each food."""
        counts: dict[str, tuple[int, np.ndarray]] = {}
        for cuisines in (each.cuisines for each in self._totals):
            for name, size, foods in zip(cuisines.names.tolist(), cuisines.sizes.tolist(), cuisines.foods, strict=True):
                size_before, foods_before = counts.get(name, (0, 0))
                counts[name] = size_before + size, foods_before + foods
        return counts

    @cached_property
    def _dish_counts(self) -> dict[str, tuple[int, np.ndarray]]:
        """The same of the named dishes: for each cuisine, each course, and under "" for all."""
        columns = {name: column for column, name in enumerate(self._names)}
        sizes: dict[str, int] = {}
        uses: dict[str, list[int]] = {}
        for dish in named_dishes() if columns else ():
            names = {name if name in columns else folded(name) for name in dish.foods}
            for label in ("", dish.cuisine, dish.course):
                sizes[label] = sizes.get(label, 0) + 1
                uses.setdefault(label, []).extend(columns[name] for name in names if name in columns)
        return {label: (size, np.bincount(uses[label], minlength=len(columns))) for label, size in sizes.items()}


def _within(value: float, most: float, what: str) -> float:
    if not (isinstance(value, Real) and 0 <= value <= most):
        raise MirepoixError(f"{what} must be a number from 0 to {most:g}, not {value!r}.")
    return float(value)
