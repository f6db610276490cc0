"""A recipe's nutrients, with all that was assumed or left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.foods.nutrients import NUTRIENTS
from kg.reading.grams import Scales, Weight
from kg.reading.portions import is_animal
from kg.reading.recipe import Ingredient, Line, Recipe
from recommender.advice.amounts.remarks import MORE, assumptions, called_for, closing_notes, why_unweighed
from recommender.advice.amounts.results import Nutrients, Nutrition, NutritionLine

ABSORBED = 0.1  # the share of deep-frying oil that is counted. Model-labelled.

_FAT = 90  # g in 100 g, from which a food is a frying fat
_DEEP = 100  # g of fat "for frying", from which most of it stays in the pan
_VAT = 700  # g of fat that can only be for deep frying
_FRYING = re.compile(r"\b(?:fry|frying|fryer)\b", re.IGNORECASE)
_POURED_AWAY = re.compile(
    r"\bbrin(?:e|ing)\b|\b(?:pasta|cooking|boiling|blanching|soaking|the) water\b|^(?:boiling|blanching|soaking)$",
    re.IGNORECASE,
)
_DISSOLVED = re.compile(r"\b(?:salt|sugar|baking soda)$")
_BONES = re.compile(r"\w+ (?:bones|carcass(?:es)?)\b(?! (?:removed|in)\b)", re.IGNORECASE)
_MARINADE = re.compile(r"\bmarina(?:de|ting|te)\b", re.IGNORECASE)


def nutrition_of(recipe: Recipe, scales: Scales) -> Nutrition:
    lines = list(_lines(recipe, scales))
    counted = [line.nutrients for line in lines if line.nutrients]
    total = {name: _sum([nutrients[name] for nutrients in counted]) for name in NUTRIENTS}
    missing = tuple(dict.fromkeys(line.line for line in lines if line.left_out))
    gaps = [name for name in NUTRIENTS if any(nutrients[name] is None for nutrients in counted)]
    notes = [
        *closing_notes(recipe, missing),
        *([f"Some foods have no figure for {_listed(gaps)}, so there may be more."] if gaps else []),
        "This is an estimate from the raw ingredients, and no legal label.",
    ]
    return Nutrition(
        _rounded(total),
        _rounded(total, 1 / recipe.servings) if recipe.servings else None,
        recipe.servings,
        missing,
        NUTRIENTS if missing else tuple(gaps),
        tuple(_with_share(line, total["kcal"]) for line in lines),
        tuple(notes),
    )


def eaten_share(line: Line, item: Ingredient, weight: Weight) -> float:
    """How much of a food reaches the plate: little of the oil for deep frying, and no brine's salt or stock's bones."""
    if is_animal(weight.form.food) and _BONES.match(line.text, item.span[0]):
        return 0.0
    if weight.form.nutrients.get("fat", 0) >= _FAT:
        for_frying = _FRYING.search(item.purpose) or _FRYING.search(line.part) or _FRYING.search(line.text)
        return ABSORBED if weight.eaten >= (_DEEP if for_frying else _VAT) else 1.0
    in_water = _POURED_AWAY.search(item.purpose) or _POURED_AWAY.search(line.part)
    return 0.0 if in_water and _DISSOLVED.search(weight.form.food) else 1.0


def _lines(recipe: Recipe, scales: Scales) -> Iterator[NutritionLine]:
    for line in recipe.lines:
        for item, weight in called_for(line, scales.weights(line, recipe.measures)):
            yield _line(line, item, weight)


def _line(line: Line, item: Ingredient, weight: Weight | None) -> NutritionLine:
    if not weight:
        return NutritionLine(line.text, item.food or item.written, left_out=why_unweighed(item))
    form = weight.form
    food = f"{form.food}, {form.form}" if form.form in ("cooked", "dried", "canned", "drained") else form.food
    if not form.nutrients:
        why = "its nutrients are not known" if item.food or item.name else "the food is not known"
        return NutritionLine(line.text, item.written, left_out=why)
    if not (share := eaten_share(line, item, weight)):
        return NutritionLine(line.text, food, left_out="most of it is poured away")
    grams = weight.eaten * share
    nutrients = {name: form.nutrients[name] * grams / 100 if name in form.nutrients else None for name in NUTRIENTS}
    remarks = {
        f"{ABSORBED:.0%} of the frying fat is counted as absorbed": share < 1,
        "the liquid is drained off": "drained" in weight.assumed,
        f"{form.refuse or 0:.0%} is bone, shell or peel": "refuse" in weight.assumed,
        f"taken as {form.form}": "form" in weight.assumed,
        "a similar food's figures": form.stand_in,
        "all of the marinade is counted": _MARINADE.search(f"{line.part} {item.purpose}"),
    }
    assumed = (*assumptions(item, weight), *(remark for remark, holds in remarks.items() if holds))
    more = MORE if item.amount and item.amount.more else ""
    return NutritionLine(line.text, food, round(grams, 2), nutrients, None, form.record, assumed, more)


def _with_share(line: NutritionLine, kcal: float | None) -> NutritionLine:
    if not line.nutrients:
        return line
    own = line.nutrients["kcal"]
    share = round(own / kcal, 4) if kcal and own is not None else None
    return replace(line, nutrients=_rounded(line.nutrients), share=share)


def _sum(figures: Sequence[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known) if known else None


def _rounded(nutrients: Nutrients, factor: float = 1.0) -> Nutrients:
    return {name: None if figure is None else round(figure * factor, 2) for name, figure in nutrients.items()}


def _listed(names: Sequence[str]) -> str:
    *first, last = (name.replace("_", " ") for name in names)
    return f"{', '.join(first)} or {last}" if first else last
