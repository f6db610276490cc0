"""What is wrong with a question's parameters, in words."""

from typing import Any

from kg.errors import MirepoixError

_PROBLEMS_NAMED = 3


def complaint(error: Any) -> str:
    """Pydantic's objections to some parameters, as sentences that say how to mend them."""
    return " ".join(dict.fromkeys(map(_objection, error.errors()[:_PROBLEMS_NAMED])))


def lacks_a_factor(error: Any) -> bool:
    """Whether a weight was written with no `=` at all, which is a wrong question and not a wrong type."""
    written = (problem["input"] for problem in error.errors() if problem["loc"][-1:] == ("weights",))
    return any(isinstance(pairs, list) and any("=" not in str(pair) for pair in pairs) for pairs in written)


def _objection(problem: dict[str, Any]) -> str:
    place, context = [str(step)[:50] for step in problem["loc"]], problem.get("ctx", {})
    if isinstance(cause := context.get("error"), MirepoixError):
        return str(cause)
    if place == ["body"] or problem["type"] == "json_invalid":
        return "The body must be one JSON object, sent with the Content-Type application/json."
    name = next((step for step in place if step not in ("body", "query")), "The question")
    match problem["type"]:
        case "missing":
            return f"Give {name}: it is required."
        case "string_too_long":
            return f"That is too long for {name}. Give {context['max_length']:,} characters at most."
        case "too_long":
            return f"That is too many for {name}. Give {context['max_length']:,} at most."
    return f"{name}: {problem['msg'].replace('Input should be', 'give', 1)}."
