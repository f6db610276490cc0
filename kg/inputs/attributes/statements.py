"""Attributes as the user wrote them, and the names of their types."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from kg.graph.terms import RESERVED
from kg.inputs.numbers import readings
from kg.inputs.sheets import column_key
from kg.tables import CATEGORY, CUISINE, MOLECULE, PROFILE

SYNONYMS = "synonyms"  # not an attribute type: these values are other names of the ingredient


class StatedValue(NamedTuple):
    """A row of a table, or a triple."""

    row: int
    name: str  # of the ingredient
    cells: tuple[tuple[str, str], ...]  # an attribute type's label, and a cell


@dataclass(frozen=True)
class StatedAttributes:
    file: str
    statements: list[StatedValue] = field(default_factory=list)
    delimiter: str = ""
    cells_hold_lists: bool = True

    @cached_property
    def has_decimal_comma(self) -> bool:
        """Any column may show how the file writes numbers. Ask only once every row is read."""
        cells = (cell for statement in self.statements for _, cell in statement.cells)
        return any("," in cell and readings(cell).keys() == {","} for cell in cells)


_SCORE_PARTS = ("popularity", "cooccurrence", "adventure")
_USUAL = {
    MOLECULE: r"(flavou?r|aroma)?(molecule|compound)s?",
    CATEGORY: r"(food|ingredient)?categor(y|ies)|foodgroups?",
    CUISINE: r"cuisines?",
    PROFILE: r"flavou?r(profile)?s?",
    SYNONYMS: r"synonyms?|alias(es)?|othernames?|alternat(e|ive)names?|altlabel",
}
_LETTERS = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "µ": "u"})


def type_names(labels: Iterable[str]) -> dict[str, str]:
    """Label -> a camelCase ASCII name that nothing else in the graph or in a score has.

    >>> type_names(["Shelf life (days)", "Category", "popularity"])
    {'Shelf life (days)': 'shelfLifeDays', 'Category': 'foodCategory', 'popularity': 'ownPopularity'}
    """
    by_key: dict[str, str] = {}
    names = {}
    for label in labels:
        key = column_key(label)
        if key not in by_key:
            usual = next((name for name, pattern in _USUAL.items() if re.fullmatch(pattern, key)), None)
            by_key[key] = usual or _identifier(label) or f"attribute{len(by_key) + 1}"
        names[label] = by_key[key]
    return names


def _identifier(label: str) -> str:
    """Empty if the label has no Latin spelling."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])", " ", label)
    letters = unicodedata.normalize("NFKD", spaced.lower().translate(_LETTERS))
    words = re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)).lower())
    if not words or not "".join(words).isascii():
        return ""
    if words[0][0].isdigit() or "".join(words) in _SCORE_PARTS or _camel(words) in RESERVED:
        words.insert(0, "own")
    return _camel(words)


def _camel(words: list[str]) -> str:
    return words[0] + "".join(word.capitalize() for word in words[1:])
