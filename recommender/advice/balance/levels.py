"""How much salt, sugar, fat and acid a dish has by weight, beside dishes of its kind."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from kg.foods.table import Food, food_table
from kg.sources.titles import dish_of, dishes
from recommender.advice.balance.encoding import Traits
from recommender.advice.balance.portions import WeighedFood
from recommender.advice.balance.results import Level

TASTE_OF = {"salt": "salty", "sugar": "sweet", "fat": "fat", "acid": "sour"}
PERCENTILES = (2, 10, 50, 90, 98)
SWEET, SAVOURY = "sweet", "savoury"

# These are meant to be far saltier, sweeter or sourer than any dish.
_CONDIMENTS = {
    "pickle": re.compile(r"^(?:\S+ )?pickled(?: \w+){1,2}$|\b(?:pickles?|relish|kimchi|sauerkraut)$"),
    "seasoning": re.compile(r"\b(?:rub|seasoning|(?:spice|seasoning) (?:mix|blend)|salt)$"),
    "marinade": re.compile(r"\b(?:marinade|brine)$"),
    "preserve": re.compile(r"\b(?:jam|jelly|marmalade|preserves|chutney|syrup)$"),
    "frosting": re.compile(r"\b(?:frosting|icing|buttercream|ganache)$"),
}
_AFTER_HEAD = re.compile(r"(?: (?:with|in|for|on|recipe|[ivx]+)\b| \(| [-–] ).*")
KINDS = ("", *dishes(), *_CONDIMENTS)

# Grams of acid in a gram, by how sour the table calls a food. They are model-labelled, and rough.
_ACID = (0.0, 0.003, 0.008, 0.02)
_VINEGAR = 0.05  # likewise, for a very sour food whose job is to be so
_RICH_IN = {"salt": 0.02, "sugar": 0.3, "fat": 0.3, "acid": 0.02}
_TASTED = {"salt": 0.6, "sugar": 8, "fat": 10, "acid": 1}  # the least points of a percent that make an excess
_SWEET_FROM = 10  # % of sugar
_MOST_UNWEIGHED = 0.25  # the share of a dish's likely weight that may have no amount
_BEYOND = 1.4  # An excess is this many times the top of the usual range.
_PLURALS = {"": "dishes", "candy": "candies", "curry": "curries", "stir-fry": "stir-fries", "pasta": "pasta dishes"}


class Composition(NamedTuple):
    percents: dict[str, float]
    short: frozenset[str]  # what an uncounted food adds to, as "salt, to taste" and the pasta water's do
    course: str
    grams: float
    added: frozenset[str]  # what comes mostly from foods that are rich in it
    has_savoury: bool  # meat, fish, stock or an onion


def kind_of(title: str) -> str:
    """The kind of dish that a title names, of `KINDS`.

    >>> [kind_of(title) for title in ("Leek Soup", "Pickled Beets", "Cajun Spice Mix II", "Ribs with Dry Rub")]
    ['soup', 'pickle', 'seasoning', '']
    """
    head = _AFTER_HEAD.sub("", title.lower())
    return next((kind for kind, words in _CONDIMENTS.items() if words.search(head)), "") or dish_of(title)


def composition(portions: Sequence[WeighedFood], lexicon: Traits) -> Composition | None:
    """None if too little of the dish is weighed."""
    weighed = [each for each in portions if each.grams and each.eaten]
    unweighed = [each for each in portions if not each.grams and each.eaten]
    total = sum(map(_eaten, weighed))
    likely = sum(exp(lexicon.food(each.food, each.form)[1]) for each in unweighed if not each.purpose)
    likely += sum(_eaten(each) for each in weighed if not each.makeup)
    if len(weighed) < 2 or likely > _MOST_UNWEIGHED * total:
        return None
    grams = {what: sum(grams_of(what, each) for each in weighed) for what in TASTE_OF}
    percents = {what: 100 * each / total for what, each in grams.items()}
    uncounted = [each for each in portions if not (each.grams and each.eaten)]
    short = frozenset(what for what in TASTE_OF for each in uncounted if _share(what, each) >= _RICH_IN[what])
    added = frozenset(what for what, each in grams.items() if 2 * sum(_from_rich(what, weighed)) > each)
    has_savoury = any(_is_savoury(each.food) for each in portions)
    course = SWEET if percents["sugar"] >= _SWEET_FROM and not has_savoury else SAVOURY
    return Composition(percents, short, course, total, added, has_savoury)


def grams_of(what: str, portion: WeighedFood) -> float:
    return _eaten(portion) * _share(what, portion)


def group_name(kind: str, course: str) -> str:
    return f"{course} {kind}".strip()


class Group(NamedTuple):
    """The dishes that one is compared with."""

    name: str  # "soup", "sweet pie" or "savoury dish"
    plural: str
    kind: str
    course: str
    percentiles: Mapping[str, Sequence[float]]

    def usual(self, what: str) -> tuple[float, float]:
        return self.percentiles[what][1], self.percentiles[what][-2]

    def level(self, what: str, dish: Composition) -> Level:
        percent, at_least = dish.percents[what], what in dish.short
        low, high = self.usual(what)
        verdict = "high" if percent > high else "low" if percent < low and not at_least else "usual"
        if _figure(percent) in (_figure(low), _figure(high)):
            verdict = "usual"
        hedge = "at least " if at_least else "about " if what == "acid" and _figure(percent) != "0" else ""
        text = f"{hedge}{_figure(percent)}% {what}, where {self.plural} have {_figure(low)} to {_figure(high)}%"
        return Level(what, round(percent, 2), round(low, 2), round(high, 2), verdict, text, at_least)

    def is_excess(self, what: str, dish: Composition) -> bool:
        """Far beyond the usual, and from a food that is added for it: ribs are fat, and that is no fault."""
        *_, high, highest = self.percentiles[what]
        rare = min(highest, 2 * high) if what == "salt" else highest
        return what in dish.added and dish.percents[what] > max(rare, _BEYOND * high, high + _TASTED[what])

    def is_lacking(self, what: str, dish: Composition) -> bool:
        """Only of what such a dish is seasoned with: a bread needs no fat, and a drink nothing."""
        if self.kind == "drink" or not (self.kind or dish.has_savoury) or what in dish.short:
            return False
        lowest, low, *_ = self.percentiles[what]
        is_seasoning = what == ("sugar" if self.course == SWEET else "salt")
        return is_seasoning and dish.percents[what] < max(min(lowest, low / 2), low / 3)

    def has_plenty(self, what: str, dish: Composition) -> bool:
        return dish.percents[what] >= self.percentiles[what][-2]


def group_of(kind: str, dish: Composition, levels: Mapping[str, Mapping[str, Sequence[float]]]) -> Group | None:
    """A kind that is both sweet and savoury, as pies are, has a group for each. A sweet dip is just a sweet dish."""
    courses = [each for each in (SWEET, SAVOURY) if group_name(kind, each) in levels]
    course = course_in(kind, dish)
    if kind and courses == [SWEET] and not dish.has_savoury:
        course = SWEET  # a cake whose sugar was forgotten
    if course not in courses:
        return group_of("", dish, levels) if kind else None
    name, plural = kind or "dish", _PLURALS.get(kind) or kind + ("es" if kind.endswith("h") else "s")
    if len(courses) > 1 or not kind:
        name, plural = f"{course} {name}", f"{course} {plural}"
    return Group(name, plural, kind, course, levels[group_name(kind, course)])


def course_in(kind: str, dish: Composition) -> str:
    """Kinds for which sugar makes no difference have one group."""
    return {"drink": SWEET, "seasoning": SAVOURY, "pickle": SAVOURY, "marinade": SAVOURY}.get(kind, dish.course)


def _from_rich(what: str, portions: Sequence[WeighedFood]) -> list[float]:
    return [grams_of(what, each) for each in portions if _share(what, each) >= _RICH_IN[what]]


def _eaten(portion: WeighedFood) -> float:
    return (portion.grams or 0.0) * portion.eaten


def _share(what: str, portion: WeighedFood) -> float:
    if what == "acid":
        return _acid(portion.food)
    return getattr(portion.makeup, what) if portion.makeup else 0.0


@lru_cache(maxsize=10_000)
def _acid(name: str) -> float:
    food = food_table().foods.get(name) or Food(name)
    sourness = food.tastes.get("sour", 0)
    return _VINEGAR if sourness == 3 and food.roles[:1] == ("acid",) else _ACID[sourness]


@lru_cache(maxsize=10_000)
def _is_savoury(name: str) -> bool:
    table = food_table()
    if not (food := table.foods.get(name)):
        return False
    is_flesh = food.category in ("meat", "seafood") and food.roles[:1] == ("protein",)
    return is_flesh or "stock" in food.roles or any(each.name == "allium" for each in table.ancestors(food))


def _figure(percent: float) -> str:
    """
    >>> [_figure(percent) for percent in (17.6, 2.94, 0.42, 0.034, 0.001)]
    ['18', '2.9', '0.4', '0.03', '0']
    """
    return f"{round(percent, 0 if percent >= 10 else 1 if percent >= 0.095 else 2):g}"
