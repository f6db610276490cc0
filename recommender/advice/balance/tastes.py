"""A dish's tastes, what it lacks and what it has too much of. Amounts are unknown, so only presence counts."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.special import logsumexp

from kg.foods.schema import CLEAR_TASTE, TASTES
from kg.foods.table import Food
from recommender.advice.balance.results import Need
from recommender.advice.kitchen import Kitchen
from recommender.advice.leave_one_out import log_shares
from recommender.data.vocabulary import multi_hot

AMOUNTS = "Tastes are model-labelled, and amounts are unknown here: a pinch counts as much as a cup. Taste as you go."
COUNTED, RULE = "counted", "rule of thumb"

# A taste is needed when the dish has none of it, and its foods get this share of the model's chances for one more
# ingredient. Each is set on validation recipes by how often it asks for the taste in a recipe that never had it.
SHARES = {"sweet": 0.066, "sour": 0.086, "salty": 0.4, "bitter": 0.3, "umami": 0.35, "fat": 0.4, "hot": 0.25}
_BY_RULE = 3.0  # A rule of thumb needs that many times less. One for salt always holds, but may come last.
_ENOUGH_RECIPES = 20
_SALT = "Nothing in it is salty, and salt brings out the other tastes."
_MADE_FOR = {"sour": "acid", "sweet": "sweetener", "salty": "salty seasoning", "umami": "savoury depth", "hot": "heat"}
_WORDS = {"umami": "savoury", "fat": "rich"}
_AGAINST = {  # what offsets a taste that is in excess
    "sweet": "sour",
    "sour": "sweet",
    "salty": "sour",
    "bitter": "sweet",
    "fat": "sour",
    "hot": "fat",
}


class Palate:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen

    def needs(self, dish: list[int], foods: list[Food], offered: np.ndarray, top: int, asked: list[str]) -> list[Need]:
        """The tastes that it lacks, most needed first. Those `asked` for come first, whatever the dish has."""
        shares, strengths, rules = self._log_shares(dish), tastes_of(foods), dict(_rules(foods))
        urgency = {
            taste: share - np.log(SHARES[taste]) + np.log(_BY_RULE) * (taste in rules and taste != "salty")
            for taste, share in self.taste_shares(dish).items()
            if strengths[taste] < CLEAR_TASTE
        }
        needed = [taste for taste in urgency if urgency[taste] >= 0 or (taste == "salty" and taste in rules)]
        needs = []
        for taste in dict.fromkeys([*asked, *sorted(needed, key=urgency.__getitem__, reverse=True)]):
            counted = self._counted(dish, taste)
            if taste in rules:
                basis, reason = RULE, rules[taste]
            elif counted:
                basis, reason = COUNTED, counted
            else:
                basis, reason = "model", f"The model expects something {_WORDS.get(taste, taste)} in a dish like this."
            needs.append(Need(taste, self._menders(taste, shares, offered, top), reason, basis))
        return needs

    def excess(self, dish: list[int], foods: list[Food], offered: np.ndarray, top: int) -> list[Need]:
        """The tastes that most of its foods press, each with the foods that would offset it."""
        found, tasty = [], [food for food in foods if food.tastes or food.aromas]
        for taste, against in _AGAINST.items():
            strong = [food.name for food in foods if food.tastes.get(taste, 0) >= CLEAR_TASTE]
            if len(strong) >= 3 and len(strong) >= 0.5 * len(tasty) and tastes_of(foods)[against] < CLEAR_TASTE:
                names = f"{', '.join(strong[:-1])} and {strong[-1]}".capitalize()
                remedy = f"Use less, or add something {_WORDS.get(against, against)}."
                reason = f"{names} are all {_WORDS.get(taste, taste)}. {remedy}"
                found.append(Need(taste, self._menders(against, self._log_shares(dish), offered, top), reason, RULE))
        return found

    def taste_shares(self, dish: list[int]) -> dict[str, float]:
        """The log of the model's chance that one more ingredient has each taste, for those that the run can give."""
        shares, clear = self._log_shares(dish), (self._strengths >= CLEAR_TASTE) & self._kitchen.tried
        return {
            taste: float(logsumexp(shares[marks])) for taste, marks in zip(TASTES, clear, strict=True) if marks.any()
        }

    def _log_shares(self, dish: list[int]) -> np.ndarray:
        kitchen = self._kitchen
        return log_shares(kitchen.model, multi_hot([dish], len(kitchen.names)), kitchen.tried)[0]

    def _menders(self, taste: str, shares: np.ndarray, offered: np.ndarray, top: int) -> tuple[str, ...]:
        """Foods whose strongest taste it is: sour cream is no way to cut fat."""
        own = self._strengths[TASTES.index(taste)]
        others = np.delete(self._strengths, TASTES.index(taste), axis=0)
        fit = offered & (own >= CLEAR_TASTE) & (own >= others.max(axis=0))
        fit &= (taste != "sour") | (self._strengths[TASTES.index("fat")] < CLEAR_TASTE)
        columns = np.flatnonzero(fit)
        foods = self._kitchen.foods
        made_for_it = [(foods[column] or Food("")).roles[:1] == (_MADE_FOR.get(taste),) for column in columns]
        best = columns[np.argsort(-(shares + own)[columns] - 1.5 * np.array(made_for_it), kind="stable")[:top]]
        return tuple(self._kitchen.names[column] for column in best)

    def _counted(self, dish: list[int], taste: str) -> str | None:
        """The food of the dish whose recipes most often have the taste, if a quarter of them do."""
        kitchen, totals = self._kitchen, self._kitchen.totals
        row = totals.tastes[TASTES.index(taste)]
        known = [column for column in dish if totals.foods[column] >= _ENOUGH_RECIPES and not kitchen.staples[column]]
        share, column = max(((row[column] / totals.foods[column], column) for column in known), default=(0, 0))
        if share < 0.25:
            return None
        counts, word = f"{row[column]:,} of {totals.foods[column]:,}", _WORDS.get(taste, taste)
        return f"{round(10 * share)} in 10 recipes with {kitchen.names[column]} have something {word} ({counts})."

    @cached_property
    def _strengths(self) -> np.ndarray:
        """tastes x ingredients."""
        return np.array(
            [[food.tastes.get(taste, 0) if food else 0 for food in self._kitchen.foods] for taste in TASTES]
        )


def tastes_of(foods: list[Food]) -> dict[str, int]:
    """Each taste's strength in the food that has most of it, from 0 to 3."""
    return {taste: max((food.tastes.get(taste, 0) for food in foods), default=0) for taste in TASTES}


def balancing(food: Food, rest: list[Food]) -> str:
    """The rule of thumb by which the rest of a dish needs this food, or ""."""
    lacking = tastes_of(rest)
    needed = (rule for taste, rule in _rules(rest) if lacking[taste] < CLEAR_TASTE <= food.tastes.get(taste, 0))
    return next((rule for rule in needed if rule != _SALT or food.roles[:1] == ("salty seasoning",)), "")


def _rules(foods: list[Food]) -> Iterator[tuple[str, str]]:
    def having(taste: str, strength: int = CLEAR_TASTE) -> list[Food]:
        return [food for food in foods if food.tastes.get(taste, 0) >= strength]

    savoury = any(food.category in ("meat", "seafood", "vegetable", "legume") for food in foods) or having("umami")
    baked = any(food.roles[:1] in (("sweetener",), ("leavener",)) for food in foods)
    if savoury and not baked and len(having("fat")) >= max(2, len(foods) / 2):
        yield "sour", "It is rich, and sour cuts fat."
    if len(having("sour", 3)) >= 2 and not savoury:
        yield "sweet", "It is sharp, and sweet tempers sour."
    if len(having("hot", 3)) >= 2:
        yield "fat", "It is hot, and fat softens heat."
    if savoury and not baked:
        yield "salty", _SALT
