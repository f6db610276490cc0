"""What the JSON routes answer: the library's results, in the shapes that the commands' `--json` prints."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from starlette.responses import Response

from kg.embedding.vectors import Neighbour
from recommender.advice.results import Fit, Reading, Substitute, Suggestion


def reply(content: Any) -> Response:
    """JSON, without FastAPI's second pass of validation over what the library has just made."""
    return Response(to_json(content), media_type="application/json")


@dataclass(frozen=True)
class Suggestions:
    suggestions: list[Suggestion]
    given: tuple[Reading, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Substitutes:
    substitutes: list[Substitute]
    given: tuple[Reading, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Fits:
    fits: list[Fit]
    given: tuple[Reading, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class MatchedLine:
    line: str
    ingredient: str | None
    candidates: tuple[str, ...]
    name: str
    how: str
    ingredients: tuple[str, ...]
    written: tuple[str, ...]
    unread: tuple[str, ...]
    lacking: tuple[str, ...]


@dataclass(frozen=True)
class Matches:
    matches: list[MatchedLine]


@dataclass(frozen=True)
class Entity:
    iri: str
    label: str
    kind: str


@dataclass(frozen=True)
class Neighbours:
    query: Entity
    similar: list[Neighbour]


@dataclass(frozen=True)
class Refusal:
    detail: str  # the cause and the remedy
