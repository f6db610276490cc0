"""Foods that only a recipe's steps name. They are not among its ingredients, but may end up in the dish."""

import re
from collections.abc import Callable, Iterator

from kg.foods.table import Food, food_table
from kg.reading.recipe import Recipe
from kg.text import canonical

# After one of these, "toast" or "cream" is a food and no verb.
_NAMING = re.compile(
    r"\b(?:the|with|of|some|in|over|add|little|more|tbsp|tsp|cups?|\d+ ?g?|[a-z]{3,}ed|beaten)(?=((?: [^\W\d]+){1,3}))"
)
_MADE_ON_THE_WAY = frozenset({"dough", "pastry", "cake", "cookie", "bread", "bun", "pancake", "crumble", "pie"})


def only_in_steps(recipe: Recipe, matters: Callable[[Food], bool]) -> list[str]:
    """Those that matter, as a food does that has an allergen of which the ingredients are clear."""
    steps = (line.text for line in recipe.lines if line.kind == "other" and line.text != recipe.title)
    names = dict.fromkeys(food.name for step in steps for food in _named(step) if food.name not in _MADE_ON_THE_WAY)
    claimed = {name for item in recipe.items if item.claims for name in (item.food or "").split()}
    return [name for name in names if name not in claimed and matters(food_table().foods[name])]


def _named(step: str) -> Iterator[Food]:
    for found in _NAMING.finditer(canonical(step)):
        words = found[1].split()
        longest_first = (food_table().named(" ".join(words[:size])) for size in range(len(words), 0, -1))
        if food := next(filter(None, longest_first), None):
            yield food
