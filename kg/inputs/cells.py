"""What one cell holds: nothing, a list, or a label."""

import ast
import json
import re
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from kg.errors import MirepoixError
from kg.inputs.items import RecipeLink, Written, heading, text_of, texts, written_lines
from kg.reading.lines import food_names, split_lines
from kg.reading.recipe import DraftLine
from kg.reading.words import unescaped
from kg.text import canonical

_ERRORS = "#n/a #value! #ref! #div/0! #name? #num! #null! #spill! #calc! #field! #blocked! #unknown! #busy! #error!"
_BLANK = frozenset(["", "-", "–", "—", "?", "n/a", *_ERRORS.split()])
_MISSING = _BLANK | {"na", "nan", "null", "<na>", "character(0)"}
_NO_ITEM = _BLANK | {"nan", "null", "<na>"}
_LIST = re.compile(r"""(?:c?\(|\{)\s*["']|c\(\s*NA\b|\[\s*(?:(?:null|None|nan)\s*[,\]]|["'{\[]|\]$)""")
_PLAIN_PYTHON_LIST = re.compile(r"""\[(?:'[^'"\\\n]*'(?:, |(?=\]$)))+\]""")
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_NUMPY_LIST = re.compile(rf"\[\s*+(?:(?:{_STRING.pattern})\s*+)*+\]")
_R_VECTOR = re.compile(rf"c\(\s*+(?:(?:{_STRING.pattern}|NA(?:_character_)?)\s*+,?\s*+)*+\)")
_BREAK = re.compile(r"<br ?/?>|</?(?:li|ul)>", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} +(\D.*)")  # as Nextcloud Cookbook and Mela mark one
_LINK = re.compile(r"\[recipe:(?P<title>[^\]]{1,200})\]|#r/(?P<id>\d+)")  # Paprika's, and Nextcloud Cookbook's
_BULLET = re.compile(r"^(?:[•·▢☐]|[-*–]\s)\s*")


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
    return [text_of(line) for line in cell_lines(cell) if not isinstance(line, DraftLine)]


def cell_lines(cell: str) -> list[Written]:
    """The same, with the headings and the links to other recipes that the cell marks."""
    cell = cell.strip()
    if is_list(cell):
        return tidied(written_lines(_literal(cell)))
    items = list_items(cell)
    return tidied(split_lines(_unbracketed(_decoded(cell))) if items is None else items)


def declaration_lines(cell: str) -> list[Written]:
    """A pack's list of ingredients, uncut. A line break counts only where it does not just wrap the text."""
    if is_missing(cell) or is_list(cell.strip()):
        return cell_lines(cell)
    lines: list[str] = []
    for part in filter(None, map(str.strip, _decoded(cell).splitlines())):
        if lines and (lines[-1].endswith((",", ":")) or lines[-1].count("(") > lines[-1].count(")")):
            lines[-1] += f" {part}"
        else:
            lines.append(part)
    return list(lines)


def tidied(items: Iterable[Written]) -> list[Written]:
    """One line for each line of each item, without bullets, and with what its marks say."""
    lines: list[Written] = []
    for item in items:
        if isinstance(item, str):
            lines += _tidied_text(item) if len(item) > _SHORT else _tidied_short_text(item)
        else:
            lines.append(item._replace(lines=tuple(tidied(item.lines))) if isinstance(item, RecipeLink) else item)
    return lines


def _tidied_text(text: str) -> tuple[Written, ...]:
    lines: list[Written] = []
    for part in (_decoded(text) if "<" in text or "&" in text else text).splitlines():
        line = _BULLET.sub("", part.strip())
        if "#" in line or "[" in line:
            lines += _marked(line)
        elif line.lower() not in _NO_ITEM:
            lines.append(sys.intern(line))
    return tuple(lines)


_SHORT = 100  # characters. Such lines come again and again in a large file.
_tidied_short_text = lru_cache(2**15)(_tidied_text)


def _marked(line: str) -> list[Written]:
    if is_blank(line):
        return []
    if found := _HEADING.fullmatch(line):
        return [heading(found[1])]
    if found := _LINK.search(line):
        title = found["title"] or f"recipe {found['id']}"
        before, after = line[: found.start()].strip(), line[found.end() :].strip(" ,")
        link = RecipeLink(f"{before} {title}".strip(), title, (found["id"] or "",), is_whole=before in ("", "1"))
        # Words beside the link may name a food of their own: "butter or [recipe:Ghee]".
        return [link, *(words for words in (before, after) if food_names(words))]
    return [line]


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
