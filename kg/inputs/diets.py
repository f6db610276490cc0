"""A user's corrections and additions to the diet table."""

import re
from collections.abc import Mapping
from pathlib import Path

from kg.errors import MirepoixError, did_you_mean
from kg.foods.contents import Correction, names_in_use
from kg.foods.diets import content_named
from kg.foods.table import CONTENTS, food_table
from kg.inputs.cells import is_missing, list_items
from kg.inputs.sheets import Row, column_key, read_sheet
from kg.tables import Dataset
from kg.text import canonical

_ROLES = {
    "ingredient": ["ingredient", "ingredients", "ingredient name", "name", "food"],
    "contains": ["contains", "allergens"],
    "made of": ["made of", "made from", "made with", "parts"],
}
_FACT_COLUMNS = ("made", "may", "kind", "contain", "allerg")  # how the titles of columns that matter begin
NOTHING = "nothing"  # in a `contains` cell, so that a clean food differs from a forgotten cell
_SHOWN = 10  # problems in one message


def read_overrides(path: Path, dataset: Dataset, encoding: str = "utf-8-sig") -> dict[str, Correction]:
    """The user's rows, each under the name that the shipped table has for it, if it has one.

    A row must be for one of the run's ingredients or their parts: any other would silently do nothing.
    """
    foods = food_table().foods
    sheet = read_sheet(path, _ROLES, required=("ingredient", "contains"), usual_sheet="diets", encoding=encoding)
    for position, title in enumerate(sheet.header):
        if position not in sheet.columns.values() and column_key(title).startswith(_FACT_COLUMNS):
            raise MirepoixError(
                f"{sheet.name} has a column {title!r}, which is not read. Move its words under 'contains' or 'made of'."
            )

    names = _Names(names_in_use(dataset), dataset.synonyms)
    rows: dict[str, Correction] = {}
    first_row: dict[str, int] = {}
    problems = []
    for row in sheet:
        try:
            name, correction = names.ingredient(row["ingredient"]), Correction(_contains(row), names.parts(row))
            if rows.setdefault(name, correction) != correction:
                raise MirepoixError(f"it differs from row {first_row[name]}, also for {name!r}. Keep one.")
            first_row.setdefault(name, row.number)
        except MirepoixError as problem:
            problems.append(f"{sheet.name}, row {row.number}: {problem}")
            if len(problems) == _SHOWN:
                problems.append("Later rows were not checked.")
                break
    if not problems:
        unknown = [(name, part) for name in rows for part in rows[name].made_of if not (part in foods or part in rows)]
        problems = [
            f"{sheet.name}, row {first_row[name]}: it is made of {part!r}, which has no diet facts. Give that a row."
            for name, part in unknown[:_SHOWN]
        ]
    if problems:
        raise MirepoixError("\n".join(problems))
    if not rows:
        raise MirepoixError(f"{sheet.name} has no rows below its header. Add some, or leave out --diets.")
    return rows


class _Names:
    def __init__(self, in_use: Mapping[str, str], synonyms: Mapping[str, tuple[str, ...]]) -> None:
        self._in_use, self._synonyms = in_use, synonyms

    def ingredient(self, cell: str) -> str:
        if not (name := canonical(cell)):
            raise MirepoixError("the ingredient is empty. Name it, or delete the row.")
        if (key := self._key(name)) not in self._in_use.values():
            # A source's synonyms are loose ("bacon" for pork), so they are offered and never taken for granted.
            meant = [ingredient for ingredient, others in self._synonyms.items() if name in others]
            hint = f" Did you mean {meant[0]!r}?" if meant else did_you_mean(name, self._in_use)
            raise MirepoixError(
                f"{name!r} is no ingredient of this run, nor a part of one.{hint or ' Delete the row.'}"
            )
        return key

    def parts(self, row: Row) -> tuple[str, ...]:
        parts = set()
        for name in _items(row["made of"]):
            if not (part := self._key(name)):
                hint = did_you_mean(name, [*food_table().foods, *self._in_use]) or " Use a plainer name for it."
                raise MirepoixError(f"under 'made of', {name!r} is not a known food.{hint}")
            parts.add(part)
        return tuple(sorted(parts))

    def _key(self, name: str) -> str:
        return self._in_use.get(name) or (food.name if (food := food_table().named(name)) else "")


def _contains(row: Row) -> tuple[str, ...]:
    words = {NOTHING if word == "none" else content_named(word) or word for word in _items(row["contains"])}
    choices = f"Write {NOTHING!r}, or some of: {', '.join(sorted(CONTENTS))}."
    if not words:
        raise MirepoixError(f"'contains' is empty. {choices}")
    if unknown := sorted(words - {*CONTENTS, NOTHING}):
        hint = did_you_mean(unknown[0], [*CONTENTS, NOTHING])
        raise MirepoixError(f"'contains' cannot be {unknown[0]!r}.{hint} {choices} Other foods go under 'made of'.")
    if NOTHING in words and len(words) > 1:
        raise MirepoixError(f"'contains' has both {NOTHING!r} and something. Keep one.")
    return tuple(sorted(words - {NOTHING}))


def _items(cell: str) -> list[str]:
    items = list_items(cell)
    pieces = (piece for item in ([cell] if items is None else items) for piece in re.split("[,/]", item))
    return [canonical(piece) for piece in pieces if not is_missing(piece)]
