"""The questions about replacing a food, or all that a diet forbids."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Unpack

from kg.errors import MirepoixError
from kg.reading.recipe import Dish, Draft, DraftLine, Line, Recipe
from recommender.advice.allergens.steps import only_in_steps
from recommender.advice.dish import Given, given_in, read_one
from recommender.advice.fixing import adaptation
from recommender.advice.fixing.likeness import Likeness
from recommender.advice.fixing.results import Adaptation, Substitution
from recommender.advice.fixing.slot import Slot
from recommender.advice.fixing.substitutes import SwapSearch
from recommender.advice.options import Names, Narrowing, check_keywords
from recommender.advice.room import Room, positive
from recommender.advice.screen import Allowed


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
    ) -> Substitution:
        """What can do the job of `ingredient`, in `recipe` if one is given. The list is empty if nothing can.

        Each has the new `line`, with its amount. `.recipe` has the first in every line that calls for the food.
        """
        check_keywords(narrowing, Narrowing)
        allowed, top = self._allowed(narrowing, diet, without, untried, skip_unknown), positive(top)
        line, whole = self._one_food(ingredient), self.read(recipe) if recipe else Recipe(())
        slots = _slots_of(line, whole)
        dish, warnings = self._rest_of(whole, slots, allowed, skip_unknown)
        # A food that the recipe does not call for is taken as one more line of it.
        added = replace(whole if recipe else self.read([ingredient]), lines=(*whole.lines, line))
        first, *later = slots or [Slot(added, line, line.items[0])]
        search = SwapSearch(self.kitchen, self._likeness, allowed, first)
        found = search.best(top)

        edits = {first.line.place: [found[0].edit]} if found and slots else {}
        for slot in later:
            for each in SwapSearch(self.kitchen, self._likeness, allowed, slot).best(1):
                edits.setdefault(slot.line.place, []).append(each.edit)

        asked = given_in(self.kitchen, Recipe((line,)), skip_unknown=True, may_be_empty=True)
        notes = [*(asked.notes if asked.readings else ()), *dish.notes]
        if not found:
            narrowed = "" if allowed.on_request.all() else "that passes these filters "
            notes.append(f"Nothing {narrowed}is known to do the job of {first.name}. {search.hopeless}".strip())
        return Substitution(
            [each.substitute for each in found],
            (*asked.readings[:1], *dish.readings),
            warnings,
            [*notes, *allowed.notes],
            dish.skipped,
            recipe=adaptation.edited(whole, edits, self.read) if edits else None,
            place=first.line.place if slots else None,
        )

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

        `.recipe` has the first replacement of each in its place. A line that is unknown, or that nothing can replace,
        stays there, and then `.passes` is false.
        """
        check_keywords(narrowing, Narrowing)
        allowed = self._allowed(narrowing, diet, without, untried, skip_unknown)
        if not allowed.rules:
            raise MirepoixError("Say what to adapt the dish to: a diet, such as vegan, or a food to go without.")
        recipe = self.read(ingredients)
        if not recipe.items:
            raise MirepoixError("There is no ingredient to adapt: every line was read as a title, a heading or a step.")
        dish, warnings = self._given(recipe, allowed, skip_unknown=True, may_be_empty=True)
        search = partial(SwapSearch, self.kitchen, self._likeness, allowed, in_recipe=True)
        adapted = adaptation.adapt(recipe, allowed, search, self.read, positive(top))
        stuck = dict.fromkeys(change.ingredient for change in adapted.changes if not change.substitutes)
        notes = [f"Cannot be replaced: {', '.join(stuck)}."] if stuck else []
        notes += [] if adapted.changes else ["The dish passes as it is."]
        if in_steps := only_in_steps(recipe, allowed.forbids):
            notes.append(f"The steps are not rewritten, and they name {', '.join(in_steps)}.")
        changed = {change.place for change in adapted.changes}
        notes += [note for place, each in enumerate(adapted.verdicts) if place not in changed for note in each.notes]
        return Adaptation(
            adapted.changes,
            dish.readings,
            warnings,
            [*notes, *allowed.notes],
            dish=adapted.dish,
            recipe=adapted.recipe,
            passes=not stuck,
        )

    def _rest_of(self, recipe: Recipe, slots: list[Slot], allowed: Allowed, skip: bool) -> tuple[Given, list[str]]:
        """What is being replaced needs no warning, and a food that only the run lacks stops nothing."""
        going = {slot.line.place for slot in slots if len(slot.line.items) == 1}
        rest = replace(recipe, lines=tuple(line for line in recipe.lines if line.place not in going))
        is_known = all(item.name or item.food for item in rest.items)
        return self._given(rest, allowed, skip or is_known, may_be_empty=True)

    def _one_food(self, text: str) -> Line:
        """The table knows a food's swaps even where the run lacks it."""
        line = self.kitchen.reader.line(text)
        if len(line.items) != 1 or line.items[0].name or not line.items[0].food:
            read_one(self.kitchen, text)
        return self.read(Draft((DraftLine(text, "ingredient"),))).lines[0]

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self.kitchen, self._kin)


def _slots_of(asked: Line, recipe: Recipe) -> list[Slot]:
    """Where the recipe calls for it: in this very line, or else as this food, as the run's name, or as a variety."""
    wanted = asked.items[0]
    slots = [Slot.of(recipe, line, item) for line in recipe.lines for item in line.items]
    same_line = [slot for slot in slots if slot.line.text == asked.text and wanted.amount][:1]
    same_food = [slot for slot in slots if wanted.food and slot.ingredient.food == wanted.food]
    same_name = [slot for slot in slots if wanted.name and slot.ingredient.name == wanted.name]
    varieties = [slot for slot in slots if slot.food and wanted.food and slot.food.variety_of == wanted.food]
    return same_line or same_food or same_name or varieties
