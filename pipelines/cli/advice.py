"""The commands that give advice."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.cli import advice_options as options
from pipelines.cli.advice_text import print_advice, print_explanation, say_readings
from pipelines.cli.options import DEFAULT_ENCODING, EncodingOption, JsonOption, RunOption, TopOption, chosen_run
from pipelines.cli.terminal import print_json, print_line, print_table


def suggest(
    ingredients: options.Ingredients,
    run: RunOption = None,
    top: TopOption = 10,
    together: Annotated[
        bool, typer.Option("--together", help="Complete the dish: choose each suggestion given those before it.")
    ] = False,
    diet: options.DietOption = None,
    without: options.WithoutOption = None,
    only_category: options.CategoryOption = None,
    only: options.OnlyOption = None,
    untried: options.UntriedOption = False,
    only_untried: options.OnlyUntriedOption = False,
    cuisine: options.CuisineOption = None,
    weight: options.WeightOption = None,
    adventurous: options.AdventurousOption = 0.0,
    as_json: JsonOption = False,
) -> None:
    """Suggest what goes with these ingredients, each with its reason."""
    from recommender import Recommender

    advice = Recommender.load(chosen_run(run)).suggest(
        ingredients,
        top,
        diet,
        without,
        untried,
        only_untried=only_untried,
        only_category=only_category,
        only=options.only_values(only),
        cuisine=cuisine,
        weights=options.part_weights(weight),
        adventurous=adventurous,
        together=together,
    )
    print_advice(advice, "suggestions", as_json)


def explain(
    ingredients: Annotated[list[str], typer.Argument(help="The ingredients that you have, and last the one to add.")],
    run: RunOption = None,
    cuisine: options.CuisineOption = None,
    weight: options.WeightOption = None,
    adventurous: options.AdventurousOption = 0.0,
    as_json: JsonOption = False,
) -> None:
    """Show why the last ingredient goes with the others: the model's view, and the evidence."""
    from recommender import Recommender

    *given, candidate = ingredients
    if not given:
        raise MirepoixError("Name what you have, and then what to add: `mirepoix explain apple cinnamon`.")
    explanation = Recommender.load(chosen_run(run)).explain(
        given, candidate, cuisine=cuisine, weights=options.part_weights(weight), adventurous=adventurous
    )
    say_readings([*explanation.given, explanation.candidate])
    if as_json:
        print_json(asdict(explanation))
    else:
        print_explanation(explanation)


def substitute(
    ingredient: Annotated[str, typer.Argument(help="What to replace.")],
    recipe: Annotated[
        list[str] | None, typer.Option("--recipe", help="Another ingredient of the dish. Repeat it for each.")
    ] = None,
    run: RunOption = None,
    top: TopOption = 10,
    diet: options.DietOption = None,
    without: options.WithoutOption = None,
    only_category: options.CategoryOption = None,
    only: options.OnlyOption = None,
    untried: options.UntriedOption = False,
    only_untried: options.OnlyUntriedOption = False,
    as_json: JsonOption = False,
) -> None:
    """Find what can stand in for an ingredient."""
    from recommender import Recommender

    chef, values = Recommender.load(chosen_run(run)), options.only_values(only)
    advice = chef.substitute(
        ingredient,
        recipe,
        top,
        diet,
        without,
        untried,
        only_untried=only_untried,
        only_category=only_category,
        only=values,
    )
    print_advice(advice, "substitutes", as_json)


def fit(ingredients: options.Ingredients, run: RunOption = None, as_json: JsonOption = False) -> None:
    """Point out the ingredient that fits a dish least."""
    from recommender import Recommender

    advice = Recommender.load(chosen_run(run)).fit(ingredients)
    say_readings(advice.given)
    if as_json:
        print_json(advice.as_json("fits"))
    else:
        print_line(f"Fits least: {advice[0].ingredient}")
        rows = ((item.ingredient, item.score, item.rank) for item in advice)
        print_table(("ingredient", "fit", "rank for the rest"), rows, 2)
    for note in advice.notes:
        say(note)


def match(
    lines: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LINE]...", help="Each line in quotes. With none, or with -, standard input is read."),
    ] = None,
    run: RunOption = None,
    as_json: JsonOption = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Match lines such as "2 ripe tomatoes, diced" to the ingredients of a run."""
    from kg.names.matcher import Matcher
    from kg.runs.reader import Run
    from kg.tables import Dataset

    dataset = Dataset.load(Run.open(chosen_run(run), "pipeline"))
    matcher = Matcher.of(dataset)
    if not lines or lines == ["-"]:
        lines = _piped_lines(encoding)
    rows = [(line, match) for line in lines for match in matcher.match_all(line)]
    if as_json:
        print_json({"matches": [{"line": line, **asdict(match)} for line, match in rows]})
    else:
        print_table(
            ("line", "read as", "ingredient", "how", "candidates"),
            ((line, each.name, each.ingredient or "", each.how, ", ".join(each.candidates)) for line, each in rows),
        )


def _piped_lines(encoding: str) -> list[str]:
    try:
        text = "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode(encoding)
    except (UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        raise MirepoixError(f"Standard input is not {encoding} text. Name its encoding, as in --encoding cp1252.")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines:
        raise MirepoixError('There is no line to match. Give one, as in: mirepoix match "2 ripe tomatoes, diced"')
    return lines
