"""Two other ways to ask than "what completes this recipe?": classic pairings, and surprising ones.

Each mode adds its parts to a share of the model's own, and marks the foods that deserve its name.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from kg.foods.lore import SWEET
from kg.foods.table import Food
from recommender.advice.flavours import is_ready_made, is_structural
from recommender.advice.kin import Kin
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.affinity import COOKS, DISHES, LIKE_FOODS, RECIPES, TITLES, Affinity, Ties
from recommender.advice.pairing.cooks import cookbook
from recommender.advice.pairing.counts import shunned
from recommender.advice.pairing.courses import Courses
from recommender.advice.pairing.pattern import Pattern
from recommender.advice.pairing.plate import Plate

WHOLE_DISH, FAMILIARITY, VARIETY, PATTERN = "whole dish", "familiarity", "variety", "pattern of pairs"
MODEL_SHARE = 0.5  # of each of the model's parts
SELDOM = 2  # A pair in no more recipes than this is seldom, whatever chance would give.
_NEW, _MOST_IF_NEW = 0.7, 25  # So is one in this share of what chance would give, up to so many recipes.

_CLASSIC = {COOKS: 3.6, LIKE_FOODS: 3.0, DISHES: 1.7, TITLES: 1.6, RECIPES: 2.5}
# Only the named dishes know a pair's cuisine and course. The rest speaks for the food's commonest use.
_IN_CONTEXT = {COOKS: 3.0, LIKE_FOODS: 2.0, DISHES: 4.0, TITLES: 1.0, RECIPES: 1.5}
_IF_UNUSUAL = {COOKS: 2.5, LIKE_FOODS: 1.0, DISHES: 4.0, TITLES: 0.0, RECIPES: 0.0}
_SURPRISING = {COOKS: 2.0, LIKE_FOODS: 9.0}
_PATTERN_WEIGHT = 2.0
_LEAST, _LEAST_IF_UNTRIED = 0.2, 0.03  # the evidence that a suggestion needs
_WELL_KNOWN, _COMMONPLACE = 0.65, 0.9  # for being named by many cooks, and against being in every recipe
_UNEARNED = 0.7  # of the log of a food's recipes, which the model's score holds
_NO_TIE = 0.25  # It keeps one food of the dish, with which nothing is known, from bringing a mean to zero.
_FEW_DISHES, _AT_HOME = 0.03, 0.3  # in named dishes of a cuisine: added to all, and to the foods at home there
_IN_A_DISH = 0.2  # A weaker tie through named dishes is a chance meeting.
_FLESH, _STARCH, _CHEESE = 1, 2, 3
_WIDELY_NAMED, _COMMON_SHARE = 60, 0.04
_REPEAT, _MOST_REPEATS = 0.45, 4  # for each better food from the same shelf
_BASES = {"stock", "milk", "cooking fat", "solid fat", "mixer", "starch"}
_MADE_UP = {"sauce", "dressing", "mixer", "spread", "stock", "garnish", "cooking fat", "milk", "spice blend", "liqueur"}


class Ranking(NamedTuple):
    parts: dict[str, np.ndarray]
    fit: np.ndarray


class Modes:
    def __init__(self, kitchen: Kitchen, kin: Kin, courses: Courses) -> None:
        self._kitchen, self._kin, self._sweetish = kitchen, kin, courses.at_home[SWEET]
        self._affinity, self._pattern = Affinity(kitchen), Pattern(kitchen.totals, kin.attested)
        self.at_home = lru_cache(maxsize=64)(self._at_home)
        self._is_new_to = lru_cache(maxsize=512)(self._new_to)
        self._forms = lru_cache(maxsize=1024)(kin.forms)
        self._twins = lru_cache(maxsize=1024)(kin.twins)

    def classic(self, plate: Plate) -> Ranking:
        """What goes with these in particular. A food that suits all of them beats one that is wedded to one."""
        course = None if plate.is_judged else plate.course
        ties = [self._affinity.ties(column, plate.cuisine, course) for column in plate.telling]
        worth = _IF_UNUSUAL if plate.is_unusual else _IN_CONTEXT if plate.cuisine or course else _CLASSIC
        parts = _for_whole_dish(ties, plate.weights, worth)
        fit = sum(parts.values()) >= self._least
        if not any(each.linked.any() for each in ties):  # No cook has spoken, so the model's word is enough.
            fit |= self._model_likes(plate)
        named = np.any([each.named for each in ties], axis=0)
        named |= np.any([each.linked for each in ties], axis=0) & (self._centres == _STARCH)
        fit &= (named | ~self._base) & self._suits(plate, ties)
        return Ranking(parts | {FAMILIARITY: self._familiarity}, fit)

    def surprising(self, plate: Plate) -> Ranking:
        """What is new to the main foods, although foods like them go with it, and it suits the rest."""
        ties = [self._affinity.ties(column, None, None) for column in plate.telling]
        parts = _for_whole_dish(ties, plate.weights, _SURPRISING)
        pattern = _PATTERN_WEIGHT * self._pattern.liking(plate.telling, plate.weights)
        fit = sum(parts.values()) >= self._least / 2
        if not any(each.linked.any() for each in ties):
            fit |= (pattern > _LEAST) | self._model_likes(plate)
        fit &= self._discoveries & self._suits(plate, ties)
        fit &= (self._centres != _FLESH) | np.any([each.linked for each in ties], axis=0)  # It would be another dish.
        for column, each in zip(plate.telling, ties, strict=True):
            if column in plate.mains or column in plate.telling[:2]:
                fit &= ~each.named
            if column in plate.mains:
                fit &= self._is_new_to(column) & (each.strengths[DISHES] < _IN_A_DISH)
        return Ranking(parts | {PATTERN: pattern, FAMILIARITY: self._familiarity + self._renown}, fit)

    def _at_home(self, cuisine: str, course: str | None) -> np.ndarray:
        """Below zero for the foods that a cuisine's named dishes do without. Zero for a cuisine that has none."""
        if not (uses := self._affinity.uses(cuisine, course)).any():
            return uses
        uses = uses + _AT_HOME * np.array([bool(food and cuisine in food.cuisines) for food in self._kitchen.foods])
        return np.minimum(np.log((uses + _FEW_DISHES) / 2), 0.5)

    def variety(self, plate: Plate, scores: np.ndarray, fit: np.ndarray) -> np.ndarray:
        """Against a third cheese or a fourth nut: each better one from its shelf counts."""
        shelves, columns = self._kin.shelves, np.flatnonzero(fit & self._kitchen.tried)
        columns = columns[np.lexsort((-scores[columns], shelves[columns]))]
        repeats = np.zeros(len(scores))
        repeats[columns] = np.arange(len(columns)) - np.searchsorted(shelves[columns], shelves[columns])
        if len(plate.telling) > 1:
            repeats += np.isin(shelves, shelves[plate.telling])
        return -_REPEAT * np.minimum(repeats, _MOST_REPEATS)

    def _model_likes(self, plate: Plate) -> np.ndarray:
        lifts = self._kitchen.lifts(plate.given)
        return lifts > np.quantile(lifts[self._kitchen.tried], 0.8)

    def _suits(self, plate: Plate, ties: list[Ties]) -> np.ndarray:
        """No twin of a given food, no rival to its meat, starch or cheese, and nothing that a main food shuns."""
        suits = ~plate.misfits & ~np.any([self._forms(column) for column in plate.given], axis=0)
        for column, each in zip(plate.telling, ties, strict=True):
            suits &= each.named | ~self._twins(column)
            if self._centres[column]:
                suits &= each.named | (self._centres != self._centres[column])
            if self._centres[column] == _FLESH and column == plate.mains[0] and each.linked.any():
                suits &= self._suits_flesh(each, is_alone=len(ties) == 1)
            if column in plate.mains:
                known = each.linked | (each.strengths[COOKS] > 0) | (each.strengths[DISHES] > 0)
                suits &= known | ~shunned(self._kitchen.totals.by_kind, column)
        return suits

    def _suits_flesh(self, ties: Ties, is_alone: bool) -> np.ndarray:
        """A sweet food needs a tie of its own: that strawberry goes with rhubarb does not bring it to mackerel."""
        strength = sum(ties.strengths.values())
        has_tie = is_alone | ~self._sweetish | (strength - ties.strengths[LIKE_FOODS] >= _LEAST / 2)
        return has_tie & (strength >= self._least / 4)

    def _new_to(self, column: int) -> np.ndarray:
        """Green olives are no surprise where black ones are a habit, and a near relative is none at all."""
        kitchen, sorts = self._kitchen, self._kin.sorts
        new = ~self._kin.relatives(column)
        for totals in (each.by_kind for each in (kitchen.totals, kitchen.own) if each):
            together, chance = totals.partners(column), totals.expected(column)
            habits = together > np.maximum(2 * SELDOM, 1.25 * chance)
            new &= (together <= np.clip(_NEW * chance, SELDOM, _MOST_IF_NEW)) & ~np.isin(sorts, sorts[habits])
        return new

    @cached_property
    def _least(self) -> np.ndarray:
        return np.where(self._kitchen.tried, _LEAST, _LEAST_IF_UNTRIED)

    @cached_property
    def _log_counts(self) -> np.ndarray:
        return np.log(self._kitchen.counts + 10)

    @cached_property
    def _familiarity(self) -> np.ndarray:
        """Being in many recipes earns nothing from the model. Being known to cooks does, and being everywhere costs."""
        kitchen = self._kitchen
        shares = kitchen.counts / max(sum(each.recipes for each in (kitchen.totals, kitchen.own) if each), 1)
        common = np.log1p((shares / _COMMON_SHARE) ** 2) / 2
        values = self._renown - _COMMONPLACE * common - _UNEARNED * MODEL_SHARE * self._log_counts
        return values - np.median(values)

    @cached_property
    def _renown(self) -> np.ndarray:
        """From the cooks' lists that name a food. One that the table lacks is taken to be middling."""
        mentions = np.where([food is None for food in self._kitchen.foods], _WIDELY_NAMED / 3, self._affinity.mentions)
        return _WELL_KNOWN * np.log(3 + np.minimum(mentions, _WIDELY_NAMED))

    @cached_property
    def _base(self) -> np.ndarray:
        """What a recipe is built on, or comes in a packet. Only a cook's own word makes a partner of it."""

        def is_base(food: Food, mentions: float) -> bool:
            if food.roles[:1] == ("sweetener",):
                return mentions < _WIDELY_NAMED / 2  # Honey is a flavour, and sugar is not.
            return is_structural(food) or is_ready_made(food) or not _BASES.isdisjoint(food.roles[:1])

        foods = zip(self._kitchen.foods, self._affinity.mentions.tolist(), strict=True)
        return np.array([food is not None and is_base(food, mentions) for food, mentions in foods])

    @cached_property
    def _centres(self) -> np.ndarray:
        """Of what a dish has only one: its meat or fish, its starch, its cheese. Any other food has zero."""

        def centre(category: str, roles: tuple[str, ...]) -> int:
            if category in ("meat", "seafood") and roles[:1] == ("protein",) and "savoury depth" not in roles:
                return _FLESH
            if category == "grain" and roles[:1] == ("starch",):
                return _STARCH
            return _CHEESE if roles and roles[0].endswith(" cheese") else 0

        return np.array([centre(food.category, food.roles) if food else 0 for food in self._kitchen.foods])

    @cached_property
    def _discoveries(self) -> np.ndarray:
        """Foods with a flavour of their own. A sauce, a mix or a noodle is no discovery."""
        listed = cookbook().pairings
        flavours = [
            food is None or (food.name in listed and not _MADE_UP.intersection(food.roles[:1]))
            for food in self._kitchen.foods
        ]
        return np.array(flavours) & ~self._base & ~self._kin.vague


def _for_whole_dish(ties: list[Ties], weights: np.ndarray, worth: dict[str, float]) -> dict[str, np.ndarray]:
    """Each kind of evidence, averaged over the dish, and what a food loses by suiting only a part of it."""
    scale = float((weights**2).sum() ** -0.35)  # Few foods suit all of a long list, so averages shrink.
    table = np.array([[each.strengths[name] * value for name, value in worth.items()] for each in ties], np.float32)
    parts = dict(zip(worth, np.tensordot(scale * weights, table, 1), strict=True))
    if len(ties) > 1:
        even = np.exp(weights @ np.log(table.sum(axis=1) + _NO_TIE)) - _NO_TIE
        parts[WHOLE_DISH] = scale * even - sum(parts.values())
    return parts
