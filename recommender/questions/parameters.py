"""What each question takes. The names are those of the Python arguments."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model, model_validator

from kg.errors import MirepoixError, did_you_mean
from recommender.advice import options
from recommender.advice.reading import MAX_GIVEN
from recommender.advice.screen import MAX_AMONG

MAX_TOGETHER = 20
MAX_PASTED = 20_000
_QUICK_TOP, _QUICK_CHARACTERS = 50, 600
_PROBLEMS_NAMED = 3

_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Name = Annotated[str, Field(max_length=1000)]
Names = Annotated[list[Name], Field(max_length=MAX_GIVEN), _ONE_OR_MORE]
Ingredients = Annotated[Names, Field(description="Names, or a recipe's lines.", examples=[["apple", "cocoa"]])]
Top = Annotated[int, Field(ge=1, description="How many results to give. One that is too large gives all.")]

_Weights = Annotated[
    dict[Name, float],
    Field(max_length=MAX_GIVEN),
    BeforeValidator(lambda value: options.factors(map(str, value)) if isinstance(value, list) else value),
]
_Conditions = Annotated[dict[Name, Names], Field(max_length=MAX_GIVEN)] | Names
_TYPES: dict[Any, Any] = {
    options.Names: Names,
    options.Conditions: _Conditions,
    options.Factors: _Weights,
    str: Name,
    str | None: Name | None,
    float: Annotated[float, Field(ge=0, le=1)],
}
_WRITTEN_IN_PAIRS = {
    name: option
    for name, (kind, option) in options.described(options.Wishes).items()
    if kind in (options.Conditions, options.Factors)
}


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _has_known_names(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and (unknown := sorted(given.keys() - cls.model_fields.keys())):
            name, known = unknown[0][:50], cls.model_fields
            raise MirepoixError(f"No parameter is called {name!r}.{did_you_mean(name, known)} Use {', '.join(known)}.")
        return given

    @property
    def is_quick(self) -> bool:
        """Whether it is sure to be answered in milliseconds."""
        return False

    @classmethod
    def in_address(cls) -> type["Parameters"]:
        """The same question for GET, where a mapping is a repeated KEY=VALUE."""
        fields: dict[str, Any] = {
            name: (list[Name], Field([], max_length=MAX_GIVEN, description=f"{option.about} Repeat {option.form}."))
            for name, option in _WRITTEN_IN_PAIRS.items()
            if name in cls.model_fields
        }
        return create_model(f"{cls.__name__}InAddress", __base__=cls, **fields)


class _Skipping(Parameters):
    skip_unknown: bool = Field(False, description="Answer from the names that are known, and say what was left out.")


def _taking(group: type) -> Any:
    fields: dict[str, Any] = {}
    for name, (kind, option) in options.described(group).items():
        typed = (
            Annotated[list[Name], Field(max_length=MAX_AMONG), _ONE_OR_MORE] if name == "among" else _TYPES.get(kind)
        )
        empty = [] if kind == options.Names else {} if name in _WRITTEN_IN_PAIRS else option.default
        fields[name] = typed or kind, Field(empty, description=option.about)
    return create_model(group.__name__, __base__=_Skipping, **fields)


_Filtered: Any = _taking(options.Filters)
_Steered: Any = _taking(options.Steering)


class SuggestParameters(_Steered, _Filtered):
    ingredients: Ingredients
    top: Top = 10
    together: bool = Field(False, description="Complete the dish: choose each suggestion given those before it.")

    @model_validator(mode="after")
    def _is_one_dish(self) -> Self:
        if self.together and self.top > MAX_TOGETHER:
            raise MirepoixError(f"With together, top can be {MAX_TOGETHER} at most.")
        return self

    @property
    def is_quick(self) -> bool:
        asked = self.model_dump_json(exclude_defaults=True, warnings=False)
        return not self.together and self.top <= _QUICK_TOP and len(asked) <= _QUICK_CHARACTERS


class ExplainParameters(_Steered):
    ingredients: Ingredients
    candidate: Name = Field(description="The ingredient to add.", examples=["cinnamon"])


class SubstituteParameters(_Filtered):
    ingredient: Name = Field(description="The ingredient to replace.", examples=["butter"])
    recipe: Names = Field([], description="The rest of the dish. It tells what job the ingredient does.")
    top: Top = 10


class AdaptParameters(_Filtered):
    ingredients: Ingredients
    top: Top = 3


class BalanceParameters(_Filtered):
    ingredients: Ingredients
    top: Top = 5
    taste: Names = Field([], description="Ask for foods that are sweet, sour, salty, bitter, umami, fat or hot.")


class DishParameters(_Skipping):
    ingredients: Ingredients


class RateParameters(Parameters):
    ingredients: Ingredients


class MatchParameters(Parameters):
    line: Name = Field("", description="One line of a recipe.")
    lines: Names = Field([], description="A recipe's lines.", examples=[["2 ripe tomatoes, diced"]])
    text: str = Field("", max_length=MAX_PASTED, description="A pasted list, to be split at line ends and commas.")


class SimilarParameters(Parameters):
    name: Name = Field(description="An ingredient, a molecule or another entity, by name or IRI.", examples=["apple"])
    top: Top = 10
    kind: Name | None = Field(None, description="What the name is, if several things share it.")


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
