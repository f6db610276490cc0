"""What the model-written tables say about two ingredients of a run: a cook's why, and the dishes that have both."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from kg.foods.lore import named_dishes, pairings
from kg.foods.table import Food, food_table

_MANY_KINDS = 45  # The partners of a heading as broad as "cheese" say little of one of its kinds.


class Tie(NamedTuple):
    """An entry of the table of pairings, turned so that the given side comes first."""

    given: str
    partner: str
    why: str
    exact: bool  # It is about these very foods, and not about what one is a kind of.


class Cookbook:
    """The two tables by the usual names of foods. It is the same for every run."""

    def __init__(self) -> None:
        self.pairings, self.dishes = pairings(), named_dishes()
        self.partners = cache(self._partners)
        self.above = cache(self._above)
        self.below = cache(self._below)
        self.dishes_with = cache(self._dishes_with)

    def links(self, given: str, partner: str) -> Iterator[Tie]:
        """Those between the two foods, then those of one with a kind above the other."""
        pairs = [(given, partner)]
        pairs += [(kind, partner) for kind in self.above(given)]
        pairs += [(given, kind) for kind in self.above(partner)]
        for place, (first, second) in enumerate(pairs):
            if (why := self.pairings.get(first, {}).get(second)) is not None:
                yield Tie(first, second, why, not place)
            if (why := self.pairings.get(second, {}).get(first)) is not None:
                yield Tie(first, second, why, not place)

    def _partners(self, name: str) -> list[str]:
        """Those in the food's own list, best first, and then the foods that have it in theirs."""
        return list(dict.fromkeys([*self.pairings.get(name, ()), *self._naming.get(name, ())]))

    def likeness(self, first: Food, second: Food) -> float:
        """Above zero for two foods that do the same job, have something else in common, and share partners."""
        if first.category != second.category or first.roles[:1] != second.roles[:1] or first is second:
            return 0
        shared = len(self.pairings.get(first.name, {}).keys() & self.pairings.get(second.name, {}).keys())
        kin = any(len(self.below(kind)) < _MANY_KINDS for kind in {*parents_of(first)} & {*parents_of(second)})
        smell = first.aromas[:1] == second.aromas[:1] and first.category not in ("vegetable", "meat", "seafood")
        return shared + kin + smell if (kin and shared + smell > 1) or (smell and shared > 2) else 0

    def dishes_of(self, name: str) -> dict[int, int]:
        """As `dishes_with`, for this very food."""
        return self._places.get(name, {})

    def _above(self, name: str) -> tuple[str, ...]:
        """The kinds whose partners it may borrow, nearest first. Having none of its own, it borrows from any."""
        table = food_table()
        kinds = [kind.name for kind in table.ancestors(table.foods[name]) if not kind.group]
        if name not in self.pairings:
            return tuple(kinds)
        return tuple(kind for kind in kinds if kind == "fish" or len(self.below(kind)) < _MANY_KINDS)

    def _below(self, name: str) -> tuple[str, ...]:
        """The food, with all its varieties and kinds."""
        found = [name]
        for each in found:
            found += [child for child in self._children.get(each, ()) if child not in found]
        return tuple(found)

    def _dishes_with(self, name: str) -> dict[int, int]:
        """The number of each dish that has the food or a kind of it, with its place there, from 0."""
        places: dict[int, int] = {}
        for each in reversed(self.below(name)):
            places |= self.dishes_of(each)
        return places

    @cached_property
    def _naming(self) -> dict[str, list[str]]:
        naming = defaultdict(list)
        for food, partners in self.pairings.items():
            for partner in partners:
                naming[partner].append(food)
        return dict(naming)

    @cached_property
    def _places(self) -> dict[str, dict[int, int]]:
        places: dict[str, dict[int, int]] = defaultdict(dict)
        for number, dish in enumerate(self.dishes):
            for place, name in enumerate(dish.foods):
                places[name][number] = place
        return dict(places)

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for food in food_table().foods.values():
            for parent in parents_of(food):
                children[parent].append(food.name)
        return dict(children)


def parents_of(food: Food) -> tuple[str, ...]:
    return (food.variety_of, *food.kind_of) if food.variety_of else food.kind_of


@cache
def cookbook() -> Cookbook:
    return Cookbook()
