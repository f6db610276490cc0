"""What a user brings to a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import MirepoixError, did_you_mean
from kg.inputs import limits
from kg.inputs.columns import RECIPE_COLUMNS

if TYPE_CHECKING:
    from pandas import DataFrame

# Role -> the usual names of its column, best first.
ATTRIBUTE_COLUMNS = {
    "ingredient": (
        "ingredient",
        "ingredient name",
        "ingredients",
        "food",
        "name",
        "item",
        "product",
        "product name",
        "subject",
    ),
    "attribute": ("attribute", "attribute type", "attribute name", "property", "predicate", "relation"),
    "value": ("value", "attribute value", "values", "object"),
}
_OPTIONS = ("recipes", "attributes", "names", "diets", "pairings")


@dataclass(frozen=True)
class UserData:
    recipes: "Path | DataFrame | None" = None
    attributes: "Path | DataFrame | None" = None
    names: Path | None = None  # a corrected tables/names.csv
    add_weight: float | None = None  # None replaces the data set's recipes; a number adds to them with this weight
    columns: Mapping[str, str] = field(default_factory=dict)  # role -> column
    sheet: str | None = None
    encoding: str = "utf-8-sig"
    diets: Path | None = None  # corrections to the diet facts
    pairings: "Path | DataFrame | None" = None

    @property
    def given(self) -> "dict[str, Path | DataFrame]":
        """The paths and DataFrames, by option."""
        sources = {option: getattr(self, option) for option in _OPTIONS}
        return {option: source for option, source in sources.items() if source is not None}

    def __post_init__(self) -> None:
        for name in _OPTIONS:
            source = getattr(self, name)
            if isinstance(source, str | PathLike):
                object.__setattr__(self, name, Path(source))
            elif source is not None and not hasattr(source, "itertuples"):
                raise MirepoixError(f"Give {name} as a path or a pandas DataFrame, not a {type(source).__name__}.")
        if self.names is not None and self.recipes is None and self.attributes is None:
            raise MirepoixError("--names corrects the names in your own files. Give --recipes or --attributes too.")
        roles = [*RECIPE_COLUMNS, *ATTRIBUTE_COLUMNS]
        for role in self.columns:
            if role not in roles:
                raise MirepoixError(
                    f"--column has no role {role!r}.{did_you_mean(role, roles)} The roles are "
                    f"{', '.join(RECIPE_COLUMNS)} for recipes, and {', '.join(ATTRIBUTE_COLUMNS)} for attributes."
                )
        if self.add_weight is not None:
            if self.recipes is None:
                raise MirepoixError("--add-weight is the weight of your own recipes. Give them with --recipes.")
            if not 0 < self.add_weight <= limits.WEIGHT:
                raise MirepoixError(
                    f"--add-weight must be a number above 0, and {limits.WEIGHT:,} at most, not {self.add_weight}."
                )
