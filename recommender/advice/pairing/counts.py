"""The counted part of a reason: how many recipes have a pair, beside chance."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from kg.totals import Grouping, Totals
from recommender.advice.flavours import proper
from recommender.advice.kitchen import FEW_RECIPES, Kitchen
from recommender.advice.pairing.cooks import cookbook

ABOVE_CHANCE = 1.25
_TYPICAL_SHARE, _TYPICAL_LIFT = 0.25, 2  # A dish or a cuisine is named if it has so much of a pair, and so much more.
_NARROW = 60  # A food in fewer recipes may quote a habit of its kind,
_FIRM_RATIO = 2  # if that is so many times chance.
_SHUNNED_CHANCE, _SHUNNED_RATIO = 8, 0.1  # Chance would give so many recipes, and there is under this share of them.

Pair = tuple[int, int]


class Count(NamedTuple):
    """The recipes that have two foods, or kinds of them."""

    given: int
    other: int
    recipes: int
    ratio: float | None  # to chance. None where the recipes are too few to tell, or `at_least`.
    at_least: bool = False  # The run did not count the kinds of one of the two.

    @property
    def is_habit(self) -> bool:
        return (self.ratio or 0) >= ABOVE_CHANCE

    @property
    def weight(self) -> tuple[bool, float]:
        """Higher for a count that says more."""
        return self.is_habit, math.sqrt(self.recipes) * math.log(self.ratio or 1) if self.is_habit else self.recipes


def times_chance(count: int, first: int, second: int, recipes: int) -> float | None:
    """From the recipes with both, with each, and in all. Rounded half up, as SPARQL rounds: to a tenth below 3."""
    if count < FEW_RECIPES:
        return None
    seen, by_chance = count * recipes, first * second
    steps = 10 if seen < 3 * by_chance else 1
    return (2 * seen * steps + by_chance) // (2 * by_chance) / steps


def shunned(totals: Totals, column: int) -> np.ndarray:
    """Marks the foods that cooks keep away from this one, although they use both."""
    chance = totals.expected(column)
    return (chance >= _SHUNNED_CHANCE) & (totals.partners(column) < _SHUNNED_RATIO * chance)


class Tally:
    """A run's counts by kind, and their words."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen, self.totals = kitchen, kitchen.totals.by_kind
        self._sizes: list[int] = self.totals.foods.tolist()
        self.kinds_above = cache(self._kinds_above)

    def of(self, given: int, other: int, recipes: int | None = None) -> Count:
        """`recipes` saves looking the number up."""
        recipes = self.totals.together(given, other) if recipes is None else recipes
        if self._kitchen.totals.kinds is None and (self._has_kinds(given) or self._has_kinds(other)):
            return Count(given, other, recipes, None, at_least=True)
        ratio = times_chance(recipes, self._sizes[given], self._sizes[other], self.totals.recipes)
        return Count(given, other, recipes, ratio)

    def of_kinds(self, given: int, other: int) -> Count | None:
        """A habit of the kind that a narrow food belongs to."""
        pairs = [(kind, other) for kind in self.kinds_above(given) if kind not in self.kinds_above(other)]
        pairs += [(given, kind) for kind in self.kinds_above(other) if kind not in self.kinds_above(given)]
        return next((count for pair in pairs if ((count := self.of(*pair)).ratio or 0) >= _FIRM_RATIO), None)

    def in_words(self, count: Count, where: bool = False) -> str:
        """Such as "in 40 recipes, 3 times chance", and with `where`, "often in soups"."""
        if not count.is_habit:
            return f"in {self.recipes(count)}"
        text = f"in {self.recipes(count)}, {count.ratio:,g} times chance"
        if not where:
            return text
        dish, names = self._typical(self.totals.dishes, count), self._kitchen.names
        if dish and dish not in f"{names[count.given]} {names[count.other]}":
            return f"{text}, often in {_dishes(dish)}"
        cuisine = self._typical(self.totals.cuisines, count)
        return f"{text}, often {proper(cuisine)}" if cuisine else text

    def recipes(self, count: Count) -> str:
        words = f"{'at least ' if count.at_least else ''}{self.totals.in_words(count.recipes)}"
        own = self._kitchen.own
        return words.replace("recipe", "public recipe") if own and own.recipes else words

    def _typical(self, grouping: Grouping, count: Count) -> str | None:
        label, share = self.totals.leader(grouping, count.given, count.other) or ("", 0)
        if share < max(FEW_RECIPES, _TYPICAL_SHARE * count.recipes):
            return None
        usual = grouping.sizes[grouping.names.searchsorted(label)] / self.totals.recipes
        return label if share / count.recipes >= _TYPICAL_LIFT * usual else None

    def _kinds_above(self, column: int) -> list[int]:
        """One fish stands for another, and so does a variety. One pickle or sauce does not."""
        kitchen, food = self._kitchen, self._kitchen.foods[column]
        if food is None or self._sizes[column] >= _NARROW:
            return []
        names = cookbook().above(food.name)[:2] if food.category in ("meat", "seafood") else [food.variety_of or ""]
        return [kitchen.vocabulary[name] for name in names if name in kitchen.vocabulary]

    def _has_kinds(self, column: int) -> bool:
        kitchen, food = self._kitchen, self._kitchen.foods[column]
        return food is not None and any(name in kitchen.vocabulary for name in cookbook().below(food.name)[1:])


def _dishes(kind: str) -> str:
    """The plural, where a cook would use one.

    >>> [_dishes(kind) for kind in ("pie", "curry", "sandwich", "pasta")]
    ['pies', 'curries', 'sandwiches', 'pasta']
    """
    if kind in ("pasta", "bread", "ice cream", "candy"):
        return kind
    return f"{kind[:-1]}ies" if kind.endswith("y") else f"{kind}es" if kind.endswith("h") else f"{kind}s"
