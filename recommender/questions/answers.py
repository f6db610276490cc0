"""Each question, with its answer in the shape that the command's `--json` prints. The docstrings describe the tools."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, get_type_hints

from kg.embedding.vectors import Neighbour
from kg.errors import MirepoixError
from kg.names.lines import split_lines
from recommender.advice.results import Advice, Balance, Change, Explanation, Fit, Reading, Substitute, Suggestion
from recommender.questions import parameters as p
from recommender.questions.served import Loaded

Question = Callable[[Loaded, Any], Any]


@dataclass(frozen=True)
class _Understood:
    given: tuple[Reading, ...]
    warnings: tuple[str, ...]  # each food of the dish that breaks a diet or an exclusion, or may
    notes: tuple[str, ...]
    skipped: tuple[str, ...]


@dataclass(frozen=True)
class Suggestions(_Understood):
    suggestions: list[Suggestion]


@dataclass(frozen=True)
class Replacements(_Understood):
    substitutes: list[Substitute]


@dataclass(frozen=True)
class Changes(_Understood):
    changes: list[Change]
    dish: tuple[str, ...]


@dataclass(frozen=True)
class Fits(_Understood):
    fits: list[Fit]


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


def suggest(run: Loaded, asked: p.SuggestParameters) -> Suggestions:
    """What goes with these ingredients, each with its reason. Use it to find foods to add to a dish.

    The mode classic answers "what goes with this?", likely completes a recipe, and surprising finds rare pairings.
    """
    return _wrapped(Suggestions, run.chef.suggest(**dict(asked)))


def explain(run: Loaded, asked: p.ExplainParameters) -> Explanation:
    """Why one candidate goes with these ingredients: the evidence from recipes and facts, and the model's view.

    Use it to judge a pairing that is already in mind. The answer has a SPARQL query that checks its figures.
    """
    return run.chef.explain(**dict(asked))


def substitute(run: Loaded, asked: p.SubstituteParameters) -> Replacements:
    """What can do one ingredient's job in a dish, with a ratio and what changes. The list is empty if nothing can.

    Give the rest of the recipe: egg has other substitutes in a cake than in meatballs.
    """
    return _wrapped(Replacements, run.chef.substitute(**dict(asked)))


def adapt(run: Loaded, asked: p.AdaptParameters) -> Changes:
    """Make a whole dish fit a diet, or do without some foods: each food that must go, why, and its replacements.

    Use it for "make this vegan", and to check a recipe against an allergen. It needs a diet or a without.
    """
    adaptation = run.chef.adapt(**dict(asked))
    return _wrapped(Changes, adaptation, adaptation.dish)


def balance(run: Loaded, asked: p.BalanceParameters) -> Balance:
    """A dish's tastes, what it lacks and what is in excess, with foods that mend it. Use it for "what is missing?"."""
    return run.chef.balance(**dict(asked))


def odd_one_out(run: Loaded, asked: p.DishParameters) -> Fits:
    """How well each ingredient goes with the rest. The one that fits least comes first."""
    return _wrapped(Fits, run.chef.odd_one_out(**dict(asked)))


def match(run: Loaded, asked: p.MatchParameters) -> Matches:
    """The known ingredients that a recipe's lines stand for, or candidates. Use it to check a name that was refused.

    The other questions read such lines themselves.
    """
    lines = [*filter(None, [asked.line]), *asked.lines, *split_lines("\n".join(asked.text.splitlines()))]
    if not lines:
        raise MirepoixError("There is no line to match. Give line, lines or text.")
    read = run.chef.kitchen.matcher.match_all
    return Matches([MatchedLine(line, **asdict(found)) for line in lines for found in read(line)])


def similar(run: Loaded, asked: p.SimilarParameters) -> Neighbours:
    """An entity's nearest neighbours in the graph embedding."""
    entry = run.vectors.entry(asked.name, asked.kind)
    return Neighbours(Entity(**entry._asdict()), run.vectors.similar(**dict(asked)))


def types_of(question: Question) -> tuple[type[p.Parameters], Any]:
    """What it takes, and what it answers."""
    hints = get_type_hints(question)
    return hints["asked"], hints["return"]


def _wrapped(kind: Any, advice: Advice[Any], *more: Any) -> Any:
    return kind(advice.given, advice.warnings, advice.notes, advice.skipped, list(advice), *more)
