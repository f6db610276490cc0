"""An adapted recipe as schema.org JSON-LD, which recipe managers import."""

from collections.abc import Iterable
from typing import Any

from kg.reading.recipe import Line, Recipe
from recommender.advice.fixing.results import Change

_UNTITLED = "Adapted recipe"


def as_schema_org(recipe: Recipe, changes: Iterable[Change] = ()) -> dict[str, Any]:
    """Headings, and statements such as "May contain nuts", stay among the ingredients, where an importer finds them."""
    lines = [line for line in recipe.lines if line.text.strip()]
    others = [line.text for line in lines if not _is_listed(line) and not _is_header(line, recipe)]
    document = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": recipe.title or _UNTITLED,
        "description": "\n".join(map(_told, changes)),
        "recipeYield": recipe.yields or (f"{recipe.servings:g} servings" if recipe.servings else ""),
        "recipeIngredient": [_marked(line) for line in lines if _is_listed(line)],
        "recipeInstructions": others,
    }
    return {key: value for key, value in document.items() if value}


def _is_listed(line: Line) -> bool:
    return line.kind != "other" or bool(line.contains or line.may_contain or line.denials or line.unread)


def _is_header(line: Line, recipe: Recipe) -> bool:
    return line.text.strip("#*_ ") in (recipe.title, recipe.yields)


def _marked(line: Line) -> str:
    return f"{line.text.strip('#*_: ')}:" if line.kind == "heading" else line.text


def _told(change: Change) -> str:
    if change.substitutes:
        return f"Replaced: {change.line}. {change.substitutes[0].note}".strip()
    return f"Not replaced: {change.line}. {change.reason}"
