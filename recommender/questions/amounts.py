"""Arithmetic on a recipe."""

import io
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from recommender.advice.amounts.results import Cost, Nutrition
from recommender.questions.question import FromFile, Ingredients, Name, Question
from recommender.questions.reading import ShownRecipe

if TYPE_CHECKING:
    from recommender.questions.served import Loaded

_MAX_TEXT = 100_000
_MAX_ROWS = 2000
_Row = Annotated[dict[Name, Name | float | None], Field(max_length=50)]
_Servings = Annotated[float | None, Field(description="How many it serves, if the text does not say.")]


class NutritionQuestion(Question):
    """An estimate of a recipe's energy and nutrients, in all and per serving, with what was assumed or not counted."""

    ingredients: Ingredients
    servings: _Servings = None

    def answer(self, run: "Loaded") -> Nutrition:
        return run.chef.nutrition(**dict(self))


class CostQuestion(Question):
    """What a recipe costs by the user's price list, in all, per serving and per line."""

    ingredients: Ingredients
    prices: Annotated[
        Annotated[str, Field(max_length=_MAX_TEXT)] | Annotated[list[_Row], Field(max_length=_MAX_ROWS)],
        FromFile,
        Field(
            description='A table with the columns ingredient, price, unit ("2 l", "kg", "dozen") and perhaps yield.',
            examples=["ingredient,price,unit\napple,2.40,kg\ncocoa,3.00,250 g"],
        ),
    ]
    servings: _Servings = None

    def answer(self, run: "Loaded") -> Cost:
        # A text is the table itself, and never a path: only the command line gives a `Path`.
        prices = io.StringIO(self.prices) if isinstance(self.prices, str) else self.prices
        return run.chef.cost(self.ingredients, prices, self.servings)


class ScaleQuestion(Question):
    """A recipe for other servings, times a factor, or in metric or US measures, with amounts that one can measure."""

    ingredients: Ingredients
    servings: float | None = Field(None, description="How many it should serve. The recipe must say what it serves.")
    factor: float | None = Field(None, description="What to multiply by, in place of servings.", examples=[2])
    units: Literal["metric", "us"] | None = Field(None, description="The measures to convert to.")

    def answer(self, run: "Loaded") -> ShownRecipe:
        return ShownRecipe.of(run.chef.scale(**dict(self)))


QUESTIONS: tuple[type[Question], ...] = (NutritionQuestion, CostQuestion, ScaleQuestion)
