"""What a question is, and the parameters that several share. Nothing here is slow to import, so `--help` is quick."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, make_dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model, model_validator

from kg.errors import MirepoixError, did_you_mean
from kg.reading.recipe import MAX_LINES
from recommender.advice import options
from recommender.advice.results import Advice, Reading

if TYPE_CHECKING:
    from recommender.questions.served import Loaded

MAX_PASTED = 20_000


class FromFile:
    """Marks a parameter that the command line takes as a path, and a route or a tool as text or rows."""


_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Name = Annotated[str, Field(max_length=1000)]
Text = Annotated[str, Field(max_length=MAX_PASTED)]
Names = Annotated[list[Name], Field(max_length=MAX_LINES), _ONE_OR_MORE]
Lines = Annotated[list[Text], Field(max_length=MAX_LINES), _ONE_OR_MORE]
Ingredients = Annotated[
    Lines, Field(description="Names, a recipe's lines, or one pasted recipe.", examples=[["apple", "cocoa"]])
]
Top = Annotated[int, Field(ge=1, description="How many results to give.")]
SkipUnknown = Annotated[bool, Field(description="Answer from the names that are known, and say what was left out.")]
Weights = Annotated[
    dict[Name, float],
    Field(max_length=MAX_LINES),
    BeforeValidator(lambda value: options.factors(map(str, value)) if isinstance(value, list) else value),
]
_TYPES: dict[Any, Any] = {
    options.Names: Names,
    options.Conditions: Annotated[dict[Name, Names], Field(max_length=MAX_LINES)] | Names,
    options.Factors: Weights,
    str: Name,
    str | None: Name | None,
    float: Annotated[float, Field(ge=0, le=1)],
}
WRITTEN_IN_PAIRS = {
    name: option
    for name, (kind, option) in options.described(options.Wishes).items()
    if kind in (options.Conditions, options.Factors)
}


class Question(BaseModel):
    """A subclass is named for its method, has the method's parameters as fields, and says when to ask it."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
    positional: ClassVar[tuple[str, ...]] = ("ingredients",)  # on the command line

    def answer(self, run: "Loaded") -> Any:
        """A frozen dataclass, which is also the answer's JSON. Its class is this method's annotation."""
        raise NotImplementedError

    def ask(self, run: "Loaded") -> Any:
        """The answer, with the name of the run that gave it."""
        return self.gives()(**vars(self.answer(run)), run=run.run.name)

    @property
    def is_quick(self) -> bool:
        """Whether it is sure to be answered in milliseconds."""
        return False

    @classmethod
    def method(cls) -> str:
        """
        >>> class HowMuchQuestion(Question): ...
        >>> HowMuchQuestion.method()
        'how_much'
        """
        return "_".join(re.findall("[A-Z][a-z]*", cls.__name__)[:-1]).lower()

    @classmethod
    def gives(cls) -> Any:
        return _with_run(cls.answer.__annotations__["return"])

    @classmethod
    def without_mappings(cls) -> type["Question"]:
        """The same question for an address or a tool, where a mapping is a list of KEY=VALUE."""
        fields: dict[str, Any] = {
            name: (Names, Field([], description=f"{option.about} Each is {option.form}."))
            for name, option in WRITTEN_IN_PAIRS.items()
            if name in cls.model_fields
        }
        return create_model(f"Flat{cls.__name__}", __base__=cls, **fields)

    @model_validator(mode="before")
    @classmethod
    def _has_known_names(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and (unknown := sorted(given.keys() - cls.model_fields.keys())):
            name, known = unknown[0][:50], cls.model_fields
            raise MirepoixError(f"No parameter is called {name!r}.{did_you_mean(name, known)} Use {', '.join(known)}.")
        return given


@cache
def _with_run(answer: type) -> type:
    return make_dataclass(answer.__name__, [("run", str, field(kw_only=True))], bases=(answer,), frozen=True)


def taking(group: type) -> Any:
    """A base class that has each option of a group in `recommender.advice.options` as a field."""
    fields: dict[str, Any] = {}
    for name, (kind, option) in options.described(group).items():
        among = Annotated[list[Name], Field(max_length=options.MAX_AMONG), _ONE_OR_MORE]
        typed = among if name == "among" else _TYPES.get(kind, kind)
        empty = [] if kind == options.Names else {} if name in WRITTEN_IN_PAIRS else option.default
        fields[name] = Annotated[typed, option], Field(empty, description=option.about, title=group.__name__)
    return create_model(f"Taking{group.__name__}", __base__=Question, **fields)


Filtered: Any = taking(options.Filters)
Steered: Any = taking(options.Steering)


@dataclass(frozen=True)
class Understood:
    """What a list of advice carries beside its items."""

    given: tuple[Reading, ...]
    warnings: tuple[str, ...]  # each line of the dish that breaks a diet or an exclusion, or may
    notes: tuple[str, ...]
    skipped: tuple[str, ...]

    @classmethod
    def of(cls, advice: Advice[Any], *more: Any) -> Any:
        """For a subclass whose first field takes the items."""
        values: list[Any] = [advice.given, advice.warnings, advice.notes, advice.skipped, list(advice), *more]
        return cls(*values)
