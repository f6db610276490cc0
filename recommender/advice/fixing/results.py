"""The answers about replacing foods."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from kg.reading.recipe import Recipe
from recommender.advice.results import Advice

KNOWN, INFERRED, PRODUCT, ALTERNATIVE = "known swap", "similar food", "product", "alternative"


@dataclass(frozen=True)
class Substitute:
    ingredient: str
    score: float
    reason: str
    parts: dict[str, float]  # they add up to the score
    few_recipes: bool
    untried: bool
    use: str = ""  # the job that it takes over, such as "binds the patties"
    ratio: str = ""  # how much of it, for any amount of the old food
    note: str = ""  # what changes
    ingredients: tuple[str, ...] = ()  # all that it takes, `ingredient` first
    kind: str = ""  # "known swap", "similar food", "product" (the same food, well bought) or "alternative"
    line: str = ""  # the recipe's line with it in its place, and its amount worked out


@dataclass(frozen=True)
class Change:
    """A food that must go."""

    ingredient: str
    line: str  # as it was written
    reason: str
    substitutes: tuple[Substitute, ...]  # best first
    note: str = ""  # what to do if there is none
    place: int = 0  # of its line, in the recipe and in the adapted one


class Substitution(Advice[Substitute]):
    """If the recipe calls for the food, `place` is its line, and `recipe` has the first substitute in its stead."""

    def __init__(self, *advice: Any, recipe: Recipe | None, place: int | None) -> None:
        super().__init__(*advice)
        self.recipe = recipe
        self.place = place


class Adaptation(Advice[Change]):
    """The changes, and the `recipe` with the first replacement of each. `passes` says that it now breaks no rule.

    `dish` has the lines that stay, and the names of the replacements.
    """

    def __init__(self, *advice: Any, dish: Iterable[str], recipe: Recipe, passes: bool) -> None:
        super().__init__(*advice)
        self.dish = tuple(dish)
        self.recipe = recipe
        self.passes = passes
