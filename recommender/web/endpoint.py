"""/sparql: the query operation of the SPARQL 1.1 Protocol."""

import math
from urllib.parse import parse_qs

from fastapi import APIRouter, HTTPException, Request, Response

from kg.graph.terms import GRAPH
from kg.sparql import limits
from kg.sparql.results import MEDIA_TYPES
from recommender.web.negotiation import acceptable_formats
from recommender.web.queueing import QueryQueue

STATUSES: dict[type[limits.QueryError], int] = {
    limits.QuerySyntaxError: 400,
    limits.QueryRefusedError: 403,
    limits.QueryFormatError: 406,
    limits.QueryTooLargeError: 413,
    limits.QueryTimeoutError: 503,
}
_FORM, _DIRECT, _UPDATE = "application/x-www-form-urlencoded", "application/sparql-query", "application/sparql-update"


def sparql_routes(queue: QueryQueue) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.api_route("/sparql", methods=["GET", "HEAD", "POST"])
    async def sparql(request: Request) -> Response:
        parameters = await _parameters(request)
        if "update" in parameters:
            raise limits.QueryRefusedError("Updates are refused: the graph is read-only.")
        if parameters.get("named-graph-uri") or set(parameters.get("default-graph-uri", ())) - {GRAPH}:
            raise limits.QueryRefusedError(f"There is one graph, <{GRAPH}>. Name no other.")
        if len(parameters.get("query", ())) != 1:
            raise HTTPException(400, f"Give one query: as the parameter 'query', or as a body of type {_DIRECT}.")
        formats = acceptable_formats(",".join(request.headers.getlist("accept")))
        if not formats:
            raise limits.QueryFormatError(f"Accept one of {', '.join(MEDIA_TYPES.values())}.")
        timeout = min(queue.timeout, *map(_seconds, parameters.get("timeout", ["inf"])))
        answer = await queue.answer(request, parameters["query"][0], formats, timeout)
        return Response(answer.body, media_type=answer.media_type, headers={"Vary": "Accept"})

    return router


async def _parameters(request: Request) -> dict[str, list[str]]:
    """Those of the address and of the body together. Clients add others, such as `format`, which mean nothing here."""
    kind = (
        request.headers.get("content-type", "").partition(";")[0].strip().lower() if request.method == "POST" else None
    )
    if kind not in (None, _FORM, _DIRECT, _UPDATE):
        raise HTTPException(415, f"POST a query with the Content-Type {_DIRECT} or {_FORM}.")
    encoded, body = request.scope["query_string"], await request.body()
    try:
        parameters = parse_qs((encoded + b"&" + body if kind == _FORM else encoded).decode(), errors="strict")
        if kind in (_DIRECT, _UPDATE):
            parameters.setdefault("query" if kind == _DIRECT else "update", []).append(body.decode())
    except UnicodeDecodeError:
        raise HTTPException(400, "The query is not UTF-8 text. Send it in UTF-8.") from None
    return parameters


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise HTTPException(400, f"timeout must be a positive number of seconds, not {text[:50]!r}.")
    return seconds
