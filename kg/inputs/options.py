"""What a user brings to a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import MirepoixError, did_you_mean
from kg.inputs import limits

if TYPE_CHECKING:
    from pandas import DataFrame

# Role -> the usual names of its column, best first.
RECIPE_COLUMNS = {
    "ingredients": (
        "ingredients",
        "recipe ingredient",
        "recipe ingredients",
        "recipe ingredient parts",
        "ingredient list",
        "ingredients list",
        "ingredient lines",
        "ingredient names",
        "ingredient name",
        "ingredient",
        "ingredient line",
        "aliased ingredient name",
        "cleaned ingredients",
        "ingredient 1",
        "str ingredient 1",
    ),
    "id": ("recipe id", "recipe no", "recipe number", "recipe code", "dish id", "id", "@id", "identifier"),
    "title": ("title", "recipe title", "recipe name", "recipe", "dish", "dish name", "menu item", "name", "str meal"),
    "cuisine": ("cuisine", "recipe cuisine", "cuisines", "cuisine type", "region", "str area"),
}
ATTRIBUTE_COLUMNS = {
    "ingredient": ("ingredient", "ingredient name", "ingredients", "food", "name", "item", "product", "subject"),
    "attribute": ("attribute", "attribute type", "attribute name", "property", "predicate", "relation"),
    "value": ("value", "attribute value", "values", "object"),
}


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

    def __post_init__(self) -> None:
        for name in ("recipes", "attributes", "names"):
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
