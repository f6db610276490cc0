"""A question as a tool: a schema that every host accepts, arguments as hosts send them, and a short answer."""

import inspect
import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from mcp import types

from kg.errors import MirepoixError
from kg.sparql.named import named_queries
from recommender.mcp.query import QueryQuestion
from recommender.questions.question import Question

MOST_RESULTS = 50
_DIGITS = 3
# What /api answers and a tool leaves out, to spare the assistant's context.
_LEFT_OUT = {
    "Suggestion": {"parts", "above_average", "grounds"},
    "Substitute": {"parts"},
    "Explanation": {"above_average", "imposed", "attention"},
    "PairEvidence": {"molecules", "overlap", "shared", "expected"},
    "Reading": {"name"},
    "ShownLine": {"items"},
    "Changes": {"jsonld", "dish"},
}


def tool_for(question: type[Question]) -> types.Tool:
    description = " ".join((inspect.getdoc(question) or "").split())
    if question is QueryQuestion:
        ready = (f"{each.name}({', '.join(each.parameters)})" for each in named_queries().values())
        description += f" Ready queries: {', '.join(ready)}."
    return types.Tool(
        name=question.method(),
        description=description,
        input_schema=_schema(question),
        annotations=types.ToolAnnotations(
            read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
        ),
    )


def _schema(question: type[Question]) -> dict[str, Any]:
    """Only type, items, enum, anyOf and description. Gemini or OpenAI's strict mode refuses most of the rest."""
    whole = question.without_mappings().model_json_schema()
    properties = {name: _property(name, each) for name, each in whole["properties"].items()}
    return {"type": "object", "properties": properties, "required": whole.get("required", [])}


def _property(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    kinds = schema.get("anyOf", [schema])
    plain = {key: value for key, value in kinds[0].items() if key in ("type", "enum")}
    if plain["type"] in ("array", "object"):
        plain = {"type": "array", "items": {"type": "string"}}
    about = schema.get("description", "")
    if name == "top":
        about += f" {MOST_RESULTS} at most."
    if schema.get("default"):
        about += f" Default: {schema['default']}."
    plain["description"] = about.strip()
    if {"type": "null"} in kinds:  # In strict mode every argument is sent, and null is the only way to give none.
        return {"anyOf": [plain, {"type": "null"}], "description": plain["description"]}
    return plain


def asked_with(question: type[Question], arguments: Mapping[str, Any]) -> Question:
    """Some hosts send a list as a JSON string, and null for an argument that was not given."""
    given = {name: _unwrapped(name, value) for name, value in arguments.items()}
    asked = question.model_validate({name: value for name, value in given.items() if value is not None})
    if getattr(asked, "top", 0) > MOST_RESULTS:
        raise MirepoixError(f"top can be {MOST_RESULTS} at most. Narrow the list with a filter instead.")
    return asked


def _unwrapped(name: str, value: Any) -> Any:
    if not isinstance(value, str) or name == "sparql":
        return value
    text = value.strip()
    if text != "null" and text[:1] + text[-1:] not in ("[]", "{}"):
        return value
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise MirepoixError(
            f'{name} looks like a list, but is not JSON. Send one such as ["flour", "2 eggs"].'
        ) from None


def compact(value: Any) -> Any:
    """An answer as plain JSON, without the fields that are left out, and with short numbers."""
    if is_dataclass(value):
        left_out = _LEFT_OUT.get(type(value).__name__, ())
        return {each.name: compact(getattr(value, each.name)) for each in fields(value) if each.name not in left_out}
    if isinstance(value, Mapping):
        return {key: compact(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [compact(each) for each in value]
    if isinstance(value, float):
        return round(value, _DIGITS) if math.isfinite(value) else None
    return value
