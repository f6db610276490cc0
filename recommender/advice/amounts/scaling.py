"""A recipe for another number of people, or in other measures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Literal

from kg.errors import MirepoixError, OptionError
from kg.foods.table import food_table
from kg.reading.cues import Cues, cues_of
from kg.reading.figures import figures_in
from kg.reading.grams import Scales, cues_of_line, is_poured
from kg.reading.measures import GRAMS, MILLILITRES, convert
from kg.reading.reader import Reader
from kg.reading.recipe import MAX_SERVINGS, Amount, Ingredient, Line, Measures, Quantity, Recipe
from kg.reading.words import same_length
from kg.reading.yields import yield_in
from recommender.advice.amounts.rewriting import Edit, edited, edits_for, noun_edit
from recommender.advice.amounts.wording import is_close, measurable, rounded

Units = Literal["metric", "us"]
MAX_FACTOR = 1000

_METRIC = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l"})
_SPOONS = frozenset({"tsp", "dsp", "tbsp"})
_TRACES = frozenset({"pinch", "dash", "drop", "grating", "grinding", "sprinkle"})
_LIQUID = frozenset({"cooking liquid", "stock", "milk", "cream", "spirit", "liqueur", "wine", "mixer", "brew"})
_LIQUID_NAMES = (
    " oil",
    " juice",
    "vinegar",
    "water",
    "milk",
    "soy sauce",
    "fish sauce",
    "hot sauce",
    "extract",
    "vanilla",
)
_BY_THE_CUP = _LIQUID | {"flour", "sweetener", "solid fat", "cooking fat", "leavener", "thickener", "soured dairy"}
_LEAST_IN_OUNCES = 14  # g
_DROP = 0.05  # ml
_AGAIN = re.compile(r"\((?:about|approx\w*|around|roughly|for|from|yields?|makes|[\s~.])*$", re.IGNORECASE)
_NO_AMOUNT = re.compile(
    r"^$|^\s*(?:[x×]\s*\d|[%:=/])"
    r"|\b(?:each|per|apiece|to the|count|ct|inch|cm|mm|thick|long|wide|min|minutes?|hours?)\b"
)


def factor_for(recipe: Recipe, servings: object, factor: object, units: object) -> float:
    """What to multiply by, or an error that says what is wrong with the request."""
    if units not in (None, "metric", "us"):
        raise MirepoixError(f"units must be 'metric' or 'us', not {units!r}.")
    if servings is not None and factor is not None:
        raise MirepoixError("Give the servings or a factor: one of the two.")
    if servings is None and factor is None:
        if units is None:
            raise MirepoixError("Say what to change: give the servings, a factor, or the units (metric or us).")
        return 1.0
    if servings is None:
        return _within(factor, "factor", 1 / MAX_FACTOR, MAX_FACTOR)
    wanted = _within(servings, "servings", 1 / MAX_FACTOR, MAX_SERVINGS)
    if not recipe.servings:
        cause = 'The recipe does not say how many it serves, as a line "Serves 4" would.'
        raise OptionError(cause, "multiply it as it is", "factor")
    if not 1 / MAX_FACTOR <= wanted / recipe.servings <= MAX_FACTOR:
        raise MirepoixError(
            f"From {recipe.servings:g} servings to {wanted:g} is too far. A recipe scales {MAX_FACTOR:,} times at most."
        )
    return wanted / recipe.servings


def _within(number: object, name: str, least: float, most: float) -> float:
    if isinstance(number, bool) or not isinstance(number, Real) or not least <= number <= most:  # type: ignore[operator]
        raise MirepoixError(f"{name} must be a number from {least:g} to {most:,}, not {number!r}.")
    return float(number)


@dataclass(frozen=True)
class Scaling:
    """One recipe on its way to other amounts."""

    recipe: Recipe
    factor: float
    units: Units | None
    reader: Reader
    scales: Scales

    def result(self) -> Recipe:
        recipe = self.recipe
        lines = tuple(map(self._line, recipe.lines))
        servings = round(recipe.servings * self.factor, 6) if recipe.servings else None
        scaled = replace(recipe, lines=lines, servings=servings, yields=self._yield(recipe.yields))
        return self.scales.weighed(replace(scaled, measures=self._measures))

    @property
    def _measures(self) -> Measures:
        return self.units or self.recipe.measures

    def _line(self, line: Line) -> Line:
        if line.kind != "ingredient":
            return replace(line, text=self._yield(line.text))
        edits: list[Edit] = []
        for item, cues in zip(line.items, cues_of_line(line), strict=True):
            edits += self._edits(line.text, item, cues)
            edits += (
                edit for other in item.alternatives for edit in self._edits(line.text, other, cues_of(other.states))
            )
        edits += self._remarks(line)
        if (text := edited(line.text, edits)) == line.text:
            return line
        return replace(line, text=text, items=self.reader.line(text).items or line.items)

    def _remarks(self, line: Line) -> Iterator[Edit]:
        """Figures in brackets that say the amount again, and that the reader left: "(from 2 lemons)"."""
        amounts = [item.amount for item in line.items if item.amount]
        if self.factor == 1 or not amounts or any(amount.each for amount in amounts):
            return
        for found in figures_in(*same_length(line.text), amounts[0].quantities[0].span[1], len(line.text)):
            old, rest = found.quantity, line.text[found.end :].partition(")")[0]
            if found.kind != "length" and _AGAIN.search(line.text, 0, found.start) and not _NO_AMOUNT.search(rest):
                new = _measured(_times([old], self.factor), self.recipe.measures)[0]
                yield from edits_for(line.text, [old], new)
                yield from (
                    () if old.unit else noun_edit(line.text, (old.span[1] + 1, found.end + len(rest)), old, new[0])
                )

    def _yield(self, text: str) -> str:
        """Each count of a yield scales, and a size does not: "Makes one 9-inch cake, or 12 muffins"."""
        if self.factor == 1 or not (made := yield_in(text)):
            return text
        edits: list[Edit] = []
        for at, found in enumerate(figures_in(*same_length(text), 0, len(text))):
            old, (start, end) = found.quantity, found.quantity.span
            is_side = text[:start].rstrip().endswith((" x", "×")) or text[end:].lstrip().startswith(("x", "×", "by"))
            is_count = found.kind in ("", "count", "piece", "pack") and not is_side and not text[:start].endswith("x")
            if found.kind != "length" and (is_count or (at == 0 and not is_side) or old.span == made.span):
                edits += edits_for(text, [old], _measured(_times([old], self.factor), self.recipe.measures)[0])
        return edited(text, edits)

    def _edits(self, text: str, item: Ingredient, cues: Cues) -> Iterator[Edit]:
        if not (amount := item.amount):
            return
        first = amount.quantities[0]
        if first.unit in _TRACES and not any(map(str.isnumeric, text[slice(*first.span)])):
            return  # "A pinch" is to taste.
        places = [amount.quantities, *amount.restated]
        values = sorted(places, key=lambda way: self._is_foreign(way, item)) if self._swaps(amount, item) else places
        for at, (place, value) in enumerate(zip(places, values, strict=True)):
            convertible = at == 0 and not (amount.each and first.unit not in GRAMS)
            if convertible and self.units == "metric" and self._is_foreign(value, item):
                value = next((way for way in values if way[0].unit in GRAMS), value)  # A written weight is surer.
            yield from self._rewritten(text, place, value, item, cues if convertible else None)
        for aside in amount.aside:
            yield from self._rewritten(text, [aside], [aside], item, None)

    def _swaps(self, amount: Amount, item: Ingredient) -> bool:
        """Whether the line has the wanted measure already, in second place: "2 cups (260 g)"."""
        measured = all(way[0].unit in (*GRAMS, *MILLILITRES["us"]) for way in (amount.quantities, *amount.restated))
        return measured and self._is_foreign(amount.quantities, item)

    def _is_foreign(self, way: Sequence[Quantity], item: Ingredient) -> bool:
        unit, measures = way[0].unit, self.recipe.measures
        if not self.units or (unit not in GRAMS and unit not in MILLILITRES["us"]):
            return self.units == "metric" and unit == "stick" and item.food in ("butter", "margarine", "vegan butter")
        if unit in _SPOONS:
            return not is_close(MILLILITRES[self.units][unit], MILLILITRES[measures][unit])
        if self.units == "metric":
            return unit not in _METRIC
        return unit in _METRIC or (unit not in GRAMS and measures != "us")

    def _rewritten(
        self, text: str, place: Sequence[Quantity], value: Sequence[Quantity], item: Ingredient, cues: Cues | None
    ) -> Iterator[Edit]:
        """`cues` is None for a figure that keeps its kind of unit."""
        converts = cues is not None and self._is_foreign(value, item)
        if self.factor == 1 and not converts:
            yield from edits_for(text, place, value) if value is not place else ()
            return
        exact = _times(value, self.factor, self.recipe.measures)
        if cues is not None and (converts or self._outgrows_spoons(exact)):
            exact = self._converted(exact, item, cues)
        new, close = _measured(exact, self._measures)
        if new[0].unit == "pinch" != exact.unit and _is_liquid(item):
            drops = (convert(exact.low, exact.unit, "ml", self._measures) or 0) / _DROP
            new, close = _measured(Quantity(drops, "drop"), self._measures)
        start = place[0].span[0]
        yield from edits_for(text, place, new, about=not close and not any(map(str.isalnum, text[:start])))
        if place[0].unit is None and place[0].span[1] <= item.span[0]:
            yield from noun_edit(text, item.span, place[0], new[0])

    def _outgrows_spoons(self, exact: Quantity) -> bool:
        """A cook who has no cups weighs what is too much to spoon."""
        units = (item.amount.quantities[0].unit for item in self.recipe.items if item.amount)
        has_cups = self.units == "us" or (not self.units and (self.recipe.measures == "us" or "cup" in units))
        size = MILLILITRES[self.recipe.measures].get(exact.unit or "", 0) * (exact.high or exact.low)
        return exact.unit in _SPOONS and not has_cups and size >= 59

    def _converted(self, exact: Quantity, item: Ingredient, cues: Cues) -> Quantity:
        measures, unit = self.recipe.measures, exact.unit
        is_liquid = _is_liquid(item)
        unit = "fl oz" if unit == "oz" and is_poured(item.food or "") else unit
        grams = GRAMS.get(unit or "") or self._grams_in(unit, item, cues, measures)
        millilitres = MILLILITRES[measures].get(unit or "")
        if unit in _SPOONS and millilitres and not self._outgrows_spoons(exact):
            return _in_unit(exact, millilitres / MILLILITRES[self._measures]["tsp"], "tsp")
        if self.units != "us":
            if millilitres and (is_liquid or not grams):
                return _in_unit(exact, millilitres, "ml")
            return _in_unit(exact, grams, "g") if grams else exact
        if millilitres:
            return _in_unit(exact, millilitres / MILLILITRES["us"]["cup"], "cup")
        assert grams
        cup = self._grams_in("cup", item, cues, "us")
        if cup and (is_liquid or _roles(item) & _BY_THE_CUP or exact.low * grams < _LEAST_IN_OUNCES):
            return _in_unit(exact, grams / cup, "cup")
        return _in_unit(exact, grams / GRAMS["oz"], "oz")

    def _grams_in(self, unit: str | None, item: Ingredient, cues: Cues, measures: Measures) -> float | None:
        weight = self.scales.weigh(replace(item, amount=Amount((Quantity(1.0, unit),))), cues, measures)
        return weight.grams if weight else None


def _roles(item: Ingredient) -> set[str]:
    food = food_table().foods.get(item.food or "")
    return set(food.roles) if food else set()


def _is_liquid(item: Ingredient) -> bool:
    return bool(_roles(item) & _LIQUID) or (item.food or "").endswith(_LIQUID_NAMES)


def _times(way: Sequence[Quantity], factor: float, measures: Measures = "us") -> Quantity:
    """Quantities that add up become one, in the first one's unit."""
    first = way[0]
    more = sum(convert(each.low, each.unit, first.unit, measures) or 0 for each in way[1:])
    return Quantity((first.low + more) * factor, first.unit, (first.high + more) * factor if first.high else None)


def _in_unit(exact: Quantity, factor: float, unit: str) -> Quantity:
    return Quantity(exact.low * factor, unit, exact.high * factor if exact.high else None)


def _measured(exact: Quantity, measures: Measures) -> tuple[tuple[Quantity, ...], bool]:
    """An amount that can be measured, and whether it is close."""
    if exact.unit in _TRACES:
        return (Quantity(max(1, round(exact.low)), exact.unit, exact.high and max(2, round(exact.high))),), True
    new = measurable(exact.low, exact.unit, measures)
    if exact.high is None:
        total = sum(convert(each.low, each.unit, exact.unit, measures) or exact.low for each in new)
        return new, is_close(total, exact.low)
    highest = measurable(exact.high, exact.unit, measures)
    for unit in (new[0].unit, highest[0].unit, new[-1].unit, exact.unit):
        ends = [convert(end, exact.unit, unit, measures) or 0 for end in (exact.low, exact.high)]
        low, high = (rounded(end, unit) for end in ends)
        if close := is_close(low, ends[0]) and is_close(high, ends[1]):
            break
    return (Quantity(low, unit, high if high > low else None),), close
