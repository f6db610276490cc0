"""How alike the graph and the model find two foods, as stand-ins for one another."""

from functools import cached_property

import numpy as np

from kg.foods.table import Food, food_table
from kg.tables import CATEGORY
from recommender.advice.kin import Kin
from recommender.advice.kitchen import Kitchen
from recommender.models.base import POPULARITY

ROLE, CONTEXT, FACTS, SAME_CATEGORY, MOLECULES, RECIPE = "role", "context", "facts", "category", "molecules", "recipe"

# Chosen on the half of Recipe1MSubs' pairs that `mirepoix measure swaps` leaves out. Nothing else is taken from them.
WEIGHTS = {ROLE: 1.0, CONTEXT: 3.0, FACTS: 1.5, SAME_CATEGORY: 0.3, POPULARITY: 0.45, MOLECULES: 0.15, RECIPE: 0.15}
# How alike a food must be, if the table does not offer it: with the same main job, a near one, or a particular one.
_ALIKE, _ALIKE_OTHERWISE, _ALIKE_PARTICULAR = 0.3, 0.4, 0.6
_ALIKE_IN_USE = 0.6  # Where the table lacks either food, the company that they keep must be this alike.
_NEAR_JOBS = (
    {"soft herb", "hardy herb"},
    {"fresh fruit", "dried fruit"},
    {"main vegetable", "root vegetable", "cooking green"},
    {"cooking green", "salad leaf"},
    {"melting cheese", "grating cheese", "crumbling cheese", "fresh curd"},
    {"cream", "milk", "soured dairy"},
    {"cooking fat", "solid fat"},
    {"stock", "cooking liquid"},
)
# Foods with one of these as their main job differ too much for likeness to make one stand in for another.
_PARTICULAR = frozenset(
    {"binder", "leavener", "gelling agent", "emulsifier", "colouring", "flavouring", "salty seasoning", "base"}
    | {"sauce", "spread", "confection", "garnish", "mixer", "brew", "savoury depth"}
)
_JOBS = {  # a food's use in a dish, by its main role. For any other role it "is the" role.
    "acid": "adds sourness",
    "sweetener": "sweetens",
    "heat": "adds heat",
    "thickener": "thickens",
    "leavener": "makes it rise",
    "binder": "binds",
    "crunch": "adds crunch",
    "savoury depth": "adds savoury depth",
}
_LESS_AND_MORE = {
    "sweet": ("less sweet", "sweeter"),
    "sour": ("less sour", "sourer"),
    "salty": ("less salty", "saltier"),
    "bitter": ("less bitter", "more bitter"),
    "umami": ("less savoury", "more savoury"),
    "fat": ("leaner", "richer"),
    "hot": ("milder", "hotter"),
}


class Likeness:
    def __init__(self, kitchen: Kitchen, kin: Kin) -> None:
        self._kitchen = kitchen
        self._kin = kin
        self._jobs: dict[str, np.ndarray] = {}

    def parts(self, food: Food | None, column: int | None, dish: list[int]) -> dict[str, np.ndarray]:
        """What speaks for each ingredient as a stand-in, weighted."""
        kitchen, nothing = self._kitchen, np.zeros(len(self._kitchen.names))
        categories = set(kitchen.values(CATEGORY, column) if column is not None else ())
        signs = {
            ROLE: self._same_job(food.roles[0]) if food and food.roles else nothing,
            CONTEXT: nothing if column is None else kitchen.vectors @ kitchen.vectors[column],
            FACTS: self._kin.shared_facts(food) if food else nothing,
            SAME_CATEGORY: np.isin(self._categories, list(categories)),
            POPULARITY: np.log1p(kitchen.counts),
            MOLECULES: nothing if column is None else kitchen.overlaps(column),
        }
        signs |= {RECIPE: kitchen.lifts(dish)} if dish else {}
        return {name: WEIGHTS[name] * sign for name, sign in signs.items()}

    def alike(self, food: Food | None, parts: dict[str, np.ndarray]) -> np.ndarray:
        """Marks the ingredients that are close enough to be offered on likeness alone."""
        context, facts = parts[CONTEXT] / WEIGHTS[CONTEXT], parts[FACTS] / WEIGHTS[FACTS]
        in_use = (parts[SAME_CATEGORY] > 0) & (context >= _ALIKE_IN_USE)
        if not food or not food.roles:
            return in_use
        same = self._main_roles == food.roles[0]
        least = np.where(same, _ALIKE, _ALIKE_OTHERWISE)
        least = np.where(same, _ALIKE_PARTICULAR, 1) if food.roles[0] in _PARTICULAR else least
        if food.category == "seafood":  # Chicken keeps the company of cod, and is no fish.
            least = np.where(parts[SAME_CATEGORY] > 0, least, 1)
        likeness = (context + facts) / 2 if context.any() else facts
        return np.where(self._main_roles == "", in_use, (parts[ROLE] > 0) & (likeness >= least) & (facts >= least / 2))

    def grounds(self, food: Food | None, column: int, parts: dict[str, float]) -> tuple[str, str]:
        """The job that an alike ingredient takes over, and why it is offered."""
        role = food.roles[0] if food and parts[ROLE] else ""
        clauses = []
        if role:
            theirs = self._main_roles[column]
            clauses.append(f"{'the same job' if theirs == role else 'a near job'} ({theirs})")
        if family := _family(food, self._kitchen.foods[column]):
            clauses.append(f"the same family ({family})")
        if self._kitchen.tried[column] and parts[CONTEXT] > _ALIKE * WEIGHTS[CONTEXT]:
            clauses.append("used in similar dishes")
        use = _JOBS.get(role) or (f"is the {role}" if role else "is used in the same way")
        return use, f"{'; '.join(clauses) or 'the same category'}.".capitalize()

    def _same_job(self, role: str) -> np.ndarray:
        """1 for the same main job, and a half for a food that can do it or does a near one."""
        if role not in self._jobs:
            near = {role}.union(*(group for group in _NEAR_JOBS if role in group))
            can = [bool(food and (role in food.roles or near & {*food.roles[:1]})) for food in self._kitchen.foods]
            self._jobs[role] = np.where(self._main_roles == role, 1, 0.5 * np.array(can))
        return self._jobs[role]

    @cached_property
    def _main_roles(self) -> np.ndarray:
        return np.array([food.roles[0] if food and food.roles else "" for food in self._kitchen.foods])

    @cached_property
    def _categories(self) -> np.ndarray:
        kitchen = self._kitchen
        return np.array([next(iter(kitchen.values(CATEGORY, column)), "") for column in range(len(kitchen.names))])


def differences(old: Food, new: Food) -> str:
    """What changes when `new` takes the place of `old`. Where the table shows no change, nothing is claimed.

    >>> foods = food_table().foods
    >>> differences(foods["bell pepper"], foods["jalapeno"]).split(",")[0], differences(foods["salt"], foods["salt"])
    ('Hotter', '')
    """
    steps = {taste: new.tastes.get(taste, 0) - old.tastes.get(taste, 0) for taste in _LESS_AND_MORE}
    changed = sorted((taste for taste in steps if steps[taste]), key=lambda taste: -abs(steps[taste]))
    words = [_LESS_AND_MORE[taste][steps[taste] > 0] for taste in changed[:2]]
    gained = [aroma for aroma in new.aromas[:1] if aroma not in old.aromas and aroma not in new.name]
    words += [f"{'with ' if words else 'brings '}{'an' if each[0] in 'aeiou' else 'a'} {each} note" for each in gained]
    return f"{', '.join(words).capitalize()}." if words else ""


def _family(first: Food | None, second: Food | None) -> str:
    if not first or not second:
        return ""
    theirs = food_table().ancestors(second)[:2]
    return next((each.name for each in food_table().ancestors(first)[:2] if each in theirs), "")
