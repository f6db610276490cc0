"""Attributes in a table: three columns (ingredient, attribute, value), or a column for each attribute."""

from collections import Counter
from functools import cache
from pathlib import Path

from kg.errors import MirepoixError
from kg.inputs.attributes.allergens import allergen_column
from kg.inputs.attributes.statements import StatedAttributes, StatedValue
from kg.inputs.cells import is_blank
from kg.inputs.grids import WORKBOOKS
from kg.inputs.log import Ledger, some
from kg.inputs.options import ATTRIBUTE_COLUMNS, UserData
from kg.inputs.sheets import Sheet, column_key, read_sheet
from kg.inputs.streams import suffix
from kg.text import unquote_cell

# Columns that tell each ingredient from the rest, and so say nothing that two could share.
_REMARKS = {"note", "notes", "comment", "comments", "remarks", "description", "id", "ingredientid", "sku", "url"}
_PRODUCTS = {"product", "productname"}
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "average"}


def table_facts(user: UserData, ledger: Ledger) -> StatedAttributes:
    sheet_is_taken = isinstance(user.recipes, Path) and suffix(user.recipes) in WORKBOOKS
    table = read_sheet(
        user.attributes,
        ATTRIBUTE_COLUMNS,
        required=["ingredient"],
        chosen=user.columns,
        sheet=None if sheet_is_taken else user.sheet,
        usual_sheet="attributes",
        encoding=user.encoding,
    )
    columns = dict(table.columns)
    keys = [column_key(name) for name in table.header]
    if (
        keys[columns["ingredient"]] == "ingredients"
        and _PRODUCTS.intersection(keys)
        and "ingredient" not in user.columns
    ):
        raise MirepoixError(
            f"{table.name} seems to list products with their ingredients, so give it as --recipes. "
            "If it does hold attributes, name the column of foods with --column ingredient=NAME."
        )
    if "value" in columns and "type" in keys:  # Beside no "value", a "type" is an attribute like any other.
        columns.setdefault("attribute", keys.index("type"))
    is_long = "attribute" in columns and "value" in columns
    if not is_long and ((len(keys) == 3 and "value" in columns) or "attribute" in columns):
        found, lacking = ("value", "attribute") if "value" in columns else ("attribute", "value")
        raise MirepoixError(
            f"{table.name} has the column {table.header[columns[found]]!r} but none named {lacking!r}. Name it with "
            f"--column {lacking}=NAME, or if each column is an attribute, rename {table.header[columns[found]]!r}."
        )
    allergens = [at for at, title in enumerate(table.header) if at not in columns.values() and allergen_column(title)]
    wide = allergens if is_long else _attribute_columns(table)
    used = {*columns.values(), *wide} if is_long else {columns["ingredient"], *wide}
    unused: set[int] = set()

    facts, bans = StatedAttributes(table.name, delimiter=table.delimiter), cache(allergen_column)
    for row in table:
        ledger.read += 1
        unused.update(at for at, cell in enumerate(row.cells) if cell and at not in used)
        cells = [(row.cells[columns["attribute"]], row["value"])] if is_long else []
        cells += [(table.header[at], unquote_cell(row.cells[at])) for at in wide]
        # About an allergen, even a question mark says something.
        filled = tuple((title, cell) for title, cell in cells if cell and (not is_blank(cell) or bans(title)))
        if is_blank(row["ingredient"]):
            if titles := [title for title, cell in filled if bans(title) and not is_blank(cell)]:
                raise MirepoixError(
                    f"{table.name}, row {row.number} has something under {titles[0]!r}, and no ingredient. "
                    "Name the ingredient, or delete the row."
                )
            ledger.drop(table.name, row.number, "no ingredient named", " ".join(row.cells).strip())
        elif column_key(row["ingredient"]) in _TOTALS:
            ledger.drop(table.name, row.number, "a total, not an ingredient", row["ingredient"])
        elif is_long and not (filled := tuple(each for each in filled if not is_blank(each[0]))):
            ledger.drop(table.name, row.number, "no attribute or no value", row["ingredient"])
        else:
            facts.statements.append(StatedValue(row.number, row["ingredient"], filled))
    if unused:
        names = (
            repr(table.header[at]) if any(table.header[at : at + 1]) else f"column {at + 1}" for at in sorted(unused)
        )
        ledger.notes.append(f"Columns of {table.name} that were not read as attributes: {some(names)}.")
    return facts


def _attribute_columns(table: Sheet) -> list[int]:
    keys = {at: column_key(name) for at, name in enumerate(table.header) if at != table.columns["ingredient"]}
    keys = {at: key for at, key in keys.items() if key and key not in _REMARKS and not key.startswith("unnamed")}
    counts = Counter(keys.values())
    for at, key in keys.items():
        if counts[key] > 1:
            raise MirepoixError(f"{table.name} has two columns named like {table.header[at]!r}. Rename or remove one.")
    return list(keys)
