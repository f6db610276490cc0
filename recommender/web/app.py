"""Putting the routes, the guards and the error messages together."""

import math
import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from kg.errors import MirepoixError
from kg.runs.reader import RunLike
from kg.sparql.limits import TIMEOUT_SECONDS, QueryError
from recommender.questions.complaints import complaint, lacks_a_factor
from recommender.questions.served import NoRatingRun, Served
from recommender.web.api import api_routes
from recommender.web.endpoint import STATUSES, sparql_routes
from recommender.web.guards import Guards, origin_of, refusal
from recommender.web.page import STATIC, page_routes
from recommender.web.queueing import QueryQueue

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def create_app(
    run: RunLike,
    rating_run: RunLike | None = None,
    *,
    timeout: float = TIMEOUT_SECONDS,
    hosts: Collection[str] = (),
    public: bool = False,
    origins: Collection[str] = (),
) -> FastAPI:
    """The app for a pipeline run. `timeout` limits a SPARQL query; the other options are those of `Guards`."""
    if not 0 < timeout < math.inf:
        raise MirepoixError(f"The timeout must be a positive number of seconds, not {timeout}.")
    origins, served = [origin_of(text) for text in origins], Served(run, rating_run)
    queue = QueryQueue(served, timeout)
    for suffix, media_type in _MEDIA_TYPES.items():  # Windows takes them from its registry, which may be wrong.
        mimetypes.add_type(media_type, suffix)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        await queue.close()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Mirepoix", version=version("mirepoix"), docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.queue = queue
    app.include_router(api_routes(served))
    app.include_router(sparql_routes(queue))
    app.include_router(page_routes(served, queue, rates=rating_run is not None))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_exception_handler(MirepoixError, _refuse)
    app.add_exception_handler(NoRatingRun, _refuse_as_absent)
    app.add_exception_handler(RequestValidationError, _refuse_parameters)
    app.add_exception_handler(ValidationError, _refuse_parameters)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=["*"])
    app.add_middleware(Guards, hosts=hosts, public=public, origins=origins)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    return refusal(STATUSES.get(type(error), 400) if isinstance(error, QueryError) else 400, str(error))


async def _refuse_as_absent(request: Request, error: Exception) -> Response:
    return refusal(404, str(error))


async def _refuse_parameters(request: Request, error: Exception) -> Response:
    return refusal(400 if lacks_a_factor(error) else 422, complaint(error))
