"""What a dish lacks and what it has too much of, by the model, the counts, the rules of thumb and its weights."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kg.foods.schema import CLEAR_TASTE, TASTES
from kg.foods.table import Food, food_table
from recommender.advice.balance.levels import TASTE_OF
from recommender.advice.balance.remedies import COOLING, FOR_SWEETS, PLAIN_SALT, REMEDIES, Pantry
from recommender.advice.balance.results import Need
from recommender.advice.balance.tastes import (
    BREAD_RULE,
    CARAMEL_RULE,
    HEAT_RULE,
    WORDS,
    is_baked,
    listed_names,
    needless,
    pressed,
    tastes_of,
    wanted,
)
from recommender.advice.balance.weighing import Weighing
from recommender.advice.dish import Given
from recommender.advice.kitchen import Kitchen
from recommender.advice.leave_one_out import log_shares
from recommender.advice.pairing.courses import Courses, course_of
from recommender.data.vocabulary import multi_hot

WEIGHED, COUNTED, RULE, ASKED, MODEL = "weighed", "counted", "rule of thumb", "asked", "model"

# A taste is needed when the dish has none of it, and its foods get this share of the model's chances for one more
# ingredient. `mirepoix measure taste-shares` gives these.
SHARES = {"sweet": 0.077, "sour": 0.087, "salty": 0.579, "bitter": 0.17, "umami": 0.322, "fat": 0.386, "hot": 0.184}
_BY_RULE = 3.0  # A rule of thumb needs that many times less. One for salt always holds, but may come last.
_FOR_RULE = {HEAT_RULE: COOLING, CARAMEL_RULE: FOR_SWEETS, BREAD_RULE: [PLAIN_SALT]}
_ENOUGH_RECIPES = 20
_OFTEN = 0.25  # the share of a food's recipes that must have a taste for it to be given as a reason


class Tasting(NamedTuple):
    dish: Given
    weighing: Weighing
    allowed: np.ndarray  # the foods that may be offered
    top: int


class Palate:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._pantry = Pantry(kitchen)

    def needs(self, tasting: Tasting, asked: Sequence[str], too: Sequence[str]) -> list[Need]:
        """The tastes that it lacks, most needed first. Those `asked` for come first, whatever the dish has."""
        dish, weighing = tasting.dish, tasting.weighing
        rules, chances, offered = dict(wanted(dish.foods)), self._chances(dish.columns), self._offered(tasting)
        settled = {*too, *_settled(tasting)}
        needed = [taste for taste in (*weighing.lacking, *self._missed(dish, rules)) if taste not in settled]
        needs = []
        for taste in dict.fromkeys([*asked, *needed]):
            basis, reason = self._why(taste, tasting, rules)
            open_to = offered.copy()
            open_to[dish.columns] &= basis == WEIGHED
            if shelves := _FOR_RULE.get(rules.get(taste, "")):
                foods = self._pantry.from_shelves(shelves, chances, open_to, tasting.top)
            else:
                foods = self._pantry.giving(taste, chances, open_to, tasting.top)
            needs.append(Need(taste, foods, reason, basis))
        return needs

    def excess(self, tasting: Tasting, too: Sequence[str]) -> list[Need]:
        """Each with the foods that would offset it."""
        dish, weighing = tasting.dish, tasting.weighing
        causes = {taste: (ASKED, weighing.sources.get(taste) or _sources(taste, dish.foods)) for taste in too}
        causes |= {taste: (WEIGHED, reason) for taste, reason in weighing.excess.items()}
        for taste, strong in pressed(dish.foods):
            if taste not in causes and not (weighing.levels and taste in TASTE_OF.values()):
                names = listed_names([food.name for food in strong]).capitalize()
                causes[taste] = RULE, f"{names} are all {WORDS[taste]}, so go easy on them."
        chances, offered = self._chances(dish.columns), self._offered(tasting)
        for taste in causes:
            offered &= self._pantry.strengths(taste) < (3 if taste == "fat" else CLEAR_TASTE)
        own = offered & np.isin(np.arange(len(offered)), dish.columns)
        offered &= ~own
        own &= ~self._kitchen.staples
        found = []
        for taste, (basis, cause) in causes.items():
            foods, advice = self._pantry.offsetting(taste, chances, offered, tasting.top), REMEDIES[taste].advice
            if more := self._pantry.offsetting(taste, chances, own, 2):
                advice += f" More {' or '.join(more)} would help."
            if taste == "salty" and is_baked(dish.foods):
                foods, advice = (), "In a dough or a batter, only more of everything else mends it."
            found.append(Need(taste, foods, f"{cause} {advice}".strip(), basis))
        return found

    def taste_shares(self, columns: list[int]) -> dict[str, float]:
        """The log of the model's chance that one more ingredient has each taste, for those that the run can give."""
        chances = self._chances(columns)
        clear = {taste: (self._pantry.strengths(taste) >= CLEAR_TASTE) & self._kitchen.tried for taste in TASTES}
        return {taste: float(np.logaddexp.reduce(chances[marks])) for taste, marks in clear.items() if marks.any()}

    def _missed(self, dish: Given, rules: dict[str, str]) -> list[str]:
        strengths = tastes_of(dish.foods)
        urgency = {
            taste: share - np.log(SHARES[taste]) + np.log(_BY_RULE) * (taste in rules and taste != "salty")
            for taste, share in self.taste_shares(dish.columns).items()
            if strengths[taste] < CLEAR_TASTE or rules.get(taste) == HEAT_RULE
        }
        missed = [taste for taste in urgency if urgency[taste] >= 0 or (taste in rules and taste in ("salty", "fat"))]
        return sorted(missed, key=urgency.__getitem__, reverse=True)

    def _why(self, taste: str, tasting: Tasting, rules: dict[str, str]) -> tuple[str, str]:
        if taste in tasting.weighing.lacking:
            return WEIGHED, tasting.weighing.lacking[taste]
        has_it = tastes_of(tasting.dish.foods)[taste] >= CLEAR_TASTE
        if taste in rules and (not has_it or rules[taste] == HEAT_RULE):
            return RULE, rules[taste]
        if counted := self._counted(tasting.dish, taste):
            return COUNTED, counted
        if taste not in self._missed(tasting.dish, rules):
            return ASKED, f"These are the {WORDS[taste]} foods that suit it best."
        return MODEL, f"The model expects something {WORDS[taste]} in a dish like this."

    def _counted(self, dish: Given, taste: str) -> str | None:
        """The food of the dish whose recipes most often have the taste. A rare one is counted as its kind."""
        kitchen, totals = self._kitchen, self._kitchen.totals.by_kind
        row = totals.tastes[TASTES.index(taste)]
        witnesses = (self._witness(column) for column in self._telling(dish.columns))
        known = [at for at in witnesses if at is not None and self._pantry.strengths(taste)[at] < CLEAR_TASTE]
        share, column = max(((row[column] / totals.foods[column], column) for column in known), default=(0, 0))
        if share < _OFTEN:
            return None
        counts = f"{row[column]:,} of {totals.foods[column]:,}"
        return (
            f"{round(10 * share)} in 10 recipes with {kitchen.names[column]} have something {WORDS[taste]} ({counts})."
        )

    def _telling(self, columns: list[int]) -> list[int]:
        """The foods whose recipes are like this dish. Butter's are mostly cakes, and say nothing of a salmon."""
        course = self._course(columns)
        at_home = [column for column in columns if not course or self._courses.at_home[course][column]]
        return [
            column
            for column in at_home
            if not self._kitchen.staples[column] and not _is_fat(self._kitchen.foods[column])
        ]

    def _witness(self, column: int) -> int | None:
        kitchen, food = self._kitchen, self._kitchen.foods[column]
        above = map(kitchen.column_of, food_table().ancestors(food)[:2] if food else ())
        counts = kitchen.totals.by_kind.foods
        return next((at for at in (column, *above) if at is not None and counts[at] >= _ENOUGH_RECIPES), None)

    def _offered(self, tasting: Tasting) -> np.ndarray:
        """Nothing that is foreign to the dish's course: soy sauce does not salt a caramel."""
        course = self._course(tasting.dish.columns)
        return tasting.allowed & ~self._courses.foreign[course] if course else tasting.allowed.copy()

    def _course(self, columns: list[int]) -> str | None:
        return course_of([self._courses.leaning(column) for column in columns])

    def _chances(self, columns: list[int]) -> np.ndarray:
        kitchen = self._kitchen
        return log_shares(kitchen.model, multi_hot([columns], len(kitchen.names)), kitchen.tried)[0]

    @cached_property
    def _courses(self) -> Courses:
        return Courses(self._kitchen)


def _settled(tasting: Tasting) -> Iterator[str]:
    """The tastes that are no need, whatever the model expects."""
    dish, weighing = tasting.dish, tasting.weighing
    yield from (*weighing.plenty, *weighing.excess)
    yield from (taste for taste in needless(dish.foods) if taste not in weighing.lacking)
    if weighing.levels and is_baked(dish.foods):
        yield "sour"
    is_salted = "salted" in str(dish.recipe).lower().split()
    if is_salted and ("salty", CARAMEL_RULE) in wanted(dish.foods):
        yield "salty"


def _is_fat(food: Food | None) -> bool:
    return bool(food and food.category == "oil")


def _sources(taste: str, foods: Sequence[Food]) -> str:
    names = [food.name for food in foods if food.tastes.get(taste, 0) >= CLEAR_TASTE]
    return f"Next time, use less {listed_names(names)}." if names else ""
