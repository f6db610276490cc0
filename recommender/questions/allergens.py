"""What a dish contains that people must avoid."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from recommender.advice.allergens.results import Presence
from recommender.questions.question import Ingredients, Question

if TYPE_CHECKING:
    from recommender.questions.served import Loaded


@dataclass(frozen=True)
class Contained:
    title: str
    allergens: dict[str, Presence]
    diets: tuple[str, ...]  # those that the dish suits as it is
    unknown: tuple[str, ...]  # the lines that leave some allergen unknown
    notes: tuple[str, ...]


class AllergensQuestion(Question):
    """The 15 allergens in a dish or on a pack's label, with the lines responsible, and the diets that it suits.

    Each is "contains", "may contain", "unknown" or "none". It is no allergy guarantee.
    """

    ingredients: Ingredients

    def answer(self, run: "Loaded") -> Contained:
        found = run.chef.allergens(**dict(self))
        return Contained(found.title, dict(found), found.diets, found.unknown, found.notes)


QUESTIONS: tuple[type[Question], ...] = (AllergensQuestion,)
