"""Named dishes that use what a cook has."""

from collections.abc import Sequence
from functools import cache

from kg.foods.lore import NamedDish
from kg.foods.table import Food, food_table
from recommender.advice.pairing.cooks import cookbook
from recommender.advice.pairing.results import Idea
from recommender.advice.screen import Allowed

_ALWAYS_THERE = frozenset({"salt", "water", "ice", "black pepper"})
_KIND, _NEAR = 0.95, 0.7  # what a food is worth in a dish that calls for a kind of it, or for a broader food
_LATER_PLACE, _EACH_MISSING = 0.05, 0.004  # what is taken off for a food far down a dish's list, and for shopping


def ideas_for(foods: dict[Food, float], cuisine: str | None, course: str | None, allowed: Allowed) -> list[Idea]:
    """Those that use most of `foods`, each of which has its weight, and have them as main foods."""
    book, table, admits = cookbook(), food_table().foods, cache(allowed.admits)
    uses: dict[int, dict[int, tuple[Food, float]]] = {}  # dish -> a place in it -> the food that fills it, its worth
    for food, weight in foods.items():
        broader = book.dishes_of(food.variety_of) if food.variety_of else {}
        for places, share in (book.dishes_of(food.name), 1), (book.dishes_with(food.name), _KIND), (broader, _NEAR):
            for number, place in places.items():
                found = uses.setdefault(number, {})
                if place not in found and all(each is not food for each, _ in found.values()):
                    found[place] = food, share * weight * max(1 - _LATER_PLACE * place, 0.5)
    ranked = []
    for number, found in uses.items():
        dish = book.dishes[number]
        used = [food for food, _ in found.values()]
        in_context = cuisine in (None, dish.cuisine) and course in (None, dish.course)
        if in_context and all(map(admits, (*used, *map(table.__getitem__, dish.foods)))):
            missing = _missing(dish, list(found), allowed)
            worth = sum(worth for _, worth in found.values()) - _EACH_MISSING * len(missing)
            idea = Idea(dish.name, dish.cuisine, dish.course, dish.foods, tuple(food.name for food in used), missing)
            ranked.append((len(missing) if allowed.among else 0, -worth, number, idea))
    return [idea for *_, idea in sorted(ranked)]


def _missing(dish: NamedDish, filled: Sequence[int], allowed: Allowed) -> tuple[str, ...]:
    def is_there(name: str) -> bool:
        if name in _ALWAYS_THERE:
            return True
        at_hand = allowed.at_hand(food_table().foods[name]) if allowed.among else []
        return any(map(allowed.admits, at_hand))

    return tuple(name for place, name in enumerate(dish.foods) if place not in filled and not is_there(name))
