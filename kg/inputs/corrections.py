"""The table of names that a user has corrected and handed back."""

from collections.abc import Mapping
from pathlib import Path

from kg.errors import MirepoixError
from kg.inputs.cells import is_blank
from kg.inputs.log import AMBIGUOUS, UNMATCHED
from kg.inputs.sheets import read_sheet
from kg.reading.words import name_key
from kg.text import canonical

_COLUMNS = {"name": ("name", "raw name", "line"), "ingredient": ("ingredient", "ingredients", "match"), "status": ()}


class Corrections:
    """Name -> what it is to be read as, or "" if it is to be left out."""

    def __init__(self, cells: Mapping[str, str]) -> None:
        self._cells = cells
        self._by_key = {name_key(name): name for name in cells}
        self.unused = set(cells)

    def has(self, name: str) -> bool:
        return name in self._cells

    def take(self, name: str) -> str | None:
        """The correction for this name or, failing that, for its plural or another spelling."""
        listed = name if name in self._cells else self._by_key.get(name_key(name)) if self._cells else None
        if listed is None:
            return None
        self.unused.discard(listed)
        return self._cells[listed]


def read_corrections(path: Path, encoding: str) -> Corrections:
    corrections: dict[str, str] = {}
    rows: dict[str, int] = {}
    table = read_sheet(path, _COLUMNS, required=["name", "ingredient"], usual_sheet="names", encoding=encoding)
    for row in table:
        name = canonical(row["name"])
        target = "" if is_blank(row["ingredient"]) else canonical(row["ingredient"])
        # An empty cell that the run wrote is no decision: with more recipes, the name may yet become an ingredient.
        if not name or (not row["ingredient"] and canonical(row["status"]) in (UNMATCHED, AMBIGUOUS)):
            continue
        if corrections.setdefault(name, target) != target:
            raise MirepoixError(
                f"{table.name}, rows {rows[name]} and {row.number} read {name!r} differently. Keep one of them."
            )
        rows[name] = row.number
    return Corrections(corrections)
