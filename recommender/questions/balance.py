"""A dish's tastes and proportions."""

from typing import TYPE_CHECKING

from pydantic import Field

from recommender.advice.balance.results import Balance, HowMuch
from recommender.questions.question import Filtered, Ingredients, Name, Names, Question, SkipUnknown, Top

if TYPE_CHECKING:
    from recommender.questions.served import Loaded


class BalanceQuestion(Filtered):
    """A dish's tastes, what it lacks and what is in excess, with foods that mend it.

    With amounts, it weighs salt, sugar, fat and acid against dishes of its kind, and names amounts that look wrong.
    """

    ingredients: Ingredients
    top: Top = 5
    taste: Names = Field([], description="Ask for foods that are sweet, sour, salty, bitter, umami, fat or hot.")
    too: Names = Field([], description="A taste that the dish has too much of, such as salty.")
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Balance:
        return run.chef.balance(**dict(self))


class HowMuchQuestion(Question):
    """How much of one food such a dish usually takes, with an 80% range, in the recipe's own measures."""

    positional = ("ingredient", "ingredients")
    ingredient: Name = Field(description="The food whose amount is wanted.", examples=["sugar"])
    ingredients: Ingredients
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> HowMuch:
        return run.chef.how_much(**dict(self))


QUESTIONS: tuple[type[Question], ...] = (BalanceQuestion, HowMuchQuestion)
