"""A dish as pairing sees it: which foods matter most, its course, and what it rules in and out."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from kg.errors import MirepoixError
from kg.foods.lore import COURSES, DRINK, SAVOURY, SWEET
from kg.foods.table import Food, food_table
from kg.sources.titles import cuisine_of
from kg.tables import OwnPairing
from recommender.advice.choices import choose
from recommender.advice.flavours import is_structural
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.cooks import cookbook
from recommender.advice.pairing.courses import Courses, course_of

_WEIGHTS = {  # by a food's main role. A herb, a spice or a sauce has `_SEASONING`.
    **dict.fromkeys(("main vegetable", "root vegetable", "cooking green", "fresh fruit", "dried fruit"), 0.9),
    **dict.fromkeys(("melting cheese", "grating cheese", "crumbling cheese", "confection", "spirit"), 0.8),
    **dict.fromkeys(("aromatic", "acid", "sweetener", "cream", "heat", "wine", "cooking liquid"), 0.5),
    **dict.fromkeys(("cooking fat", "solid fat", "stock", "milk", "mixer"), 0.25),
    "protein": 1.0,
}
_SEASONING, _UNKNOWN = 0.65, 0.8
_OTHER_WORDS = {"savory": SAVOURY, "dessert": SWEET, "drinks": DRINK}
_UNUSUAL = -0.7  # a log lift in a course
_RARE = 20  # recipes
_EVERYDAY = 0.2  # A food in this share of all recipes matters half as much.
_MAIN, _MOST_MAINS, _MOST_TELLING = 0.6, 3, 12  # A main food weighs at least 0.6 of the heaviest.


@dataclass(frozen=True)
class Plate:
    given: list[int]
    telling: list[int]  # the weightiest first. Salt and flour say little of a dish that has anything else.
    weights: np.ndarray  # of `telling`, adding up to 1
    mains: list[int]
    course: str | None
    is_judged: bool  # The course was not asked for.
    is_unusual: bool  # It was asked for, and a main food is seldom used in it, as chocolate is in a savoury dish.
    cuisine: str | None
    misfits: np.ndarray  # marks the foods of another course
    own: dict[int, "OwnRuling"]  # the user's word on a candidate


class OwnRuling(NamedTuple):
    pairing: OwnPairing  # turned so that its `food` is the given side
    exact: bool  # about these very foods, and not about kinds above them


class Plates:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self.courses = Courses(kitchen)
        self._weight = cache(self._weight_of)
        self._leaning = cache(self._leaning_of)
        self._vouched = cache(self._vouched_by)

    def of(self, given: list[int], cuisine: str | None = None, course: str | None = None) -> Plate:
        telling = sorted(filter(self._weight, given), key=self._weight, reverse=True)[:_MOST_TELLING] or given
        weights = np.array([self._weight(column) or 1 for column in telling])
        weighty = telling[: int((weights >= _MAIN * weights[0]).sum())]
        mains = ([column for column in weighty if self._role_weight(column) > _SEASONING] or weighty)[:_MOST_MAINS]
        asked = course_named(course) if course else None
        course = asked or course_of([self._leaning(column) for column in given])
        misfits, own = self._misfits(telling, course, is_open=len(given) == 1 and not asked), self._rulings(given)
        is_unusual = asked is not None and bool((self.courses.lift(asked)[mains] < _UNUSUAL).any())
        return Plate(
            given, telling, weights / weights.sum(), mains, course, not asked, is_unusual, cuisine, misfits, own
        )

    def weight_of(self, food: Food) -> float:
        """How much a food says of a dish, from 0 to 1."""
        column = self._kitchen.column_of(food)
        return _UNKNOWN if column is None else self._weight(column)

    def _weight_of(self, column: int) -> float:
        kitchen, food = self._kitchen, self._kitchen.foods[column]
        if kitchen.staples[column] or is_only_structure(food):
            return 0.0
        share = float(kitchen.totals.foods[column] / max(kitchen.totals.recipes, 1))
        return self._role_weight(column) / (1 + (share / _EVERYDAY) ** 2)

    def _role_weight(self, column: int) -> float:
        food = self._kitchen.foods[column]
        return _WEIGHTS.get(food.roles[0], _SEASONING) if food and food.roles else _UNKNOWN

    def _leaning_of(self, column: int) -> np.ndarray:
        """A rare food's partners speak for its course."""
        partners = self._vouched(column).tolist() if self._kitchen.counts[column] < _RARE else []
        return self.courses.leaning(column, partners)

    def _misfits(self, telling: list[int], course: str | None, is_open: bool) -> np.ndarray:
        """A food of this course may vouch for one of another, as venison does for chocolate.

        Meat and fish stay out of a sweet or a drink, unless the question `is_open`: one food, and no course asked for.
        """
        if course is None:
            return np.zeros(len(self._kitchen.names), bool)
        misfits = self.courses.foreign[course].copy()
        for column in telling:
            if self.courses.at_home[course][column]:
                misfits[self._vouched(column)] = False
        return misfits if is_open or course == SAVOURY else misfits | self._flesh

    @cached_property
    def _flesh(self) -> np.ndarray:
        is_flesh = [bool(food and food.category in ("meat", "seafood")) for food in self._kitchen.foods]
        return np.array(is_flesh) & self.courses.at_home[SAVOURY]

    def _vouched_by(self, column: int) -> np.ndarray:
        food, book = self._kitchen.foods[column], cookbook()
        names = book.partners(food.name) if food else ()
        return np.array([self._columns[name] for name in names if name in self._columns], int)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {food.name: column for column, food in enumerate(self._kitchen.foods) if food}

    def _rulings(self, given: list[int]) -> dict[int, OwnRuling]:
        """A word on a food holds for its kinds, unless they have their own. For the dish, one against prevails."""
        rulings: dict[int, OwnRuling] = {}
        for column in given if self._own else ():
            found: dict[int, OwnRuling] = {}
            for kind in self._line(column):
                for pairing in self._own.get(kind, ()):
                    partner = self._kitchen.vocabulary[pairing.partner]
                    for each in [partner] if pairing.liked else self._kinds(partner):
                        ruling = OwnRuling(pairing, (kind, each) == (column, partner))
                        if each not in found or ruling.exact:
                            found[each] = ruling
            rulings |= {at: each for at, each in found.items() if at not in rulings or not each.pairing.liked}
        return rulings

    def _line(self, column: int) -> list[int]:
        kinds = food_table().ancestors(food) if (food := self._kitchen.foods[column]) else ()
        return [column, *(self._columns[kind.name] for kind in kinds if kind.name in self._columns)]

    def _kinds(self, column: int) -> list[int]:
        names = cookbook().below(food.name)[1:] if (food := self._kitchen.foods[column]) else ()
        return [column, *(self._columns[name] for name in names if name in self._columns)]

    @cached_property
    def _own(self) -> dict[int, list[OwnPairing]]:
        own: dict[int, list[OwnPairing]] = {}
        for pairing in self._kitchen.dataset.pairings:
            for each in pairing, pairing._replace(food=pairing.partner, partner=pairing.food):
                own.setdefault(self._kitchen.vocabulary[each.food], []).append(each)
        return own


def course_named(text: str) -> str:
    """
    >>> course_named("Savory")
    'savoury'
    """
    word = str(text).strip().lower()
    if (course := _OTHER_WORDS.get(word, word)) not in COURSES:
        raise MirepoixError(f"There is no course {text!r}. Choose from {', '.join(COURSES)}.")
    return course


def cuisine_named(text: str, known: Collection[str]) -> str:
    """One of `known`, or else the one that a country's cooking belongs to.

    >>> cuisine_named("Moroccan", ["north african", "thai"])
    'north african'
    """
    try:
        return choose(text, known, "cuisine")
    except MirepoixError:
        if (broader := cuisine_of("", [text])) in known:
            return broader
        raise


def is_only_structure(food: Food | None) -> bool:
    """Flour is. Egusi thickens too, but cooks name partners for it."""
    return food is not None and is_structural(food) and food.name not in cookbook().pairings
