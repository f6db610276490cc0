"""From the cells of one attribute type to its values: words as they are, numbers in bins."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.attributes.statements import StatedAttributes
from kg.inputs.cells import is_missing, label, list_items
from kg.inputs.numbers import parse_numbers, readings
from kg.tables import BUILT_IN_ATTRIBUTES, MOLECULE

_BIN_NAMES = {
    2: ("low", "high"),
    3: ("low", "medium", "high"),
    4: ("very low", "low", "high", "very high"),
    5: ("very low", "low", "medium", "high", "very high"),
}
_FIVE_BINS_FROM = 50  # numbers; fewer get three bins
_COMMA = re.compile(r"(?:(?<!\d),|,(?!\d))(?![^()]{0,200}\))(?!\s*(?:inc|ltd|llc|co|plc|gmbh|s\.?a)\b)", re.IGNORECASE)
_QUANTITY = re.compile(r"([$€£¥]?)\s*([-+−]?[\d.,][\d.,'\s]*?)\s*([$€£¥%°]?[^\W\d]{0,5}(?:/\w{1,5})?)")
_CODE = re.compile(r"(?:^(?:id|code)|Id|Code|No|Number)$")


def read_values(
    attribute: str, cells: Sequence[tuple[int, str]], facts: StatedAttributes, notes: list[str]
) -> list[tuple[int, str, float | None]]:
    """A row, a value and the number that it stands for, if any. What was decided on the way goes to `notes`."""
    where = f"{facts.file}, attribute {attribute}"
    items = [(row, item) for row, cell in cells for item in _items(attribute, cell, facts, f"{where}, row {row}")]
    stated = [(row, item) for row, item in items if not is_missing(item)]
    quantities = {item: _quantity(item) for _, item in stated}
    is_numeric = sum(quantities[item] is not None for _, item in stated) > len(stated) / 2
    is_code = _CODE.search(attribute) or any(re.fullmatch(r"0\d+", item) for item in quantities)
    if not is_numeric or is_code or attribute in BUILT_IN_ATTRIBUTES:
        if len(items) > len(cells):
            notes.append(f"Cells of {attribute} that list several values were split.")
        if doubtful := sorted({item for _, item in items if is_missing(item)}):
            notes.append(f"In {attribute}, {doubtful[0]!r} was read as a value. Leave a cell empty if it has none.")
        return [(row, value, None) for row, item in items if (value := label(item))]

    units: dict[str, int] = {}
    layers: list[dict[int, str]] = [{}]  # A row with several numbers has one in each layer.
    for row, item in stated:
        number, unit = quantities[item] or (item, "")
        units.setdefault(unit, row)
        if row in layers[-1]:
            layers.append({})
        next(layer for layer in layers if row not in layer)[row] = number
    units.pop("", None)
    if len(units) > 1:
        (unit, row), (other, other_row) = list(units.items())[:2]
        raise MirepoixError(f"{where}: row {row} is in {unit!r} and row {other_row} in {other!r}. Use one unit.")
    saved_with = ";" if facts.has_decimal_comma else facts.delimiter
    numbers = [pair for layer in layers for pair in parse_numbers(layer, where, saved_with).items()]
    names, how = bins([number for _, number in numbers])
    notes.append(f"{attribute} is numeric{''.join(f' (in {unit})' for unit in units)}, {how}.")
    return [(row, names[number], number) for row, number in numbers]


def bins(numbers: Sequence[float]) -> tuple[dict[float, str], str]:
    """Number -> the name of its bin, and a phrase that says how. Bins hold about as many numbers each, ties apart."""
    ordered, distinct = sorted(numbers), sorted(set(numbers))
    count = 5 if len(numbers) >= _FIVE_BINS_FROM else 3
    if len(distinct) <= count:
        names = {number: f"{number:.12g}" for number in distinct}
        return names, f"with too few different numbers to be binned, so each is a value: {', '.join(names.values())}"
    # The top of each bin but the last. Each takes an equal share of what is left, so a heap of zeros uses up one bin.
    tops: list[float] = []
    while len(tops) < count - 1:
        rest = [number for number in ordered if not tops or number > tops[-1]]
        if rest[0] == rest[-1]:
            break
        tops.append(min(rest[-(-len(rest) // (count - len(tops))) - 1], distinct[-2]))
    levels = _BIN_NAMES[len(tops) + 1]
    names = {number: levels[bisect_left(tops, number)] for number in distinct}
    members = {level: [number for number in ordered if names[number] == level] for level in levels}
    ranges = (f"{level} is {held[0]:.12g} to {held[-1]:.12g} ({len(held):,})" for level, held in members.items())
    return names, f"binned by quantile: {', '.join(ranges)}"


def _items(attribute: str, cell: str, facts: StatedAttributes, where: str) -> list[str]:
    items: list[str] | None = [cell]
    if facts.cells_hold_lists and not is_missing(cell):
        try:
            items = list_items(cell)
        except MirepoixError as error:
            raise MirepoixError(f"{where}: {error}. Mend the cell.") from None
    if items is None:
        items = [cell] if attribute == MOLECULE else _COMMA.split(cell)
    if max(map(len, items), default=0) > limits.NAME_CHARACTERS:
        raise MirepoixError(f"{where}: a value is longer than the limit of {limits.NAME_CHARACTERS:,} characters.")
    return [item.strip() for item in items if item.strip()]


def _quantity(item: str) -> tuple[str, str] | None:
    """The number and the unit of "12 kg" or "$3.50"."""
    if readings(item):
        return item, ""
    found = _QUANTITY.fullmatch(item) if len(item) < 40 else None
    if found and readings(found[2]) and found[3].lower() not in ("st", "nd", "rd", "th"):
        return found[2], (found[1] + found[3]).lower()
    return None
