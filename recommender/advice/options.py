"""The filters and controls of a question. The Python arguments, flags, routes and tools are all made from these.

To add a filter, give it a line here and a rule in `screen.py`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict, get_type_hints

from kg.errors import MirepoixError

Names = str | Iterable[str] | None
Conditions = Mapping[str, Names] | Names
Factors = Mapping[str, float] | None

MAX_AMONG = 20_000
MODES = LIKELY, CLASSIC, SURPRISING = "likely", "classic", "surprising"


@dataclass(frozen=True)
class Option:
    about: str
    default: Any = None
    form: str = ""  # how one value is written on the command line
    flag: str = ""  # if it is not the name with hyphens


class Narrowing(TypedDict, total=False):
    """The filters that are given by keyword alone."""

    only_untried: Annotated[bool, Option("Offer only ingredients that no recipe has.", False)]
    only_category: Annotated[Names, Option("Offer only this category, such as fruit or herb.", form="CATEGORY")]
    only: Annotated[
        Conditions, Option("Offer only what meets this, such as season=winter or price<5.", form="ATTRIBUTE=VALUE")
    ]
    among: Annotated[Names, Option("Offer only these foods: what you have.", form="FOOD")]


class Filters(Narrowing, total=False):
    """Which ingredients may be offered at all."""

    diet: Annotated[Names, Option("Such as vegan, vegetarian, gluten-free, nut-free or no-pork.", form="DIET")]
    without: Annotated[Names, Option("A food or group, with all that is made of it; or ATTRIBUTE=VALUE.", form="FOOD")]
    untried: Annotated[bool, Option("Also offer ingredients that no recipe has.", False)]


class Steering(TypedDict, total=False):
    """How the ingredients that pass the filters are ranked."""

    mode: Annotated[
        str,
        Option(
            "likely completes a recipe; classic goes with this in particular; surprising is seldom paired, yet "
            "likely to work.",
            LIKELY,
            "|".join(MODES),
        ),
    ]
    cuisine: Annotated[str | None, Option("Lean toward this cuisine.", form="CUISINE")]
    course: Annotated[
        str | None, Option("savoury, sweet or drink. Otherwise it is judged from the dish.", form="COURSE")
    ]
    weights: Annotated[
        Factors,
        Option("Scale a part of the score by 0 to 10, such as habit=0.5.", form="PART=FACTOR", flag="--weight"),
    ]
    adventurous: Annotated[float, Option("From 0 to 1, how far popularity is discounted.", 0.0)]


class Cupboard(TypedDict, total=False):
    """The filters on whole dishes."""

    diet: Annotated[Names, Option("Such as vegan, vegetarian, gluten-free, nut-free or no-pork.", form="DIET")]
    without: Annotated[Names, Option("A food or group, with all that is made of it.", form="FOOD")]
    among: Annotated[Names, Option("What else you have.", form="FOOD")]


class Wishes(Narrowing, Steering, total=False):
    """The keywords of `Recommender.suggest`."""


def described(group: type) -> dict[str, tuple[Any, Option]]:
    """The type and the description of each option of a group."""
    hints = get_type_hints(group, include_extras=True)
    return {name: (hint.__origin__, hint.__metadata__[0]) for name, hint in hints.items()}


def check_keywords(given: Mapping[str, Any], group: Any) -> None:
    """Refuse a misspelt keyword, as Python does for a named parameter."""
    for name in given.keys() - group.__optional_keys__:
        raise TypeError(f"Unexpected keyword argument {name!r}.")


def listed(values: Names) -> list[str]:
    """One name is a list of one, not a list of letters."""
    return [] if values is None else [values] if isinstance(values, str) else list(values)


def factors(texts: Iterable[str]) -> dict[str, float]:
    """Weights, from the way that a flag or an address gives them.

    >>> factors(["habit=0.5"])
    {'habit': 0.5}
    """
    weights = {}
    for text in texts:
        part, _, factor = text.rpartition("=")
        try:
            weights[part] = float(factor)
        except ValueError:
            raise MirepoixError(f"A weight is written PART=FACTOR, such as molecules=1.5, not {text!r}.") from None
    return weights
