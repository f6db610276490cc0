"""What a recipe costs, by the user's price list."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from kg.inputs.prices import MAX_PRICES, Price, PriceList
from kg.reading.cues import Cues
from kg.reading.grams import Scales, Weight, cues_of_line, whole_food
from kg.reading.measures import GRAMS, MILLILITRES, convert
from kg.reading.reader import Reader
from kg.reading.recipe import Amount, Ingredient, Line, Measures, Quantity, Recipe
from kg.reading.words import singular
from recommender.advice.amounts.remarks import MORE, assumptions, called_for, closing_notes, why_unweighed
from recommender.advice.amounts.results import Cost, CostLine

_PRODUCTS = frozenset({"canned", "dried", "fresh", "frozen", "concentrate"})  # forms that are bought apart


class _PricedFood(NamedTuple):
    """A row of the price list, with the food that it names."""

    price: Price
    item: Ingredient
    cues: Cues


class Costing:
    """Prices lines from one list."""

    def __init__(self, prices: PriceList, reader: Reader, scales: Scales) -> None:
        self._prices = prices
        self._scales = scales
        self._offers: dict[str, list[_PricedFood]] = defaultdict(list)
        for price in prices.prices:
            offer = _offer(price, reader)
            for key in {offer.item.food, offer.item.name, _key(price.name), _key(offer.item.written)}:
                self._offers[key or ""].append(offer)

    def of(self, recipe: Recipe) -> Cost:
        lines = [each for line in recipe.lines for each in self._lines(line, recipe.measures)]
        costs = [line.cost for line in lines if line.cost is not None]
        total = sum(costs) if costs else None
        missing = tuple(dict.fromkeys(line.line for line in lines if line.left_out))
        return Cost(
            total,
            total / recipe.servings if total is not None and recipe.servings else None,
            recipe.servings,
            self._prices.currency,
            missing,
            tuple(
                replace(line, share=line.cost / total) if total and line.cost is not None else line for line in lines
            ),
            (*self._prices.notes, *closing_notes(recipe, missing)),
        )

    def _lines(self, line: Line, measures: Measures) -> Iterator[CostLine]:
        foods = called_for(line, self._scales.weights(line, measures))
        for (item, weight), cues in zip(foods, cues_of_line(line), strict=False):
            yield self._line(line.text, item, cues, weight, measures)

    def _line(self, text: str, item: Ingredient, cues: Cues, weight: Weight | None, measures: Measures) -> CostLine:
        if not item.amount:
            return CostLine(text, left_out=why_unweighed(item))
        if not (offers := self._offers_for(item, cues)):
            return CostLine(text, left_out="it has no price")
        for offer in offers:
            packs, by_weight = _same_units(item, offer, measures, self._prices.measures or measures), False
            if packs is None and weight:
                packs, by_weight = self._by_weight(item, weight, offer, measures), True
            if packs is not None:
                break
        else:
            price = offers[0].price
            why = f"its amount cannot be converted to the price's {price.pack.unit or 'count'}"
            return CostLine(text, price=str(price), left_out=why)
        remarks = {
            f"priced as {offer.price.name}": _key(offer.item.food or "") != _key(item.food or ""),
            f"the first of {len(offers)} prices that fit": len(offers) > 1,
            "priced by its weight before cooking": by_weight and "cooked" in cues.forms - offer.cues.forms,
            f"{offer.price.usable:.0%} yield": offer.price.usable < 1,
        }
        assumed = [*assumptions(item, weight if by_weight else None), *(text for text, so in remarks.items() if so)]
        cost = packs * offer.price.price / offer.price.usable
        return CostLine(text, cost, None, str(offer.price), tuple(assumed), MORE if item.amount.more else "")

    def _offers_for(self, item: Ingredient, cues: Cues) -> list[_PricedFood]:
        """The rows that fit best: of the very food before its kind, and then by the words that they share."""
        food = item.food or _key(item.written)
        whole = whole_food(food)
        keys = (food, _key(item.written), whole, item.name)
        words = set(map(singular, cues.words))

        def fit(offer: _PricedFood) -> tuple[int, ...]:
            own = set(map(singular, offer.cues.words))
            same = offer.item.food == item.food
            return same, len(cues.forms & offer.cues.forms), len(words & own), -len(own - words)

        def will_do(offer: _PricedFood) -> bool:
            other = offer.item.food or food
            is_other_part = whole_food(other) != other and other != food
            mine, its = cues.forms & _PRODUCTS, offer.cues.forms & _PRODUCTS
            clash = (mine and its and not mine & its) or item.imitation != offer.item.imitation
            return not (is_other_part or clash)

        offers = {offer.price.row: offer for key in keys if key for offer in self._offers.get(key, ())}
        fitting = [offers[row] for row in sorted(offers) if will_do(offers[row])]
        best = max(map(fit, fitting), default=None)
        return [offer for offer in fitting if fit(offer) == best]

    def _by_weight(self, item: Ingredient, weight: Weight, offer: _PricedFood, measures: Measures) -> float | None:
        """How many of the price's packs the line takes."""
        price = offer.price
        amount = Amount(
            (Quantity(price.pack.number, price.pack.unit),), size=offer.item.amount.size if offer.item.amount else ""
        )
        pack = self._scales.weigh(replace(offer.item, amount=amount), offer.cues, self._prices.measures or measures)
        if not pack:
            return None
        if weight.form.food != pack.form.food == whole_food(weight.form.food):
            return self._for_a_part(weight, pack, measures)
        if price.pack.unit not in GRAMS and price.pack.unit not in MILLILITRES["us"]:
            return weight.used / pack.grams  # Of a piece, both are the edible part.
        grams = weight.used if price.usable < 1 else weight.bought
        kcal, as_bought = weight.form.nutrients.get("kcal"), pack.form.nutrients.get("kcal")
        if weight.form.form == "cooked" != pack.form.form and "form" not in weight.assumed and kcal and as_bought:
            grams *= kcal / as_bought  # Cooking adds or takes water, which has no energy.
        return grams / pack.grams

    def _for_a_part(self, weight: Weight, pack: Weight, measures: Measures) -> float | None:
        """The packs of limes that give this much juice."""
        part = Ingredient("", None, "exact", weight.form.food, amount=Amount((Quantity(1, None),)))
        one = self._scales.weigh(part, Cues(), measures)
        return weight.used / one.grams * one.bought / pack.bought if one else None


def _offer(price: Price, reader: Reader) -> _PricedFood:
    item, cues = _food_named(price.name, "1 bunch" if price.pack.unit == "bunch" else "1", reader)
    canned = {"canned"} if price.pack.holder == "can" else set()
    return _PricedFood(price, item, cues._replace(forms=cues.forms | canned))


@lru_cache(maxsize=MAX_PRICES)  # A file of dishes is costed from one list.
def _food_named(name: str, one: str, reader: Reader) -> tuple[Ingredient, Cues]:
    """A supplier's "Onions, red" is tried as "red Onions" first. Coriander by the bunch is the herb."""
    head, _, rest = name.partition(",")
    for text in (*([f"{rest} {head}".strip()] if rest else []), name):
        line = reader.line(text if text[:1].isdigit() else f"{one} {text}")
        if len(line.items) == 1 and (line.items[0].food or line.items[0].name):
            return line.items[0], next(cues_of_line(line))
    return Ingredient(name, None, "unknown"), Cues()


def _key(name: str) -> str:
    return " ".join(map(singular, name.casefold().split()))


def _same_units(item: Ingredient, offer: _PricedFood, measures: Measures, prices_measures: Measures) -> float | None:
    """How many of the price's packs the line takes, if that needs no table."""
    amount, price = item.amount, offer.price
    assert amount
    if not _is_as_sold(item, offer.item):
        return None
    count = _middle(amount.quantities[0])
    if price.pack.holder and amount.quantities[0].unit == price.pack.holder and not (amount.each or amount.restated):
        return count / price.pack.holders
    sized = ([Quantity(count * _middle(each), each.unit)] for each in amount.each)
    ways: list[Sequence[Quantity]] = [amount.quantities, *sized, *amount.restated]
    sizes = MILLILITRES[prices_measures]
    unit, number = (
        ("ml", price.pack.number * sizes[price.pack.unit])
        if price.pack.unit in sizes
        else (price.pack.unit, price.pack.number)
    )
    for way in ways:
        parts = [convert(_middle(each), each.unit, unit, measures) for each in way]
        if None not in parts:
            return sum(part or 0 for part in parts) / number
    return None


def _is_as_sold(item: Ingredient, sold: Ingredient) -> bool:
    """Whether the line's amount is of the thing that has the price: 2 limes for their juice, but not 30 g of juice."""
    assert item.amount
    food, is_count = item.food or "", item.amount.quantities[0].unit is None
    if item.amount.taken or whole_food(food) != food:
        return sold.food == (whole_food(food) if is_count else food)
    return is_count or "cooked" not in item.states


def _middle(quantity: Quantity) -> float:
    return (quantity.low + (quantity.high or quantity.low)) / 2
