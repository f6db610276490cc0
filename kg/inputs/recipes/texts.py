"""Recipes in plain text and Markdown. The reader decides which line is a title, a yield, a heading or a step."""

import re
from collections.abc import Mapping
from itertools import islice, pairwise
from pathlib import Path

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.cells import ingredient_lines, is_list
from kg.inputs.columns import RECIPE_COLUMNS
from kg.inputs.log import Ledger
from kg.inputs.recipes.layout import RawRecipe, check_length, holds_several
from kg.inputs.sheets import MissingColumn, Sheet, read_sheet
from kg.inputs.streams import open_text, suffix
from kg.reading.recipe import MAX_LINES

MARKDOWN = (".md", ".markdown")
TEXTS = (".txt", ".text", *MARKDOWN)

_METHOD = re.compile(r"\W*(method|directions|instructions|preparation|steps)\W*", re.IGNORECASE)
_INGREDIENTS = re.compile(r"\W*ingredients\W*", re.IGNORECASE)
_SAMPLE = 200  # rows that tell a list of dishes from one recipe


def is_one_recipe(path: Path, chosen: Mapping[str, str], encoding: str) -> bool:
    """Whether a text file is a recipe as cooks write it. If not, it is a table, or has one dish to a line."""
    if suffix(path) in MARKDOWN:
        return True
    if "ingredients" in chosen:
        return False
    try:
        table = read_sheet(path, RECIPE_COLUMNS, required=["ingredients"], encoding=encoding)
    except MissingColumn:
        lines = _lines(path, encoding)
        if len(lines) > 1 and all(_is_a_dish(line) for line in lines[:_SAMPLE]):
            raise _ambiguous(path) from None
        return True
    if len(table.header) > 1:
        return len(table.columns) == 1 and not _is_even(table)
    cells = [row["ingredients"] for row in islice(table, _SAMPLE)]
    if any(map(_METHOD.fullmatch, cells)):
        return True
    share = sum(map(holds_several, cells)) / max(len(cells), 1)
    if 0.5 <= share < 0.75:
        raise _ambiguous(path)
    return share < 0.5


def _is_a_dish(line: str) -> bool:
    """Whether a line lists three foods or more, and is no sentence."""
    return not line.endswith(".") and not is_list(line) and len(ingredient_lines(line[: limits.NAME_CHARACTERS])) > 2


def _ambiguous(path: Path) -> MirepoixError:
    return MirepoixError(
        f"{path.name} could be one recipe, or have one dish to a line. For one recipe, end its name in .md. "
        "For one dish to a line, make its first line 'ingredients', and end its name in .csv."
    )


def _is_even(table: Sheet) -> bool:
    """Whether the rows fill the columns, as they do not under a heading such as "Ingredients, for four"."""
    try:
        rows = [all(row.cells[:2]) for row in islice(table, _SAMPLE)]
    except MirepoixError:
        return False
    return sum(rows) >= 0.75 * len(rows)


def _lines(path: Path, encoding: str) -> tuple[str, ...]:
    with open_text(path, encoding, limits.LIST_BYTES) as stream:
        text = stream.read().rstrip("\0\x1a")
    if "\0" in text:
        raise MirepoixError(f"{path.name} is not plain text. Save it as UTF-8, or try --encoding utf-16-le.")
    return tuple(filter(None, map(str.strip, text.splitlines())))


def text_recipes(file: str, path: Path, encoding: str, ledger: Ledger) -> list[RawRecipe]:
    lines = _lines(path, encoding)
    starts = [at for at, line in enumerate(lines) if line.startswith("# ") and not _is_section(line)]
    chapters = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    if len(chapters) > 1 and all(any(map(_INGREDIENTS.fullmatch, chapter)) for chapter in chapters):
        recipes = [_recipe(file, chapter[0].strip("# "), row, chapter) for row, chapter in enumerate(chapters, 1)]
    else:
        recipes = [_recipe(file, Path(Path(file).name.removesuffix(".gz")).stem, 1, lines)]
        if len(chapters) > 1:
            ledger.notes.append(
                f"{file} has several titles, and was read as one recipe. If it holds more, give each an "
                "Ingredients heading."
            )
    ledger.read += len(recipes)
    return recipes


def _is_section(line: str) -> bool:
    return bool(_INGREDIENTS.fullmatch(line) or _METHOD.fullmatch(line)) or line.lower() == "# notes"


def _recipe(file: str, name: str, row: int, lines: tuple[str, ...]) -> RawRecipe:
    if len(lines) > MAX_LINES:
        raise MirepoixError(
            f"{file} has more than the limit of {MAX_LINES} lines for one recipe. Give each recipe a file of its own."
        )
    recipe = RawRecipe(file, name, "", "", [(row, lines)], is_text=True)
    check_length(recipe)
    return recipe
