"""`mirepoix query`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.errors import MirepoixError
from kg.graph.terms import shorten
from kg.progress import say
from kg.sparql.limits import TIMEOUT_SECONDS
from pipelines.cli.options import DEFAULT_ENCODING, EncodingOption, RunOption, chosen_run
from pipelines.cli.terminal import print_csv, print_json, print_line, print_table

if TYPE_CHECKING:
    from kg.sparql.results import Answer

TABLE_ROWS = 5000


class AnswerFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    XML = "xml"
    TSV = "tsv"
    TURTLE = "turtle"
    NTRIPLES = "ntriples"
    JSONLD = "jsonld"
    RDFXML = "rdfxml"


def query(
    sparql: Annotated[str | None, typer.Argument(help="A query, a file that holds one, or - for stdin.")] = None,
    run: RunOption = None,
    file: Annotated[Path | None, typer.Option("--file", help="Read the query from this file.")] = None,
    named: Annotated[str | None, typer.Option("--named", help="Run one of the queries in --list.")] = None,
    bind: Annotated[
        list[str] | None, typer.Option("--bind", metavar="NAME=TEXT", help="Give a variable or a parameter its text.")
    ] = None,
    output: Annotated[
        AnswerFormat, typer.Option("--format", case_sensitive=False, help="How to print.")
    ] = AnswerFormat.TABLE,
    timeout: Annotated[float, typer.Option("--timeout", help="Stop after this many seconds.")] = TIMEOUT_SECONDS,
    show: Annotated[bool, typer.Option("--show", help="Print the query instead of running it.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the named queries.")] = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Ask the graph a read-only SPARQL query."""
    from kg.sparql import binding
    from kg.sparql.named import named_queries, named_query
    from kg.sparql.results import DECODABLE
    from kg.sparql.worker import QueryWorker

    if listing:
        rows = [
            (query.name, query.question, _spelt({name: query.defaults.get(name, "(any)") for name in query.parameters}))
            for query in named_queries().values()
        ]
        print_table(("name", "question", "parameters"), rows)
        return
    if sum(source is not None for source in (sparql, file, named)) > 1:
        raise MirepoixError("Give only one of a query, --file and --named. Parameters go in --bind NAME=TEXT.")
    values = _bindings(bind or [])
    if named is not None:
        query = named_query(named)
        text = query.sparql(values)
        if assumed := {name: value for name, value in query.defaults.items() if name not in values}:
            say(f"Using {_spelt(assumed)}. Choose others with --bind.")
    else:
        text = binding.bind(_read_query(sparql, file, encoding), values)
    if show:
        for line in text.splitlines():
            print_line(line.expandtabs(2))
        return
    decoded = output in (AnswerFormat.TABLE, AnswerFormat.CSV, AnswerFormat.JSON)
    with QueryWorker(chosen_run(run)) as worker:
        answer = worker.query(text, DECODABLE if decoded else [output.value], timeout=timeout)
    if output is AnswerFormat.JSON:
        print_json(answer.document())
    elif decoded:
        _print_rows(answer, output)
    else:
        sys.stdout.buffer.write(answer.body)
    for hint in answer.hints:
        say(f"Hint: {hint}")


def _spelt(values: dict[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def _bindings(pairs: list[str]) -> dict[str, str]:
    values = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = name.strip().lstrip("?$")
        if not equals or name in values:
            raise MirepoixError(f"--bind takes NAME=TEXT, once for each name, as in first=apple. It got {pair!r}.")
        values[name] = value
    return values


def _read_query(sparql: str | None, file: Path | None, encoding: str) -> str:
    from kg.sparql.source import read_query

    if sparql is not None and sparql != "-":
        is_file = len(sparql.encode(errors="replace")) < 256 and Path(sparql).is_file()
        if not is_file and ("{" in sparql or not sparql.lower().endswith((".rq", ".sparql"))):
            return sparql
        file = Path(sparql)
    elif sparql is None and file is None and sys.stdin.isatty():
        raise MirepoixError("Give a query, or see the ones that come ready: `mirepoix query --list`.")
    return read_query(file, encoding)


def _print_rows(answer: "Answer", output: AnswerFormat) -> None:
    from kg.sparql.results import Iri

    header, rows = answer.table()
    rows = [[str(cell).lower() if isinstance(cell, bool) else cell for cell in row] for row in rows]
    if output is AnswerFormat.CSV:
        print_csv(header, rows)
    elif answer.form == "ask":
        print_line(rows[0][0])
    else:
        shown = [[shorten(cell) if isinstance(cell, Iri) else cell for cell in row] for row in rows[:TABLE_ROWS]]
        print_table(header, shown)
        if len(rows) > TABLE_ROWS:
            say(f"These are the first {TABLE_ROWS:,} of {len(rows):,} rows. Use --format csv for all of them.")
        elif not rows:
            say("No results.")
