"""Finding the named dish that best shows a pair. A set of dishes is an integer, with one bit for each."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from kg.foods.lore import NamedDish
from recommender.advice.pairing.cooks import cookbook

_LEADING, _DEFINING = 3, 7  # A dish shows a pair if one is among its first three foods, and both in its first seven.


class Showing(NamedTuple):
    dish: NamedDish
    foods: list[str]  # those of the user's dish that it has


class _Standing(NamedTuple):
    """The dishes in which a food is the first, is leading, and is defining."""

    first: int
    leading: int
    defining: int


class Showcase:
    """The dishes of some courses and a cuisine. One that it has shown, it shows again only for want of another."""

    def __init__(self, courses: tuple[str, ...], cuisine: str | None) -> None:
        self._open, self._shown = _dishes_of(courses, cuisine), 0

    def showing(self, candidate: str, given: Sequence[str], is_needed: bool = False) -> Showing | None:
        """The dish that has the candidate and most of `given`, the earlier before the later.

        With `is_needed`, it has the first of them.
        """
        own = _standing(candidate)
        shared = {name: dishes for name in given if (dishes := self._open & _showing_pair(candidate, own, name))}
        if not shared or (is_needed and given[0] not in shared):
            return None
        lead = next(iter(shared))
        dishes = shared[lead]
        wishes = ~self._shown, *(_standing(name).defining for name in given), _standing(lead).first, own.leading
        for wish in wishes:
            dishes = dishes & wish or dishes
        chosen = dishes & -dishes  # the lowest bit
        self._shown |= chosen
        return Showing(cookbook().dishes[_order()[chosen.bit_length() - 1]], [n for n in shared if shared[n] & chosen])


def _showing_pair(name: str, own: _Standing, other_name: str) -> int:
    other, below = _standing(other_name), cookbook().below
    dishes = own.leading & other.defining | own.defining & other.leading
    return 0 if not dishes or name in below(other_name) or other_name in below(name) else dishes


@cache
def _standing(name: str) -> _Standing:
    bits, places = _bits(), cookbook().dishes_with(name)
    return _Standing(*(sum(bits[at] for at in places if places[at] < limit) for limit in (1, _LEADING, _DEFINING)))


@cache
def _dishes_of(courses: Collection[str], cuisine: str | None) -> int:
    dishes = zip(_bits(), cookbook().dishes, strict=True)
    return sum(bit for bit, dish in dishes if dish.course in courses and cuisine in (None, dish.cuisine))


@cache
def _order() -> list[int]:
    """The dishes' numbers, the likeliest to be known first: those early in the list of a cuisine that has many."""
    lists: dict[str, list[int]] = {}
    for number, dish in enumerate(cookbook().dishes):
        lists.setdefault(dish.cuisine, []).append(number)
    ranks = {number: (place + 10) / len(own) ** 2 for own in lists.values() for place, number in enumerate(own)}
    return sorted(ranks, key=ranks.__getitem__)


@cache
def _bits() -> list[int]:
    bits = {number: 1 << bit for bit, number in enumerate(_order())}
    return [bits[number] for number in range(len(bits))]
