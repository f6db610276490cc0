"""A food in its place in a recipe: all that choosing and measuring its replacement needs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from kg.foods.table import Food, food_table
from kg.reading.grams import Scales, grams_in
from kg.reading.measures import convert
from kg.reading.recipe import Ingredient, Line, Recipe
from recommender.advice.fixing.cues import cue_table

_PIECES = frozenset({None, "piece", "fillet", "stalk", "leaf", "sprig", "clove"})


@dataclass(frozen=True)
class Slot:
    recipe: Recipe
    line: Line
    ingredient: Ingredient

    @classmethod
    def of(cls, recipe: Recipe, line: Line, item: Ingredient) -> Self:
        """An amount that ends the line is that of every choice: "guanciale or pancetta: 150 g"."""
        last = item.alternatives[-1] if item.alternatives and not item.amount else None
        if last is None or last.amount is None or last.amount.quantities[0].span[0] < last.span[1]:
            return cls(recipe, line, item)
        whole = replace(item, amount=last.amount, grams=last.grams)
        return cls(recipe, replace(line, items=tuple(whole if each is item else each for each in line.items)), whole)

    @property
    def food(self) -> Food | None:
        return food_table().foods[self.ingredient.food] if self.ingredient.food else None

    @property
    def name(self) -> str:
        """The run's name for it, unless that is only a broader one."""
        item = self.ingredient
        return (
            (item.food if item.how == "broader" else None) or item.name or item.food or item.written or self.line.text
        )

    @cached_property
    def cues(self) -> frozenset[str]:
        return cue_table().cues(self.recipe, self.line, self.ingredient)

    @cached_property
    def eaten_share(self) -> float:
        """What is left of it without bones, shells or a can's liquid."""
        place = next(place for place, item in enumerate(self.line.items) if item is self.ingredient)
        weight = Scales().weights(self.line, self.recipe.measures)[place]
        return min(1.0, weight.eaten / weight.grams) if weight and weight.grams else 1.0

    def stated_in(self, unit: str | None) -> float | None:
        """Its amount in this unit, where the line's own figures give that. Of a range, the low end."""
        if (amount := self.ingredient.amount) is None:
            return None
        count, measures = amount.quantities[0], self.recipe.measures
        if unit in _PIECES and count.unit in _PIECES:
            return count.low
        for way in (amount.quantities, *amount.restated):
            numbers = [convert(each.low, each.unit, unit, measures) for each in way]
            if None not in numbers:
                return sum(filter(None, numbers))
        sizes = (convert(each.low, each.unit, unit, measures) for each in amount.each)
        return next((count.low * size for size in sizes if size), None)

    def amount_in(self, unit: str | None) -> float | None:
        """Likewise, or else by way of its weight."""
        if (stated := self.stated_in(unit)) is not None:
            return stated
        item = self.ingredient
        each = grams_in(item.food, unit, self.recipe.measures, states=item.states) if item.food else None
        return item.grams / each if item.grams and each else None
