"""The sheets of an xlsx, xls or ods workbook, with merged cells filled in."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.streams import check_size, open_bytes, suffix

Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of the first cell, and of the last, from 0

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^>]{0,200}?\s)?r=["']([A-Z]{1,3})(\d{1,9})["'][^>]{0,200}(?<!/)>""")


class Worksheet:
    """A formula gives the value that was last saved for it."""

    def __init__(self, path: Path, book: CalamineWorkbook, name: str, merges: list[Merge]) -> None:
        self.name = name
        self._path = path
        self._book = book
        self._merges = merges

    @cached_property
    def _sheet(self) -> Any:
        with _reading(self._path):
            return self._book.get_sheet_by_name(self.name)

    @cached_property
    def merges(self) -> list[Merge]:
        return self._sheet.merged_cell_ranges or self._merges

    def rows(self) -> Iterator[list[Any]]:
        """A merged cell's value stands in each row of its range, unless that row is otherwise empty."""
        if self._sheet.start is None:
            return
        margin = [""] * self._sheet.start[1]
        starting = defaultdict(list)
        for (top, column), (bottom, _) in self.merges:
            starting[top].append((column, bottom))
        running: dict[int, tuple[int, Any]] = {}  # column -> the last row of a range, and its value
        for number, values in enumerate(self._sheet.iter_rows()):
            if values.count("") == len(values):
                yield []
                continue
            row = margin + values
            running = {column: merged for column, merged in running.items() if merged[0] >= number}
            for column, (_, value) in running.items():
                row[column] = value
            running |= {column: (bottom, row[column]) for column, bottom in starting[number] if column < len(row)}
            yield row[: limits.COLUMNS + 1]


def visible_sheets(path: Path) -> list[Worksheet]:
    with open_bytes(path, limits.DOCUMENT_BYTES) as stream:
        content = io.BytesIO(stream.read())
    with _reading(path):
        merges = _survey(path.name, zipfile.ZipFile(content)) if zipfile.is_zipfile(content) else {}
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
    return [
        Worksheet(path, book, sheet.name, merges.get(sheet.name, []))
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _survey(name: str, archive: zipfile.ZipFile) -> dict[str, list[Merge]]:
    """Check the size before calamine allocates a sheet's whole used range. Gives the merged cells that it cannot."""
    check_size(name, sum(part.file_size for part in archive.infolist()), limits.DOCUMENT_BYTES)
    cells, merges = 0, {}
    for part in archive.namelist():
        if part == "content.xml":
            with archive.open(part) as stream:
                survey = _OdsSurvey(stream)
            cells += sum(rows * columns for rows, columns in survey.extents.values())
            merges = survey.merges
        elif "worksheets/" in part and part.endswith(".xml"):
            cells += _xlsx_cells(archive.read(part))
    if cells > limits.CELLS:
        raise MirepoixError(
            f"{name} spans more than the limit of {limits.CELLS:,} cells. Delete any stray cell far below or beside "
            "the table (Ctrl+End finds it), or save the table as CSV."
        )
    return merges


def _xlsx_cells(sheet: bytes) -> int:
    rows, columns = 0, {b"A"}
    for found in _FILLED_CELL.finditer(sheet):
        columns.add(found[1])
        rows = max(rows, int(found[2]))
    last = max(columns, key=lambda letters: (len(letters), letters))
    return rows * sum(26**place * (letter - ord("@")) for place, letter in enumerate(reversed(last)))


class _OdsSurvey:
    """For each sheet, how far its filled cells reach, and its merged cells."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.extents: dict[str, tuple[int, int]] = {}
        self.merges: dict[str, list[Merge]] = defaultdict(list)
        self._sheet = ""
        self._row = self._next_row = self._column = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(stream)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def count(what: str) -> int:
            return max(1, int(attributes.get(f"table:number-{what}", 1)))

        if tag == "table:table":
            self._sheet = attributes.get("table:name", "")
            self._next_row = 0
        elif tag == "table:table-row":
            self._row = self._next_row
            self._next_row += count("rows-repeated")
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            last = self._row + count("rows-spanned") - 1, self._column + count("columns-spanned") - 1
            if last != (self._row, self._column):
                self.merges[self._sheet].append(((self._row, self._column), last))
            self._column += count("columns-repeated")
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                _, columns = self.extents.get(self._sheet, (0, 0))
                self.extents[self._sheet] = self._next_row, max(columns, self._column)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except MirepoixError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, RuntimeError, ValueError, EOFError):
        raise MirepoixError(
            f"{path.name} is damaged, has a password or is not an {suffix(path)[1:]} workbook. "
            "Save it again as xlsx or CSV."
        ) from None
