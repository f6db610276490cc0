"""Whether a food, and so a dish, is savoury, sweet or a drink."""

from collections.abc import Sequence

import numpy as np

from kg.foods.lore import COURSES, DRINK, SAVOURY, SWEET
from kg.foods.table import Food
from recommender.advice.flavours import is_structural
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.cooks import cookbook

_COURSE_OF_DISH = {  # A bread, a sauce or a pie may be either.
    **dict.fromkeys(("casserole", "curry", "pasta", "pizza", "rice dish", "roast", "salad"), SAVOURY),
    **dict.fromkeys(("sandwich", "soup", "stew", "stir-fry", "taco"), SAVOURY),
    **dict.fromkeys(("cake", "candy", "cookie", "ice cream", "pudding"), SWEET),
    "drink": DRINK,
}
_AT_TIMES_SWEET = "salad", "casserole", "sandwich", "pizza"  # so one with marshmallows does not count as savoury
_USUAL = np.array([0.62, 0.3, 0.08])  # each course's share of all dishes
_SAVOURY, _MOSTLY_SAVOURY, _MOSTLY_SWEET = (0.99, 0.007, 0.003), (0.92, 0.05, 0.03), (0.07, 0.85, 0.08)
_BY_CATEGORY = {
    **dict.fromkeys(("meat", "seafood"), _SAVOURY),
    **dict.fromkeys(("vegetable", "legume", "condiment"), _MOSTLY_SAVOURY),
    **dict.fromkeys(("herb", "spice", "oil"), (0.8, 0.12, 0.08)),
    "sweet and baking": _MOSTLY_SWEET,
    "fruit": (0.3, 0.5, 0.2),
    "drink": (0.2, 0.2, 0.6),
}
_BY_ROLE = {
    **dict.fromkeys(("melting cheese", "grating cheese", "crumbling cheese"), _MOSTLY_SAVOURY),
    "confection": _MOSTLY_SWEET,
    "sweet spice": (0.35, 0.55, 0.1),
}
_TABLE_WEIGHT, _DISH_WEIGHT = 6, 3  # in recipes: what its kind of food suggests, and one named dish
_SURE, _NOT_SAVOURY = 0.9, 0.03  # A dish is judged to be of a course that is so likely.
_SELDOM = np.array([0.15, 0.025, 0.01])  # A food with less of its use in a course is foreign to it.
_SAVOURY_FOOD, _SWEETISH_FOOD = 0.85, 0.3  # by the savoury share of its use


class Courses:
    def __init__(self, kitchen: Kitchen) -> None:
        guesses = np.array([_guess(food) for food in kitchen.foods]).T
        uses, is_sweet = _TABLE_WEIGHT * guesses, guesses[1] == _MOSTLY_SWEET[1]
        for dishes in (totals.dishes for totals in (kitchen.totals, kitchen.own) if totals):
            for kind, counts in zip(dishes.names.tolist(), dishes.foods, strict=True):
                if kind in _COURSE_OF_DISH:
                    uses[COURSES.index(_COURSE_OF_DISH[kind])] += counts * ~(is_sweet & (kind in _AT_TIMES_SWEET))
        columns = {food.name: column for column, food in enumerate(kitchen.foods) if food}
        for course, row in zip(COURSES, uses, strict=True):
            names = (name for dish in cookbook().dishes if dish.course == course for name in dish.foods)
            row += _DISH_WEIGHT * np.bincount([columns[name] for name in names if name in columns], minlength=len(row))
        self.shares = uses / uses.sum(axis=0)  # courses x ingredients
        self._lifts = np.log(self.shares / _USUAL[:, None])
        has_flavour = ~np.array([is_structural(food) for food in kitchen.foods])  # Baking powder raises anything.
        self.foreign = dict(zip(COURSES, has_flavour & (self.shares < _SELDOM[:, None]), strict=True))
        sweetish = self.shares[0] < _SWEETISH_FOOD
        self.at_home = {SAVOURY: self.shares[0] > _SAVOURY_FOOD, SWEET: sweetish, DRINK: sweetish}

    def leaning(self, column: int, partners: Sequence[int] = ()) -> np.ndarray:
        """For each course, how far a food speaks for it, with the help of its `partners` if any are given."""
        company = np.log(self.shares[:, partners].mean(axis=1) / _USUAL) if len(partners) else 0
        return self._lifts[:, column] + company

    def lift(self, course: str) -> np.ndarray:
        """The log of how much more of each food's use is in that course than is usual."""
        return self._lifts[COURSES.index(course)]


def course_of(leanings: Sequence[np.ndarray]) -> str | None:
    """The course of a dish, or None where it could be of two. Its foods are not independent evidence."""
    odds = (_USUAL * np.exp(sum(leanings) / len(leanings) ** 0.25)).tolist()
    savoury, sweet, drink = (each / sum(odds) for each in odds)
    if savoury < _NOT_SAVOURY and 2 * sweet > drink:  # Ice cream is sweet, though many a drink has it.
        return SWEET
    return SAVOURY if savoury >= _SURE else SWEET if sweet >= _SURE else DRINK if drink >= _SURE else None


def _guess(food: Food | None) -> Sequence[float]:
    if food is None:
        return _USUAL.tolist()
    if food.tastes.get("sweet") == 3 and food.category == "condiment" and not {"salty", "umami"} & food.tastes.keys():
        return _MOSTLY_SWEET  # a jam
    return _BY_ROLE.get(food.roles[0] if food.roles else "") or _BY_CATEGORY.get(food.category) or _USUAL.tolist()
