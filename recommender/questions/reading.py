"""How a recipe, or a line of one, is understood."""

from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING

from pydantic import Field

from kg.errors import MirepoixError
from kg.reading.recipe import Ingredient, Kind, Measures, Recipe
from recommender.questions.question import (
    Ingredients,
    Name,
    Names,
    Question,
    Text,
)

if TYPE_CHECKING:
    from recommender.questions.served import Loaded


@dataclass(frozen=True)
class ShownLine:
    text: str
    kind: Kind
    part: str
    ingredients: tuple[str, ...]
    quantity: float | None
    unit: str | None
    grams: float | None
    items: tuple[Ingredient, ...]
    contains: tuple[str, ...]
    may_contain: tuple[str, ...]
    denials: tuple[str, ...]
    unread: tuple[str, ...]


@dataclass(frozen=True)
class ShownRecipe:
    """A `Recipe` as JSON has it, with what its properties give."""

    title: str
    servings: float | None
    yields: str
    measures: Measures
    text: str
    lines: tuple[ShownLine, ...]

    @classmethod
    def of(cls, recipe: Recipe) -> "ShownRecipe":
        names = [each.name for each in fields(ShownLine)]
        lines = tuple(ShownLine(**{name: getattr(line, name) for name in names}) for line in recipe.lines)
        return cls(recipe.title, recipe.servings, recipe.yields, recipe.measures, str(recipe), lines)


class ReadQuestion(Question):
    """A recipe as it is understood: its title, servings and headings, and each line's amount, weight and foods."""

    ingredients: Ingredients
    servings: float | None = Field(None, description="How many it serves, if the text does not say.")
    measures: Measures | None = Field(None, description="Whose cups and spoons. Otherwise judged from the lines.")

    def answer(self, run: "Loaded") -> ShownRecipe:
        return ShownRecipe.of(run.chef.read(**dict(self)))


@dataclass(frozen=True)
class MatchedLine:
    line: str
    ingredient: str | None
    candidates: tuple[str, ...]
    name: str
    how: str
    ingredients: tuple[str, ...]
    written: tuple[str, ...]
    unread: tuple[str, ...]
    lacking: tuple[str, ...]


@dataclass(frozen=True)
class Matches:
    matches: list[MatchedLine]


class MatchQuestion(Question):
    """The known ingredients that names or lines stand for, or candidates. Use it to check a name that was refused."""

    positional = ("lines",)
    line: Name = Field("", description="One line of a recipe.")
    lines: Names = Field([], description="A recipe's lines.", examples=[["2 ripe tomatoes, diced"]])
    text: Text = Field("", description="A pasted list.")

    def answer(self, run: "Loaded") -> Matches:
        from kg.reading.lines import split_lines

        lines = [*filter(None, [self.line]), *self.lines, *split_lines("\n".join(self.text.splitlines()))]
        if not lines:
            raise MirepoixError("There is no line to match. Give line, lines or text.")
        read = run.chef.kitchen.matcher.match_all
        return Matches([MatchedLine(line, **asdict(found)) for line in lines for found in read(line)])


QUESTIONS: tuple[type[Question], ...] = (ReadQuestion, MatchQuestion)
