"""The options that several commands share."""

import functools
import os
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from kg.errors import MirepoixError
from kg.progress import say
from kg.runs.reader import LARDER, find_run

RunOption = Annotated[
    Path | None, typer.Option("--run", help="A run folder, or larder. Otherwise MIREPOIX_RUN, or else the larder.")
]
TopOption = Annotated[int, typer.Option("--top", min=1, help="How many results to give.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
SeedOption = Annotated[int, typer.Option("--seed", min=0, max=2**31 - 1, help="The same seed gives the same result.")]
DeviceOption = Annotated[str, typer.Option("--device", help="A torch device, such as cpu, cuda or mps.")]
EncodingOption = Annotated[str, typer.Option("--encoding", help="The text encoding of your files, such as cp1252.")]
DEFAULT_ENCODING = "utf-8-sig"


def chosen_run(run: Path | None) -> Path:
    """The folder that `--run` means. If the option was left out, this says on stderr which run answers."""
    if run is None and (chosen := os.environ.get("MIREPOIX_RUN")):
        say(f"Using {chosen}, as MIREPOIX_RUN says.")
    elif run is None:
        say(f"Using the shipped {LARDER}. Name a run of your own with --run.")
    return find_run(run)


def column_roles(options: list[str] | None, example: str) -> dict[str, str]:
    """Role -> column, from the values of `--column`. `example` is one, for the message."""
    columns: dict[str, str] = {}
    for option in options or ():
        role, _, name = option.partition("=")
        if not name:
            raise MirepoixError(f"--column takes ROLE=NAME, such as {example}, not {option!r}.")
        if columns.setdefault(role.strip().lower(), name) != name:
            raise MirepoixError(f"--column names two columns for {role!r}. Give one.")
    return columns


def _own(explanation: str, metavar: str | None = None) -> Any:
    return typer.Option(help=explanation, metavar=metavar, rich_help_panel="Your own data", show_default=False)


def _request(
    dataset: Annotated[str | None, typer.Option(help="starter (the default), larder, culinarydb or flavornet.")] = None,
    data_dir: Annotated[
        Path | None, typer.Option(help="Where data sets are kept. Otherwise MIREPOIX_DATA, or your cache folder.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The run folder. Otherwise one under runs/.")] = None,
    seed: SeedOption = 0,
    model: Annotated[str, typer.Option(help="The model, such as explicit, implicit, explicit-paper or ease.")] = (
        "explicit"
    ),
    split: Annotated[
        str, typer.Option(help="distinct keeps equal ingredient sets on one side; random is the paper's.")
    ] = "distinct",
    config: Annotated[Path | None, typer.Option(help="A TOML file of settings for the embedding and models.")] = None,
    device: DeviceOption = "cpu",
    recipes: Annotated[Path | None, _own("A file or folder of recipes, in place of the data set's.")] = None,
    add_weight: Annotated[float | None, _own("Add your recipes to the data set's, each with this weight.")] = None,
    attributes: Annotated[Path | None, _own("A table or RDF file of ingredients' attributes.")] = None,
    names: Annotated[Path | None, _own("A run's tables/names.csv, with your corrections.")] = None,
    start_from: Annotated[Path | None, _own("Adapt this model to your data: larder, a run or a pack.", "RUN")] = None,
    diets: Annotated[Path | None, _own("A table that adds to the diet facts, or clears them.")] = None,
    pairings: Annotated[Path | None, _own("A table of your own pairings, for and against.")] = None,
    column: Annotated[
        list[str] | None, _own("A column with an unusual name, such as ingredients=Zutaten.", "ROLE=NAME")
    ] = None,
    sheet: Annotated[str | None, _own("The sheet of a workbook.")] = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> Any:
    from kg.inputs.options import UserData
    from pipelines.config import Config
    from pipelines.request import Request

    columns = column_roles(column, "ingredients=Zutaten")
    user = UserData(recipes, attributes, names, add_weight, columns, sheet, encoding, diets, pairings)
    settings = Config() if config is None else Config.load(config)
    return Request(dataset, data_dir, out, seed, model, split, settings, device, user, start_from)  # type: ignore[arg-type]


class RequestCommand(TyperCommand):
    """A command that has the options of `full` beside its own. It finds them in `context.obj`, as a `Request`."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        own = {flag for option in self.params for flag in option.opts}
        self._shared = [option for option in command_of(_request).params if own.isdisjoint(option.opts)]
        self.params += self._shared

    def invoke(self, context: Any) -> Any:
        values = {option.name: context.params.pop(option.name) for option in self._shared}
        context.obj = command_of(_request).callback(**values)
        return super().invoke(context)


@functools.cache
def command_of(function: Any) -> Any:
    """The command that Typer makes of a function or a class, so that other commands can take over its options."""
    app = typer.Typer(add_completion=False)
    app.command()(function)
    return typer.main.get_command(app)
