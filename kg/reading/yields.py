"""What a recipe makes, and whose cups and spoons it means."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kg.reading.figures import figures_in
from kg.reading.recipe import Line, Measures, Quantity, Span
from kg.reading.words import name_key, same_length, word_list

_NUMBER = r"(?:\d|[¼-¾⅐-⅞]|(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|a dozen|half)\b)"
_PEOPLE = r"(?:servings?|portions?|people|persons?|serves|pax|guests)"
_YIELD = re.compile(
    rf"[\W_]*(?:(?:this )?recipe )?(?:(?P<serves>serves?|servings?|feeds|portions|number of servings)|makes|yields?)"
    rf"[\W_]*(?:(?:about|approx\w*|around|roughly|up to|enough for)\W+)?{_NUMBER}"
    rf"|[\W_]*(?:(?:enough )?for )?{_NUMBER}[\d\s–-]*(?:(?:to|or) \d+ )?{_PEOPLE}[\W_]*$"
)
_FOR_PEOPLE = re.compile(rf"\b(?:serves?|feeds|servings|enough for)[\W_]*(?:about |up to )?(?={_NUMBER})")
_PEOPLE_AFTER = re.compile(rf"\W*(?:\w+[ -]){{0,2}}{_PEOPLE}")
# One of these is shared out, so their count is no count of servings.
_SHARED = re.compile(
    r"[^,;]*\b(?:loaf|loaves|(?<!fairy )(?<!fish )(?<!crab )cakes?|crusts?|batch|pizzas?|jars?|bottles?)\b"
)
_MOST_SHARED = 3
_SERVED = ("slice", "piece", "bar", "square", "roll", "ball", "glass", "bowl", "wedge", "serving", "portion")
_METRIC = ("g", "kg", "ml", "cl", "dl", "l")
_AMERICAN = ("cup", "oz", "lb", "quart", "gallon")


class Yield(NamedTuple):
    servings: float | None  # the people that it serves, or else the pieces that it makes. Of a range, the low end.
    span: Span  # of the number


def yield_in(text: str) -> Yield | None:
    """What a line such as "Serves 4" says, or None if it is no yield.

    >>> [yield_in(text).servings for text in ("Serves 4-6", "makes 2 dozen", "Makes 1 loaf", "Yield: 2 cups")]
    [4.0, 24.0, None, None]
    """
    text, folded = same_length(text)
    if not (found := _YIELD.match(folded)):
        return None
    figures = list(figures_in(text, folded, 0, len(text)))
    if not figures:
        return Yield(None, (0, 0))
    people = _FOR_PEOPLE.search(folded)
    for figure in figures:
        said = (people and people.end() == figure.start) or _PEOPLE_AFTER.match(folded, figure.quantity.span[1])
        if said or found["serves"]:
            return Yield(figure.quantity.low, figure.quantity.span)
    first = figures[0].quantity
    shared = first.low <= 1 or (first.low <= _MOST_SHARED and _SHARED.match(folded, first.span[1]))
    return Yield(None if shared or first.unit not in (None, *_SERVED) else first.low, first.span)


def as_line(yields: str) -> str:
    """A file's bare "4" or "12 muffins" as a line that says what it is."""
    if yield_in(yields):
        return yields
    return f"Yield: {yields}" if re.search(r"[^\W\d]", yields.replace(" to ", "")) else f"Serves {yields}"


def measures_of(lines: Sequence[Line]) -> Measures:
    """A cup or a spoon that is also given in millilitres settles it. Otherwise the units and the words do."""
    amounts = [item.amount for line in lines for item in line.items if item.amount]
    sizes = {
        (amount.quantities[0].unit, round(again[0].low / amount.quantities[0].low))
        for amount in amounts
        for again in amount.restated
        if again[0].unit == "ml" and len(amount.quantities) == 1
    }
    if ("tbsp", 20) in sizes:
        return "australian"
    if any(unit == "cup" and 230 <= size <= 240 for unit, size in sizes):
        return "us"
    firsts = [_first_measure(amount.quantities[0], amount.each) for amount in amounts]
    metric, american = (sum(unit in units for unit in firsts) for units in (_METRIC, _AMERICAN))
    if ("cup", 250) not in sizes and not metric and american and not _has_word(lines, "metric"):
        return "us"
    if (metric or "cup" in firsts) and _has_word(lines, "australian") and ("tbsp", 15) not in sizes:
        return "australian" if metric else "us"
    return "metric" if ("cup", 250) in sizes or metric >= max(american, 1) or _has_word(lines, "metric") else "us"


def _first_measure(quantity: Quantity, each: tuple[Quantity, ...]) -> str | None:
    return each[0].unit if each else quantity.unit


def _has_word(lines: Sequence[Line], listed: str) -> bool:
    starts = tuple(word_list(listed))
    return any(name_key(item.written).startswith(starts) for line in lines for item in line.items)
