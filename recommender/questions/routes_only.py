"""The questions that only /api takes in this form, since their commands ask other runs or take other options."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import Field

from kg.embedding.vectors import Neighbour
from recommender.questions.question import (
    Ingredients,
    Name,
    Question,
    Top,
)
from recommender.rating.results import Rating

if TYPE_CHECKING:
    from recommender.questions.served import Loaded


@dataclass(frozen=True)
class Entity:
    iri: str
    label: str
    kind: str


@dataclass(frozen=True)
class Neighbours:
    query: Entity
    similar: list[Neighbour]


class SimilarQuestion(Question):
    """An entity's nearest neighbours in the graph embedding."""

    name: Name = Field(description="An ingredient, a molecule or another entity, by name or IRI.", examples=["apple"])
    top: Top = 10
    kind: Name | None = Field(None, description="What the name is, if several things share it.")

    def answer(self, run: "Loaded") -> Neighbours:
        entry = run.vectors.entry(self.name, self.kind)
        return Neighbours(Entity(**entry._asdict()), run.vectors.similar(**dict(self)))


class RateQuestion(Question):
    """The rating that a recipe with these lines is likely to get. It needs a rating run."""

    ingredients: Ingredients

    def answer(self, run: "Loaded") -> Rating:
        return run.rater.rate(self.ingredients)


ROUTES_ONLY: tuple[type[Question], ...] = (SimilarQuestion, RateQuestion)
