"""Delimited text, workbooks and DataFrames as rows of text, before anything is known about their columns."""

import csv
import datetime
import io
import json
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.streams import check_size, open_bytes, text_lines

if TYPE_CHECKING:
    from pandas import DataFrame

DELIMITERS = ("\t", ",", ";", "|")
WHOLE_LINES = "\x1f"  # a delimiter that never occurs, for a table of one column
WORKBOOKS = (".xlsx", ".xlsm")


class RawTable(NamedTuple):
    """One way to see a source as rows: a sheet of a workbook, or a text file cut at one delimiter."""

    rows: Callable[[], Iterator[list[str]]]
    sheet: str = ""
    delimiter: str = ""


def text_grid(path: Path, encoding: str, delimiter: str) -> RawTable:
    def rows() -> Iterator[list[str]]:
        done = 0
        try:
            for cells in csv.reader(
                text_lines(path, encoding), delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                done += 1
                yield cells
        except csv.Error as error:
            raise BrokenRow(
                f"{path.name}, row {done + 1}: a quotation mark is out of place or never closed, or a cell is too "
                f'long ({error}). Put the cell in quotation marks, and write any inside it as "".'
            ) from None

    return RawTable(rows, delimiter=delimiter)


class BrokenRow(MirepoixError):
    """A row that cannot be cut into cells, at least at this delimiter."""


def workbook_grids(path: Path) -> list[RawTable]:
    """The sheets of a workbook that are not hidden. A formula gives the value that was last saved for it."""
    from openpyxl import load_workbook

    with open_bytes(path, limits.DOCUMENT_BYTES) as stream:
        content = io.BytesIO(stream.read())
    with _reading_workbook(path), warnings.catch_warnings(action="ignore"):
        check_size(
            path.name, sum(part.file_size for part in zipfile.ZipFile(content).infolist()), limits.DOCUMENT_BYTES
        )
        workbook = load_workbook(content, read_only=True, data_only=True, keep_links=False)

    def rows(sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # Some programs store a wrong size, which would cut the table short.
        with _reading_workbook(path):
            for values in sheet.iter_rows(values_only=True):
                yield [as_text(value) for value in values[: limits.COLUMNS + 1]]

    return [
        RawTable(partial(rows, sheet), sheet.title) for sheet in workbook.worksheets if sheet.sheet_state == "visible"
    ]


@contextmanager
def _reading_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except MirepoixError:
        raise
    except (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError, OSError, EOFError):
        raise MirepoixError(
            f"{path.name} is damaged, has a password or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from None


def frame_grid(frame: "DataFrame") -> RawTable:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)

    def rows() -> Iterator[list[str]]:
        yield [as_text(name) for name in frame.columns]
        for values in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
            yield [as_text(value) for value in values]

    return RawTable(rows)


def as_text(value: Any) -> str:
    """A value as a person would type it. A list becomes JSON."""
    if isinstance(value, str):
        return value
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple | set | frozenset):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return json.dumps(items, ensure_ascii=False, default=str)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
