"""The commands for ratings: `rating` learns to predict them, and `rate` predicts one."""

import math
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.errors import MirepoixError
from pipelines.cli.options import DEFAULT_ENCODING, DeviceOption, EncodingOption, JsonOption, SeedOption, column_roles
from pipelines.cli.terminal import print_json, print_line, print_table

if TYPE_CHECKING:
    from kg.runs.reader import Run


def rating(
    recipes: Annotated[
        Path | None, typer.Option(help="A table of ingredients and ratings, or Kaggle's RAW_recipes.csv or its folder.")
    ] = None,
    interactions: Annotated[
        Path | None, typer.Option(help="A table with a row for each rating, such as Kaggle's RAW_interactions.csv.")
    ] = None,
    run: Annotated[
        Path | None, typer.Option(help="A pipeline run, whose TransE and IRRM vectors are features.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder of the rating run.")] = Path("runs/rating"),
    models: Annotated[
        list[str] | None,
        typer.Option(help="Separated by commas: all (the default), poster, features (onehot) or models (linear-bert)."),
    ] = None,
    protocol: Annotated[
        str, typer.Option(help="full splits all recipes 70/10/20; poster takes 5,000, 1,000 and 1,000.")
    ] = "full",
    seed: SeedOption = 0,
    level: Annotated[float, typer.Option(help="The share of recipes that an interval should cover.")] = 0.9,
    scale: Annotated[float, typer.Option(help="The highest possible rating.")] = 5,
    keep_zeros: Annotated[bool, typer.Option("--keep-zeros", help='0 is a rating, and not "not rated".')] = False,
    column: Annotated[
        list[str] | None, typer.Option(metavar="ROLE=NAME", help="A column with an unusual name, such as rating=Note.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.")] = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    bert_model: Annotated[str | None, typer.Option(help="A hub name or folder, in place of bert-base-uncased.")] = None,
    sentence_model: Annotated[str | None, typer.Option(help="A hub name or folder, in place of MiniLM.")] = None,
    cache_dir: Annotated[
        Path | None,
        typer.Option(help="Where text embeddings are kept. Otherwise MIREPOIX_CACHE, or your cache folder."),
    ] = None,
    device: DeviceOption = "cpu",
) -> None:
    """Learn to predict ratings from ingredients, and measure how far to trust the predictions."""
    if recipes is None:
        raise MirepoixError(
            "Mirepoix comes with no ratings. Give --recipes a table with the columns ingredients and rating, or the "
            'folder of Kaggle\'s "Food.com Recipes and Interactions".'
        )
    if protocol not in ("full", "poster"):
        raise MirepoixError(f"There is no protocol {protocol!r}. Give --protocol full or poster.")
    if not 0 < level < 1:
        raise MirepoixError(f"--level must lie between 0 and 1, as 0.9 does, and {level:g} does not.")
    if not (math.isfinite(scale) and scale > 0):
        raise MirepoixError(f"--scale must be the highest possible rating, a number above 0, not {scale:g}.")

    from pipelines.rating.chain import RatingRequest, run_rating
    from recommender.rating.corpus import RatingFiles, find_files
    from recommender.rating.settings import BERT, SENTENCE_MODEL, RatingSettings

    files = RatingFiles(
        *find_files(recipes, interactions), column_roles(column, "rating=Note"), sheet, encoding, keep_zeros
    )
    settings = RatingSettings(
        protocol="poster" if protocol == "poster" else "full",
        scale=scale,
        level=level,
        bert=bert_model or BERT,
        sentence=sentence_model or SENTENCE_MODEL,
    )
    print_summary(run_rating(RatingRequest(files, out, models or (), settings, seed, run, cache_dir, device)))


def print_summary(run: "Run") -> None:
    from kg.runs.files import read_json
    from pipelines.rating.fit import EVALUATION
    from pipelines.rating.report import HEADER, model_rows

    data, evaluation = run.manifest["data"], read_json(run.file(EVALUATION))
    parts = ", ".join(f"{count:,} {part}" for part, count in evaluation["split"].items())
    print_line(f"{data['recipes']:,} rated recipes: {parts}. The average rating is {evaluation['average_rating']:.2f}.")
    print_line("Columns: " + ", ".join(f"{role} = {name!r}" for role, name in data["columns"].items()))
    for what, count in data["left_out"].items():
        print_line(f"Left out: {count:,} {what}.")
    print_line()
    print_table(HEADER, model_rows(run), digits=4)
    print_line()
    for model, why in run.manifest["skipped"].items():
        print_line(f"Skipped {model}: it {why}.")
    covered = evaluation["coverage"][evaluation["best"]]["all"]
    print_line(evaluation["caveat"])
    print_line(f"The {run.manifest['config']['level'] * 100:g}% interval covered {covered:.1%} of them.")
    print_line(f"Report: {run.root / 'report.html'}")
    print_line(f'Next: mirepoix rate "2 eggs" "1 cup milk" --run {shlex.quote(str(run.root))}')


def rate(
    ingredients: Annotated[
        list[str], typer.Argument(metavar="INGREDIENT...", help='Each in quotes: "cream cheese", or "2 cups flour".')
    ],
    run: Annotated[Path, typer.Option(help="The run folder, as `mirepoix rating` writes it.")] = Path("runs/rating"),
    as_json: JsonOption = False,
) -> None:
    """Predict a recipe's rating from its ingredients, which say little about it."""
    from recommender.rating.rater import Rater
    from recommender.rating.settings import WELL_RATED

    rating = Rater.load(run).rate(ingredients)
    if as_json:
        print_json(asdict(rating))
        return
    print_line(f"Predicted rating: {rating.rating:.2f} of {rating.scale:g}")
    narrow = ""
    if rating.well_rated:
        low, high = rating.well_rated
        narrow = f", or {low:.2f} to {high:.2f} with {WELL_RATED} ratings or more"
    print_line(
        f"{rating.level * 100:g}% interval: {rating.low:.2f} to {rating.high:.2f}{narrow} "
        f"(such intervals covered {rating.coverage:.1%} of test recipes)"
    )
    print_line(f"The average recipe: {rating.average:.2f}")
    print_line()
    print_table(
        ("ingredient", "moved it by", ""),
        ((each.ingredient, each.effect, "" if each.known else "in no training recipe") for each in rating.effects),
    )
    print_line()
    print_line(rating.caveat)
    print_line("Each figure is the prediction with the ingredient less that without it: an association, not a cause.")
