"""From a line's amount and a swap's ratio to how much of each new food, in the recipe's own measures."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor, log10

from kg.foods.table import Food
from kg.reading.grams import grams_in
from kg.reading.measures import GRAMS, MILLILITRES, convert
from kg.reading.recipe import Quantity
from recommender.advice.amounts.wording import measurable, rounded
from recommender.advice.fixing.ratios import SHARE, VOLUME, WEIGHT, Ratio, RatioAmount
from recommender.advice.fixing.slot import Slot

Portion = tuple[Quantity, ...]  # They add up. It is empty if there is no amount.

_TABLESPOONS = {"tsp": 1 / 3, "tbsp": 1.0, "cup": 16.0}  # in the table's own spoons and cups
_TABLESPOON = 15.0  # ml
_MOST_SPOONS = 4.2  # Beyond this, a cook takes a cup, a jug or the scales.
_SPOONFUL = 25.0  # g. Less than this is easier to spoon than to weigh.
_SMALL_SPOONS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1.0)  # in teaspoons. The first is a pinch.
_NEAR = 0.13  # A ratio is no more exact than this, so one plain measure does for two that add up.
_ALIKE = 1.6  # Pieces or cupfuls whose weights are within this factor stand for one another.
_BONY = frozenset({"meat", "seafood"})
_METRIC = frozenset({"g", "kg", "ml", "cl", "dl", "l"})
_POURED = frozenset({"milk", "cream", "stock", "cooking liquid", "cooking fat", "finishing oil", "acid", "mixer"})


def portions(slot: Slot, foods: Sequence[Food | None], ratio: Ratio) -> list[Portion]:
    """One for each food. It is the line's very `quantities` where the amount stays as it was written."""
    if slot.ingredient.amount is None or not ratio.takes:
        return [() for _ in foods]
    times = None if ratio.per is None else _times(slot, ratio.per)
    return [
        _share(slot, food, each.number, ratio.by) if each.unit == SHARE else _fixed(slot, food, each, times)
        for food, each in zip(foods, ratio.takes, strict=True)
    ]


def is_within(slot: Slot, most: RatioAmount | None) -> bool:
    """Whether the line is not known to call for more than this, bones apart."""
    times = _times(slot, most) if most else None
    return not times or times <= 1.02 or (most is not None and most.unit == "g" and times * slot.eaten_share <= 1.02)


def _times(slot: Slot, measure: RatioAmount) -> float | None:
    """How many times the line's amount holds this measure of the table."""
    if measure.unit in _TABLESPOONS:
        millilitres = slot.amount_in("ml")
        return millilitres and millilitres / _millilitres(slot, measure)
    number = slot.amount_in(measure.unit)
    return number and number / measure.number


def _millilitres(slot: Slot, measure: RatioAmount) -> float:
    spoon = MILLILITRES["us"]["tbsp"] if slot.recipe.measures == "us" else _TABLESPOON
    return measure.number * _TABLESPOONS[measure.unit or ""] * spoon


def _fixed(slot: Slot, food: Food | None, measure: RatioAmount, times: float | None) -> Portion:
    if not times:
        return ()
    if measure.unit in _TABLESPOONS:
        return _volume(slot, food, times * _millilitres(slot, measure))
    if measure.unit == "g":
        return _weight(slot, food, times * measure.number)
    return _measured(slot, times * measure.number, measure.unit)


def _share(slot: Slot, food: Food | None, share: float, by: str) -> Portion:
    amount = slot.ingredient.amount
    assert amount
    unit, grams = amount.quantities[0].unit, slot.ingredient.grams
    if by == WEIGHT and food and slot.food and slot.food.category in _BONY and food.category not in _BONY:
        share *= slot.eaten_share
    if (amount.vague and share > 1 / 2) or (share == 1 and _is_measured_alike(slot, food, by)):
        return amount.quantities
    if by == VOLUME and unit not in MILLILITRES["us"] and (millilitres := slot.amount_in("ml")):
        return _volume(slot, food, share * millilitres)
    if unit in GRAMS and by == WEIGHT:
        return _weight(slot, food, share * (slot.stated_in("g") or 0))
    if unit in GRAMS or (unit in MILLILITRES["us"] and not (by == WEIGHT and grams)):
        return _measured(slot, share * (slot.stated_in(unit) or 0), unit)
    if by != WEIGHT and (millilitres := slot.stated_in("ml")):
        return _volume(slot, food, share * millilitres)
    if grams := slot.stated_in("g") or grams:
        by_volume = unit in MILLILITRES["us"] or unit == "stick" or bool(amount.taken) or _is_poured(food)
        density = _density(slot, food) if by_volume else None
        return _volume(slot, food, share * grams / density) if density else _weight(slot, food, share * grams)
    return _measured(slot, share * amount.quantities[0].low, unit or "piece")


def _is_measured_alike(slot: Slot, food: Food | None, by: str) -> bool:
    """Whether the line's own amount is right for the new food: 4 slices of any bacon, but not 4 breasts of tofu."""
    item, old, measures = slot.ingredient, slot.food, slot.recipe.measures
    assert item.amount
    unit = item.amount.quantities[0].unit
    if food is None or old is None or food is old:
        return True
    if unit in GRAMS:
        return by != VOLUME or not slot.amount_in("ml")
    if item.amount.taken:
        return False
    if unit in MILLILITRES[measures] and by != WEIGHT:
        return True
    if unit and unit not in MILLILITRES[measures]:
        return not (by or item.amount.each) or (food.roles[:1] == old.roles[:1] and not by and not _is_poured(food))
    if unit is None and by and (item.amount.each or food.category != old.category):
        return False
    if unit is None and not by and food.name.endswith(" sausage") and item.written.endswith("sausage"):
        return True  # 2 pork sausages, and 2 vegetarian sausages
    if unit is None and not by and food.name.endswith(f" {old.name}") and item.written == old.name:
        return True  # 2 meatballs, and 2 vegan meatballs
    weights = [grams_in(each.name, unit, measures) for each in (old, food)]
    if weights[0] and weights[1]:
        return 1 / _ALIKE < weights[0] / weights[1] < _ALIKE
    return unit is not None or (not by and food.category == old.category != "nut and seed")


def _volume(slot: Slot, food: Food | None, millilitres: float) -> Portion:
    sizes = MILLILITRES[slot.recipe.measures]
    spoons = millilitres / sizes["tbsp"]
    if spoons <= _MOST_SPOONS or not _is_metric(slot):
        return _measured(slot, spoons, "tbsp", keep=1 <= spoons <= _MOST_SPOONS)
    density = None if _is_poured(food) else _density(slot, food)
    return _weight(slot, food, millilitres * density) if density else _measured(slot, millilitres, "ml")


def _weight(slot: Slot, food: Food | None, grams: float) -> Portion:
    """It is an estimate, so it gets two figures."""
    if not grams:
        return ()
    if grams < _SPOONFUL and (density := _density(slot, food)):
        return _measured(slot, grams / density / MILLILITRES[slot.recipe.measures]["tbsp"], "tbsp", keep=False)
    if _is_metric(slot):
        return _measured(slot, round(grams, 1 - floor(log10(grams))), "g", keep=False)
    ounces = grams / GRAMS["oz"]
    return _measured(
        slot, ounces if ounces < 3 else round(ounces) if ounces < 16 else 4 * round(ounces / 4), "oz", False
    )


def _measured(slot: Slot, number: float, unit: str | None, keep: bool = True) -> Portion:
    """A range stays a range."""
    assert slot.ingredient.amount
    own = slot.ingredient.amount.quantities[0]
    if not number:
        return ()
    measures = slot.recipe.measures
    if (teaspoons := convert(number, unit, "tsp", measures)) and teaspoons < 1:
        number, unit = min(_SMALL_SPOONS, key=lambda spoon: abs(spoon - teaspoons)), "tsp"
        keep = number > _SMALL_SPOONS[0]
    low, *rest = measurable(number, unit, measures, keep=keep)
    if low.unit == "tsp" and low.low > 3:
        low = replace(low, low=round(low.low))
    exact = convert(number, unit, low.unit, measures) or 0
    if rest and abs(rounded(exact, low.unit) - exact) < _NEAR * exact:
        low, rest = replace(low, low=rounded(exact, low.unit)), []
    if own.high is None or not own.low:
        return (low, *rest)
    high = rounded(low.low * own.high / own.low, low.unit)
    return (replace(low, high=high if high > low.low else None),)


def _density(slot: Slot, food: Food | None) -> float | None:
    return grams_in(food.name, "ml", slot.recipe.measures) if food else None


def _is_poured(food: Food | None) -> bool:
    return bool(food and (food.category == "drink" or food.name == "aquafaba" or _POURED.intersection(food.roles[:1])))


def _is_metric(slot: Slot) -> bool:
    amount = slot.ingredient.amount
    return slot.recipe.measures != "us" or bool(amount and amount.quantities[0].unit in _METRIC)
