"""Keeping users' text as text, in names, the terminal and spreadsheets."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import IO

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def canonical(name: str) -> str:
    """A name as the vocabulary holds it: lower case, with single spaces for underscores and white space.

    >>> canonical(" Olive_Oil ")
    'olive oil'
    """
    return " ".join(unicodedata.normalize("NFC", name).replace("_", " ").lower().split())


def printable(text: str) -> str:
    """`text` with control characters spelt out, so that it cannot drive a terminal."""
    return _CONTROL.sub(lambda found: found.group().encode("unicode_escape").decode(), text)


def quote_cell(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unquote_cell(cell: str) -> str:
    """Undo `quote_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_csv(stream: IO[str], header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write CSV that is safe to open in a spreadsheet. Pass numbers as numbers: only strings are quoted."""
    writer = csv.writer(stream)
    for row in (header, *rows):
        writer.writerow([quote_cell(cell) if isinstance(cell, str) else cell for cell in row])


_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def for_xml(text: str) -> str:
    r"""Spell out the characters that XML cannot hold.

    >>> print(for_xml("a\x1bb"))
    a\x1bb
    """
    return _NOT_XML.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
