"""The nutrients and weights that a user gave with --attributes. They take the place of the table's."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from kg.foods.nutrients import NUTRIENTS, VOLUMES, FoodForm, Portion

OWN = "own"  # in place of a source

_CUP = 236.588  # ml
# A column's name, as its letters alone -> the figure that it gives, and the factor to our unit.
_COLUMNS = {
    name: (figure, factor)
    for figure, factor, names in (
        ("kcal", 1.0, "kcal calories calorie energy energykcal calorieskcal kilocalories kcals"),
        ("kcal", 1 / 4.184, "kj energykj kilojoules"),
        ("protein", 1.0, "protein proteins"),
        ("fat", 1.0, "fat fats totalfat fattotal lipids"),
        ("saturated_fat", 1.0, "saturatedfat saturates satfat saturated ofwhichsaturates saturatedfats"),
        ("carbohydrate", 1.0, "carbohydrate carbohydrates carbs carb totalcarbohydrate"),
        ("sugars", 1.0, "sugars sugar totalsugars ofwhichsugars"),
        ("fibre", 1.0, "fibre fiber dietaryfibre dietaryfiber"),
        ("sodium", 400.0, "salt"),
        ("sodium", 1000.0, "sodiumg"),
        ("sodium", 1.0, "sodium sodiummg"),
        ("cup", _CUP, "density densitygml densitygperml densitygcm3 specificgravity"),
        ("cup", 1.0, "gramspercup gpercup cupweight"),
        ("each", 1.0, "pieceweight weightperpiece gramsperpiece gperpiece unitweight eachweight weighteach gramseach"),
    )
    for name in names.split()
}
_PER_100 = re.compile(r"(?:per|in)?100(?:g|grams)$")


def own_figures(numbers: Mapping[str, Mapping[str, tuple[float, ...]]]) -> dict[str, dict[str, float]]:
    """Ingredient -> a nutrient in 100 g, "cup" or "each" -> its figure, from `Dataset.numbers`.

    >>> own_figures({"Energy (kcal) per 100 g": {"miso": (200,)}, "saltG": {"miso": (10,)}, "price": {"miso": (4,)}})
    {'miso': {'kcal': 200.0, 'sodium': 4000.0}}
    """
    figures: dict[str, dict[str, float]] = defaultdict(dict)
    for column, values in numbers.items():
        name = _PER_100.sub("", "".join(filter(str.isalnum, column.lower())))
        if meaning := _COLUMNS.get(name) or _COLUMNS.get(name.removesuffix("grams").removesuffix("g")):
            figure, factor = meaning
            for ingredient, given in values.items():
                if (value := fmean(given) * factor) > 0 or (value == 0 and figure in NUTRIENTS):
                    figures[ingredient][figure] = value
    return dict(figures)


def overridden(form: FoodForm, figures: Mapping[str, float]) -> FoodForm:
    """The form with the user's figures. Those that the user did not give stay."""
    portions = form.portions
    for unit, replaced in (("cup", VOLUMES), ("each", ("each",))):
        if unit in figures:
            portions = (Portion(unit, "", figures[unit], OWN), *(old for old in portions if old.unit not in replaced))
    if not (nutrients := {name: figures[name] for name in NUTRIENTS if name in figures}):
        return replace(form, portions=portions)
    is_mixed = bool(form.nutrients.keys() - nutrients.keys())
    return replace(
        form,
        record=f"{OWN} {form.record}" if is_mixed else OWN,
        nutrients={**form.nutrients, **nutrients},
        stand_in=form.stand_in and is_mixed,
        portions=portions,
    )
