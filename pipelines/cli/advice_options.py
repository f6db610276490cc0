"""The flags of the commands that give advice. The filters and controls are made from their definitions."""

from dataclasses import make_dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from pipelines.cli.options import command_of
from recommender.advice.options import Conditions, Factors, Names, Option, described, factors

_LISTS = (".txt", ".csv", ".tsv", ".json", ".md", ".xlsx", ".xls", ".ods", ".parquet")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"

    def unless(self, as_json: bool) -> "Format":
        return Format.JSON if as_json else self


Ingredients = Annotated[
    list[str] | None, typer.Argument(help="Names, or a recipe's lines. Quote those with spaces. - reads piped lines.")
]
Dishes = Annotated[Path | None, typer.Option("--dishes", help="Answer for each dish in a file or folder of recipes.")]
SkipOption = Annotated[bool, typer.Option("--skip-unknown", help="Answer from the names that are known.")]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the answer.")]


def command_with(*groups: type) -> type[TyperCommand]:
    """A command that has a flag for each option of `groups`. It finds their values in `context.obj`."""
    options = {name: (*about, group.__name__) for group in groups for name, about in described(group).items()}
    fields = [(name, _flag(name, *about), about[1].default) for name, about in options.items()]
    flags = command_of(make_dataclass("Flags", fields)).params

    class Command(TyperCommand):
        def __init__(self, *arguments: Any, **settings: Any) -> None:
            super().__init__(*arguments, **settings)
            self.params += flags

        def invoke(self, context: Any) -> Any:
            values: dict[str, Any] = {}
            context.obj = values
            for name, (kind, _, _) in options.items():
                if value := context.params.pop(name):
                    values[name] = factors(value) if kind == Factors else value
            if "among" in values:
                values["among"] = _foods(values["among"], context.params["encoding"])
            return super().invoke(context)

    return Command


def _flag(name: str, kind: Any, option: Option, panel: str) -> Any:
    flag = typer.Option(
        option.flag or f"--{name.replace('_', '-')}",
        metavar=option.form or None,
        help=option.about + (" It may be a file that lists them." if name == "among" else ""),
        rich_help_panel=panel,
    )
    return Annotated[list[str] | None if kind in (Names, Conditions, Factors) else kind, flag]


def _foods(values: list[str], encoding: str) -> list[str]:
    """A value that ends as a file's name does, or is the path of one, stands for the foods in it."""
    foods: list[str] = []
    for value in values:
        if value.lower().endswith(_LISTS) or ("/" in value and len(value) < 250 and Path(value).is_file()):
            from kg.inputs.dishes import read_foods

            foods += read_foods(Path(value).expanduser(), encoding=encoding)
        else:
            foods += [value]
    return foods
