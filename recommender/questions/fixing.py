"""Replacing a food, or all that a diet forbids."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import Field

from recommender.advice.fixing.results import Change, Substitute
from recommender.questions.question import (
    Filtered,
    Ingredients,
    Lines,
    Name,
    Question,
    SkipUnknown,
    Top,
    Understood,
)

if TYPE_CHECKING:
    from recommender.questions.served import Loaded


@dataclass(frozen=True)
class Replacements(Understood):
    substitutes: list[Substitute]


class SubstituteQuestion(Filtered):
    """What can do one ingredient's job in a dish, how much of it, and what changes. The list is empty if nothing can.

    Give the rest of the recipe: egg has other substitutes in a cake than in meatballs.
    """

    positional = ("ingredient",)
    ingredient: Name = Field(description="The ingredient to replace.", examples=["butter"])
    recipe: Lines = Field([], description="The rest of the dish. It tells what job the ingredient does.")
    top: Top = 10
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Replacements:
        return Replacements.of(run.chef.substitute(**dict(self)))


@dataclass(frozen=True)
class Changes(Understood):
    changes: list[Change]
    dish: tuple[str, ...]


class AdaptQuestion(Filtered):
    """Make a whole dish fit a diet, or do without some foods: each food that must go, why, and its replacements.

    Use it for "make this vegan". It needs a diet or a without.
    """

    ingredients: Ingredients
    top: Top = 3
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Changes:
        adaptation = run.chef.adapt(**dict(self))
        return Changes.of(adaptation, adaptation.dish)


QUESTIONS: tuple[type[Question], ...] = (SubstituteQuestion, AdaptQuestion)
