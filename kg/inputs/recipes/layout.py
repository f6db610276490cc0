"""Telling one recipe to a row from one ingredient to a row, and putting the recipes together."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.cells import cell_lines, declaration_lines, ingredient_lines, is_list, is_missing, label, tidied
from kg.inputs.items import Written, composed, heading, text_of
from kg.inputs.log import Ledger
from kg.inputs.recipes.about import NOTHING, About, joined
from kg.reading.declaration import is_declaration
from kg.reading.recipe import Draft, DraftLine

_SAMPLE = 1000  # rows that are looked at to see whether cells hold lists
_OPENING = 3000  # characters of each

T = TypeVar("T")


class Beside(NamedTuple):
    """What stands beside an ingredient that has a row to itself."""

    quantity: str = ""
    unit: str = ""
    note: str = ""
    heading: str = ""


class Record(NamedTuple):
    """A row of a table, or an object in JSON."""

    row: int
    id: str
    title: str
    cuisine: str
    ingredients: str | tuple[Written, ...]  # a cell, or its lines
    about: About = NOTHING
    beside: Beside = Beside()


class Columns(NamedTuple):
    """What the names of a file's columns say about its layout."""

    is_singular: bool  # The column is called "ingredient".
    has_quantities: bool = False
    has_products: bool = False


@dataclass(slots=True)
class RawRecipe:
    file: str
    id: str
    title: str
    cuisine: str
    rows: list[tuple[int, tuple[Written, ...]]] = field(default_factory=list)  # a row's number, and its lines
    about: About = NOTHING
    is_text: bool = False  # Its lines are a whole recipe, with any title and steps.
    is_declaration: bool = False  # Its lines are a pack's list of ingredients, uncut.

    @property
    def lines(self) -> tuple[Written, ...]:
        return self.rows[0][1] if len(self.rows) == 1 else tuple(line for _, lines in self.rows for line in lines)


def draft_of(recipe: RawRecipe, title: str) -> Draft:
    """What the reader takes. With no title, it looks for one among the lines."""
    lines = tuple(line if isinstance(line, DraftLine) else DraftLine(text_of(line)) for line in recipe.lines)
    return Draft(lines, title, *recipe.about, declaration=recipe.is_declaration)


def drained(items: list[T]) -> Iterator[T]:
    """The items in order, each taken out of the list, so that what is made of them can have their memory."""
    items.reverse()
    while items:
        yield items.pop()


def assemble(file: str, records: list[Record], columns: Columns, ledger: Ledger) -> Iterator[RawRecipe]:
    """The recipes in a file's records, which it uses up."""
    groups = _grouped(file, records, columns, ledger)
    check_count(len(records if groups is None else groups))
    for group in ([record] for record in drained(records)) if groups is None else drained(groups):
        name, title, cuisine = group[0][1:4] if len(group) == 1 else _first_names(group)
        about = joined([record.about for record in group])
        if max(map(len, (name, title, cuisine, *about))) > limits.NAME_CHARACTERS:
            raise MirepoixError(
                f"{file}, row {group[0].row}: the id, title, cuisine, yield or allergens are longer than the limit of "
                f"{limits.NAME_CHARACTERS:,} characters. Shorten it, or name the right column with --column title=NAME."
            )
        recipe = RawRecipe(file, name, title, sys.intern(cuisine), about=about)
        recipe.is_declaration = groups is None and (columns.has_products or _is_label(group[0].ingredients))
        _add_rows(recipe, group, groups is not None, ledger)
        check_length(recipe)
        yield recipe


def _first_names(group: list[Record]) -> list[str]:
    """The first id, title and cuisine that the rows of a recipe give."""
    return [next(filter(None, column), "") for column in list(zip(*group, strict=True))[1:4]]


def _grouped(file: str, records: list[Record], columns: Columns, ledger: Ledger) -> list[list[Record]] | None:
    """The records of each recipe, if each holds one ingredient. None if each holds a recipe."""
    sample = [record.ingredients for record in records if _is_filled(record.ingredients)]
    sample = sample[:: len(sample) // _SAMPLE + 1]
    list_share = sum(map(holds_several, sample)) / max(len(sample), 1)
    # A stock list has "cheese, cheddar" on most rows, so the column's name gets a say.
    if list_share < (0.8 if columns.is_singular else 0.5):
        if key := _repeating_key(records):
            return _groups(file, records, key, ledger)
        has_titles = columns.has_products or any(record.title for record in records)
        if columns.has_quantities and not has_titles:  # one recipe's card
            title = PurePath(file).stem
            return [[record._replace(title=title) for record in records]] if records else []
        if columns.has_quantities and columns.is_singular:
            return [[record] for record in records]
    if len(sample) >= 5 and list_share < 0.25 and not columns.has_products:
        raise MirepoixError(
            f"{file}: most rows hold one ingredient, and no column tells which rows make a recipe. Name that column "
            "with --column id=NAME. If each row is a whole recipe, put commas or semicolons between its ingredients."
        )
    return None


def _add_rows(recipe: RawRecipe, group: list[Record], one_to_a_row: bool, ledger: Ledger) -> None:
    section = ""
    for record in group:
        cell = record.ingredients
        if (len(cell) if isinstance(cell, str) else sum(len(text_of(line)) for line in cell)) > limits.LINE_CHARACTERS:
            raise MirepoixError(
                f"{recipe.file}, row {record.row}: the ingredients are longer than the limit of "
                f"{limits.LINE_CHARACTERS:,} characters. Name the right column with --column ingredients=NAME."
            )
        try:
            lines = _lines(record, one_to_a_row, recipe.is_declaration)
        except MirepoixError as error:
            ledger.drop(recipe.file, record.row, str(error), str(cell))
            continue
        if one_to_a_row and record.beside.heading not in ("", section):
            section = record.beside.heading
            lines.insert(0, heading(section))
        recipe.rows.append((record.row, tuple(lines)))


def check_count(recipes: int) -> None:
    if recipes > limits.RECIPES:
        raise MirepoixError(f"There are more than the limit of {limits.RECIPES:,} recipes. Use a sample of them.")


def _is_label(cell: str | tuple[Written, ...]) -> bool:
    """Whether a cell's own text shows it to be a pack's declaration."""
    is_text = isinstance(cell, str) and len(cell) <= limits.DECLARATION_CHARACTERS and not is_list(cell)
    return is_text and "," in cell and is_declaration([str(cell)])


def _is_filled(cell: str | tuple[Written, ...]) -> bool:
    return not is_missing(cell) if isinstance(cell, str) else bool(cell)


def holds_several(cell: str | tuple[Written, ...]) -> bool:
    return not isinstance(cell, str) or is_list(cell) or len(ingredient_lines(cell[:_OPENING])) > 1


def _repeating_key(records: Sequence[Record]) -> str | None:
    """The field that ties rows together. An id that differs on every row only numbers the rows."""
    for key in ("id", "title"):
        if 0 < len(set(_names(records, key)) - {""}) <= 0.8 * len(records):
            return key
    return None


def _names(records: Sequence[Record], key: str) -> list[str]:
    """Letter case and spaces do not tell two titles apart. They may tell two ids apart."""
    return [label(record.title) if key == "title" else record.id for record in records]


def _groups(file: str, records: list[Record], key: str, ledger: Ledger) -> list[list[Record]]:
    values = _names(records, key)
    blanks = values.count("")
    # Merged cells, and people who do not like to repeat themselves, name a recipe on its first row only.
    named_once = blanks > len(values) - blanks - len(set(values) - {""})
    groups: dict[object, list[Record]] = {}
    current = None
    for value, record in zip(values, drained(records), strict=True):
        if value:
            current = groups.setdefault(record.row if named_once else value, [])
        if current is None or not (value or named_once):
            ledger.drop(file, record.row, "no recipe named", str(record.ingredients))
        else:
            current.append(record)
    return list(groups.values())


def _lines(record: Record, one_to_a_row: bool, is_label: bool) -> list[Written]:
    cell = record.ingredients
    if not isinstance(cell, str):
        return tidied(cell)
    if is_label:
        return declaration_lines(cell)
    if not one_to_a_row or is_missing(cell):
        return cell_lines(cell)
    quantity, unit, note, _ = record.beside
    if "\n" in cell or (is_list(cell) and cell.endswith(("]", ")", "}"))):
        return [*cell_lines(cell), *tidied([note])]
    if cell[:1].isnumeric() and (not quantity or cell.startswith(f"{quantity} ")):  # The cell has its own amount.
        quantity = unit = ""
    return tidied([composed(quantity, unit, cell, note)])


def check_length(recipe: RawRecipe) -> None:
    count = 0
    longest = limits.DECLARATION_CHARACTERS if recipe.is_declaration or recipe.is_text else limits.NAME_CHARACTERS
    for row, lines in recipe.rows:
        count += len(lines)
        if count > limits.RECIPE_LINES and not recipe.is_text:
            raise MirepoixError(
                f"{recipe.file}, row {row}: the recipe has more than the limit of {limits.RECIPE_LINES} ingredients. "
                "Shorten it, or name the right columns with --column ingredients=NAME and --column id=NAME."
            )
        if max(map(len, map(text_of, lines)), default=0) > longest:
            raise MirepoixError(
                f"{recipe.file}, row {row}: an ingredient is longer than the limit of {longest:,} "
                "characters. Shorten it, or name the right column with --column ingredients=NAME."
            )
