"""Replacing a food, or all that a diet forbids."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import Field

from recommender.advice.fixing.results import Change, Substitute
from recommender.advice.fixing.schema_org import as_schema_org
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
from recommender.questions.reading import ShownRecipe

if TYPE_CHECKING:
    from recommender.questions.served import Loaded


@dataclass(frozen=True)
class Replacements(Understood):
    substitutes: list[Substitute]
    recipe: ShownRecipe | None  # with the first, if the recipe that was given calls for the food
    place: int | None  # of the line that each substitute's `line` replaces


class SubstituteQuestion(Filtered):
    """What can do one ingredient's job in a dish, how much of it, and what changes. The list is empty if nothing can.

    Give the recipe: egg has other substitutes in a cake than in meatballs, and each then has its amount worked out.
    """

    positional = ("ingredient",)
    ingredient: Name = Field(description="The ingredient to replace.", examples=["butter"])
    recipe: Lines = Field([], description="The dish, with its amounts. It tells what job the ingredient does.")
    top: Top = 10
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Replacements:
        found = run.chef.substitute(**dict(self))
        return Replacements.of(found, found.recipe and ShownRecipe.of(found.recipe), found.place)


@dataclass(frozen=True)
class Changes(Understood):
    changes: list[Change]
    dish: tuple[str, ...]
    recipe: ShownRecipe
    passes: bool
    jsonld: dict[str, Any]  # the recipe for a recipe manager


class AdaptQuestion(Filtered):
    """Make a recipe fit a diet, or do without some foods: each change, and the new recipe with its amounts.

    Use it for "make this vegan". It needs a diet or a without. The new recipe suits them only if passes is true.
    """

    ingredients: Ingredients
    top: Top = 3
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Changes:
        adaptation = run.chef.adapt(**dict(self))
        recipe, document = ShownRecipe.of(adaptation.recipe), as_schema_org(adaptation.recipe, adaptation)
        return Changes.of(adaptation, adaptation.dish, recipe, adaptation.passes, document)


QUESTIONS: tuple[type[Question], ...] = (SubstituteQuestion, AdaptQuestion)
