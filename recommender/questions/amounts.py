"""Arithmetic on a recipe."""

from typing import TYPE_CHECKING

from recommender.questions.question import Question

if TYPE_CHECKING:
    pass

QUESTIONS: tuple[type[Question], ...] = ()
