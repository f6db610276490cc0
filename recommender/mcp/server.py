"""The MCP server, over standard input and output."""

import asyncio
import json
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError
from pydantic import ValidationError

from kg.errors import MirepoixError, did_you_mean
from kg.foods.diets import DISCLAIMER
from kg.runs.reader import RunLike
from recommender.mcp.query import QueryQuestion
from recommender.mcp.tools import asked_with, compact, tool_for
from recommender.questions.catalogue import QUESTIONS
from recommender.questions.complaints import complaint
from recommender.questions.served import Served

_INSTRUCTIONS = (
    "Mirepoix tells what goes with ingredients and why, from counted recipes and a model-labelled table of foods. "
    "Name foods in English. Pass on every warning, and the disclaimer whenever a diet or an allergy matters."
)


def create_server(served: Served) -> Server[Any]:
    questions = {question.method(): question for question in (*QUESTIONS, QueryQuestion)}
    querying = asyncio.Lock()

    async def list_tools(context: Any, _: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[tool_for(question) for question in questions.values()])

    async def call_tool(context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        if call.name not in questions:
            hint = did_you_mean(call.name, questions)
            message = f"There is no tool {call.name!r}.{hint} The tools: {', '.join(questions)}."
            raise MCPError(types.INVALID_PARAMS, message)
        try:
            asked = asked_with(questions[call.name], call.arguments or {})
            if isinstance(asked, QueryQuestion):
                async with querying:
                    answer = await asyncio.to_thread(lambda: asked.rows(served.current_worker()))
            else:
                answer = await asyncio.to_thread(lambda: asked.ask(served.now()))
        except (MirepoixError, ValidationError) as error:
            message = complaint(error) if isinstance(error, ValidationError) else str(error)
            return types.CallToolResult(content=[types.TextContent(text=message)], is_error=True)
        content = {"run": served.now().run.name, **compact(answer), "disclaimer": DISCLAIMER}
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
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
