"""Ingredients as recipe programs store them, in lists, groups and objects, turned back into a cook's lines."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.reading.recipe import DraftLine

# Keys in lower case without underscores, best first.
_LISTS = ("ingredients", "recipeingredient", "items", "itemlistelement", "@list")
_GROUP_NAMES = ("name", "title", "heading", "header", "group", "section", "purpose", "label")
_FOODS = ("name", "ingredient", "food", "item", "ingredientname")
_WHOLE_LINES = ("original", "text", "raw", "rawtext", "line", "label", "@value")
_SHOWN_LINES = ("originaltext", "display")  # These may be stale, or lack the note.
_QUANTITIES = ("quantity", "amount", "qty", "requiredquantity", "value")
_UNITS = ("unit", "units", "unittext", "measure", "uom")
_NOTES = ("note", "notes", "comment", "preparation", "prep")
_LINKS = ("referencedrecipe", "steprecipedata", "steprecipe", "subrecipe", "referencedrecipeid", "recipe")
_STEPS = ("steps",)
_KNOWN = frozenset((*_LISTS, *_FOODS, *_WHOLE_LINES, *_SHOWN_LINES, *_NOTES, *_LINKS))

_COUNTS = frozenset(["each", "ea", "pc", "pcs", "x", "no", "nos", "unit", "units", "<unit>"])
# Any other unit is left out with its number, as "kg leek" would be read as one.
_STANDS_ALONE = re.compile(r"[\d¼-¾⅐-⅞]|pinch|dash|handful|splash|drizzle|knob|sprig|bunch", re.IGNORECASE)
_DECIMAL = re.compile(r"\d{1,9}(\.\d+)?([eE][+-]?0?\d)?")


class RecipeLink(NamedTuple):
    """A line that calls for another recipe."""

    text: str
    title: str
    keys: tuple[str, ...] = ()  # ids by which the export may know the recipe
    lines: "tuple[Written, ...]" = ()  # its lines, if they stand in the link itself
    is_whole: bool = True  # whether the amounts of its lines are those that this line calls for


Written = str | DraftLine | RecipeLink  # A line of which the file says no more is a plain string, which is small.


def text_of(line: Written) -> str:
    return line if isinstance(line, str) else line.text


def heading(name: str) -> DraftLine:
    return DraftLine(f"{' '.join(name.split()).rstrip(':')}:", "heading")


def composed(quantity: str, unit: str, food: str, note: str = "") -> str:
    """The line that a cook would write.

    >>> composed("2", "tbsp", "olive oil", "warm"), composed("3", "each", "egg"), composed("", "kg", "leek")
    ('2 tbsp olive oil, warm', '3 egg', 'leek')
    """
    if quantity == "0":
        quantity = ""
    if unit.lower().rstrip(".") in _COUNTS or not (quantity or _STANDS_ALONE.match(unit)):
        unit = ""
    line = " ".join(f"{quantity} {unit} {food}".split())
    note = " ".join(note.split())
    return f"{line}{' ' if note.startswith('(') else ', '}{note}" if note else line


def plain_number(text: str, factor: float = 1) -> str:
    """A number that a program stored, written so that nobody takes its point for a mark of thousands.

    >>> [plain_number(text) for text in ("2.0", "0.33333", "1.125", "1.234", "1-2")]
    ['2', '1/3', '1 1/8', '1.2340', '1-2']
    """
    if not _DECIMAL.fullmatch(text):
        return text
    value = float(text) * factor
    if abs(value - round(value, 2)) < 1e-9:
        return f"{value:.2f}".rstrip("0").rstrip(".")
    whole, part = divmod(Fraction(value).limit_denominator(8), 1)
    if part and abs(whole + part - value) < 0.001:
        return f"{whole} {part}" if whole else str(part)
    return f"{value:.4f}" if value >= 1 else f"{value:.4f}".rstrip("0")


def texts(value: Any) -> Iterator[str]:
    """The lines in a parsed list, without its headings."""
    return (text_of(line) for line in written_lines(value) if not isinstance(line, DraftLine))


def written_lines(value: Any, factor: float = 1, depth: int = 0) -> Iterator[Written]:
    """The lines in a parsed list, which may be grouped ("for the sauce") or hold objects."""
    if depth > limits.NESTING:
        raise MirepoixError(f"the list is nested more than {limits.NESTING} deep")
    if isinstance(value, str):
        yield _text(value)
    elif isinstance(value, list | tuple | set):
        for item in sorted(value, key=str) if isinstance(value, set) else value:
            if isinstance(item, str) and item.isascii():  # the usual case, without a call
                yield item
            else:
                yield from written_lines(item, factor, depth + 1)
    elif isinstance(value, dict):
        yield from _object_lines(value, factor, depth)
    elif value is not None:
        yield str(value)


def is_linked(step: dict[Any, Any]) -> bool:
    return bool(_field(_fields(step), _LINKS))


def _object_lines(value: dict[Any, Any], factor: float, depth: int) -> Iterator[Written]:
    fields = _fields(value)
    if fields.get("isheader"):  # Tandoor
        if name := _name(_field(fields, (*_NOTES, *_FOODS))):
            yield heading(name)
    elif fields.get("@type") == "Recipe" or fields.keys() - {"@type"} == {"@id"}:
        yield _link(value, {}, factor, depth)
    elif group := _field(fields, _LISTS):
        if name := _name(_field(fields, _GROUP_NAMES)):
            yield heading(name)
        yield from written_lines(group, factor, depth + 1)
        if target := _field(fields, _LINKS):
            yield _link(target, {}, factor, depth)
    elif fields.keys() & _KNOWN:
        yield from _ingredient_lines(fields, factor, depth)
    elif all(isinstance(item, list) for item in value.values()):  # {"Crust": [...], "Filling": [...]}
        for name, items in value.items():
            if len(value) > 1 and items:
                yield heading(_text(name))
            yield from written_lines(items, factor, depth + 1)
    elif depth == 0:  # {"flour": "200 g"}
        for food, amount in value.items():
            amount = _name(amount)
            yield composed(amount, "", _text(food)) if amount[:1].isnumeric() else composed("", "", _text(food), amount)
    else:
        raise MirepoixError("an ingredient is an object without a 'name' or 'text'")


def _ingredient_lines(fields: dict[str, Any], factor: float, depth: int) -> Iterator[Written]:
    if title := _name(fields.get("title")):  # Mealie names a section on its first ingredient.
        yield heading(title)
    food, note = _field(fields, _FOODS), _name(_field(fields, _NOTES))
    target = _field(fields, _LINKS) or (_fields(food).get("recipe") if isinstance(food, dict) else None)
    if isinstance(target, dict) or (target and not food):
        yield _link(target, fields, factor, depth)
        if note:
            yield note
    elif any(key in fields for key in _LISTS):  # a step or a group with nothing in it
        return
    elif isinstance(food, list):
        yield from written_lines(food, factor, depth + 1)
    elif line := _line(fields, _name(food), note, factor):
        yield line


def _line(fields: dict[str, Any], food: str, note: str, factor: float) -> str:
    quantity, unit = _amount(fields, factor)
    whole = _name(_field(fields, _WHOLE_LINES))
    if food:
        if not all(part.lower() in whole.lower() for part in (food, note)):
            return composed(quantity, unit, food, note)
        if not any(map(str.isnumeric, whole)):
            return composed(quantity, unit, whole)
        return whole if factor == 1 else composed(quantity, unit, food, note)
    # A line that was never parsed stands in the note, and Mealie then leaves its quantity at 1.
    if whole and note.lower() not in whole.lower():
        whole = composed("", "", whole, note)
    text = whole or note or _name(_field(fields, _SHOWN_LINES))
    is_unparsed = text[:1].isnumeric() or (not unit and _amount(fields, 1)[0] in ("", "1"))
    return text if is_unparsed or not text else composed(quantity, unit, text)


def _amount(fields: dict[str, Any], factor: float) -> tuple[str, str]:
    if fields.get("noamount"):
        return "", ""
    quantity = _field(fields, _QUANTITIES)
    if isinstance(quantity, dict):  # schema.org's QuantitativeValue
        fields = _fields(quantity)
        quantity = _field(fields, _QUANTITIES)
    number = plain_number(_name(quantity), factor)
    return "" if number == "0" else number, _name(_field(fields, _UNITS))


def _link(target: Any, fields: dict[str, Any], factor: float, depth: int) -> RecipeLink:
    """A quantity without a unit counts batches of the linked recipe."""
    recipe = _fields(target) if isinstance(target, dict) else {"id": target}
    keys = tuple(_name(recipe[key]) for key in ("id", "@id", "slug") if recipe.get(key))
    title = _name(_field(recipe, ("name", "title"))) or _name(_field(fields, _FOODS)) or f"recipe {''.join(keys[:1])}"
    count = _name(_field(fields, _QUANTITIES))
    quantity, unit = _amount(fields, factor)
    batches = factor * (float(count) if quantity and not unit and _DECIMAL.fullmatch(count) else 1)
    lines = tuple(written_lines(_field(recipe, (*_LISTS, *_STEPS)) or None, batches, depth + 1))
    is_whole = not unit and (bool(lines) or batches == 1)  # "200 g" of a recipe is an unknown share of it.
    return RecipeLink(composed(quantity, unit, title), title.strip(), keys, lines, is_whole)


def _fields(value: dict[Any, Any]) -> dict[str, Any]:
    return {str(key).lower().replace("_", ""): item for key, item in value.items()}


def _field(fields: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if fields.get(key)), None)


def _name(value: Any) -> str:
    """The text of a field, which may be an object with a name, or a list."""
    if isinstance(value, dict):
        return _name(_field(_fields(value), ("name", "text", "label", "@value")))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_name, value)))
    return "" if value is None or isinstance(value, bool) else _text(value).strip()


def _text(value: Any) -> str:
    return str(value).encode(errors="replace").decode()  # An escape can stand for half a character.
