"""Substitutes, against swaps that cooks made."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from kg.errors import MirepoixError
from recommender.advice.recommender import Recommender


class Swap(NamedTuple):
    ingredient: str
    substitute: str
    recipe: tuple[str, ...] = ()


def named_swaps(chef: Recommender, swaps: Iterable[Swap]) -> list[Swap]:
    """In the run's names, those whose two foods the run reads as two different ingredients."""
    read = cache(lambda name: chef.match(name).ingredient or "")
    named = (Swap(read(old), read(new), tuple(sorted({*map(read, rest)} - {""}))) for old, new, rest in swaps)
    return [swap for swap in named if all(swap[:2]) and swap.ingredient != swap.substitute]


def swap_hits(chef: Recommender, swaps: Iterable[Swap]) -> dict[int, dict[str, dict[str, float]]]:
    """Hits in the first ten and three, over the swaps whose two names the run reads as two different ingredients."""
    usable = named_swaps(chef, swaps)
    if not usable:
        raise MirepoixError("No swap is between two of this run's ingredients. Use the run's own names in the file.")
    pairs = sorted({Swap(*swap[:2]) for swap in usable})
    in_recipes = sorted({swap for swap in usable if set(swap.recipe) - {*swap[:2]}})
    cases = {
        "distinct swaps, no recipe given": pairs,
        "swaps in a recipe, recipe not given": [Swap(*swap[:2]) for swap in in_recipes],
        "swaps in a recipe, recipe given": in_recipes,
    }
    offered = cache(lambda old, recipe: [item.ingredient for item in chef.substitute(old, recipe)])

    def rate(asked: list[Swap], top: int) -> dict[str, float]:
        hits = [new in offered(old, recipe)[:top] for old, new, recipe in asked]
        return {"cases": len(asked), "value": float(np.mean(hits))}

    return {top: {name: rate(asked, top) for name, asked in cases.items() if asked} for top in (10, 3)}
