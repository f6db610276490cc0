"""Results on stdout. Users' text is never read as markup or as control characters."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from kg.text import printable, write_csv


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 3) -> None:
    """Print a table. Columns of numbers are aligned to the right, and floats get `digits` decimals."""
    rows = list(rows)
    columns = []
    for index, title in enumerate(header):
        numeric = all(isinstance(row[index], int | float | None) for row in rows)
        columns.append(Column(Text(printable(title)), justify="right" if numeric else "left", overflow="fold"))
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        cells = ("" if cell is None else f"{cell:.{digits}f}" if isinstance(cell, float) else cell for cell in row)
        table.add_row(*(Text(printable(str(cell))) for cell in cells))
    console = Console()
    if not console.is_terminal:
        console.width = 1000  # In a pipe or a file, a row stays on one line.
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """UTF-8 with single line ends, whatever the system's habits. A terminal gets no control character."""
    if sys.stdout.isatty():
        rows = ([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    text = io.StringIO(newline="")
    write_csv(text, header, rows)
    sys.stdout.flush()
    sys.stdout.buffer.write(text.getvalue().encode("utf-8", "backslashreplace"))
    sys.stdout.buffer.flush()


def print_line(text: str = "") -> None:
    print(printable(text))


def print_json(content: Any) -> None:
    print(json.dumps(content, indent=2, allow_nan=False))
