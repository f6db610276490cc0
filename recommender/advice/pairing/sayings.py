"""The model-labelled part of a reason: why cooks pair a candidate with a dish's foods, and a dish that shows it."""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from kg.foods.lore import COURSES, SAVOURY, SWEET
from kg.foods.table import Food, food_table
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.cooks import Tie, cookbook
from recommender.advice.pairing.plate import Plate
from recommender.advice.pairing.showing import Showcase
from recommender.advice.pairing.whys import suits

_ASKED, _SHOWN = 6, 4  # of a dish's foods, the weightiest are asked for a why, and for a named dish
_SHARED_PARTNERS = 3  # make a bridge of a food
_NAMES_A_DISH = re.compile(r"[A-Z]|\b(?:in|of|as|for)\b|^\S+(?: \S+){0,2}$")  # or may, as a few words often do


class Saying(NamedTuple):
    given: int  # the food of the dish that it is about
    text: str


class Sayings:
    """For any candidate, given one dish."""

    def __init__(self, kitchen: Kitchen, plate: Plate) -> None:
        self._kitchen, self._plate, self._book = kitchen, plate, cookbook()
        self._foods = {column: food for column in plate.telling[:_ASKED] if (food := kitchen.foods[column])}
        self._columns = {food.name: column for column, food in islice(self._foods.items(), _SHOWN)}
        self._lists = [(at, food.name, self._book.pairings.get(food.name, {})) for at, food in self._foods.items()]
        may_be_drunk = any(food.category == "drink" for food in self._foods.values())
        courses = (plate.course,) if plate.course else COURSES if may_be_drunk else (SAVOURY, SWEET)
        self._showcase = Showcase(courses, plate.cuisine)
        is_open = len(plate.given) == 1 or all(food.category == "drink" for food in self._foods.values())
        self._courses = (plate.course,) if plate.course else COURSES if is_open else (SAVOURY, SWEET)  # of a why

    def about(self, candidate: int) -> list[Saying]:
        """At most two, each about another of the dish's foods."""
        if (food := self._kitchen.foods[candidate]) is None:
            return []
        told = self._whys(food)
        may_name_a_dish = bool(told) and _may_name_a_dish(told[0][1].why)
        if not told or (self._plate.cuisine and may_name_a_dish):  # A dish of the cuisine that was asked for says more.
            shown = self._showcase.showing(food.name, list(self._columns))
            if shown:
                columns = [self._columns[name] for name in shown.foods[:2]]
                names = " and ".join(self._kitchen.names[column] for column in columns)
                return [Saying(columns[0], f"with {names}, as in {shown.dish.name}")]
        if len(told) == 1 and not may_name_a_dish:
            return [self._with_example(told[0][0], food, told[0][1])]
        if told:
            return [Saying(column, self._words(column, food, link)) for column, link in told]
        return self._without_a_why(food)

    def _without_a_why(self, food: Food) -> list[Saying]:
        """That cooks pair the two, or kinds above them. If their why was left out, this says where it belongs."""
        links = [(at, link) for at, given in self._foods.items() for link in self._book.links(given.name, food.name)]
        if not links:
            return []
        column, link = min(links, key=lambda each: (not each[1].exact, each[1].exact and bool(each[1].why)))
        words = self._words(column, food, link._replace(why=""))
        if link.exact and link.why:
            words += f" in another {'cuisine' if suits(link.why, self._courses) else 'course'}"
        return [Saying(column, words)]

    def _whys(self, food: Food) -> list[tuple[int, Tie]]:
        """Those of the first two of the dish's foods that have one, unless it is of another course or cuisine."""
        own = self._book.pairings.get(food.name, {})
        told: dict[str, tuple[int, Tie]] = {}  # by the why, which is said once
        for column, name, partners in self._lists:
            if food.name in partners or name in own:
                for why in partners.get(food.name), own.get(name):
                    if why and suits(why, self._courses, self._plate.cuisine):
                        told.setdefault(why, (column, Tie(name, food.name, why, True)))
                        break
                if len(told) == 2:
                    break
        return list(told.values())

    def _with_example(self, column: int, food: Food, link: Tie) -> Saying:
        """The why may tell of another way with the two, so this does not say "as in"."""
        words = self._words(column, food, link)
        shown = self._showcase.showing(food.name, [link.given, *self._columns], is_needed=True)
        is_new = shown is not None and shown.dish.name.lower() not in link.why
        return Saying(column, f"{words}; both are in {shown.dish.name}" if shown and is_new else words)

    def by_likeness(self, candidate: int, loosely: bool = False) -> Saying | None:
        """That cooks pair one of the two with a food like the other or, `loosely`, that a third food links them."""
        if (food := self._kitchen.foods[candidate]) is None:
            return None
        mains = [column for column in self._plate.mains if column in self._foods]
        found = [each for column in mains for each in self._likes(column, food)]
        for looser in (self._bridges, self._go_betweens) if loosely else ():
            found = found or [each for column in mains for each in looser(column, food)]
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

    def _bridges(self, column: int, food: Food) -> Iterator[tuple[float, Saying]]:
        """Its partners that are of the given food's category, and keep the same company."""
        book, name = self._book, self._kitchen.names[column]
        given, foods = self._foods[column], food_table().foods
        company = book.pairings.get(given.name, {})
        for other in (other for other in book.partners(food.name) if foods[other].category == given.category):
            shared = [each for each in company if each in book.pairings.get(other, ())]
            if len(shared) >= _SHARED_PARTNERS:
                text = f"cooks pair it with {other}, which goes with {shared[0]} and {shared[1]} as {name} does"
                yield len(shared), Saying(column, text)

    def _go_betweens(self, column: int, food: Food) -> Iterator[tuple[float, Saying]]:
        """The fewer partners the third food has, the more it says."""
        book, name = self._book, self._kitchen.names[column]
        for other in book.partners(self._foods[column].name):
            if other in book.partners(food.name):
                yield -len(book.partners(other)), Saying(column, f"cooks pair both it and {name} with {other}")

    def _words(self, column: int, food: Food, link: Tie) -> str:
        name = self._kitchen.names[column]
        if link.exact and not link.why:
            return f"cooks pair it with {name}"
        if link.exact:
            return f"with {name}{', ' if link.why.startswith('as in ') else ': '}{link.why}"
        if link.partner == food.name:
            return f"cooks pair it with {link.given}, of which {name} is a kind"
        return f"it is a kind of {link.partner}, which cooks pair with {name}"


@cache
def _may_name_a_dish(why: str) -> bool:
    return bool(_NAMES_A_DISH.search(why))
