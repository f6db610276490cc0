"""From an amount of a food to grams: as written, as eaten and as bought."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from kg.foods.nutrients import EUROPEAN, FORMS, VOLUMES, FoodForm, nutrient_table
from kg.foods.own_figures import overridden, own_figures
from kg.foods.table import food_table
from kg.reading.cues import Cues, cues_in, cues_of
from kg.reading.measures import GRAMS, INCHES, MILLILITRES
from kg.reading.portions import UnitWeight, is_animal, unit_weight
from kg.reading.recipe import Amount, Ingredient, Line, Measures, Quantity, Recipe

Assumption = Literal["range", "guess", "usual weight", "fluid ounce", "drained", "refuse", "form"]

PARTS = ("juice", "zest", "yolk", "white")  # "lime juice" is counted in limes
_OF_OTHER_WEIGHT = frozenset({"cooked", "dried", "concentrate"})  # Water has come or gone.
_FAR = 3.5  # times the usual weight, which no piece of a food is
_POURED = frozenset({"spirit", "liqueur", "wine", "mixer"})


@dataclass(frozen=True)
class Weight:
    grams: float  # as written, and of a range the low end
    used: float  # likewise, but of a range the middle, as the next two are
    eaten: float  # without bones, peel or a can's liquid
    bought: float  # with them. For the juice of a lime, it is the lime.
    form: FoodForm  # whose nutrients it has
    assumed: tuple[Assumption, ...] = ()


class _Sum(NamedTuple):
    low: float
    middle: float
    written: bool = False  # The line or a pack gives the weight.
    usual: bool = False
    piece: bool = False
    fluid: bool = False


class Scales:
    """Weighs by the table of nutrients, and by the user's own figures if `Dataset.numbers` has some."""

    def __init__(self, numbers: Mapping[str, Mapping[str, tuple[float, ...]]] | None = None) -> None:
        self._own = own_figures(numbers or {})

    def weighed(self, recipe: Recipe) -> Recipe:
        """The recipe with the grams of each food that has an amount."""
        return replace(recipe, lines=tuple(self._weighed_line(line, recipe.measures) for line in recipe.lines))

    def weights(self, line: Line, measures: Measures) -> list[Weight | None]:
        """One for each of the line's items."""
        return [self.weigh(item, cues, measures) for item, cues in zip(line.items, cues_of_line(line), strict=True)]

    def weigh(self, item: Ingredient, cues: Cues, measures: Measures) -> Weight | None:
        if not (amount := item.amount):
            return None
        form, usual = self.form_of(item, cues, measures)
        total = _total(amount, form, cues, measures)
        if not total and form != usual and (form.form != "dried" or amount.quantities[0].unit in ("sprig", "leaf")):
            total = _total(amount, usual, cues, measures)
            form = usual if form.form in _OF_OTHER_WEIGHT else form
        if not total:
            return None
        left, loss = _left(form, cues, total)
        doubts: dict[Assumption, object] = {
            "range": total.middle != total.low,
            "guess": amount.vague,
            "usual weight": total.usual and not amount.vague,
            "fluid ounce": total.fluid,
            "form": form.form and form.form.partition(" ")[0] not in cues.forms and not cues.cooked_later,
            loss: left < 1,
        }
        assumed = tuple(name for name, holds in doubts.items() if holds)
        return Weight(total.low, total.middle, total.middle * left, _bought(form, total, amount, cues), form, assumed)

    def form_of(self, item: Ingredient, cues: Cues, measures: Measures = "us") -> tuple[FoodForm, FoodForm]:
        """The form that the line means, and the food's usual one. An unknown food's has no figures."""
        food = item.written if item.imitation else _part_of(item)
        if cues.whipped_later:
            food = food.removeprefix("whipped ")
        forms = nutrient_table().forms(food)
        usual = next(iter(forms.values()), FoodForm(food, "", "", {}))
        said = (forms[name] for name in FORMS if name in forms and cues.forms.issuperset(name.split()))
        form = next(said, forms.get(EUROPEAN, usual) if measures == "metric" else usual)
        unit = item.amount.quantities[0].unit if item.amount else ""
        if "cooked" in forms and _is_eaten_cooked(forms["cooked"], item, cues):
            form = forms["cooked"]
        elif form.form == "cooked" and "cooked" not in cues.forms and unit == "lb":
            form = forms.get("dried", form)  # Beans are sold dry by the pound.
        if not (own := self._own_for(item, food)):
            return form, usual
        is_other = form is not usual and form.form in (*_OF_OTHER_WEIGHT, "fresh")
        return form if is_other else overridden(form, own), overridden(usual, own)

    def _own_for(self, item: Ingredient, food: str) -> Mapping[str, float] | None:
        """A figure for the lemon is none for its juice, although a run may have one name for both."""
        if not self._own or food in self._own:
            return self._own.get(food)
        named = food_table().named(item.name or "")
        return self._own.get(item.name or "") if not named or named.name == food else None

    def _weighed_line(self, line: Line, measures: Measures) -> Line:
        if not any(item.amount for item in line.items):
            return line
        pairs = zip(line.items, cues_of_line(line), strict=True)
        return replace(line, items=tuple(self._weighed_item(item, cues, measures) for item, cues in pairs))

    def _is_weight_of_all(self, item: Ingredient, cues: Cues, measures: Measures) -> bool:
        """The 300 g of "6 (300 g) shallots" is of all six, as only the weight of a shallot can tell."""
        amount = item.amount
        if not amount or not amount.each or amount.quantities[0].unit or amount.each[0].unit not in GRAMS:
            return False
        one = self.weigh(replace(item, amount=Amount((Quantity(1, None),), size=amount.size)), cues, measures)
        pieces = amount.each[0].low * GRAMS[amount.each[0].unit] / one.grams if one else 0
        count = amount.quantities[0].low
        return pieces > _FAR and count > _FAR and pieces > count / _FAR and "each" not in cues.words

    def _weighed_item(self, item: Ingredient, cues: Cues, measures: Measures) -> Ingredient:
        if not item.amount:
            return item
        if self._is_weight_of_all(item, cues, measures):
            amount = item.amount
            item = replace(item, amount=replace(amount, each=(), restated=(*zip(amount.each), *amount.restated)))
        weight = self.weigh(item, cues, measures)
        others = tuple(self._weighed_item(other, cues_of(other.states), measures) for other in item.alternatives)
        return replace(item, grams=round(weight.grams, 3) if weight else None, alternatives=others)


def grams_in(
    food: str, unit: str | None, measures: Measures = "us", *, size: str = "", states: Collection[str] = ()
) -> float | None:
    """What one of a unit of a food weighs, or None if that is not known. A piece has no unit.

    >>> grams_in("flour", "cup"), grams_in("onion", "cup", states=["sliced"]), grams_in("egg", None, size="medium")
    (125.0, 115.0, 44.0)
    """
    if unit in GRAMS:
        return GRAMS[unit]
    item = Ingredient(food, food, "exact", food, amount=Amount((Quantity(1.0, unit),), size=size))
    weight = Scales().weigh(item, cues_of(tuple(states)), measures)
    return round(weight.grams, 6) if weight else None


def cues_of_line(line: Line) -> Iterator[Cues]:
    """Each item's stretch runs from the name before it to the next name."""
    for at, item in enumerate(line.items):
        start = line.items[at - 1].span[1] if at else 0
        following = line.items[at + 1].span[0] if at + 1 < len(line.items) else 0
        yield cues_in(line.text, item, start, following if following > item.span[1] else None)


def whole_food(food: str) -> str:
    """
    >>> whole_food("lime juice"), whole_food("egg yolk"), whole_food("apple")
    ('lime', 'egg', 'apple')
    """
    whole, _, part = food.rpartition(" ")
    return whole if whole and part in PARTS else food


def _is_eaten_cooked(cooked: FoodForm, item: Ingredient, cues: Cues) -> bool:
    """Meat by the cup is measured after it is cooked, and a slice of bacon is the same slice without its fat."""
    if not item.amount or item.amount.each or not is_animal(cooked.food):
        return False
    unit = item.amount.quantities[0].unit
    is_said = cues.cooked_later or (unit == "cup" and "shredded" in cues.words)
    return is_said and cooked.portion(unit or "each") is not None


def _part_of(item: Ingredient) -> str:
    """The food that is eaten: "lime juice", for the juice of 2 limes."""
    food = item.food or item.name or item.written
    if not (item.amount and item.amount.taken):
        return food
    whole = food_table().foods.get(whole_food(food))
    names = (whole.name, whole.variety_of) if whole else ()
    parts = (f"{name} {part}" for part in item.amount.taken.split(" and ") for name in names)
    return next((part for part in parts if nutrient_table().forms(part)), food)


def _total(amount: Amount, form: FoodForm, cues: Cues, measures: Measures) -> _Sum | None:
    """A written weight is the surest, then a written volume, then a count."""
    first = amount.quantities
    ways = [first, *([_times(first[0], each)] for each in amount.each), *amount.restated]

    def rank(way: Sequence[Quantity]) -> int:
        unit = way[0].unit
        if unit == "oz" and is_poured(form.food):
            return 2
        return 0 if unit in GRAMS else 1 if unit in ("ml", "l") else 2 if unit in MILLILITRES[measures] else 3

    lengths = [way for way in ways[1:] if way[0].unit in INCHES and first[0].unit != "slice"]
    for way in sorted([*lengths, *ways], key=rank):
        if total := _summed(way, amount, form, cues, measures):
            return total
    return None


def _times(count: Quantity, each: Quantity) -> Quantity:
    high = (count.high or count.low) * (each.high or each.low)
    return Quantity(count.low * each.low, each.unit, high)


def _summed(way: Sequence[Quantity], amount: Amount, form: FoodForm, cues: Cues, measures: Measures) -> _Sum | None:
    fluid = way[0].unit == "oz" and is_poured(form.food) and any(map(form.portion, VOLUMES))
    fluid = fluid and amount.quantities[0].unit == "oz"
    units = [
        UnitWeight(GRAMS[each.unit])
        if each.unit in GRAMS and not fluid
        else unit_weight(form, "fl oz" if fluid else each.unit, measures, amount.size, cues)
        for each in way
    ]
    known = [unit for unit in units if unit]
    if len(known) < len(units):
        return None
    low = sum(each.low * unit.grams for each, unit in zip(way, known, strict=True))
    high = sum((each.high or each.low) * unit.grams for each, unit in zip(way, known, strict=True))
    written = way[0].unit in GRAMS or way[0].unit in ("can", "jar")
    return _Sum(low, (low + high) / 2, written, any(unit.usual for unit in known), known[0].piece, fluid)


def is_poured(food: str) -> bool:
    """Whether its ounce is a bar's, which is fluid."""
    record = food_table().foods.get(food)
    return food.endswith((" juice", "simple syrup")) or bool(record and _POURED.intersection(record.roles))


def _left(form: FoodForm, cues: Cues, total: _Sum) -> tuple[float, Assumption]:
    """The share of a written weight that is eaten, and where the rest goes."""
    drained = form.portion("drained")
    if total.written and drained and cues.drained_later and cues.forms & {"canned", "drained"}:
        return drained.grams / 100, "drained"
    return 1 - (form.refuse or 0) if total.written and _has_refuse(form, cues) else 1.0, "refuse"


def _has_refuse(form: FoodForm, cues: Cues) -> bool:
    is_trimmed = "trimmed" in cues.forms or ("boneless" in cues.forms and is_animal(form.food))
    return "untrimmed" in cues.forms or (form.with_refuse and not is_trimmed)


def _bought(form: FoodForm, total: _Sum, amount: Amount, cues: Cues) -> float:
    if not total.piece or (is_animal(form.food) and not _has_refuse(form, cues)):
        return total.middle
    whole = nutrient_table().usual(whole_food(form.food)) or form
    count = amount.quantities[0]
    if whole.food != form.food and count.unit is None and (one := unit_weight(whole, None, "us", amount.size, Cues())):
        return (count.low + (count.high or count.low)) / 2 * one.grams / (1 - (whole.refuse or 0))
    return total.middle / (1 - (form.refuse or 0))
