"""From an estimate in grams to a round amount in a recipe's own measures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import floor, log10

from kg.foods.table import food_table
from kg.reading.grams import grams_in, is_poured
from kg.reading.measures import GRAMS, MILLILITRES
from kg.reading.recipe import Line, Quantity, Recipe
from recommender.advice.amounts.rewriting import edited, noun_edit
from recommender.advice.amounts.wording import words_of
from recommender.advice.balance.encoding import is_shared
from recommender.advice.balance.portions import MEASURED_UNITS, VAGUE_UNITS, WeighedFood
from recommender.advice.balance.proportions import Proportions

_METRIC = ("g", "kg", "ml", "cl", "dl", "l")
_SPOONS = ("tsp", "tbsp", "dsp")
_UNHELPFUL = VAGUE_UNITS | {"package", "packet", "container", "bag", "box"}
_PACKS = ("can", "jar", "bottle")
_LIQUID = frozenset({"cooking liquid", "stock", "milk", "cream", "acid", "finishing oil", "brew"})
_REMARKS = {"cooked": "cooked", "dried": "dried", "fresh": "fresh", "canned": "canned", "drained": "canned"}
_MOST_SPOONED = 50  # ml, in a metric recipe
_MOST_CUPPED = 80  # tablespoons of a solid
_MOST_COUNTED = 24
_LEAST_WEIGHED = 3  # g, that kitchen scales can show
_LEAST_DIVIDED = 55  # g in a piece that can be halved
# The numbers that a cook would write. An estimate deserves no finer ones.
_WHOLES = (1, 2, 3, 4, 5, 6, 8, 10, 12)
_HALVES = (1.5, 2.5, *_WHOLES)
_QUARTERS = (1 / 4, 1 / 2, *_HALVES)
_TEASPOONS = (1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 1.5, 2)
_CUPS = (1 / 3, 2 / 3, 3 / 4, 1.25, *_QUARTERS)


class Measure:
    """Words for the grams of one food. It is counted if recipes count it, and otherwise follows this recipe's way."""

    def __init__(self, portion: WeighedFood, recipe: Recipe, proportions: Proportions) -> None:
        traits = proportions.lexicon.known(portion.food, portion.form)
        form, units = proportions.customs.measures[traits[0]] if traits else ("", [])
        self._food = portion.food
        self._form = portion.form or (form if traits and not is_shared(traits[0]) else "")
        self._units = [unit for unit in units if unit not in _UNHELPFUL]
        self._measures = recipe.measures
        written = Counter(_written_unit(line) for line in recipe.lines if line.grams)
        metric, american = (sum(written[unit] for unit in units) for units in (_METRIC, ("cup", "oz", "lb", "fl oz")))
        self._is_metric = metric > american or (recipe.measures != "us" and not american)
        self._weighs_all = self._is_metric and metric >= 3 and not any(written[unit] for unit in _SPOONS)
        self._has_ounces = not self._is_metric and (recipe.measures == "us" or not metric)

    @property
    def remark(self) -> str:
        """The form that the amount is of, where that changes it much."""
        return f", {_REMARKS[self._form]}" if self._form in _REMARKS else ""

    def words(self, grams: float) -> str:
        return self._said(self._quantity(grams, grams))

    def between(self, low: float, high: float, middle: float) -> str:
        least, most = self._quantity(low, middle), self._quantity(high, middle)
        if least.unit != most.unit:
            return f"{self._said(least)} to {self._said(most)}"
        return self._said(least if least == most else replace(least, high=most.low))

    def _said(self, quantity: Quantity) -> str:
        if quantity.unit:
            return "a pinch" if quantity == Quantity(1, "pinch") else words_of([quantity])
        name = edited(self._food, noun_edit(self._food, (0, len(self._food)), Quantity(1, None), quantity))
        return f"{words_of([quantity])} {name}"

    def _quantity(self, grams: float, middle: float) -> Quantity:
        """The `middle` of a range chooses between counting, measuring and weighing for all of it."""
        for place, unit in enumerate(self._units[:2]):
            if unit not in (*MEASURED_UNITS, *_PACKS) and (one := self._grams_in(unit)):
                numbers = _QUARTERS if one > _LEAST_DIVIDED and self._food != "egg" else _WHOLES
                fewest = 0.9 if place else 0.7 * min(numbers)
                if fewest <= middle / one <= _MOST_COUNTED:
                    return Quantity(_nearest(grams / one, numbers), unit)
        if (tablespoon := self._grams_in("tbsp")) and self._is_by_volume(middle, middle / tablespoon):
            return self._by_volume(grams, tablespoon)
        if not self._has_ounces or middle < GRAMS["oz"] / 2:
            return _metric(grams, "g", "kg")
        if (pounds := grams / GRAMS["lb"]) > 7 / 8:
            return Quantity(_nearest(pounds, (1.25, *_HALVES)), "lb")
        return Quantity(_nearest(grams / GRAMS["oz"], _QUARTERS), "oz")

    def _is_by_volume(self, grams: float, tablespoons: float) -> bool:
        is_spooned = tablespoons * MILLILITRES[self._measures]["tbsp"] <= _MOST_SPOONED
        if self._is_metric:
            return grams < _LEAST_WEIGHED or self._is_liquid or (is_spooned and not self._weighs_all)
        is_weighed = bool(self._units) and self._units[0] in (*GRAMS, *_PACKS)
        return is_spooned or self._is_liquid or (not is_weighed and tablespoons <= _MOST_CUPPED)

    def _by_volume(self, grams: float, tablespoon: float) -> Quantity:
        sizes = MILLILITRES[self._measures]
        millilitres = grams / tablespoon * sizes["tbsp"]
        if self._is_metric and millilitres > _MOST_SPOONED:
            return _metric(millilitres, "ml", "l") if self._is_liquid else _metric(grams, "g", "kg")
        if (teaspoons := millilitres / sizes["tsp"]) < 0.09:
            return Quantity(1, "pinch")
        if teaspoons < 2.45:
            return Quantity(_nearest(teaspoons, _TEASPOONS), "tsp")
        if (tablespoons := grams / tablespoon) < 3.45:
            return Quantity(_nearest(tablespoons, (1.5, *_WHOLES)), "tbsp")
        return Quantity(_nearest(millilitres / sizes["cup"], _CUPS), "cup")

    def _grams_in(self, unit: str | None) -> float | None:
        return grams_in(self._food, unit, self._measures, states=self._form.split())

    @property
    def _is_liquid(self) -> bool:
        record = food_table().foods.get(self._food)
        if record and record.category == "fruit":
            return is_poured(self._food)
        is_named_so = self._food.endswith(("oil", "sauce", "water"))
        return is_named_so or is_poured(self._food) or bool(record and _LIQUID.intersection(record.roles[:1]))


def significant(number: float, digits: int) -> float:
    return float(round(number, digits - 1 - floor(log10(number))))


def _written_unit(line: Line) -> str | None:
    return line.amount.each[0].unit if line.amount and line.amount.each else line.unit


def _nearest(number: float, numbers: Sequence[float]) -> float:
    if number > 1.1 * max(numbers) >= max(_WHOLES):
        return significant(number, 2)
    return min(numbers, key=lambda each: max(each / number, number / each))


def _metric(number: float, small: str, large: str) -> Quantity:
    """
    >>> [words_of([_metric(grams, "g", "kg")]) for grams in (0.43, 3.4, 37, 118, 1234)]
    ['0.4 g', '3 g', '35 g', '120 g', '1.2 kg']
    """
    if 10 < number < 80:
        return Quantity(5 * round(number / 5), small)
    near = significant(number, 1 if number < 100 else 2)
    return Quantity(near / 1000, large) if near >= 1000 else Quantity(near, small)
