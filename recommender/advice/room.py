"""What every room of `Recommender` has: the run, its filters, and the one step that reads a dish."""

from dataclasses import replace
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

from kg.errors import MirepoixError, OptionError
from kg.reading.recipe import Dish, Measures, Recipe
from recommender.advice.dish import Given, given_in
from recommender.advice.kin import Kin
from recommender.advice.kitchen import Kitchen
from recommender.advice.options import Names
from recommender.advice.rules import NONE, STATUSES
from recommender.advice.screen import Allowed, Screen
from recommender.advice.verdicts import Verdict

if TYPE_CHECKING:
    from kg.reading.grams import Scales

_WARNINGS_IN_ERROR = 5


class Room:
    kitchen: Kitchen

    def read(self, ingredients: Dish, servings: float | None = None, measures: Measures | None = None) -> Recipe:
        """A pasted text or a list of lines as a `Recipe`: its title, servings and lines, with their amounts and foods.

        `measures` is "us", "metric" or "australian", and is otherwise judged from the lines.
        """
        recipe = self.kitchen.reader.read(ingredients, servings, measures)
        return self._scales.weighed(recipe) if any(item.amount for item in recipe.items) else recipe

    @cached_property
    def _scales(self) -> "Scales":
        from kg.reading.grams import Scales  # A dish of bare names never needs it.

        return Scales(self.kitchen.dataset.numbers)

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self.kitchen)

    @cached_property
    def _kin(self) -> Kin:
        return Kin(self.kitchen)

    def _allowed(self, options: Any, diet: Names, without: Names, untried: bool, skip_unknown: bool) -> Allowed:
        return self._screen.allowed(options | {"diet": diet, "without": without, "untried": untried}, skip_unknown)

    def _given(
        self, recipe: Recipe, allowed: Allowed, skip_unknown: bool, may_be_empty: bool = False
    ) -> tuple[Given, list[str]]:
        """The dish and its warnings. The certain ones are not lost when it cannot be read."""
        verdicts = self._screen.judge.verdicts(recipe, allowed.rules) if allowed.rules else []
        breaches = sorted((each for each in verdicts if not each.passes), key=_gravity)
        warnings = list(dict.fromkeys(breach.warning for breach in breaches))
        try:
            given = given_in(self.kitchen, recipe, skip_unknown, may_be_empty)
        except MirepoixError as error:
            certain = list(dict.fromkeys(breach.warning for breach in breaches if breach.certain))[:_WARNINGS_IN_ERROR]
            if isinstance(error, OptionError):
                raise OptionError(" ".join([error.cause, *certain]), error.purpose, error.option) from None
            raise MirepoixError(" ".join([str(error), *certain])) from None
        notes = dict.fromkeys(note for verdict in verdicts for note in verdict.notes)
        return replace(given, notes=(*given.notes, *notes)), warnings


def _gravity(verdict: Verdict) -> int:
    return STATUSES.index(verdict.status or NONE)


def positive(top: int) -> int:
    if not isinstance(top, Integral) or top < 1:
        raise MirepoixError(f"top must be a whole number, 1 or more, not {top!r}.")
    return int(top)
