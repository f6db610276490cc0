"""What goes with a dish, and why."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, model_validator

from kg.errors import MirepoixError
from recommender.advice.options import Cupboard
from recommender.advice.pairing.results import Belonging, Explanation, Idea, Portrait, Suggestion
from recommender.questions.question import (
    Filtered,
    Ingredients,
    Name,
    Question,
    SkipUnknown,
    Steered,
    Top,
    Understood,
    taking,
)

if TYPE_CHECKING:
    from recommender.questions.served import Loaded

MAX_TOGETHER = 20
_QUICK_TOP, _QUICK_CHARACTERS = 50, 600


@dataclass(frozen=True)
class Suggestions(Understood):
    suggestions: list[Suggestion]


class SuggestQuestion(Steered, Filtered):
    """What goes with these ingredients, each with its reason.

    The mode classic answers "what goes with this?", likely completes a recipe, and surprising finds rare pairings.
    """

    ingredients: Ingredients
    top: Top = 10
    together: bool = Field(False, description="Complete the dish: choose each suggestion given those before it.")
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Suggestions:
        return Suggestions.of(run.chef.suggest(**dict(self)))

    @model_validator(mode="after")
    def _is_one_dish(self) -> Self:
        if self.together and self.top > MAX_TOGETHER:
            raise MirepoixError(f"With together, top can be {MAX_TOGETHER} at most.")
        return self

    @property
    def is_quick(self) -> bool:
        asked = self.model_dump_json(exclude_defaults=True, warnings=False)
        return not self.together and self.top <= _QUICK_TOP and len(asked) <= _QUICK_CHARACTERS


class ExplainQuestion(Steered):
    """A verdict on adding one candidate (classic, good, untested or doubtful), with the evidence and the score's parts.

    Use it to judge a pairing that is already in mind. The answer has a SPARQL query that checks its figures.
    """

    positional = ("ingredients", "candidate")
    ingredients: Ingredients
    candidate: Name = Field(description="The ingredient to add.", examples=["cinnamon"])
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Explanation:
        return run.chef.explain(**dict(self))


class DescribeQuestion(Question):
    """All that is known of one food: kinds, tastes, diets, allergens, partners, dishes, counts and nutrients."""

    positional = ("ingredient",)
    ingredient: Name = Field(description="The food.", examples=["yuzu"])

    def answer(self, run: "Loaded") -> Portrait:
        return run.chef.describe(**dict(self))


@dataclass(frozen=True)
class Ideas(Understood):
    ideas: list[Idea]


_FromCupboard: Any = taking(Cupboard)


class IdeasQuestion(_FromCupboard):
    """Named dishes that use these foods, with what is missing for each."""

    ingredients: Ingredients
    cuisine: Name | None = Field(None, description="Only this cuisine.")
    course: Name | None = Field(None, description="Only savoury, sweet or drink.")
    top: Top = 10
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Ideas:
        return Ideas.of(run.chef.ideas(**dict(self)))


@dataclass(frozen=True)
class Belongings(Understood):
    fits: list[Belonging]


class OddOneOutQuestion(Question):
    """How well each ingredient goes with the rest. The one that fits least comes first."""

    ingredients: Ingredients
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Belongings:
        return Belongings.of(run.chef.odd_one_out(**dict(self)))


QUESTIONS: tuple[type[Question], ...] = (
    SuggestQuestion,
    ExplainQuestion,
    DescribeQuestion,
    IdeasQuestion,
    OddOneOutQuestion,
)
