"""The foods that give a dish a taste, or that offset one. The rules are model-written."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from kg.foods.schema import CLEAR_TASTE, TASTES
from kg.foods.table import Food, food_table
from recommender.advice.kitchen import Kitchen

Shelf = Callable[[Food], bool]

_FOR_ITS_JOB = 1.5  # added to the log chance of a food whose main job is to give the taste


def _job(*roles: str) -> Shelf:
    return lambda food: bool(food.roles) and food.roles[0] in roles


def _kind(*names: str) -> Shelf:
    return lambda food: any(each.name in names for each in (food, *food_table().ancestors(food)))


def _named(*names: str) -> Shelf:
    return lambda food: food.name in names


def _is_flavoured_salt(food: Food) -> bool:
    return food.name.endswith(" salt") and bool(food.aromas)


def _bitter_flavouring(food: Food) -> bool:
    return food.tastes.get("bitter", 0) >= CLEAR_TASTE and _job("brew", "flavouring")(food)


_ACID, _SWEETENER, _CREAM, _SOURED = _job("acid"), _job("sweetener"), _job("cream"), _job("soured dairy")
PLAIN_SALT, _HERB = _named("salt"), _job("soft herb")
_STARCH = _named("potato", "rice", "pasta", "noodle", "white bean", "couscous")
_MADE_FOR = {
    "sour": _ACID,
    "sweet": _SWEETENER,
    "salty": _job("salty seasoning"),
    "umami": _job("savoury depth"),
    "hot": _job("heat"),
}
COOLING = _kind("yogurt"), _kind("coconut milk", "coconut cream"), _job("soured dairy", "cream", "milk")

FOR_SWEETS = PLAIN_SALT, _named("flaky salt", "miso", "pretzel")


class Remedy(NamedTuple):
    advice: str
    shelves: Sequence[Shelf]  # The best food of each is offered in turn.


REMEDIES = {
    "salty": Remedy(
        "Only more of the unsalted part, or water, lowers the salt. Acid, cream or a little sugar hides some.",
        (_ACID, _STARCH, lambda food: _CREAM(food) or _SOURED(food), _SWEETENER),
    ),
    "sweet": Remedy(
        "Acid cuts sweetness, and so does a pinch of salt or something bitter.",
        (_ACID, PLAIN_SALT, _SOURED, _bitter_flavouring),
    ),
    "sour": Remedy("Sugar tempers acid, and fat rounds it.", (_SWEETENER, _CREAM, _named("butter", "olive oil"))),
    "bitter": Remedy("Salt dulls bitterness best, then sugar, fat or acid.", (PLAIN_SALT, _SWEETENER, _CREAM, _ACID)),
    "umami": Remedy("Acid and fresh herbs lift it, and something plain spreads it out.", (_ACID, _HERB, _STARCH)),
    "fat": Remedy("Skim off what you can, and cut the rest with acid.", (_ACID, _job("pickle"), _HERB)),
    "hot": Remedy(
        "Something creamy takes the burn away, and a little sugar helps. Oil and water only spread it.",
        (*COOLING, _SWEETENER),
    ),
}


class Pantry:
    """`chances` are the model's log chances for one more food in the dish, and `offered` marks those allowed."""

    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self._shelves: dict[Shelf, np.ndarray] = {}

    def giving(self, taste: str, chances: np.ndarray, offered: np.ndarray, top: int) -> tuple[str, ...]:
        """Foods whose strongest taste it is: sour cream is no way to cut fat."""
        own = self.strengths(taste)
        fit = offered & (own >= CLEAR_TASTE) & (own >= self._strengths.max(axis=0))
        fit &= (taste != "sour") | (self.strengths("fat") < CLEAR_TASTE)
        fit &= ~self._on(_is_flavoured_salt)
        made_for_it = self._on(_MADE_FOR[taste]) if taste in _MADE_FOR else 0
        return self._names(_best(fit, chances + own + _FOR_ITS_JOB * made_for_it, top))

    def offsetting(self, taste: str, chances: np.ndarray, offered: np.ndarray, top: int) -> tuple[str, ...]:
        """None of them has the taste itself."""
        fit = offered & (self.strengths(taste) < (CLEAR_TASTE if taste in ("sweet", "fat") else 1))
        return self.from_shelves(REMEDIES[taste].shelves, chances, fit, top)

    def from_shelves(self, shelves: Sequence[Shelf], chances: np.ndarray, fit: np.ndarray, top: int) -> tuple[str, ...]:
        rows = (_best(fit & self._on(shelf), chances, top) for shelf in shelves)
        in_turn = (column for column in chain.from_iterable(zip_longest(*rows)) if column is not None)
        return self._names(list(dict.fromkeys(in_turn))[:top])

    def strengths(self, taste: str) -> np.ndarray:
        return self._strengths[TASTES.index(taste)]

    def _on(self, shelf: Shelf) -> np.ndarray:
        if shelf not in self._shelves:
            self._shelves[shelf] = np.array([shelf(food) for food in self._foods])
        return self._shelves[shelf]

    def _names(self, columns: list[int]) -> tuple[str, ...]:
        return tuple(self._kitchen.names[column] for column in columns)

    @cached_property
    def _foods(self) -> list[Food]:
        return [food or Food("") for food in self._kitchen.foods]

    @cached_property
    def _strengths(self) -> np.ndarray:
        """tastes x ingredients."""
        return np.array([[food.tastes.get(taste, 0) for food in self._foods] for taste in TASTES])


def _best(fit: np.ndarray, scores: np.ndarray, top: int) -> list[int]:
    columns = np.flatnonzero(fit)
    return columns[np.argsort(-scores[columns], kind="stable")[:top]].tolist()
