"""A user's `--diets` table. A row adds to what is known of a food, and clears only where it says so."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from kg.errors import MirepoixError, did_you_mean
from kg.foods.contents import Contents, with_narrower
from kg.foods.diets import content_named
from kg.foods.table import CONTENTS, food_table
from kg.inputs.attributes.allergens import AllergenColumn, Declared, allergen_column, has_ticks, refuse
from kg.inputs.cells import is_missing, label, list_items
from kg.inputs.sheets import Row, Sheet, column_key, read_sheet
from kg.tables import Dataset, DietRow

NOTHING = "nothing"  # in a `contains` cell

_ROLES = {
    "ingredient": ["ingredient", "ingredients", "ingredient name", "name", "food", "product", "product name"],
    "contains": ["contains", "allergens"],
    "free of": ["free of", "free from"],
    "made of": ["made of", "made from", "made with", "parts"],
}
_FACT_COLUMNS = ("made", "may", "kind", "contain", "allerg", "free")  # how the titles of columns that matter begin
# "Nothing" is mostly said of a diet's usual suspects, and must not take the soy out of soy sauce.
_ONLY_BY_NAME = frozenset({"soy", "sesame", "celery", "mustard", "lupin", "sulphite", "alcohol"})


def with_diets_file(dataset: Dataset, path: Path, encoding: str = "utf-8-sig") -> tuple[Dataset, list[str]]:
    """The data set with the file's rows, and notes on what they do, with all that they clear."""
    before = Contents(dataset)
    rows = _read_rows(
        read_sheet(path, _ROLES, required=["ingredient"], usual_sheet="diets", encoding=encoding), dataset
    )
    corrected = replace(dataset, diet_rows=dataset.diet_rows + rows)
    notes = _cleared(before, Contents(corrected), rows) if any(row.free_of for row in rows) else []
    in_use = before.reached()
    if outside := [row.food for row in rows if before.key(row.food) not in in_use]:
        notes.append(f"Not in this run, so --diets counts only where a dish names them: {', '.join(outside)}.")
    return corrected, notes


def _read_rows(sheet: Sheet, dataset: Dataset) -> tuple[DietRow, ...]:
    lines, names = list(sheet), _Names(dataset)
    columns = _allergen_columns(sheet, lines)
    ticks = has_ticks(line.cells[at] for line in lines for at in columns)
    rows: dict[str, list[DietRow]] = {}
    first_row: dict[str, int] = {}
    problems = []
    for line in lines:
        try:
            said = _read_row(line, names, columns, ticks)
            key = names.contents.key(said[0].food)
            if [row[1:] for row in rows.setdefault(key, said)] != [row[1:] for row in said]:
                raise MirepoixError(f"it differs from row {first_row[key]}, also for {key!r}. Keep one.")
            first_row.setdefault(key, line.number)
        except MirepoixError as problem:
            problems.append(f"{sheet.name}, row {line.number}: {problem}")
            if len(problems) == 10:
                raise MirepoixError("\n".join([*problems, "Later rows were not checked."])) from None
    refuse(problems)
    refuse(
        [
            f"{sheet.name}, row {first_row[key]}: it is made of {part!r}, which has no diet facts. Give that a row."
            for key, said in rows.items()
            for part in said[0].made_of
            if not (part in names.contents or part in rows or food_table().named(part))
        ]
    )
    if not rows:
        raise MirepoixError(f"{sheet.name} has no rows below its header. Add some, or leave out --diets.")
    return tuple(row for said in rows.values() for row in said)


def _allergen_columns(sheet: Sheet, lines: list[Row]) -> dict[int, AllergenColumn]:
    """By position: `contains`, and any for traces or for one allergen."""
    columns = {}
    for at, title in enumerate(sheet.header):
        if at in sheet.columns.values() and at != sheet.columns.get("contains"):
            continue
        if column := allergen_column(title, {line.cells[at] for line in lines}):
            columns[at] = column
        elif column_key(title).startswith(_FACT_COLUMNS):
            raise MirepoixError(
                f"{sheet.name} has a column {title!r}, which is not read. "
                "Move its words under 'contains', 'may contain', 'free of' or 'made of'."
            )
    if not columns and len(sheet.columns) == 1:
        raise MirepoixError(f"{sheet.name} has no column 'contains', 'may contain', 'free of' or 'made of'. Add one.")
    return columns


def _read_row(line: Row, names: "_Names", columns: Mapping[int, AllergenColumn], ticks: bool) -> list[DietRow]:
    food, declared, words = names.ingredient(line["ingredient"]), Declared(), _items(line["contains"])
    if (is_clean := NOTHING in words) and len(words) > 1:
        raise MirepoixError(f"'contains' has both {NOTHING!r} and something. Keep one.")
    for at, column in columns.items():
        column.read(line.cells[at], declared, ticks)
    if declared.foods:
        raise MirepoixError(f"{min(declared.foods)!r} is not an allergen. Other foods go under 'made of'.")
    free_of, parts = _free_of(line["free of"]), tuple(sorted(map(names.part, _items(line["made of"]))))
    declared.denied |= free_of
    row = declared.row(food)
    if both := sorted(with_narrower(free_of).intersection(row.contains + row.may_contain)):
        raise MirepoixError(f"it both has {both[0]} and is free of it. Keep one.")
    if not (declared != Declared() or parts):
        raise MirepoixError(f"'contains' is empty. Write {NOTHING!r}, or some of: {', '.join(sorted(CONTENTS))}.")
    covers = _sorted(CONTENTS) if words or parts else row.covers
    row = row._replace(free_of=_sorted(free_of), made_of=parts, covers=covers)
    if not is_clean:
        return [row]
    # A row of its own, as it clears what the table says, and not what the user's parts bring.
    cleared = set(CONTENTS) if parts else set(CONTENTS) - _ONLY_BY_NAME
    return [row, DietRow(food, free_of=_sorted(cleared), all_parts=bool(parts))]


def _free_of(cell: str) -> set[str]:
    """Only the words for the contents themselves, as a food that is free of almonds may have walnuts."""
    words = [word for item in _items(cell) for word in re.split(r" (?:and|or|&) ", item)]
    for word in words:
        if not content_named(word):
            hint = did_you_mean(word, CONTENTS)
            raise MirepoixError(f"'free of' cannot be {word!r}.{hint} Write some of: {', '.join(sorted(CONTENTS))}.")
    return set(filter(None, map(content_named, words)))


class _Names:
    def __init__(self, dataset: Dataset) -> None:
        self._ingredients, self._synonyms = set(dataset.ingredients), dataset.synonyms
        self.contents = Contents(dataset)

    def ingredient(self, cell: str) -> str:
        if not (name := label(cell)):
            raise MirepoixError("the ingredient is empty. Name it, or delete the row.")
        if not self._is_known(name):
            hint = self._hint(name) or " Delete the row."
            raise MirepoixError(f"{name!r} is no ingredient of this run, nor a food of the table.{hint}")
        return name if name in self._ingredients else self.contents.key(name)

    def part(self, name: str) -> str:
        if not self._is_known(name):
            hint = self._hint(name) or " Use a plainer name for it."
            raise MirepoixError(f"under 'made of', {name!r} is not a known food.{hint}")
        return name if name in self._ingredients else self.contents.key(name)

    def _is_known(self, name: str) -> bool:
        return name in self._ingredients or food_table().named(name) is not None

    def _hint(self, name: str) -> str:
        """A source's synonyms are loose, so they are offered and never taken for granted."""
        meant = [ingredient for ingredient, others in self._synonyms.items() if name in others]
        return (
            f" Did you mean {meant[0]!r}?"
            if meant
            else did_you_mean(name, [*sorted(self._ingredients), *food_table().foods])
        )


def _cleared(before: Contents, after: Contents, rows: Iterable[DietRow]) -> list[str]:
    """A note for each row that clears, and one for all the other foods that those reach."""
    notes, named = [], {before.key(row.food): row.food for row in rows if row.free_of}
    for name in named.values():
        old, new = (contents.get(name) or contents.of_food(contents.key(name)) for contents in (before, after))
        if lost := sorted(set(old.contains) - set(new.contains)):
            left = f" It still has or may have {', '.join(new.contains)}." if new.contains else ""
            notes.append(f"--diets clears {name} of {', '.join(lost)}.{left}")
        elif new.contains:
            notes.append(f"--diets clears {name} of nothing. It still has or may have {', '.join(new.contains)}.")
    reached = (name for name in before if before.key(name) not in named)
    losses = {name: set(before[name].contains) - set(after[name].contains) for name in reached}
    if others := [f"{name} of {', '.join(sorted(lost))}" for name, lost in losses.items() if lost]:
        notes.append(f"Through those, it also clears {'; '.join(others)}.")
    return notes


def _items(cell: str) -> list[str]:
    items = list_items(cell)
    pieces = (piece for item in ([cell] if items is None else items) for piece in re.split("[,/]", item))
    return [label(piece) for piece in pieces if not is_missing(piece)]


def _sorted(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(words))
