"""Cooks' pairings and named dishes in the larder's names, as two attribute types. Both are model-written."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import chain

from kg.foods.lore import NamedDish, named_dishes, pairings
from kg.foods.table import food_table
from kg.sources.rows import grouped
from kg.tables import LARDER_ATTRIBUTES, Dataset
from kg.text import canonical

PAIRS_WITH = "pairsWith"  # from a food to the partners that cooks name for it. Its values are foods.
NAMED_DISH = "namedDish"  # from a food to the dishes that it defines
LORE = (PAIRS_WITH, NAMED_DISH)


def lore_attributes(foods: Collection[str]) -> dict[str, dict[str, tuple[str, ...]]]:
    """The edges among `foods`. A variety that is folded into another food adds its partners only if that has none."""
    partners = pairings()
    pairs = (
        (folded(food), folded(partner))
        for food in partners
        if food == folded(food) or folded(food) not in partners
        for partner in partners[food]
    )
    uses = ((folded(food), label) for label, dish in dishes_by_label().items() for food in dish.foods)
    return {
        PAIRS_WITH: grouped(
            (food, partner) for food, partner in pairs if food != partner and food in foods and partner in foods
        ),
        NAMED_DISH: grouped((food, label) for food, label in uses if food in foods),
    }


def has_lore(dataset: Dataset) -> bool:
    """Whether it is the larder or started from it. Elsewhere, a user's own type may have one of these names."""
    partners = dataset.attributes.get(PAIRS_WITH, {})
    named = dataset.attributes.keys() >= {*LORE, *LARDER_ATTRIBUTES}
    return named and set(dataset.ingredients).issuperset(chain.from_iterable(partners.values()))


@cache
def dishes_by_label() -> dict[str, NamedDish]:
    """A dish's label is its name, with its cuisine if another cuisine has a dish of that name."""
    dishes = named_dishes()
    uses = Counter(canonical(dish.name) for dish in dishes)
    return {
        canonical(dish.name if uses[canonical(dish.name)] == 1 else f"{dish.name} ({dish.cuisine})"): dish
        for dish in dishes
    }


@cache
def folded(name: str) -> str:
    """The larder's name for a food of the table."""
    table = food_table()
    return table.folded(table.foods[name]).name
