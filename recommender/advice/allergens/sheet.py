"""The allergens of many dishes, as the rows of a spreadsheet."""

from collections.abc import Iterable, Mapping

from kg.foods.diets import ALLERGEN_ORDER
from recommender.advice.allergens.results import Presence

HEADER = ("dish", *ALLERGEN_ORDER, "diets", *(f"{allergen} lines" for allergen in ALLERGEN_ORDER), "notes")


def sheet_row(title: str, allergens: Mapping[str, Presence], diets: Iterable[str], notes: Iterable[str]) -> list[str]:
    statuses = [each.status for each in allergens.values()]
    lines = ["; ".join(each.lines) for each in allergens.values()]
    return [title, *statuses, ", ".join(diets), *lines, " ".join(notes)]
