"""What a row says of its whole dish: its yield, and its allergens."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from kg.errors import MirepoixError
from kg.inputs.attributes.allergens import AllergenColumn, allergen_column
from kg.inputs.cells import is_missing, list_items
from kg.inputs.items import plain_number
from kg.inputs.sheets import column_key

_ABOUT_A_CHECK = re.compile(r"check|date|review|verified|signed")
_NO = frozenset(["", "no", "n", "false", "0", "none", "free", "nil", "absent", "does not contain", "-", "–", "—", "☐"])
_MAYBE = re.compile(r"may|trace|possibl|^(?:m|mc|t|p|\?|n/?a|#.*|unknown|tbc)$")
_NUMBER = re.compile(r"\d[\d.,]*(?: ?(?:-|–|to) ?\d+)?")


class About(NamedTuple):
    yields: str = ""
    contains: str = ""
    may_contain: str = ""


NOTHING = About()


def joined(rows: Sequence[About]) -> About:
    """What the rows of one recipe say together."""
    if len(rows) == 1:
        return rows[0]
    yields, contains, may_contain = zip(*rows, strict=True)
    stated = set(yields) - {""}  # Yields that differ from row to row are the ingredients' own.
    about = About(stated.pop() if len(stated) == 1 else "", _listed(contains), _listed(may_contain))
    return about if any(about) else NOTHING


class AboutColumns:
    """A column of allergens is known by a word in its name, so that "Allergy advice" is never passed over."""

    def __init__(self, header: Sequence[str], roles: Mapping[str, int]) -> None:
        keys = {column_key(name): at for at, name in enumerate(header)}
        # Tandoor and Mealie keep a number apart from what it counts.
        self._servings = [at for at in (roles.get("servings"), keys.get("servingstext")) if at is not None]
        self._yield = [at for at in (keys.get("recipeyieldquantity"), roles.get("yield")) if at is not None]
        self._contains = [roles["allergens"]] if "allergens" in roles else []
        self._traces = [roles["traces"]] if "traces" in roles else []
        self._ticks: dict[int, AllergenColumn] = {}  # a column for one allergen
        for at, name in enumerate(header):
            column = allergen_column(name) if name and at not in roles.values() else None
            if column is None or _ABOUT_A_CHECK.search(column_key(name)):
                continue
            if column.contents:
                self._ticks[at] = column
            else:
                (self._traces if column.of_traces else self._contains).append(at)
        self.used = [*self._servings, *self._yield, *self._contains, *self._traces, *self._ticks]

    def read(self, cells: Mapping[int, str] | Sequence[str]) -> About:
        if not self.used:
            return NOTHING
        contains = [item for at in self._contains for item in _allergens(cells[at])]
        traces = [item for at in self._traces for item in _allergens(cells[at])]
        for at, column in self._ticks.items():
            mark = cells[at].strip(" .").lower()
            if column.is_inverted:  # "Gluten free"
                traces += column.contents if mark in ("no", "n", "false", "0") else ()
            elif mark not in _NO:  # Any other mark is a yes.
                (traces if column.of_traces or _MAYBE.search(mark) else contains).extend(column.contents)
        servings, made = ([cells[at] for at in places] for places in (self._servings, self._yield))
        about = About(_yields(servings) or _yields(made), _listed(contains), _listed(traces))
        return about if any(about) else NOTHING


def _items(cell: str) -> list[str]:
    with suppress(MirepoixError):
        if (items := list_items(cell)) is not None:
            return items
    return [] if is_missing(cell) else [cell]


def _allergens(cell: str) -> list[str]:
    """A question mark or a spreadsheet's error does not say that there are none."""
    return ["unknown"] if cell == "?" or (cell.startswith("#") and is_missing(cell)) else _items(cell)


def _yields(cells: list[str]) -> str:
    """A page often gives two, as in "12" and "12 muffins". A bare number counts servings."""
    parts = [plain_number(max(_items(cell), key=len, default="")) for cell in cells]
    parts = [part for part in parts if part not in ("", "0")]
    text = parts[-1] if parts and parts[-1][0].isdigit() else " ".join(parts)
    if text.startswith("0") or text.endswith("%"):  # the share of an ingredient that is left after trimming
        return ""
    return f"Serves {text}" if _NUMBER.fullmatch(text) else text


def _listed(items: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, items)))
