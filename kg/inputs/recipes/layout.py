"""Telling one recipe to a row from one ingredient to a row, and putting the recipes together."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple, TypeVar

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.cells import ingredient_lines, is_list, is_missing, label
from kg.inputs.log import Ledger, some
from kg.inputs.sheets import Row, Sheet, column_key

_SAMPLE = 1000  # rows that are looked at to see whether cells hold lists
_OPENING = 3000  # characters of each

T = TypeVar("T")


class Record(NamedTuple):
    """A row of a table, or an object in JSON."""

    row: int
    id: str
    title: str
    cuisine: str
    ingredients: str  # a cell


@dataclass(slots=True)
class RawRecipe:
    file: str
    id: str
    title: str
    cuisine: str
    rows: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)  # a row's number, and its ingredient lines
    is_text: bool = False  # Its lines are a whole recipe, with any title and steps.

    @property
    def lines(self) -> tuple[str, ...]:
        return sum((lines for _, lines in self.rows), ())


def drained(items: list[T]) -> Iterator[T]:
    """The items in order, each taken out of the list, so that what is made of them can have their memory."""
    items.reverse()
    while items:
        yield items.pop()


def assemble(file: str, records: list[Record], is_singular: bool, ledger: Ledger) -> Iterator[RawRecipe]:
    """The recipes in a file's records, which it uses up. `is_singular`: the column is called "ingredient"."""
    sample = [record.ingredients for record in records if not is_missing(record.ingredients)]
    sample = sample[:: len(sample) // _SAMPLE + 1]
    list_share = sum(map(holds_several, sample)) / max(len(sample), 1)
    # A stock list has "cheese, cheddar" on most rows, so the column's name gets a say.
    key = _repeating_key(records) if list_share < (0.8 if is_singular else 0.5) else None
    if key is None and len(sample) >= 5 and list_share < 0.25:
        raise MirepoixError(
            f"{file}: most rows hold one ingredient, and no column tells which rows make a recipe. Name that column "
            "with --column id=NAME. If each row is a whole recipe, put commas or semicolons between its ingredients."
        )
    groups = _groups(file, records, key, ledger) if key else []
    check_count(len(groups if key else records))
    for group in drained(groups) if key else ([record] for record in drained(records)):
        name, title, cuisine = (next(filter(None, column), "") for column in list(zip(*group, strict=True))[1:4])
        if max(map(len, (name, title, cuisine))) > limits.NAME_CHARACTERS:
            raise MirepoixError(
                f"{file}, row {group[0].row}: the id, title or cuisine is longer than the limit of "
                f"{limits.NAME_CHARACTERS:,} characters. Shorten it, or name the right column with --column title=NAME."
            )
        recipe = RawRecipe(file, name, title, sys.intern(cuisine))
        for record in group:
            if len(record.ingredients) > limits.LINE_CHARACTERS:
                raise MirepoixError(
                    f"{file}, row {record.row}: the ingredients are longer than the limit of "
                    f"{limits.LINE_CHARACTERS:,} characters. Name the right column with --column ingredients=NAME."
                )
            try:
                lines = _lines(record.ingredients, one_to_a_row=key is not None)
            except MirepoixError as error:
                ledger.drop(file, record.row, str(error), record.ingredients)
            else:
                recipe.rows.append((record.row, lines))
        _check_length(recipe)
        yield recipe


def check_count(recipes: int) -> None:
    if recipes > limits.RECIPES:
        raise MirepoixError(f"There are more than the limit of {limits.RECIPES:,} recipes. Use a sample of them.")


def holds_several(cell: str) -> bool:
    return is_list(cell) or len(ingredient_lines(cell[:_OPENING])) > 1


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
            ledger.drop(file, record.row, "no recipe named", record.ingredients)
        else:
            current.append(record)
    return list(groups.values())


def _lines(cell: str, one_to_a_row: bool) -> tuple[str, ...]:
    whole = one_to_a_row and not (is_missing(cell) or is_list(cell) or "\n" in cell)
    return tuple(map(sys.intern, [cell] if whole else ingredient_lines(cell)))


def _check_length(recipe: RawRecipe) -> None:
    count = 0
    for row, lines in recipe.rows:
        count += len(lines)
        if count > limits.RECIPE_LINES:
            raise MirepoixError(
                f"{recipe.file}, row {row}: the recipe has more than the limit of {limits.RECIPE_LINES} ingredients. "
                "Shorten it, or name the right columns with --column ingredients=NAME and --column id=NAME."
            )
        if max(map(len, lines), default=0) > limits.NAME_CHARACTERS:
            raise MirepoixError(
                f"{recipe.file}, row {row}: an ingredient is longer than the limit of {limits.NAME_CHARACTERS:,} "
                "characters. Shorten it, or name the right column with --column ingredients=NAME."
            )


def table_recipes(file: str, table: Sheet, ledger: Ledger) -> Iterator[RawRecipe]:
    first = table.columns["ingredients"]
    keys = [column_key(name) for name in table.header]
    numbered = numbered_with(first, table.header)
    # Ingredients may also run on into the cells to the right, under no heading.
    unnamed = len(list(takewhile(lambda key: not key, keys[first + 1 :])))
    end = None if first + 1 + unnamed == len(keys) else first + 1 + unnamed

    def ingredients(row: Row) -> str:
        cells = [row.cells[at] for at in numbered] or row.cells[first:end]
        return json.dumps(list(filter(None, cells))) if numbered or any(cells[1:]) else row["ingredients"]

    records = [Record(row.number, row["id"], row["title"], row["cuisine"], ingredients(row)) for row in table]
    ledger.read += len(records)
    used = {*table.columns.values(), *numbered}
    unused = [repr(name) for at, name in enumerate(table.header) if name and at not in used]
    if unused:
        ledger.notes.append(f"Columns of {file} that were not used: {some(unused)}.")
    return assemble(file, records, is_singular(keys[first]), ledger)


def numbered_with(first: int, names: Sequence[str]) -> list[int]:
    """The places of Ingredient 1, Ingredient 2 and so on, if the name at `first` begins such a series."""
    if not (series := re.fullmatch(r"(\D+)0?1", column_key(names[first]))):
        return []
    return [at for at, name in enumerate(names) if re.fullmatch(rf"{re.escape(series[1])}\d+", column_key(name))]


def is_singular(column: str) -> bool:
    return not column_key(column).endswith(("s", "list"))
