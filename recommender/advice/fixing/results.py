"""The answers about replacing foods."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from recommender.advice.results import Advice


@dataclass(frozen=True)
class Substitute:
    ingredient: str
    score: float
    reason: str
    parts: dict[str, float]  # they add up to the score
    few_recipes: bool
    untried: bool
    use: str = ""  # the job that it takes over, such as "binds the patties"
    ratio: str = ""  # how much of it, where that is known
    note: str = ""  # what changes
    ingredients: tuple[str, ...] = ()  # all that it takes, `ingredient` first
    kind: str = ""  # "known swap", from the model-written table, or "similar food", by the graph and the model


@dataclass(frozen=True)
class Change:
    """A food that must go."""

    ingredient: str
    line: str  # as it was written
    reason: str
    substitutes: tuple[Substitute, ...]  # best first
    note: str = ""  # what to do if there is none


class Adaptation(Advice[Change]):
    """The changes, and in `dish` the lines that stay and the first replacement of each that goes."""

    def __init__(self, *advice: Any, dish: Iterable[str]) -> None:
        super().__init__(*advice)
        self.dish = tuple(dish)
