"""Reading rated recipes: any table of ingredients and ratings, or Kaggle's two Food.com files."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

import numpy as np

from kg.errors import MirepoixError, did_you_mean
from kg.inputs import limits
from kg.inputs.cells import ingredient_lines
from kg.inputs.numbers import parse_numbers
from kg.inputs.options import RECIPE_COLUMNS
from kg.inputs.sheets import Sheet, read_sheet
from recommender.rating.features import RecipeText, checked_lines

FEWEST_RECIPES = 30

_COLUMNS = {
    "ingredients": [name for name in RECIPE_COLUMNS["ingredients"] if name != "ingredient 1"],
    "id": RECIPE_COLUMNS["id"],
    "rating": [
        *(f"{kind} rating" for kind in ("average", "avg", "mean", "aggregated", "aggregate", "star")),
        *("rating value", "rating", "stars", "score"),
    ],
    "count": [
        *("rating count", "ratings count", "number of ratings", "n ratings", "num ratings", "total ratings", "votes"),
        *("review count", "reviews count", "number of reviews", "n reviews", "num reviews"),
    ],
}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")


@dataclass(frozen=True)
class RatingFiles:
    recipes: Path
    interactions: Path | None = None  # one row for each rating that someone gave
    columns: Mapping[str, str] = field(default_factory=dict)  # role -> column
    sheet: str | None = None
    encoding: str = "utf-8-sig"
    keep_zeros: bool = False  # otherwise 0 means "not rated"


@dataclass(frozen=True)
class Corpus:
    recipes: list[RecipeText]
    ratings: np.ndarray  # each recipe's mean rating
    counts: np.ndarray  # how many ratings that is the mean of; NaN if unknown
    rows: list[int]  # in the user's table
    left_out: dict[str, int] = field(default_factory=dict)  # what -> how many
    columns: dict[str, str] = field(default_factory=dict)  # role -> the column that was read


def find_files(recipes: Path, interactions: Path | None) -> tuple[Path, Path | None]:
    """Kaggle's folder stands for its RAW_recipes.csv, which goes with the RAW_interactions.csv beside it."""

    def kaggle(folder: Path, name: str) -> Path | None:
        return next((path for ending in (".csv", ".csv.gz") if (path := folder / f"{name}{ending}").is_file()), None)

    if recipes.is_dir():
        if not (found := kaggle(recipes, "RAW_recipes")):
            raise MirepoixError(f"{recipes} is a folder without RAW_recipes.csv. Give --recipes the table itself.")
        recipes = found
    if interactions is None and recipes.name.startswith("RAW_recipes."):
        interactions = kaggle(recipes.parent, "RAW_interactions")
    return recipes, interactions


def read_corpus(files: RatingFiles, scale: float = 5) -> Corpus:
    """The recipes that have ingredients and a rating. `scale` is the highest possible rating."""
    for role in files.columns.keys() - _COLUMNS.keys():
        raise MirepoixError(f"--column has no role {role!r}.{did_you_mean(role, _COLUMNS)} Use {', '.join(_COLUMNS)}.")
    roles = ["ingredients", "id"] if files.interactions else ["ingredients", "rating", "count"]
    table = read_sheet(
        files.recipes,
        {role: _COLUMNS[role] for role in roles},
        required=roles[:1],
        chosen=files.columns,
        sheet=files.sheet,
        encoding=files.encoding,
    )
    if roles[1] not in table.columns:
        raise MirepoixError(
            f"{table.name} has no column {roles[1]!r}; its header is {', '.join(map(repr, table.header[:20]))}. Name "
            f"it with --column {roles[1]}=NAME."
            + ("" if files.interactions else " If the ratings are in a table of their own, give it as --interactions.")
        )
    cells = _columns(table, limits.RATED_RECIPES)
    left_out: Counter[str] = Counter()
    if files.interactions:
        ratings, counts = _mean_ratings(table, cells["id"], files.interactions, files, scale, left_out)
    else:
        ratings = _ratings(table, cells["rating"], files.keep_zeros, scale, left_out)
        counts = _counts(table, cells["count"]) if "count" in cells else {}

    recipes = {}
    for row, cell in cells["ingredients"].items():
        if row not in ratings or counts.get(row) == 0:
            left_out["recipes without a rating"] += 1
        elif (recipe := _recipe(cell, f"{table.name}, row {row}")).names:
            recipes[row] = recipe
        else:
            left_out["recipes without ingredients"] += 1
    corpus = Corpus(
        list(recipes.values()),
        np.array([ratings[row] for row in recipes]),
        np.array([counts.get(row, np.nan) for row in recipes]),
        list(recipes),
        dict(left_out),
        {role: table.header[at] for role, at in table.columns.items()},
    )
    _check_learnable(corpus, table.name)
    return corpus


def _columns(table: Sheet, most: int) -> dict[str, dict[int, str]]:
    """Role -> row number -> cell."""
    cells: dict[str, dict[int, str]] = {role: {} for role in table.columns}
    for read, row in enumerate(table):
        if read == most:
            raise MirepoixError(f"{table.name} has more than the limit of {most:,} rows. Use a part of it.")
        for role, column in cells.items():
            column[row.number] = row[role]
    return cells


def _where(table: Sheet, role: str) -> str:
    return f"{table.name}, column {table.header[table.columns[role]]!r}"


def _ratings(
    table: Sheet, cells: Mapping[int, str], keep_zeros: bool, scale: float, left_out: Counter[str]
) -> dict[int, float]:
    ratings = parse_numbers(cells, _where(table, "rating"), table.delimiter)
    for row, rating in list(ratings.items()):
        if not 0 <= rating <= scale:
            raise MirepoixError(
                f"{_where(table, 'rating')}, row {row}: {cells[row]!r} is not a rating from 0 to {scale:g}. Correct "
                "it, empty it if the recipe is not rated, or give the highest possible rating as --scale."
            )
        if rating == 0 and not keep_zeros:
            del ratings[row]
            left_out["ratings of 0, which means not rated"] += 1
    return ratings


def _counts(table: Sheet, cells: Mapping[int, str]) -> dict[int, float]:
    whole = {row: re.sub("[.,]", "", cell) if _THOUSANDS.fullmatch(cell) else cell for row, cell in cells.items()}
    counts = parse_numbers(whole, _where(table, "count"), table.delimiter)
    for row, count in counts.items():
        if count < 0 or not count.is_integer():
            raise MirepoixError(
                f"{_where(table, 'count')}, row {row}: {cells[row]!r} is not a number of ratings. "
                "Write a whole number, or leave the cell empty."
            )
    return counts


def _mean_ratings(
    recipes: Sheet, ids: Mapping[int, str], path: Path, files: RatingFiles, scale: float, left_out: Counter[str]
) -> tuple[dict[int, float], dict[int, float]]:
    """The mean and the number of each recipe's ratings, by its row."""
    rows: dict[str, int] = {}
    for row, name in ids.items():
        if name and rows.setdefault(name, row) != row:
            raise MirepoixError(
                f"{recipes.name}, rows {rows[name]} and {row} have the same id {name[:40]!r}, so its ratings could "
                "belong to either. Give each recipe one row and an id of its own."
            )
    own_name = recipes.header[recipes.columns["id"]]
    roles: dict[str, Sequence[str]] = {"recipe": ["recipe id", "recipe", own_name], "rating": _COLUMNS["rating"]}
    table = read_sheet(path, roles, chosen=files.columns, encoding=files.encoding)
    cells = _columns(table, limits.ROWS)
    given = defaultdict(list)
    for row, rating in _ratings(table, cells["rating"], files.keep_zeros, scale, left_out).items():
        if cells["recipe"][row] in rows:
            given[rows[cells["recipe"][row]]].append(rating)
        else:
            left_out["ratings of recipes that are not in the table"] += 1
    if not given:
        raise MirepoixError(f"No rating in {table.name} is for an id in {recipes.name}. Check that they go together.")
    return {row: fmean(stars) for row, stars in given.items()}, {row: len(stars) for row, stars in given.items()}


def _recipe(cell: str, where: str) -> RecipeText:
    try:
        return RecipeText.of(checked_lines(ingredient_lines(cell)))
    except MirepoixError as error:
        raise MirepoixError(f"{where}: {error}. Correct the ingredients, or remove the row.") from None


def _check_learnable(corpus: Corpus, name: str) -> None:
    if corpus.recipes and fmean(len(recipe.lines) == 1 for recipe in corpus.recipes) > 0.9:
        raise MirepoixError(
            f"Nearly every row of {name} has a single ingredient. Give each recipe one row, with all its ingredients "
            "in one cell, separated by commas, semicolons or line breaks."
        )
    distinct = len({recipe.names for recipe in corpus.recipes})
    if distinct < FEWEST_RECIPES:
        left_out = "".join(f" Left out: {count:,} {what}." for what, count in corpus.left_out.items())
        raise MirepoixError(
            f"{name} has {distinct} distinct rated recipes, and training, choosing and testing a model takes "
            f"{FEWEST_RECIPES} at the very least.{left_out} Bring more recipes."
        )
    if np.ptp(corpus.ratings) == 0:
        raise MirepoixError(f"Every recipe in {name} is rated {corpus.ratings[0]:g}. Check the column of ratings.")
