"""The command that repeats the figures in the docs."""

from pathlib import Path
from typing import Annotated

import typer

from pipelines.cli.options import JsonOption, RunOption, chosen_run
from pipelines.cli.terminal import print_json, print_table
from pipelines.measures import Result, Setting, findings, measure_names


def measure(
    name: Annotated[str, typer.Argument(help=f"One of: {', '.join(measure_names())}.")],
    run: RunOption = None,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where the data is kept. Otherwise MIREPOIX_DATA, or your cache folder.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure a run's answers against other people's data, as the docs do."""
    from kg.sources.catalogue import data_folder

    found = list(findings(name, Setting(chosen_run(run), data_folder(data_dir))))
    if as_json:
        print_json([each._asdict() for each in found])
    else:
        print_table(Result._fields, found)
