"""A dish's tastes and proportions."""

from typing import TYPE_CHECKING

from pydantic import Field

from recommender.advice.balance.results import Balance
from recommender.questions.question import Filtered, Ingredients, Names, Question, SkipUnknown, Top

if TYPE_CHECKING:
    from recommender.questions.served import Loaded


class BalanceQuestion(Filtered):
    """A dish's tastes, what it lacks and what is in excess, with foods that mend it."""

    ingredients: Ingredients
    top: Top = 5
    taste: Names = Field([], description="Ask for foods that are sweet, sour, salty, bitter, umami, fat or hot.")
    skip_unknown: SkipUnknown = False

    def answer(self, run: "Loaded") -> Balance:
        return run.chef.balance(**dict(self))


QUESTIONS: tuple[type[Question], ...] = (BalanceQuestion,)
