"""The JSON routes under /api. Each takes its question by GET, in the address, or by POST, as JSON."""

from dataclasses import dataclass
from typing import Annotated, Any, get_origin

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import create_model
from pydantic_core import to_json

from kg.errors import MirepoixError
from recommender.questions.catalogue import QUESTIONS
from recommender.questions.question import Question
from recommender.questions.routes_only import ROUTES_ONLY
from recommender.questions.served import Served


@dataclass(frozen=True)
class Refusal:
    detail: str  # the cause and the remedy


def reply(content: Any) -> Response:
    """JSON, without FastAPI's second pass of validation over what the library has just made."""
    return Response(to_json(content, inf_nan_mode="null"), media_type="application/json")


def api_routes(served: Served) -> APIRouter:
    router = APIRouter(prefix="/api", responses={"4XX": {"model": Refusal, "description": "Bad input"}})
    for question in (*QUESTIONS, *ROUTES_ONLY):
        _add(router, question, served)
    return router


def _built(question: type[Question]) -> type[Question]:
    """A question is built on first use, to keep commands quick. A server's first client should not wait for that."""
    return create_model(question.__name__, __base__=question, __cls_kwargs__={"defer_build": False})


def _add(router: APIRouter, question: type[Question], served: Served) -> None:
    """Serve a question, with its parameters, its answer and its docstring in the OpenAPI document."""
    name = question.method()
    in_address = _built(question.without_mappings())
    in_body = _built(question)
    single = [key for key, field in in_address.model_fields.items() if get_origin(field.annotation) is not list]

    async def respond(asked: Question) -> Response:
        if asked.is_quick:  # In threads, such requests would only contend for the interpreter lock.
            return reply(asked.ask(served.now()))
        return await run_in_threadpool(lambda: reply(asked.ask(served.now())))

    async def by_get(request: Request, asked: Annotated[in_address, Query()]) -> Response:  # type: ignore[valid-type]
        for key in single:
            if len(request.query_params.getlist(key)) > 1:
                raise MirepoixError(f"Give {key} only once.")
        return await respond(question(**dict(asked)))

    async def by_post(asked: in_body) -> Response:  # type: ignore[valid-type]
        return await respond(asked)

    for method, endpoint in ("GET", by_get), ("POST", by_post):
        router.add_api_route(
            f"/{name}",
            endpoint,
            methods=[method],
            response_model=question.gives(),
            summary=name.replace("_", " ").capitalize(),
            description=question.__doc__,
            operation_id=f"{name}_{method.lower()}",
        )
