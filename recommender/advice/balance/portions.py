"""A recipe's foods with their weights, in the one shape that is both learned from and asked about."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kg.foods.nutrients import FoodForm
from kg.foods.table import food_table
from kg.reading.grams import Scales, Weight, cues_of_line
from kg.reading.measures import GRAMS, MILLILITRES
from kg.reading.recipe import Ingredient, Line, Measures, Recipe
from kg.sources.titles import dish_of
from recommender.advice.amounts.nutrition import ABSORBED, eaten_share

SALT_PER_SODIUM = 2.5
MEASURED_UNITS = frozenset({*GRAMS, *MILLILITRES["us"]})
VAGUE_UNITS = frozenset({"pinch", "dash", "drop", "handful", "splash", "thread", "sprinkle", "drizzle"})

_SALT_OR_WATER = re.compile(r"(?:^|.* )salt|water|ice")
_NOT_EATEN = re.compile(
    r"\b(?:for|to) (?:the |a )?(?:\w+ )?(?:boil|blanch|soak|cook|poach|steam|brin|cur[ei]|rim|pasta|noodle|water|bed)"
    r"|\b(?:salt crust|rock salt|brine|cure|(?:water|ice) bath)\b",
    re.IGNORECASE,
)
_FRIED = re.compile(
    r"(?<!stir.)\b(?:fried|fries|fritters?|tempura|(?:potato|tortilla|and) chips|doughnuts?|donuts?)\b", re.IGNORECASE
)
_FRYING_OIL = 200  # g
# The least and the most that dry pasta is boiled with, as multiples of its weight.
_PASTA_WATER, _PASTA_SALT = (3.5, 30), (0.02, 0.15)


class Makeup(NamedTuple):
    """Grams in a gram of a food. What the table of nutrients lacks is 0."""

    salt: float = 0.0
    sugar: float = 0.0
    fat: float = 0.0
    starch: float = 0.0
    protein: float = 0.0


class WeighedFood(NamedTuple):
    food: str  # the very food, such as "lemon juice"
    name: str  # as the run names it, such as "lemon"
    form: str = ""  # such as "cooked", if the line says so
    makeup: Makeup | None = None  # None if its nutrients are unknown
    grams: float | None = None  # as written
    quantity: float | None = None
    unit: str | None = None
    eaten: float = 1.0  # the share of `grams` that reaches the plate
    purpose: str = ""

    @property
    def is_poured_away(self) -> bool:
        """Frying oil, or the water and salt that something is boiled in, may be any amount."""
        return self.eaten <= ABSORBED

    def times(self, factor: float) -> "WeighedFood":
        if not (self.grams and self.quantity):
            return self
        return self._replace(grams=self.grams * factor, quantity=self.quantity * factor)


def portions_of(recipe: Recipe, scales: Scales) -> list[WeighedFood]:
    return [portion for _, portion in lined_portions(recipe, scales)]


def lined_portions(recipe: Recipe, scales: Scales) -> list[tuple[Line, WeighedFood]]:
    lined = [(line, portion) for line in recipe.lines for portion in portions_in(line, scales, recipe.measures)]
    portions = drained([portion for _, portion in lined], recipe.title)
    return [(line, portion) for (line, _), portion in zip(lined, portions, strict=True)]


def drained(portions: Sequence[WeighedFood], title: str) -> list[WeighedFood]:
    """Although no line says so, much water or salt beside pasta is for boiling it, and much oil may be for frying."""
    pasta = _boiled_pasta(portions, title)

    def eaten(portion: WeighedFood) -> float:
        grams = portion.grams or 0
        if grams >= _FRYING_OIL and portion.food.endswith(" oil") and _is_fried(portions, title):
            return min(portion.eaten, ABSORBED)
        if pasta and _SALT_OR_WATER.fullmatch(portion.food):
            least, most = _PASTA_WATER if portion.food == "water" else _PASTA_SALT
            return 0.0 if least <= grams / pasta <= most else portion.eaten
        return portion.eaten

    return [each if (share := eaten(each)) == each.eaten else each._replace(eaten=share) for each in portions]


def portions_in(line: Line, scales: Scales, measures: Measures) -> Iterator[WeighedFood]:
    """Each food of a line that is known or weighed, but not the parts that a label lists for one of them."""
    for item, cues in zip(line.items, cues_of_line(line), strict=True):
        weight = scales.weigh(item, cues, measures)
        if item.food or item.name or weight:
            form = weight.form if weight else scales.form_of(item, cues)[0]
            said = form.form if form.form.partition(" ")[0] in cues.forms else ""
            is_left = _SALT_OR_WATER.fullmatch(form.food) and _NOT_EATEN.search(f"{line.part}, {line.text}")
            eaten = 0.0 if is_left else 1.0
            portion = WeighedFood(form.food, item.name or "", said, _makeup(form), eaten=eaten, purpose=item.purpose)
            yield _weighed(portion, line, item, weight)
        if item.compound:
            return


def _weighed(portion: WeighedFood, line: Line, item: Ingredient, weight: Weight | None) -> WeighedFood:
    if not (weight and weight.grams > 0 and item.amount):
        return portion
    first = item.amount.quantities[0]
    eaten = round(portion.eaten * weight.eaten / weight.grams * eaten_share(line, item, weight), 3)
    return portion._replace(grams=weight.grams, quantity=first.low, unit=first.unit, eaten=eaten)


def _boiled_pasta(portions: Sequence[WeighedFood], title: str) -> float:
    """The grams of dry pasta, unless it is cooked in a soup."""
    grams = sum(each.grams or 0 for each in portions if _is_pasta(each.food) and each.form != "cooked")
    if not grams or dish_of(title) in ("soup", "stew"):
        return 0
    return 0 if any(each.food.endswith(("stock", "bouillon")) for each in portions) else grams


def _is_fried(portions: Sequence[WeighedFood], title: str) -> bool:
    foods = filter(None, (food_table().foods.get(each.food) for each in portions))
    return bool(_FRIED.search(title)) or any(food.roles[:1] == ("coating",) for food in foods)


@lru_cache(maxsize=10_000)
def _is_pasta(name: str) -> bool:
    table = food_table()
    kinds = table.ancestors(table.foods[name]) if name in table.foods else ()
    return not {"pasta", "noodle"}.isdisjoint([name, *(kind.name for kind in kinds)])


def _makeup(form: FoodForm) -> Makeup | None:
    if not form.nutrients:
        return None
    sodium, sugars, fat, carbohydrate, fibre, protein = (
        form.nutrients.get(name, 0.0) / 100 for name in ("sodium", "sugars", "fat", "carbohydrate", "fibre", "protein")
    )
    return Makeup(sodium / 1000 * SALT_PER_SODIUM, sugars, fat, max(carbohydrate - sugars - fibre, 0.0), protein)
