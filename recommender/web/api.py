"""The JSON routes under /api. Each takes its question by GET, in the address, or by POST, as JSON."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, get_origin

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic_core import to_json

from kg.errors import MirepoixError
from recommender.questions import answers
from recommender.questions.parameters import Parameters, RateParameters
from recommender.questions.served import Loaded, Served
from recommender.rating.results import Rating

if TYPE_CHECKING:
    from recommender.rating.rater import Rater

_QUESTIONS = ("suggest", "explain", "substitute", "adapt", "balance", "odd_one_out", "match", "similar")


@dataclass(frozen=True)
class Refusal:
    detail: str  # the cause and the remedy


def reply(content: Any) -> Response:
    """JSON, without FastAPI's second pass of validation over what the library has just made."""
    return Response(to_json(content), media_type="application/json")


def api_routes(served: Served, rater: "Rater | None") -> APIRouter:
    def rate(run: Loaded, asked: RateParameters) -> Rating:
        """The rating that a recipe with these lines is likely to get. It needs a rating run."""
        if rater is None:
            raise HTTPException(404, "This server has no rating run. Start it with --rating-run.")
        return rater.rate(asked.ingredients)

    router = APIRouter(prefix="/api", responses={"4XX": {"model": Refusal, "description": "Bad input"}})
    questions: dict[str, Any] = {name: getattr(answers, name) for name in _QUESTIONS}
    questions |= {"fit": answers.odd_one_out, "rate": rate}
    for name, question in questions.items():
        _add(router, name, question, served)
    return router


def _add(router: APIRouter, name: str, question: answers.Question, served: Served) -> None:
    """Serve a function, with its annotations and its docstring in the OpenAPI document."""
    takes, gives = answers.types_of(question)
    in_address = takes.in_address()
    single = [key for key, field in in_address.model_fields.items() if get_origin(field.annotation) is not list]

    async def respond(asked: Parameters) -> Response:
        if asked.is_quick:  # In threads, such requests would only contend for the interpreter lock.
            return reply(question(served.now(), asked))
        return await run_in_threadpool(lambda: reply(question(served.now(), asked)))

    async def by_get(request: Request, asked: Annotated[in_address, Query()]) -> Response:  # type: ignore[valid-type]
        for key in single:
            if len(request.query_params.getlist(key)) > 1:
                raise MirepoixError(f"Give {key} only once.")
        return await respond(takes(**dict(asked)))

    async def by_post(asked: takes) -> Response:  # type: ignore[valid-type]
        return await respond(asked)

    for method, endpoint in ("GET", by_get), ("POST", by_post):
        router.add_api_route(
            f"/{name}",
            endpoint,
            methods=[method],
            response_model=gives,
            summary=name.replace("_", " ").capitalize(),
            description=question.__doc__,
            operation_id=f"{name}_{method.lower()}",
        )
