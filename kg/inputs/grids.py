"""Delimited text, workbooks, Parquet and DataFrames as rows of text, before anything is known about their columns."""

import csv
import datetime
import json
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

    from kg.inputs.workbooks import Merge

DELIMITERS = ("\t", ",", ";", "|")
WHOLE_LINES = "\x1f"  # a delimiter that never occurs, for a table of one column
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
PARQUET = ".parquet"


class RawTable(NamedTuple):
    """One way to see a source as rows: a sheet of a workbook, or a text file cut at one delimiter."""

    rows: Callable[[], Iterator[list[str]]]
    sheet: str = ""
    delimiter: str = ""
    length: int = 0  # the number of rows, if the source states it
    merges: Callable[[], list["Merge"]] = list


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
    """The sheets of a workbook that are not hidden."""
    from kg.inputs.workbooks import Worksheet, visible_sheets

    def rows(sheet: Worksheet) -> Iterator[list[str]]:
        return ([as_text(value) for value in values] for values in sheet.rows())

    def merges(sheet: Worksheet) -> list["Merge"]:
        return sheet.merges

    return [RawTable(partial(rows, sheet), sheet.name, merges=partial(merges, sheet)) for sheet in visible_sheets(path)]


def parquet_grid(path: Path) -> RawTable:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise MirepoixError(f"Reading {path.name} needs pyarrow. Run `pip install pyarrow`, or use CSV.") from None

    @contextmanager
    def opened() -> Iterator[ParquetFile]:
        try:
            with open_bytes(path, limits.TABLE_BYTES) as stream:
                # Kept as a dictionary, a long text that many rows repeat is held once, and not for each row.
                texts = [each.name for each in ParquetFile(stream).schema if each.name == each.path]
                with ParquetFile(stream, read_dictionary=texts) as file:
                    yield file
        except MemoryError:
            raise MirepoixError(f"{path.name} has cells that are too long to hold. Leave their column out.") from None
        except pa.ArrowException:
            raise MirepoixError(f"{path.name} is damaged or is not a Parquet file. Export it again.") from None
        except UnicodeError:
            raise MirepoixError(f"{path.name} holds text that is not UTF-8. Export it again as UTF-8.") from None

    def rows() -> Iterator[list[str]]:
        with opened() as file:
            yield list(file.schema_arrow.names)
            size = 0
            for batch in file.iter_batches(256, use_threads=False):
                for values in zip(*map(_parquet_values, batch.columns), strict=True):
                    cells = [as_text(value) for value in values]
                    check_size(path.name, size := size + sum(map(len, cells)), limits.TABLE_BYTES)
                    yield cells

    with opened() as file:
        return RawTable(rows, length=1 + file.metadata.num_rows)


def _parquet_values(column: Any) -> Iterator[Any]:
    for value in column:
        try:
            yield value.as_py()
        except OverflowError:  # a date past the year 9999
            yield None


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
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, list | tuple | set | frozenset):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return json.dumps([item for item in items if item is not None], ensure_ascii=False, default=as_text)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
