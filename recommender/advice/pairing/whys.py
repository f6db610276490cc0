"""The courses and cuisines that a cook's why speaks of. "Carbonara" is no reason to put egg in a Thai sweet."""

from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files

import rtoml

from kg.foods.lore import named_dishes
from kg.foods.schema import CUISINES
from kg.sources.titles import cuisine_phrases, words_of

_NOTHING = "none"


class _Phrasebook:
    """Phrases, each under one heading or more."""

    def __init__(self, entries: Iterable[tuple[list[str], str]]) -> None:
        self._by_opening: dict[str, list[tuple[list[str], str]]] = {}
        for words, heading in sorted(entries, key=lambda entry: -len(entry[0])):
            self._by_opening.setdefault(words[0], []).append((words, heading))

    def headings_in(self, text: str) -> frozenset[str]:
        """The longest phrase at a place hides those inside it."""
        words, found, end = words_of(text), set(), 0
        for at, word in enumerate(words):
            if at >= end and word in self._by_opening:
                here = [entry for entry in self._by_opening[word] if words[at : at + len(entry[0])] == entry[0]]
                end = at + len(here[0][0]) if here else at
                headings = {heading for phrase, heading in here if at + len(phrase) == end}
                found |= set() if _NOTHING in headings else headings
        return frozenset(found)


def suits(why: str, courses: Collection[str], cuisine: str | None = None) -> bool:
    """It does unless it speaks only of other courses, or only of other cuisines.

    >>> suits("carbonara", ["sweet"]), suits("carbonara", ["savoury"], "thai"), suits("carbonara", ["savoury"])
    (False, False, True)
    """
    if (named := courses_in(why)) and named.isdisjoint(courses):
        return False
    return cuisine not in CUISINES or not (named := cuisines_in(why)) or cuisine in named


@cache
def courses_in(why: str) -> frozenset[str]:
    return _courses().headings_in(why)


@cache
def cuisines_in(why: str) -> frozenset[str]:
    return _cuisines().headings_in(why)


@cache
def _courses() -> _Phrasebook:
    return _Phrasebook([*_listed("courses"), *_dish_names("course")])


@cache
def _cuisines() -> _Phrasebook:
    of_titles = [(phrase.split(), cuisine) for phrase, cuisine in cuisine_phrases().items()]
    return _Phrasebook([*_listed("cuisines"), *of_titles, *_dish_names("cuisine")])


def _listed(section: str) -> list[tuple[list[str], str]]:
    lists = rtoml.loads((files("mirepoix_data") / "whys.toml").read_text(encoding="utf-8"))[section]
    return [(words_of(phrase), heading) for heading, text in lists.items() for phrase in text.split(",")]


def _dish_names(field: str) -> list[tuple[list[str], str]]:
    """Without its number, Chicken 65 would claim every why that says chicken."""
    return [(words_of(dish.name), getattr(dish, field)) for dish in named_dishes() if not dish.name[-1].isdigit()]
