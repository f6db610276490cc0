"""The questions about replacing a food, or all that a diet forbids."""

from dataclasses import replace
from functools import cached_property
from typing import Unpack

from kg.errors import MirepoixError
from kg.reading.recipe import Dish, Recipe
from recommender.advice.dish import food_of, given_in, read_one
from recommender.advice.fixing import adaptation
from recommender.advice.fixing.results import Adaptation, Substitute
from recommender.advice.fixing.substitutes import Substitutes
from recommender.advice.options import Names, Narrowing, check_keywords
from recommender.advice.results import Advice
from recommender.advice.room import Room, positive
from recommender.advice.screen import Allowed, Item


class FixingRoom(Room):
    def substitute(
        self,
        ingredient: str,
        recipe: Dish | None = None,
        top: int = 10,
        diet: Names = None,
        without: Names = None,
        untried: bool = False,
        *,
        skip_unknown: bool = False,
        **narrowing: Unpack[Narrowing],
    ) -> Advice[Substitute]:
        """What can do the job of `ingredient`, in `recipe` if one is given. The list is empty if nothing can."""
        check_keywords(narrowing, Narrowing)
        kitchen, allowed = self.kitchen, self._allowed(narrowing, diet, without, untried, skip_unknown)
        line = read_one(kitchen, ingredient)
        asked = given_in(kitchen, Recipe((line,)))
        column, food = asked.columns[0], food_of(kitchen, line.items[0])
        item = Item(food.name if food and line.items[0].how == "broader" else kitchen.names[column], None, column, food)
        whole = self.read(recipe) if recipe else Recipe(())
        others = tuple(each for each in whole.lines if each.ingredients != (kitchen.names[column],))
        dish, warnings = self._given(replace(whole, lines=others), allowed, skip_unknown, may_be_empty=True)
        rest = [other for other in dish.columns if other != column]
        items = self._substitutes.of(item, rest, dish.foods, allowed, positive(top))
        none = f"Nothing {'that passes these filters ' * _narrows(allowed)}is known to do the job of {item.name}."
        notes = [*asked.notes, *dish.notes, *([] if items else [none]), *allowed.notes]
        return Advice(items, (asked.readings[0], *dish.readings), warnings, notes, dish.skipped)

    def adapt(
        self,
        ingredients: Dish,
        diet: Names = None,
        without: Names = None,
        *,
        top: int = 3,
        untried: bool = False,
        skip_unknown: bool = False,
        **narrowing: Unpack[Narrowing],
    ) -> Adaptation:
        """Each food of a dish or a pasted recipe that breaks the diets or exclusions, why, and its replacements.

        `.dish` is the dish with the first replacement of each. A food that nothing knows must go too.
        """
        check_keywords(narrowing, Narrowing)
        allowed = self._allowed(narrowing, diet, without, untried, skip_unknown)
        if not allowed.rules:
            raise MirepoixError("Say what to adapt the dish to: a diet, such as vegan, or a food to go without.")
        recipe = self.read(ingredients)
        dish, warnings = self._given(recipe, allowed, skip_unknown=True, may_be_empty=True)
        changes, adapted = adaptation.adapt(
            self.kitchen, self._screen, self._substitutes, recipe, allowed, positive(top)
        )
        stuck = ", ".join(change.ingredient for change in changes if not change.substitutes)
        verdict = [f"Cannot be replaced: {stuck}."] if stuck else [] if changes else ["The dish passes as it is."]
        return Adaptation(changes, dish.readings, warnings, [*verdict, *allowed.notes], dish=adapted)

    @cached_property
    def _substitutes(self) -> Substitutes:
        return Substitutes(self.kitchen, self._kin)


def _narrows(allowed: Allowed) -> bool:
    return not allowed.on_request.all()
