"""The `mirepoix` command: its list of commands, and its errors."""

import errno
import io
import os
import sys
from typing import Annotated, Any

import typer

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.cli import graph, graph_query, graph_vectors, measuring, rating, servers, stages, studies
from pipelines.cli.asking import command_for
from pipelines.cli.options import RequestCommand
from recommender.questions.catalogue import QUESTIONS

app = typer.Typer(
    help="What goes with these ingredients, and why.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


# The panels of `--help`, in order. A command is named as its function is.
_PANELS: dict[str, list[Any]] = {
    "Ask": [*map(command_for, QUESTIONS), servers.serve, servers.mcp],
    "Make a run": [stages.full, stages.build, stages.embed, stages.train, stages.evaluate, stages.pack],
    "The graph": [graph_query.query, graph.export, graph.network, graph_vectors.similar, graph_vectors.embed_graph],
    "Measure": [studies.benchmark, studies.tune, studies.audit, measuring.measure, studies.speed],
    "Ratings": [rating.rating, rating.rate],
}
_TAKE_A_REQUEST = ("full", "build", "embed", "train", "evaluate", "benchmark", "tune")

for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(cls=RequestCommand if _command.__name__ in _TAKE_A_REQUEST else None, rich_help_panel=_panel)(
            _command
        )


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"mirepoix {version('mirepoix')}")
        raise typer.Exit


@app.callback()
def _group(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Take the options that come before a command."""


def _missing_library(error: ModuleNotFoundError) -> str:
    return (
        f"This needs {error.name}, which is not installed. The light install only answers questions. "
        "For all the rest, run `make setup` or `pip install .` in Mirepoix's folder."
    )


def main(*command: str) -> None:
    """Run the command line, or one `command` of it. A user's mistake ends in a message, not a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may have letters that the terminal lacks.
    try:
        app([*command, *sys.argv[1:]], prog_name="mirepoix")
    except MirepoixError as error:
        say(f"Error: {error.for_command_line()}")
        sys.exit(1)
    except ModuleNotFoundError as error:
        say(f"Error: {_missing_library(error)}")
        sys.exit(1)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        remedy = (
            "Free some space and repeat the command: it resumes." if full else "Check the path and its permissions."
        )
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        say(f"Error: {error.strerror or error}{place}. {remedy}")
        sys.exit(1)
