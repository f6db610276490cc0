"""The filters and controls of `suggest`, `explain` and `substitute`."""

from typing import Annotated

import typer

from kg.errors import MirepoixError

_FILTERS, _STEERING = "Filters", "Steering"

Ingredients = Annotated[list[str], typer.Argument(help="Names, or a recipe's lines. Quote those with spaces.")]
DietOption = Annotated[
    list[str] | None,
    typer.Option(
        "--diet",
        help="vegan, vegetarian, pescatarian, gluten-free, dairy-free, egg-free, nut-free or shellfish-free.",
        rich_help_panel=_FILTERS,
    ),
]
WithoutOption = Annotated[
    list[str] | None,
    typer.Option("--without", help="A food and all that is made of it, or ATTRIBUTE=VALUE.", rich_help_panel=_FILTERS),
]
CategoryOption = Annotated[
    list[str] | None, typer.Option("--only-category", help="Offer only this category.", rich_help_panel=_FILTERS)
]
OnlyOption = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="ATTRIBUTE=VALUE", help="Offer only what has this value.", rich_help_panel=_FILTERS),
]
UntriedOption = Annotated[
    bool, typer.Option("--untried", help="Also offer ingredients that no recipe has.", rich_help_panel=_FILTERS)
]
OnlyUntriedOption = Annotated[
    bool, typer.Option("--only-untried", help="Offer only ingredients that no recipe has.", rich_help_panel=_FILTERS)
]
CuisineOption = Annotated[
    str | None, typer.Option("--cuisine", help="Lean toward this cuisine.", rich_help_panel=_STEERING)
]
WeightOption = Annotated[
    list[str] | None,
    typer.Option(
        "--weight",
        metavar="PART=FACTOR",
        help="Scale a part of the score, such as molecules=2 or habit=0.5.",
        rich_help_panel=_STEERING,
    ),
]
AdventurousOption = Annotated[
    float, typer.Option("--adventurous", help="From 0, the obvious, to 1, the surprising.", rich_help_panel=_STEERING)
]


def only_values(options: list[str] | None) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for option in options or ():
        attribute, equals, value = option.partition("=")
        if not equals:
            raise MirepoixError(f"--only takes ATTRIBUTE=VALUE, such as category=fruit, not {option!r}.")
        values.setdefault(attribute.strip().casefold(), []).append(value)
    return values


def part_weights(options: list[str] | None) -> dict[str, float]:
    weights = {}
    for option in options or ():
        part, _, factor = option.rpartition("=")
        try:
            weights[part] = float(factor)
        except ValueError:
            raise MirepoixError(f"--weight takes PART=FACTOR, such as molecules=1.5, not {option!r}.") from None
    return weights
