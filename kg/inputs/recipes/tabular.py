"""Recipes in a table."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.cells import is_blank, is_missing
from kg.inputs.columns import PRODUCT_IDS, PRODUCT_NAMES, RECIPE_COLUMNS
from kg.inputs.items import Written, composed, plain_number
from kg.inputs.log import Ledger, some
from kg.inputs.recipes.about import AboutColumns
from kg.inputs.recipes.layout import Beside, Columns, RawRecipe, Record, assemble
from kg.inputs.sheets import Row, Sheet, column_key

_PRODUCTS = frozenset(map(column_key, (*PRODUCT_IDS, *PRODUCT_NAMES)))
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NOTHING_BESIDE = Beside()


def table_recipes(file: str, table: Sheet, ledger: Ledger) -> Iterator[RawRecipe]:
    reader = _RowReader(table)
    records = [reader.record(row) for row in table]
    ledger.read += len(records)
    if unused := [repr(name) for at, name in enumerate(table.header) if name and at not in reader.used]:
        ledger.notes.append(f"Columns of {file} that were not used: {some(unused)}.")
    if reader.dates:
        ledger.notes.append(
            f"In {file}, the spreadsheet made a date of the quantity in row {some(map(str, reader.dates))}, "
            "so it was left out. Type 0.5 for 1/2."
        )
    singular = is_singular(table.header[table.columns["ingredients"]])
    columns = Columns(singular, "quantity" in table.columns, is_product(table.header) and not reader.numbered)
    return assemble(file, records, columns, ledger)


class _RowReader:
    def __init__(self, table: Sheet) -> None:
        self._table = table
        self._first = table.columns["ingredients"]
        self._about = AboutColumns(table.header, table.columns)
        self._has_beside = bool(table.columns.keys() & set(Beside._fields))
        # Ingredients may also run on into the cells to the right, under no heading.
        end = self._first + 1 + len(list(takewhile(lambda name: not name, table.header[self._first + 1 :])))
        self._end = None if end == len(table.header) else end
        self.numbered = [table.header[at] for at in numbered_with(self._first, table.header)]
        self.dates: list[int] = []  # rows whose quantity is one
        paired = {*self.numbered, *(name for each in self.numbered for name in _amount_names(each, table.header))}
        self.used = {*table.columns.values(), *self._about.used}
        self.used |= {at for at, name in enumerate(table.header) if name in paired}

    def record(self, row: Row) -> Record:
        about = self._about.read(row.cells)
        beside = self._beside(row) if self._has_beside else _NOTHING_BESIDE
        return Record(row.number, row["id"], row["title"], row["cuisine"], self._ingredients(row), about, beside)

    def _ingredients(self, row: Row) -> str | tuple[Written, ...]:
        if self.numbered:
            cells = dict(zip(self._table.header, row.cells, strict=False))
            return tuple(numbered_line(name, cells) for name in self.numbered if not is_blank(cells[name]))
        run_on = row.cells[self._first : self._end]
        if any(run_on[1:]):
            return tuple(filter(None, run_on))
        if len(cell := row["ingredients"]) > limits.CELL_CHARACTERS:
            raise MirepoixError(
                f"{self._table.name}, row {row.number}: the ingredients are longer than the limit of "
                f"{limits.CELL_CHARACTERS:,} characters. Name the right column with --column ingredients=NAME."
            )
        return sys.intern(cell) if len(cell) > limits.NAME_CHARACTERS else cell  # Parquet repeats one at no cost.

    def _beside(self, row: Row) -> Beside:
        quantity, *others = ("" if is_missing(row[role]) else row[role] for role in Beside._fields)
        if _DATE.fullmatch(quantity):
            self.dates.append(row.number)
            return Beside("", "", *others[1:])
        # Only where commas do not part the cells can a point in text be a mark of thousands.
        is_typed = self._table.delimiter not in ("", ",")
        return Beside(quantity if is_typed else plain_number(quantity), *others)


def numbered_with(first: int, names: Sequence[str]) -> list[int]:
    """The places of Ingredient 1, Ingredient 2 and so on, if the name at `first` begins such a series."""
    if not (series := re.fullmatch(r"(\D+)0?1", column_key(names[first]))):
        return []
    return [at for at, name in enumerate(names) if re.fullmatch(rf"{re.escape(series[1])}\d+", column_key(name))]


def numbered_line(name: str, cells: Mapping[str, str]) -> str:
    """The cell of Ingredient 2, with those of Quantity 2 and Unit 2."""
    quantity, unit = (cells.get(each, "").strip() for each in _amount_names(name, tuple(cells)))
    if not cells[name].strip() or not (quantity or unit):
        return cells[name]
    if not (quantity or unit)[0].isnumeric():  # "to taste"
        return composed("", "", cells[name], f"{quantity} {unit}")
    return composed(plain_number(quantity), unit, cells[name])


@lru_cache(4096)
def _amount_names(name: str, names: tuple[str, ...]) -> list[str]:
    number = re.sub(r"\D", "", name)
    keys = {column_key(each).removeprefix("str"): each for each in names}
    wanted = ([f"{column_key(usual)}{number}" for usual in RECIPE_COLUMNS[role]] for role in ("quantity", "unit"))
    return [next((keys[key] for key in usual if key in keys), "\0") for usual in wanted]


def is_singular(column: str) -> bool:
    return not column_key(column).endswith(("s", "list"))


def is_product(names: Iterable[str]) -> bool:
    """Whether the columns are those of products, whose ingredients are the pack's declaration."""
    return any(key in _PRODUCTS or key.endswith(("declaration", "statement")) for key in map(column_key, names))
