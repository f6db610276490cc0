"""How far the table of foods agrees with Open Food Facts' taxonomy of ingredients. Foods are joined by name."""

import gzip
import json
from collections.abc import Iterator, Mapping
from typing import Any

from kg.foods.contents import facts_of_food
from kg.foods.diets import contents_in, suits
from kg.foods.table import food_table
from pipelines.measures import Result, Setting

Taxonomy = Mapping[str, Mapping[str, Any]]


def measure(setting: Setting) -> Iterator[Result]:
    with gzip.open(setting.file("reference/open-food-facts.json.gz"), "rt", encoding="utf-8") as file:
        yield from agreement(json.load(file))


def agreement(taxonomy: Taxonomy) -> Iterator[Result]:
    forbidden, allowed, allergens = [], [], []
    for key, entry in taxonomy.items():
        if not (food := food_table().named(entry.get("name", {}).get("en", ""))):
            continue
        facts = facts_of_food(food.name)
        for diet in ("vegan", "vegetarian"):
            said = _inherited(taxonomy, key, diet)
            if said == "no":
                forbidden.append(not suits(facts, diet))
            elif said == "yes":
                allowed.append(suits(facts, diet))
        named = contents_in(_inherited(taxonomy, key, "allergens").replace("en:", "")).contains
        allergens += [allergen in facts.contains for allergen in named]
    for what, agreed in {
        "not vegan or not vegetarian there, and flagged here": forbidden,
        "vegan or vegetarian there, and passed here": allowed,
        "an allergen there, and found here": allergens,
    }.items():
        yield Result(what, len(agreed), sum(agreed) / max(1, len(agreed)))


def _inherited(taxonomy: Taxonomy, key: str, field: str) -> str:
    """An entry's own value, or else that of its nearest parent that has one."""
    line = [key]
    for each in line:
        entry = taxonomy.get(each, {})
        if value := entry.get(field, {}).get("en"):
            return str(value)
        line += [parent for parent in entry.get("parents", ()) if parent not in line]
    return ""
