"""From a user's recipes as they were written to recipes of known ingredients."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import cast

from kg.errors import MirepoixError
from kg.inputs.cells import is_missing, label, list_items
from kg.inputs.items import Written, text_of
from kg.inputs.log import Ledger
from kg.inputs.recipes.layout import RawRecipe, draft_of, drained
from kg.inputs.recipes.naming import Passage
from kg.inputs.vocabulary import NameReader
from kg.reading.recipe import Draft, DraftLine
from kg.tables import RecipeRow


def match_recipes(
    written: list[RawRecipe], vocabulary: NameReader, weight: float, taken_ids: Iterable[str], ledger: Ledger
) -> tuple[RecipeRow, ...]:
    """The recipes that have a known ingredient. A row is kept if one of its lines gives one. It uses up `written`."""
    meanings = vocabulary.read_lines([_passages(recipe, recipe.lines) for recipe in written])
    repeats, cuisine = dict.fromkeys(taken_ids, 1), cache(_cuisine)
    recipes, total, lost = [], 0, 0
    for number, recipe in enumerate(drained(written), 1):
        ingredients: set[str] = set()
        for row, lines in recipe.rows:
            read = [line for passage in _passages(recipe, lines) for line in meanings[passage]]
            found = [ingredient for line in read for ingredient in line]
            ingredients.update(found)
            total += len(read)
            lost += read.count(())
            if found:
                ledger.kept += 1
            elif lines:
                ledger.drop(recipe.file, row, "no known ingredient", "; ".join(map(text_of, lines)))
            else:
                ledger.drop(recipe.file, row, "no ingredients", recipe.title or recipe.id)
        if ingredients:
            recipe_id = _unique(recipe.id or f"own-{number}", repeats)
            title = " ".join((recipe.title or (recipe.id if recipe.is_text else "")).split())
            recipes.append(
                RecipeRow(recipe_id, tuple(sorted(ingredients)), cuisine(recipe.cuisine), title, weight, True)
            )
    if not recipes:
        raise MirepoixError(
            f"No recipe is left of the {ledger.read:,} rows read{''.join(f'; {loss}' for loss in ledger.losses())}. "
            "Check the file, and name the column of ingredients with --column ingredients=NAME."
        )
    if lost:
        wait = f"An unknown name becomes an ingredient once {vocabulary.new_from} recipes have it, or through --names."
        ledger.notes.append(
            f"Of {total:,} ingredient lines in your recipes, {lost:,} ({lost / total:.1%}) gave no ingredient. "
            + (wait if vocabulary.new_from > 1 else "They name no food.")
        )
    return tuple(recipes)


def _passages(recipe: RawRecipe, lines: tuple[Written, ...]) -> tuple[Passage, ...]:
    """A text or a declaration is read as a whole, and any other line by itself, so that it is read only once."""
    if lines and (recipe.is_text or recipe.is_declaration):
        title = "" if recipe.is_text else "Product"
        return (Draft(draft_of(recipe, title).lines, title, declaration=recipe.is_declaration),)
    if set(map(type, lines)) <= {str}:
        return cast(tuple[str, ...], lines)
    return tuple(text_of(line) for line in lines if not isinstance(line, DraftLine) or line.kind is None)


def _unique(wanted: str, repeats: dict[str, int]) -> str:
    unique = wanted
    while unique in repeats:
        repeats[wanted] += 1
        unique = f"{wanted}-{repeats[wanted]}"
    repeats[unique] = 1
    return unique


def _cuisine(cell: str) -> str:
    """The first, if the cell lists several."""
    with suppress(MirepoixError):
        items = list_items(cell)
        cell = next(iter(cell.split(",") if items is None else items), "")
    return "" if is_missing(cell) else label(cell)
