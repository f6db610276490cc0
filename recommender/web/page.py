"""The page, and the routes under /page that only it uses. Those are private, and change with the page."""

import io
import math
import threading
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from kg.graph.terms import shorten
from kg.sparql.limits import QueryTooLargeError
from kg.sparql.results import DECODABLE, Answer, Iri
from kg.text import write_csv
from recommender.advice.food_map import map_points
from recommender.questions.question import Name, Names, Text
from recommender.questions.served import Served
from recommender.web import facts
from recommender.web.api import reply
from recommender.web.dish_facts import dish_facts, recipe_facts
from recommender.web.queueing import QueryQueue

STATIC = Path(__file__).with_name("static")
SHOWN_ROWS = 500
MAX_DECODED_BYTES = 20_000_000  # Decoding a result holds up every other request.


def page_routes(served: Served, queue: QueryQueue, rates: bool) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    about, points, mapping = lru_cache(1)(facts.run_facts), lru_cache(1)(map_points), threading.Lock()

    for path in "/", "/recipe", "/allergens", "/explore", "/query":
        router.add_api_route(path, lambda: FileResponse(STATIC / "index.html"), methods=["GET", "HEAD"])

    @router.get("/page/run")
    def run() -> Response:
        return reply(about(served.now()) | {"rates": rates, "timeout": queue.timeout})

    @router.post("/page/dish")
    def dish(
        lines: Annotated[Names, Body()], diet: Annotated[Names, Body()], without: Annotated[Names, Body()]
    ) -> Response:
        return reply(dish_facts(served.now().chef, lines, diet, without))

    @router.post("/page/recipe")
    def recipe(
        text: Annotated[Text, Body()],
        diet: Annotated[Names, Body()],
        without: Annotated[Names, Body()],
        servings: Annotated[float | None, Body()] = None,
        factor: Annotated[float | None, Body()] = None,
        units: Annotated[Literal["metric", "us"] | None, Body()] = None,
    ) -> Response:
        return reply(recipe_facts(served.now().chef, text, diet, without, servings, factor, units))

    @router.post("/page/sheet")
    async def dropped_sheet(
        request: Request, name: Name, column: Name = "", sheet: Name = "", encoding: Name = "utf-8-sig"
    ) -> Response:
        """The body is the file, and `column` holds its ingredients. The readers are slow to import."""
        from kg.inputs.dishes import read_upload
        from recommender.web.sheet import allergen_table

        content = await request.body()
        columns = {"ingredients": column} if column else None
        file = await run_in_threadpool(
            read_upload, content, name, columns=columns, sheet=sheet or None, encoding=encoding
        )
        return reply(await run_in_threadpool(allergen_table, served.now().chef, file))

    @router.get("/page/ingredient")
    def ingredient(name: Annotated[str, Query(max_length=1000)]) -> Response:
        return reply(facts.ingredient_facts(served.now().chef.kitchen, name))

    @router.get("/page/molecule")
    def molecule(name: Annotated[str, Query(max_length=1000)]) -> Response:
        return reply(facts.molecule_facts(served.now().chef.kitchen, name))

    @router.get("/page/map")
    def embedding_map() -> Response:
        with mapping:
            return reply(points(served.now().chef.kitchen))

    @router.post("/page/query")
    async def query(request: Request, sparql: Annotated[str, Body(embed=True)]) -> Response:
        answer = await queue.answer(request, sparql, DECODABLE, queue.timeout)
        if len(answer.body) > MAX_DECODED_BYTES:
            raise QueryTooLargeError("The result is too large for this page. Add a LIMIT, or ask /sparql.")
        return await run_in_threadpool(_as_table, answer)

    return router


def _as_table(answer: Answer) -> Response:
    """The first rows to show, and all of them as CSV. A second run of the query might give other rows."""
    (header, rows), csv = answer.table(), io.StringIO()
    write_csv(csv, header, [[_spelt(cell) for cell in row] for row in rows])
    shown = [[_shown(cell) for cell in row] for row in rows[:SHOWN_ROWS]]
    return reply({"header": header, "rows": shown, "total": len(rows), "hints": answer.hints, "csv": csv.getvalue()})


def _shown(cell: Any) -> dict[str, Any]:
    """Numbers go as text too: a browser would round a long integer."""
    text = shorten(cell) if isinstance(cell, Iri) else _in_full(cell) if isinstance(cell, float) else _spelt(cell)
    return {"text": "" if cell is None else str(text), "number": type(cell) in (int, float)}


def _in_full(value: float) -> str:
    """Every digit before the point, and after it enough for six in all, or two.

    >>> [_in_full(value) for value in (1234567.5, 1 / 3, 0.00001234, 12345.678, 3.0, 1e300)]
    ['1234567.5', '0.333333', '0.00001234', '12345.68', '3', '1e+300']
    """
    if not 1e-12 < abs(value) < 1e16:
        return f"{value:.6g}"
    places = max(2, 5 - math.floor(math.log10(abs(value))))
    return f"{value:.{places}f}".rstrip("0").removesuffix(".")


def _spelt(cell: Any) -> Any:
    return str(cell).lower() if isinstance(cell, bool) else cell
