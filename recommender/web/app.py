"""Putting the routes, the guards and the error messages together."""

import math
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from kg.embedding.vectors import Embeddings
from kg.errors import MirepoixError
from kg.runs.reader import Run, RunLike
from kg.sparql.limits import TIMEOUT_SECONDS, QueryError
from kg.sparql.worker import QueryWorker
from recommender.advice.recommender import Recommender
from recommender.web.api import api_routes
from recommender.web.endpoint import STATUSES, sparql_routes
from recommender.web.guards import Guards, refusal
from recommender.web.page import STATIC, page_routes
from recommender.web.queueing import QueryQueue

_PROBLEMS_NAMED = 3


def create_app(
    run: RunLike,
    rating_run: RunLike | None = None,
    *,
    timeout: float = TIMEOUT_SECONDS,
    hosts: Collection[str] = (),
    public: bool = False,
) -> FastAPI:
    """The app for a pipeline run. `timeout` limits a SPARQL query; `hosts` and `public` are those of `Guards`."""
    if not 0 < timeout < math.inf:
        raise MirepoixError(f"The timeout must be a positive number of seconds, not {timeout}.")
    run, rater = Run.open(run, "pipeline"), None
    if rating_run is not None:
        from recommender.rating.rater import Rater

        rater = Rater.load(rating_run)
    chef, vectors, queue = Recommender.load(run), Embeddings.load(run), QueryQueue(QueryWorker(run), timeout)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await queue.close()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Mirepoix", version=version("mirepoix"), docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.queue = queue
    app.include_router(api_routes(chef, vectors, rater))
    app.include_router(sparql_routes(queue))
    app.include_router(page_routes(chef, vectors, queue, rates=rater is not None))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_exception_handler(MirepoixError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse_parameters)
    app.add_exception_handler(ValidationError, _refuse_parameters)
    app.add_middleware(Guards, hosts=hosts, public=public)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    return refusal(STATUSES.get(type(error), 400) if isinstance(error, QueryError) else 400, str(error))


async def _refuse_parameters(request: Request, error: Any) -> Response:
    return refusal(422, " ".join(map(_problem, error.errors()[:_PROBLEMS_NAMED])))


def _problem(problem: dict[str, Any]) -> str:
    """One of pydantic's complaints, as a sentence."""
    place = [str(step)[:50] for step in problem["loc"]]
    if isinstance(cause := problem.get("ctx", {}).get("error"), MirepoixError):
        return str(cause)
    if place == ["body"] or problem["type"] == "json_invalid":
        return "The body must be one JSON object, sent with the Content-Type application/json."
    return f"{'.'.join(place[1:] if place[:1] in (['body'], ['query']) else place)}: {problem['msg']}."
