"""The page, and the routes under /page that only it uses. Those are private, and change with the page."""

import io
import threading
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from kg.embedding.vectors import Embeddings
from kg.graph.terms import shorten
from kg.sparql.limits import QueryTooLargeError
from kg.sparql.results import DECODABLE, Answer, Iri
from kg.text import write_csv
from recommender.advice.recommender import Recommender
from recommender.web import facts
from recommender.web.answers import reply
from recommender.web.layout import lay_out
from recommender.web.queueing import QueryQueue

STATIC = Path(__file__).with_name("static")
SHOWN_ROWS = 500
MAX_DECODED_BYTES = 20_000_000  # Decoding a result holds up every other request.


def page_routes(chef: Recommender, vectors: Embeddings, queue: QueryQueue, rates: bool) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    about = {**facts.run_facts(chef), "rates": rates, "timeout": queue.timeout}
    points, mapping = cache(lambda: lay_out(chef._book, vectors)), threading.Lock()

    for path in "/", "/explore", "/query":
        router.add_api_route(path, lambda: FileResponse(STATIC / "index.html"), methods=["GET", "HEAD"])

    @router.get("/page/run")
    def run() -> Response:
        return reply(about)

    @router.get("/page/ingredient")
    def ingredient(name: Annotated[str, Query(max_length=1000)]) -> Response:
        return reply(facts.ingredient_facts(chef._book, name))

    @router.get("/page/molecule")
    def molecule(name: Annotated[str, Query(max_length=1000)]) -> Response:
        return reply(facts.molecule_facts(chef._book, name))

    @router.get("/page/map")
    def embedding_map() -> Response:
        with mapping:
            return reply(points())

    @router.post("/page/query")
    async def query(request: Request, sparql: Annotated[str, Body()], csv: Annotated[bool, Body()] = False) -> Response:
        answer = await queue.answer(request, sparql, DECODABLE, queue.timeout)
        if len(answer.body) > MAX_DECODED_BYTES:
            raise QueryTooLargeError("The result is too large for this page. Add a LIMIT, or ask /sparql.")
        return await run_in_threadpool(_as_csv if csv else _as_table, answer)

    return router


def _as_table(answer: Answer) -> Response:
    header, rows = answer.table()
    shown = [[_shown(cell) for cell in row] for row in rows[:SHOWN_ROWS]]
    return reply({"header": header, "rows": shown, "total": len(rows), "hints": answer.hints})


def _shown(cell: Any) -> dict[str, Any]:
    """Numbers go as text too: a browser would round a long integer."""
    text = shorten(cell) if isinstance(cell, Iri) else f"{cell:.6g}" if isinstance(cell, float) else _spelt(cell)
    return {"text": "" if cell is None else str(text), "number": type(cell) in (int, float)}


def _as_csv(answer: Answer) -> Response:
    (header, rows), stream = answer.table(), io.StringIO()
    write_csv(stream, header, [[_spelt(cell) for cell in row] for row in rows])
    return Response(stream.getvalue().encode("utf-8-sig"), media_type="text/csv")  # Excel needs the BOM.


def _spelt(cell: Any) -> Any:
    return str(cell).lower() if isinstance(cell, bool) else cell
