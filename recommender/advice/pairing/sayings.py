"""The model-labelled part of a reason: why cooks pair a candidate with a dish's foods, and a dish that shows it."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from kg.foods.lore import COURSES, DRINK, SAVOURY, SWEET, NamedDish
from kg.foods.table import Food, food_table
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.cooks import Link, cookbook
from recommender.advice.pairing.plate import Plate

_ASKED, _SHOWN = 6, 3  # of a dish's foods, the weightiest are asked for a why, and for a named dish
_BEST_DISHES = 8  # for one pair
_LEADING, _DEFINING = 3, 7  # A dish shows a pair if one is among its first three foods, and both in its first seven.
_NAMES_A_DISH = re.compile(r"[A-Z]|\b(?:in|of|as|for)\b|^\S+(?: \S+){0,2}$")  # or may, as a few words often do
_SWEETS = "cakes?|desserts?|pies?|crumbles?|strudel|custards?|sorbets?|ice creams?|cookies|biscuits|jams?|puddings?"
_SWEETS += "|pancakes|cobblers?|muffins|brownies|frangipane|meringues?|ganache|gianduja|praline|sweets"
_SAVOURIES = "stews?|soups?|curry|curries|salads?|salsas?|stir-fr\\w+|tagines?|braises?|stuffings?|marinades?|savoury"
_DRINKS = "cocktails?|punch|drink(?:s|ing)?|mulled"
_OF_ANOTHER_COURSE = {
    SAVOURY: re.compile(rf"(?<!fish )(?<!crab )(?<!rice )\b(?:{_SWEETS}|{_DRINKS})\b"),
    SWEET: re.compile(rf"\b(?:{_SAVOURIES})\b"),
    DRINK: re.compile(rf"\b(?:{_SWEETS}|{_SAVOURIES})\b"),
}


class Saying(NamedTuple):
    given: int  # the food of the dish that it is about
    text: str
    names_several: bool = False  # It names another food too, so a count after it must say whose it is.


class Showing(NamedTuple):
    """A named dish that has the candidate."""

    dish: NamedDish
    given: list[int]  # the foods that it shares with the user's dish, the weightiest first


class Sayings:
    """For any candidate, given one dish."""

    def __init__(self, kitchen: Kitchen, plate: Plate) -> None:
        self._kitchen, self._plate, self._book = kitchen, plate, cookbook()
        self._foods = {column: food for column in plate.telling[:_ASKED] if (food := kitchen.foods[column])}
        self._weights = dict(zip(plate.telling, plate.weights.tolist(), strict=True))
        may_be_drunk = any(food.category == "drink" for food in self._foods.values())
        self._occasion = (
            (plate.course,) if plate.course else COURSES if may_be_drunk else (SAVOURY, SWEET),
            plate.cuisine,
        )

    def about(self, candidate: int) -> list[Saying]:
        """At most two, each about another of the dish's foods."""
        if (food := self._kitchen.foods[candidate]) is None:
            return []
        told = list(islice(self._whys(food), 2))
        if told and self._plate.cuisine and _has(_NAMES_A_DISH, told[0][1].why) and self.showing(food):
            told = []  # A dish of the cuisine that was asked for says more.
        said = [Saying(column, self._words(column, food, link)) for column, link in told]
        shown = self.showing(food, told[0][0]) if len(told) == 1 and not _has(_NAMES_A_DISH, told[0][1].why) else None
        if shown and shown.dish.name.lower() not in told[0][1].why:
            # The why may tell of another way with the two, so this does not say "as in".
            return [Saying(said[0].given, f"{said[0].text}; both are in {shown.dish.name}")]
        if said:
            return said
        if shown := self.showing(food):
            names = " and ".join(self._kitchen.names[column] for column in shown.given[:2])
            return [Saying(shown.given[0], f"with {names}, as in {shown.dish.name}", len(shown.given) > 1)]
        links = [(at, link) for at, given in self._foods.items() for link in self._book.links(given.name, food.name)]
        best = sorted(links, key=lambda each: not each[1].exact)[:1]
        return [
            Saying(column, self._words(column, food, link._replace(why="")), not link.exact) for column, link in best
        ]

    def _whys(self, food: Food) -> Iterator[tuple[int, Link]]:
        """One for each of the dish's foods that has one, unless it speaks of another course."""
        lists, foreign = self._book.pairings, _OF_ANOTHER_COURSE.get(self._plate.course or "")
        own = lists.get(food.name, {})
        for column, given in self._foods.items():
            for why in lists.get(given.name, {}).get(food.name), own.get(given.name):
                if why and not (foreign and _has(foreign, why)):
                    yield column, Link(given.name, food.name, why, True)
                    break

    def showing(self, food: Food, needed: int | None = None) -> Showing | None:
        """The dish of this course and cuisine that is most about the candidate and the dish's foods."""
        shared: dict[int, list[int]] = {}
        worth: dict[int, float] = {}
        for column in list(self._foods)[:_SHOWN] if needed is None else [needed]:
            for number, share in _dishes_showing(self._foods[column].name, food.name, *self._occasion):
                shared.setdefault(number, []).append(column)
                worth[number] = worth.get(number, 0) + self._weights[column] * share
        best = max(worth, key=worth.__getitem__, default=None)
        return None if best is None else Showing(self._book.dishes[best], shared[best])

    def by_likeness(self, candidate: int, loosely: bool = False) -> Saying | None:
        """That cooks pair one of the two with a food like the other or, `loosely`, both with a third."""
        if (food := self._kitchen.foods[candidate]) is None:
            return None
        mains = [column for column in self._plate.mains if column in self._foods]
        found = [each for column in mains for each in self._likes(column, food)]
        if loosely and not found:
            found = [each for column in mains for each in self._go_betweens(column, food)]
        return max(found, key=lambda each: each[0])[1] if found else None

    def _likes(self, column: int, food: Food) -> Iterator[tuple[float, Saying]]:
        book, foods, given = self._book, food_table().foods, self._foods[column]
        name = self._kitchen.names[column]
        for other in book.partners(food.name):
            if other in book.below(given.name):
                yield math.inf, Saying(column, f"cooks pair it with {other}")
            elif likeness := book.likeness(given, foods[other]):
                yield 1.5 * likeness, Saying(column, f"cooks pair it with {other}, which is like {name}")
        for other in book.pairings.get(given.name, ()):
            if likeness := book.likeness(food, foods[other]):
                yield likeness, Saying(column, f"it is like {other}, which cooks pair with {name}")

    def _go_betweens(self, column: int, food: Food) -> Iterator[tuple[float, Saying]]:
        """The fewer partners the third food has, the more it says."""
        book, name = self._book, self._kitchen.names[column]
        for other in book.pairings.get(self._foods[column].name, ()):
            if other in book.partners(food.name):
                yield -len(book.partners(other)), Saying(column, f"cooks pair both it and {name} with {other}")

    def _words(self, column: int, food: Food, link: Link) -> str:
        name = self._kitchen.names[column]
        if link.exact and not link.why:
            return f"cooks pair it with {name}"
        if link.exact:
            return f"with {name}{', ' if link.why.startswith('as in ') else ': '}{link.why}"
        if link.partner == food.name:
            return f"cooks pair it with {link.given}, of which {name} is a kind"
        return f"it is a kind of {link.partner}, which cooks pair with {name}"


@lru_cache(maxsize=20_000)
def _dishes_showing(first: str, second: str, courses: tuple[str, ...], cuisine: str | None) -> list[tuple[int, float]]:
    """The numbers of the dishes that are most about two foods, each with how far it is."""
    book, found = cookbook(), []
    for one, other in (first, second), (second, first):
        leads, places = _led_by(one), book.dishes_with(other)
        found += [
            (leads[at] + places[at], at) for at in leads.keys() & places.keys() if leads[at] < places[at] < _DEFINING
        ]
    fitting = (
        (number, 1 / (4 + places))
        for places, number in sorted(found)
        if book.dishes[number].course in courses and cuisine in (None, book.dishes[number].cuisine)
    )
    return list(islice(fitting, _BEST_DISHES))


@cache
def _led_by(name: str) -> dict[int, int]:
    return {number: place for number, place in cookbook().dishes_with(name).items() if place < _LEADING}


@cache
def _has(words: re.Pattern[str], why: str) -> bool:
    return bool(words.search(why))
