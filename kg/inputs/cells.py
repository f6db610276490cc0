"""What one cell holds: nothing, a list, or a label."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.reading.lines import split_lines
from kg.reading.words import unescaped
from kg.text import canonical

_ERRORS = "#n/a #value! #ref! #div/0! #name? #num! #null! #spill! #calc! #field! #blocked! #unknown! #busy! #error!"
_BLANK = frozenset(["", "-", "–", "—", "?", "n/a", *_ERRORS.split()])
_MISSING = _BLANK | {"na", "nan", "null", "<na>", "character(0)"}
_LIST = re.compile(r"""(?:c?\(|\{)\s*["']|c\(\s*NA\b|\[\s*(?:["'{\[]|\]$)""")
_PLAIN_PYTHON_LIST = re.compile(r"""\[(?:'[^'"\\\n]*'(?:, |(?=\]$)))+\]""")
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_NUMPY_LIST = re.compile(rf"\[\s*+(?:(?:{_STRING.pattern})\s*+)*+\]")
_R_VECTOR = re.compile(rf"c\(\s*+(?:(?:{_STRING.pattern}|NA(?:_character_)?)\s*+,?\s*+)*+\)")
_BREAK = re.compile(r"<br ?/?>|</?(?:li|ul)>", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[•·▢☐]|[-*–]\s)\s*")
# Keys of an ingredient that is an object: the food alone if it is there, otherwise the whole line.
_TEXT_KEYS = ("name", "ingredient", "food", "item", "text", "label", "original", "@value", "note")


def is_blank(cell: str) -> bool:
    """Whether the cell is empty, or holds a dash or a spreadsheet's error."""
    return cell.strip().lower() in _BLANK


def is_missing(cell: str) -> bool:
    """Whether the cell is blank, or holds a program's word for that. Where a name is due, "NA" may be one."""
    return cell.strip().lower() in _MISSING


def is_list(cell: str) -> bool:
    """Whether the cell starts like a list in JSON, Python or R."""
    return bool(_LIST.match(cell))


def ingredient_lines(cell: str) -> list[str]:
    """The ingredient lines in a cell: a JSON, Python or R list, or text cut at line breaks or delimiters.

    Raises `MirepoixError` for a list that is cut short or malformed.

    >>> ingredient_lines("['2 eggs', 'salt, to taste']")
    ['2 eggs', 'salt, to taste']
    """
    items = list_items(cell)
    if items is None:
        items = split_lines(_unbracketed(_decoded(cell)))
    return [line for item in items for part in item.splitlines() if (line := _BULLET.sub("", part.strip()))]


def list_items(cell: str) -> list[str] | None:
    """The items of a cell, or None if nothing but commas could separate them."""
    cell = cell.strip()
    if is_missing(cell):
        return []
    if is_list(cell):
        return list(texts(_literal(cell)))
    cell = _decoded(cell)
    for separator in ("\n", "|", "\t", ";"):
        # A semicolon inside brackets belongs to a remark: "1 egg (large; beaten)".
        parts = re.split(r";(?![^()]{0,200}\))", _unbracketed(cell)) if separator == ";" else cell.split(separator)
        if len(parts) > 1:
            return [part.strip() for part in parts if part.strip()]
    return None


def texts(value: Any, depth: int = 0) -> Iterator[str]:
    """The lines in a parsed list, which may be grouped ("for the sauce") or hold objects."""
    if depth > limits.NESTING:
        raise MirepoixError(f"the list is nested more than {limits.NESTING} deep")
    if isinstance(value, str):
        yield value.encode(errors="replace").decode()  # An escape can stand for half a character.
    elif isinstance(value, list | tuple | set):
        for item in sorted(value, key=str) if isinstance(value, set) else value:
            yield from texts(item, depth + 1)
    elif isinstance(value, dict):
        fields = {str(key).lower(): item for key, item in value.items()}
        keys = ("ingredients", "items", "itemlistelement", "@list", *_TEXT_KEYS)
        if fields.get("is_header"):  # Tandoor's heading among the ingredients
            return
        if key := next((key for key in keys if fields.get(key)), None):
            yield from texts(fields[key], depth + 1)
        elif all(isinstance(item, list) for item in value.values()):
            yield from texts(list(value.values()), depth + 1)
        elif fields.keys() & set(keys):
            return
        elif depth == 0:  # {"flour": "200 g"}
            yield from map(str, value)
        else:
            raise MirepoixError("an ingredient is an object without a 'name' or 'text'")
    elif value is not None:
        yield str(value)


def _decoded(cell: str) -> str:
    """In text from a web page, a tag may end an item, and an entity's semicolon does not."""
    return _BREAK.sub("\n", unescaped(cell)).strip()


def _unbracketed(cell: str) -> str:
    return cell[1:-1] if cell[:1] + cell[-1:] in ("[]", "{}") else cell


def _literal(cell: str) -> Any:
    if _PLAIN_PYTHON_LIST.fullmatch(cell):
        return cell[2:-2].split("', '")
    try:
        with suppress(ValueError):
            return json.loads(cell)
        with warnings.catch_warnings(action="ignore"):
            # NumPy prints a list without commas, and Python would join its strings into one. R has NA.
            if _NUMPY_LIST.fullmatch(cell) or _R_VECTOR.fullmatch(cell):
                return [ast.literal_eval(item) for item in _STRING.findall(cell)]
            return ast.literal_eval(cell.removeprefix("c"))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise MirepoixError("the list is cut short or malformed") from None


_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TYPED = _FULL_WIDTH | str.maketrans("‘’“”‐‑–—", "''\"\"----")
_WORD_AND_STOP = re.compile(r"[^\W\d]{4,}\.")


def label(text: str) -> str:
    """The canonical form, without what a word processor, an input method or an export has added.

    >>> label("Winter.")
    'winter'
    """
    plain = canonical(_INVISIBLE.sub("", text).translate(_TYPED))
    return plain[:-1] if _WORD_AND_STOP.fullmatch(plain.rpartition(" ")[2]) else plain
