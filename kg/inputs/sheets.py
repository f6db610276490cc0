"""The one reader of users' tables."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.grids import (
    DELIMITERS,
    PARQUET,
    WHOLE_LINES,
    WORKBOOKS,
    BrokenRow,
    RawTable,
    frame_grid,
    parquet_grid,
    text_grid,
    workbook_grids,
)
from kg.inputs.streams import suffix
from kg.text import unquote_cell

if TYPE_CHECKING:
    from pandas import DataFrame

_HEAD = 50  # The header is looked for in this many rows.
_TALLEST = 1_000  # rows of a cell that is merged both down and across


class MissingColumn(MirepoixError):
    """No row of a table is a header with the columns that are needed."""


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it; in a DataFrame, the position from 1
    cells: list[str]  # stripped; one for each column, and in a workbook any that stand to their right
    columns: Mapping[str, int]

    def __getitem__(self, role: str) -> str:
        """The cell in the column of `role`, or "" if the table has no such column."""
        return unquote_cell(self.cells[self.columns[role]]) if role in self.columns else ""


@dataclass(frozen=True)
class Sheet:
    """A table whose header has been found. Each iteration streams its rows afresh."""

    name: str  # for messages: the file's base name, or "the DataFrame"
    header: tuple[str, ...]  # as written; the roles, if the table has no header
    columns: Mapping[str, int]  # role -> position, for the roles that were found
    _grid: RawTable
    _start: int  # rows to skip
    _first_number: int

    def top_if_headerless(self, count: int) -> list[list[str]]:
        """The first rows as they are, however many cells they have. None of a table that has a header."""
        return [] if self._start else list(islice(self._grid.rows(), count))

    @property
    def delimiter(self) -> str:
        """What separates the cells, or "" if the source is not text."""
        return self._grid.delimiter

    def __iter__(self) -> Iterator[Row]:
        header, width = list(self.header), len(self.header)
        # Text is counted first, which takes a fraction of the time that the caller would spend on its rows.
        most = self._start + limits.ROWS
        if self._grid.length > most or (
            self.delimiter and next(islice(self._grid.rows(), most, None), None) is not None
        ):
            raise self._too_long()
        across = self._merged_across()
        for number, raw in enumerate(islice(self._grid.rows(), self._start, None), self._first_number):
            if number - self._first_number >= limits.ROWS:
                raise self._too_long()
            cells = [cell.rstrip("\0").strip() for cell in raw]
            for first, last in across.get(number - 1, ()):
                for column in range(first + 1, min(last + 1, width, len(cells))):
                    cells[column] = cells[first] if header[column] else ""
            if len(cells) > width:
                if not any(cells[width:]):
                    del cells[width:]
                elif self.delimiter:
                    raise MirepoixError(
                        f"{self.name}, row {number} has {len(cells)} cells, but the table has {width} columns. "
                        f"Put quotation marks around a cell that holds {self.delimiter!r}."
                    )
            if any(cells) and not (cells[0] == "```" and not any(cells[1:])):  # the end of a pasted block
                cells += [""] * (width - len(cells))
                if cells != header:
                    yield Row(number, cells, self.columns)

    def _merged_across(self) -> dict[int, list[tuple[int, int]]]:
        """Row -> the first and last column of each cell that spans several. One that opens its row is a caption."""
        margin = next(at for at, name in enumerate(self.header) if name)
        across = defaultdict(list)
        for (top, first), (bottom, last) in self._grid.merges():
            if margin < first < last:
                for row in range(top, min(bottom + 1, top + _TALLEST)):
                    across[row].append((first, last))
        return across

    def _too_long(self) -> MirepoixError:
        return MirepoixError(f"{self.name} has more than the limit of {limits.ROWS:,} rows. Use a part of it.")


def read_sheet(
    source: "Path | DataFrame",
    roles: Mapping[str, Sequence[str]],
    *,
    required: Collection[str] | None = None,
    chosen: Mapping[str, str] | None = None,
    headerless: Sequence[str] = (),
    sheet: str | None = None,
    usual_sheet: str = "",
    encoding: str = "utf-8-sig",
) -> Sheet:
    """Open a table: delimited text, a workbook or Parquet, any of them gzipped, or a DataFrame.

        table = read_sheet(path, {"recipe": ["recipe id", "id"], "rating": ["rating", "stars"]})
        for row in table:
            row.number, row["recipe"], row["rating"], row.cells

    Every cell is text, so "NA" and "007" stay as they are; `kg.inputs.cells` reads lists and `kg.inputs.numbers`
    numbers. Rows above the header, empty rows and repeats of the header are skipped. A file that cannot be read
    safely raises `MirepoixError`, here or during iteration.

    Args:
        roles: what the caller needs -> the usual names of its column, best first; the role itself comes last unless
            it is listed. Letter case, spaces and punctuation do not count. A column serves the first role that fits.
        required: the roles that the table must have; all of them by default.
        chosen: role -> the column that the user named with `--column`. Roles not in `roles` are ignored.
        headerless: the roles of the columns, in order, of a table in which no header is found.
        sheet: the sheet that the user named. By default, the only one that has the columns.
        usual_sheet: the sheet to take if several have the columns.
    """
    chosen = {role: name for role, name in (chosen or {}).items() if role in roles}
    names = {role: [chosen[role]] for role in chosen}
    names |= {role: [*usual, role] for role, usual in roles.items() if role not in chosen}
    needed = {*(roles if required is None else required), *chosen}
    is_file = isinstance(source, str | Path)
    name = Path(source).name if is_file else "the DataFrame"
    grids = open_grids(Path(source), sheet, encoding) if is_file else [frame_grid(source)]
    heads = [(grid, _head(grid, _HEAD if is_file else 1)) for grid in grids]

    headers = [best for grid, head in heads if (best := _likeliest_header(grid, head, names, needed))]
    complete = [header for header in headers if needed <= header.columns.keys()]
    if not complete and headerless and headers and not chosen:
        grid, _ = max(heads, key=lambda pair: sum(len(_trimmed(row)) == len(headerless) for row in pair[1]))
        if grid.sheet and len(headers) > 1:
            raise several_sheets(name, [header.grid for header in headers])
        return Sheet(name, tuple(headerless), {role: at for at, role in enumerate(headerless)}, grid, 0, 1)
    if not complete:
        if not headers:
            list(islice(grids[0].rows(), _HEAD))  # A broken first row is not an empty file: let it raise.
        raise _no_header(name, headers, names, needed)
    if len(complete) > 1 and complete[0].grid.sheet:
        usual = [header for header in complete if column_key(header.grid.sheet) == usual_sheet]
        if not usual:
            raise several_sheets(name, [header.grid for header in complete])
        complete = usual

    _, grid, index, cells, columns = max(complete, key=lambda header: header.fit)
    if len(cells) > limits.COLUMNS:
        raise MirepoixError(f"{name} has more than the limit of {limits.COLUMNS:,} columns. Leave some out.")
    keys = [column_key(cell) for cell in cells]
    for position in columns.values():
        if keys.count(keys[position]) > 1:
            raise MirepoixError(f"{name} has two columns named {cells[position]!r}. Rename or remove one.")
    if len(cells) == 1 and grid.delimiter:
        grid = text_grid(Path(source), encoding, WHOLE_LINES)
    return Sheet(name, tuple(cells), columns, grid, index + 1, index + 2 if is_file else 1)


def column_key(name: str) -> str:
    """What counts in the name of a column: "recipeid" for " Recipe_ID"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold())) or name.strip()


def find_columns(header: Sequence[str], names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Role -> position, for each role that has one of its names in `header`."""
    free = {column_key(cell): position for position, cell in reversed(list(enumerate(header)))}
    columns = {}
    for role, usual in names.items():
        if key := next((key for key in map(column_key, usual) if key in free), None):
            columns[role] = free.pop(key)
    return columns


class _Header(NamedTuple):
    fit: tuple[int, ...]
    grid: RawTable
    position: int
    cells: list[str]
    columns: dict[str, int]


def open_grids(path: Path, sheet: str | None, encoding: str) -> list[RawTable]:
    if suffix(path) in (".numbers", ".zip", ".pdf", ".docx"):
        raise MirepoixError(f"{path.name}: {suffix(path)} files are not read. Save the table as xlsx or CSV.")
    if suffix(path) == PARQUET:
        return [parquet_grid(path)]
    if suffix(path) not in WORKBOOKS:
        return [text_grid(path, encoding, delimiter) for delimiter in DELIMITERS]
    grids = workbook_grids(path)
    named = [grid for grid in grids if sheet is None or column_key(grid.sheet) == column_key(sheet)]
    if not named:
        sheets = ", ".join(repr(grid.sheet) for grid in grids)
        raise MirepoixError(f"{path.name} has no visible sheet {sheet!r}. Give --sheet one of: {sheets}.")
    return [grid for grid in named if grid.sheet == sheet] or named


def _head(grid: RawTable, size: int) -> list[list[str]]:
    head = []
    try:
        for cells in islice(grid.rows(), size):
            head.append([cell.strip() for cell in cells[: limits.COLUMNS + 1]])
    except BrokenRow:
        pass  # The delimiter may be the wrong one. If it is right, iteration meets the row again and says so.
    return head


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((position + 1 for position, cell in enumerate(cells) if cell), default=0)]


def _likeliest_header(
    grid: RawTable, head: list[list[str]], names: Mapping[str, Sequence[str]], needed: set[str]
) -> _Header | None:
    headers = []
    for position, cells in enumerate(head):
        if any(cells):
            columns = find_columns([cell if len(cell) < 200 else "" for cell in cells], names)
            fit = (len(needed & columns.keys()), len(columns), sum(map(bool, cells)), len(cells))
            headers.append(_Header(fit if columns else (0, 0, -position, *fit[2:]), grid, position, cells, columns))
    return max(headers, key=lambda header: header.fit, default=None)


def several_sheets(name: str, grids: Sequence[RawTable]) -> MirepoixError:
    sheets = ", ".join(repr(grid.sheet) for grid in grids)
    return MirepoixError(f"{name} has several sheets that could be meant: {sheets}. Name one with --sheet.")


def _no_header(
    name: str, headers: list[_Header], names: Mapping[str, Sequence[str]], needed: set[str]
) -> MirepoixError:
    if not headers:
        return MirepoixError(f"{name} is empty. Check that it is the file you meant.")
    closest = max(headers, key=lambda header: header.fit)
    if "\0" in "".join(closest.cells):
        return MirepoixError(f"{name} is not plain text. Save it as UTF-8 CSV, or try --encoding utf-16-le.")
    role = next(role for role in names if role in needed and role not in closest.columns)
    seen = ", ".join(repr(cell[:40]) for cell in closest.cells[:20] if cell)
    usual = " or ".join(map(repr, list(dict.fromkeys(names[role]))[:3]))
    return MissingColumn(
        f"{name} has no column {usual}; its header seems to be {seen}. "
        f"Give the column that name, or use --column {role}=NAME where the command has that option."
    )
