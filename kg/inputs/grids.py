"""Delimited text, workbooks, Parquet and DataFrames as rows of text, before anything is known about their columns."""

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
from kg.inputs.streams import check_size, open_bytes, suffix, text_lines

if TYPE_CHECKING:
    from pandas import DataFrame

DELIMITERS = ("\t", ",", ";", "|")
WHOLE_LINES = "\x1f"  # a delimiter that never occurs, for a table of one column
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods")
WORKBOOKS = (".xlsx", ".xlsm", *_OTHER_WORKBOOKS)
PARQUET = ".parquet"


class RawTable(NamedTuple):
    """One way to see a source as rows: a sheet of a workbook, or a text file cut at one delimiter."""

    rows: Callable[[], Iterator[list[str]]]
    sheet: str = ""
    delimiter: str = ""
    length: int = 0  # the number of rows, if the source states it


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
        parts = zipfile.ZipFile(content).infolist() if zipfile.is_zipfile(content) else []
        check_size(path.name, sum(part.file_size for part in parts), limits.DOCUMENT_BYTES)
        if suffix(path) in _OTHER_WORKBOOKS:
            return _other_grids(content)
        workbook = load_workbook(content, read_only=True, data_only=True, keep_links=False)

    def rows(sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # Some programs store a wrong size, which would cut the table short.
        with _reading_workbook(path):
            for values in sheet.iter_rows(values_only=True):
                yield [as_text(value) for value in values[: limits.COLUMNS + 1]]

    return [
        RawTable(partial(rows, sheet), sheet.title) for sheet in workbook.worksheets if sheet.sheet_state == "visible"
    ]


def _other_grids(content: io.BytesIO) -> list[RawTable]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(content)
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except CalamineError as error:
        raise ValueError(error) from None

    def rows(name: str) -> Iterator[list[str]]:
        return ([as_text(value) for value in values[: limits.COLUMNS + 1]] for values in sheets[name])

    return [RawTable(partial(rows, name), name) for name in names]


def parquet_grid(path: Path) -> RawTable:
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    @contextmanager
    def opened() -> Iterator[ParquetFile]:
        try:
            with open_bytes(path, limits.TABLE_BYTES) as stream, ParquetFile(stream) as file:
                yield file
        except pa.ArrowException:
            raise MirepoixError(f"{path.name} is damaged or is not a Parquet file. Export it again.") from None

    def rows() -> Iterator[list[str]]:
        with opened() as file:
            yield list(file.schema_arrow.names)
            size = 0
            for batch in file.iter_batches(1024):
                check_size(path.name, size := size + batch.nbytes, limits.TABLE_BYTES)
                for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    yield [as_text(value) for value in values]

    with opened() as file:
        return RawTable(rows, length=1 + file.metadata.num_rows)


@contextmanager
def _reading_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except MirepoixError:
        raise
    except (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError, OSError, EOFError):
        raise MirepoixError(
            f"{path.name} is damaged, has a password or is not an {suffix(path)[1:]} workbook. "
            "Save it again as xlsx or CSV."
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
