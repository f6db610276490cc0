"""The words for what `nutrition` and `cost` both assume or leave out."""

from collections.abc import Iterator, Sequence

from kg.reading.grams import Weight
from kg.reading.measures import MILLILITRES
from kg.reading.recipe import Ingredient, Line, Recipe

MORE = "the extra that it asks for is not counted"

_MEASURES = {
    "us": "Cups, spoons and pints are American: 237, 14.8 and 473 ml.",
    "metric": "Cups and tablespoons are metric, and pints British: 250, 15 and 568 ml.",
    "australian": "Cups and tablespoons are Australian: 250 and 20 ml.",
}


def called_for(line: Line, weights: Sequence[Weight | None]) -> Iterator[tuple[Ingredient, Weight | None]]:
    """A line's foods with their weights, but not the parts that a label lists for one of them."""
    for item, weight in zip(line.items, weights, strict=True):
        yield item, weight
        if item.compound:
            return


def why_unweighed(item: Ingredient) -> str:
    if not item.amount:
        return "it has no amount"
    if not (item.food or item.name):
        return "the food is not known"
    unit = item.amount.quantities[0].unit
    if unit in MILLILITRES["us"]:
        return "its density is not known: give its weight"
    return f"what one {unit or 'piece'} weighs is not known: give its weight"


def assumptions(item: Ingredient, weight: Weight | None) -> Iterator[str]:
    """What was taken for granted about how much there is."""
    assumed = weight.assumed if weight else ()
    amount = item.amount
    if "range" in assumed or (not weight and amount and amount.quantities[0].high):
        yield "the middle of the range"
    if "guess" in assumed:
        yield "the amount is a guess"
    if "usual weight" in assumed:
        yield "a usual weight"
    if "fluid ounce" in assumed:
        yield "fluid ounces"
    if amount and amount.doubt:
        yield amount.doubt
    if item.how == "typo":
        yield f"read as {item.food or item.name}"
    if item.alternatives:
        yield "the first of its choices"
    if item.optional:
        yield "optional, and counted"


def closing_notes(recipe: Recipe, missing: Sequence[str]) -> Iterator[str]:
    if missing:
        lines = "1 line is" if len(missing) == 1 else f"{len(missing):,} lines are"
        yield f"{lines} not counted in full, so the total is a lower bound."
    if not recipe.servings:
        yield "The recipe does not say how many it serves. Give the servings for a figure for each."
    units = {item.amount.quantities[0].unit for item in recipe.items if item.amount}
    if units & {"cup", "tbsp", "pint", "quart", "gallon", "fl oz"}:
        yield _MEASURES[recipe.measures]
