"""Files that a question is asked about: a user's dishes, and a list of foods."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.cells import ingredient_lines, is_blank, is_list
from kg.inputs.log import Ledger
from kg.inputs.options import UserData
from kg.inputs.recipes.layout import draft_of
from kg.inputs.recipes.sources import read_recipes
from kg.inputs.sheets import MissingColumn, open_grids, read_sheet, several_sheets
from kg.inputs.streams import check_size, open_text
from kg.reading.lines import food_names
from kg.reading.recipe import Draft

__all__ = ["DishFile", "WrittenDish", "read_dishes", "read_foods", "read_upload"]

_FOOD_COLUMN = ("ingredient", "ingredients", "ingredient name", "food", "foods", "name", "item", "items", "product")


class WrittenDish(NamedTuple):
    title: str  # or else its id, or else its place, such as "row 3"
    draft: Draft  # with at least one line
    id: str = ""
    cuisine: str = ""

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(line.text for line in self.draft.lines)


@dataclass(frozen=True)
class DishFile:
    dishes: tuple[WrittenDish, ...]
    notes: tuple[str, ...]  # what was left out, for the user to read
    left_out: int = 0  # rows or files that could not be read, or held no ingredient


def read_dishes(
    path: Path, *, columns: Mapping[str, str] | None = None, sheet: str | None = None, encoding: str = "utf-8-sig"
) -> DishFile:
    """The dishes in any file or folder that `--recipes` takes, in its order, with no name matched yet."""
    ledger, dishes = Ledger(), []
    recipes = read_recipes(UserData(path, columns=columns or {}, sheet=sheet, encoding=encoding), ledger)
    titles = Counter(recipe.title for recipe in recipes)
    for recipe in recipes:
        row = recipe.rows[0][0] if recipe.rows else 0
        if recipe.lines:
            title = " ".join(recipe.title.split()) or recipe.id or f"row {row}"
            draft = draft_of(recipe, "" if recipe.is_text else title)
            if recipe.title and recipe.id and titles[recipe.title] > 1:
                title = f"{title} ({recipe.id})"
            dishes.append(WrittenDish(title, draft, recipe.id, recipe.cuisine))
        elif recipe.rows:
            ledger.drop(recipe.file, row, "no ingredients", recipe.title)
    if not dishes:
        raise MirepoixError(
            f"{Path(path).name} holds no dish{''.join(f'; {loss}' for loss in ledger.losses())}. "
            "Check the file, and name the column of ingredients with --column ingredients=NAME."
        )
    notes = (*(f"Left out, {loss}." for loss in ledger.losses()), *ledger.notes)
    return DishFile(tuple(dishes), notes, len(ledger.dropped))


def read_upload(
    content: bytes,
    name: str,
    *,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
) -> DishFile:
    """The dishes in a file that a client sent. Its name tells the format, and is never used as a path."""
    safe = re.sub(r"[^\w .()-]", "_", re.split(r"[/\\]", name)[-1])[-50:].strip(" .") or "upload"
    check_size(safe, len(content), limits.DOCUMENT_BYTES)
    with TemporaryDirectory() as scratch:
        path = Path(scratch, safe)
        path.write_bytes(content)
        return read_dishes(path, columns=columns, sheet=sheet, encoding=encoding)


def read_foods(
    path: Path, *, column: str | None = None, sheet: str | None = None, encoding: str = "utf-8-sig"
) -> tuple[str, ...]:
    """The distinct entries of a list of foods, as written and in its order.

    The list is a column under a heading such as "Ingredient" or, where there is no such heading, all that the file
    holds: one food to a line, or several with commas between them. Amounts that stand alone are skipped.
    """
    path = Path(path)
    entries: Iterator[str]
    roles, chosen = {"ingredient": _FOOD_COLUMN}, {"ingredient": column} if column else None
    try:
        table = read_sheet(path, roles, chosen=chosen, sheet=sheet, encoding=encoding)
    except MissingColumn:
        if column:
            raise
        entries = _entries(path, sheet, encoding)
    else:
        # Beside other columns, a cell is one entry: "cheese, cheddar".
        entries = (
            line
            for row in table
            for line in (ingredient_lines(row["ingredient"]) if len(table.header) == 1 else [row["ingredient"]])
        )
    foods: dict[str, None] = {}
    for entry in entries:
        if len(entry) > limits.NAME_CHARACTERS or len(foods) > limits.INGREDIENTS:
            raise MirepoixError(
                f"{path.name} is past the limit of {limits.INGREDIENTS:,} foods, each of {limits.NAME_CHARACTERS:,} "
                "characters at most. Check that it is the file you meant."
            )
        if entry not in foods and not is_blank(entry) and food_names(entry):
            foods[entry] = None
    if not foods:
        raise MirepoixError(f"{path.name} names no food. Write one on each line.")
    return tuple(foods)


def _entries(path: Path, sheet: str | None, encoding: str) -> Iterator[str]:
    grids = [grid for grid in open_grids(path, sheet, encoding) if grid.delimiter or any(map(any, grid.rows()))]
    if not (grids and grids[0].delimiter):
        if len(grids) > 1:
            raise several_sheets(path.name, grids)
        cells = (cell for grid in grids for row in grid.rows() for cell in row)
        return chain.from_iterable(map(ingredient_lines, cells))
    with open_text(path, encoding, limits.LIST_BYTES) as stream:
        text = stream.read().strip()
    if "\0" in text:
        raise MirepoixError(f"{path.name} is not plain text. Save it as UTF-8, or try --encoding utf-16-le.")
    try:
        rows = [text] if is_list(text) else [line.replace('"', "") for line in text.splitlines()]
        return iter([entry for cell in rows for part in ingredient_lines(cell) for entry in _cut(part)])
    except MirepoixError as error:
        raise MirepoixError(f"{path.name}: {error}. Write one food on each line.") from None


def _cut(text: str) -> list[str]:
    """A spreadsheet pads short rows with delimiters."""
    return ingredient_lines(text.strip(",; "))
