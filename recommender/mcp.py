"""The questions as MCP tools, over standard input and output."""

import asyncio
import inspect
import json
from dataclasses import dataclass, is_dataclass
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from pydantic import AfterValidator, ConfigDict, Field, ValidationError, create_model

from kg.errors import MirepoixError, did_you_mean
from kg.foods.diets import DISCLAIMER
from kg.graph.terms import shorten
from kg.runs.reader import RunLike
from kg.sparql.named import named_queries, named_query
from kg.sparql.results import DECODABLE, Iri
from recommender.questions import answers
from recommender.questions.parameters import MAX_PASTED, Name, Parameters, complaint
from recommender.questions.served import Served

MOST_ROWS, _MOST_CHARACTERS = 100, 500
_ADVICE = answers.suggest, answers.explain, answers.substitute, answers.adapt, answers.balance, answers.match
# What /api answers and a tool leaves out, to spare the assistant's context.
_LEFT_OUT = {
    "Suggestion": {"parts", "above_average", "grounds"},
    "Substitute": {"parts"},
    "Explanation": {"above_average", "imposed", "attention"},
    "PairEvidence": {"molecules", "overlap", "shared", "expected"},
    "Reading": {"name"},
}
_INSTRUCTIONS = (
    "Mirepoix tells what goes with ingredients and why, from counted recipes and a model-labelled table of foods. "
    "Name foods in English. Pass on every warning, and the disclaimer whenever a diet or an allergy matters."
)


class QueryParameters(Parameters):
    sparql: str = Field("", max_length=MAX_PASTED, description="A SELECT, ASK, CONSTRUCT or DESCRIBE query.")
    named: Name = Field("", description="In place of sparql, the name of a ready query.")
    bindings: dict[Name, Name] = Field({}, description="Text for variables, or for a ready query's parameters.")


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    rows: list[list[str | int | float | bool | None]]
    total: int  # of which the first hundred are given
    hints: tuple[str, ...]


def query(served: Served, asked: QueryParameters) -> Rows:
    """Ask the RDF graph of foods in read-only SPARQL. Use it only for facts that no other tool gives.

    Prefixes are declared. A food is `?food a mp:Ingredient ; rdfs:label "yuzu"`, and `total:recipes` is its number of
    recipes. To see what else is known, select every `?property ?value` of one food.
    """
    if bool(asked.sparql) == bool(asked.named):
        raise MirepoixError("Give either sparql or named.")
    text, bindings = (
        (named_query(asked.named).sparql(asked.bindings), None) if asked.named else (asked.sparql, asked.bindings)
    )
    answer = served.current_worker().query(text, DECODABLE, bindings=bindings)
    header, rows = answer.table()
    return Rows(header, [list(map(_short, row)) for row in rows[:MOST_ROWS]], len(rows), answer.hints)


def create_server(served: Served) -> Server[Any]:
    questions: dict[str, Any] = {question.__name__: question for question in (*_ADVICE, query)}
    querying = asyncio.Lock()

    async def list_tools(context: Any, _: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_tool(question) for question in questions.values()])

    async def call_tool(context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            if (question := questions.get(call.name)) is None:
                hint = did_you_mean(call.name, questions)
                raise MirepoixError(f"There is no tool {call.name!r}.{hint} The tools: {', '.join(questions)}.")
            takes, gives = answers.types_of(question)
            asked = takes.model_validate(call.arguments or {})
            if question is query:
                async with querying:
                    answer = await asyncio.to_thread(query, served, asked)
            else:
                answer = await asyncio.to_thread(lambda: question(served.now(), asked))
        except (MirepoixError, ValidationError) as error:
            message = complaint(error) if isinstance(error, ValidationError) else str(error)
            message = message.replace("add --skip-unknown", "set skip_unknown").replace("--only ", "only ")
            return types.CallToolResult(content=[types.TextContent(text=message)], is_error=True)
        content = _compact(gives, True).model_validate(answer).model_dump(mode="json")
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=content)

    about = {"version": version("mirepoix"), "instructions": _INSTRUCTIONS}
    return Server("mirepoix", on_list_tools=list_tools, on_call_tool=call_tool, **about)  # type: ignore[call-overload]


def serve_stdio(run: RunLike) -> None:
    served = Served(run)
    server = create_server(served)

    async def serve() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    try:
        asyncio.run(serve())
    finally:
        served.worker.close()


def _tool(question: Any) -> types.Tool:
    takes, gives = answers.types_of(question)
    description = " ".join((inspect.getdoc(question) or "").split())
    if question is query:
        ready = (f"{each.name}({', '.join(each.parameters)})" for each in named_queries().values())
        description += f" Ready queries: {', '.join(ready)}."
    return types.Tool(
        name=question.__name__,
        description=description,
        input_schema=takes.model_json_schema(),
        output_schema=_compact(gives, True).model_json_schema(mode="serialization"),
        annotations=types.ToolAnnotations(
            read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
        ),
    )


@cache
def _compact(kind: Any, whole: bool = False) -> Any:
    """The type without the fields that are left out, and with short numbers. A `whole` answer gains the disclaimer."""
    if kind is float:
        return Annotated[float, AfterValidator(lambda number: round(number, 3))]
    if get_origin(kind) in (list, tuple, dict):
        return get_origin(kind)[tuple(map(_compact, get_args(kind)))]
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return kind
    hints, left_out = get_type_hints(kind), _LEFT_OUT.get(kind.__name__, ())
    fields: dict[str, Any] = {name: (_compact(hint), ...) for name, hint in hints.items() if name not in left_out}
    fields |= {"disclaimer": (str, DISCLAIMER)} if whole else {}
    return create_model(kind.__name__, __config__=ConfigDict(from_attributes=True), **fields)


def _short(cell: Any) -> Any:
    if isinstance(cell, Iri):
        return shorten(cell)
    return f"{cell[:_MOST_CHARACTERS]}…" if isinstance(cell, str) and len(cell) > _MOST_CHARACTERS else cell
