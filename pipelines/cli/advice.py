"""The commands that give advice. Their filters and controls come from `advice_options`, in `context.obj`."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.cli import advice_text as text
from pipelines.cli.advice_options import Dishes, Format, FormatOption, Ingredients, SkipOption
from pipelines.cli.options import DEFAULT_ENCODING, EncodingOption, JsonOption, RunOption, TopOption, chosen_run
from pipelines.cli.terminal import print_csv, print_json, print_table

if TYPE_CHECKING:
    from recommender import Recommender


def suggest(
    context: typer.Context,
    ingredients: Ingredients = None,
    run: RunOption = None,
    top: TopOption = 10,
    together: Annotated[
        bool, typer.Option("--together", help="Complete the dish: choose each suggestion given those before it.")
    ] = False,
    skip_unknown: SkipOption = False,
    dishes: Dishes = None,
    output: FormatOption = Format.TABLE,
    as_json: JsonOption = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Suggest what goes with these ingredients, each with its reason."""
    chef, options = _chef(run), context.obj | {"together": together, "skip_unknown": skip_unknown}
    form = text.SUGGESTIONS, output.unless(as_json)
    _answer(lambda dish: chef.suggest(dish, top, **options), ingredients, dishes, encoding, *form)


def explain(
    context: typer.Context,
    ingredients: Annotated[list[str], typer.Argument(help="The ingredients that you have, and last the one to add.")],
    run: RunOption = None,
    skip_unknown: SkipOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show why the last ingredient goes with the others: the evidence, and the model's view."""
    *given, candidate = ingredients
    if not given:
        raise MirepoixError("Name what you have, and then what to add: `mirepoix explain apple cinnamon`.")
    explanation = _chef(run).explain(given, candidate, skip_unknown=skip_unknown, **context.obj)
    text.say_readings([*explanation.given, explanation.candidate])
    if as_json:
        print_json(asdict(explanation))
    else:
        text.print_explanation(explanation)
    for note in explanation.notes:
        say(note)


def substitute(
    context: typer.Context,
    ingredient: Annotated[str, typer.Argument(help="What to replace.")],
    recipe: Annotated[
        list[str] | None, typer.Option("--recipe", help="Another ingredient of the dish. Repeat it for each.")
    ] = None,
    run: RunOption = None,
    top: TopOption = 10,
    skip_unknown: SkipOption = False,
    output: FormatOption = Format.TABLE,
    as_json: JsonOption = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Find what can do an ingredient's job in a dish, and how much of it to use."""
    advice = _chef(run).substitute(ingredient, recipe, top, skip_unknown=skip_unknown, **context.obj)
    text.print_answer(advice, text.SUBSTITUTES, output.unless(as_json))


def adapt(
    context: typer.Context,
    ingredients: Ingredients = None,
    run: RunOption = None,
    top: TopOption = 3,
    skip_unknown: SkipOption = False,
    dishes: Dishes = None,
    output: FormatOption = Format.TABLE,
    as_json: JsonOption = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Make a dish fit a --diet, or do --without a food: what must go, and what replaces it."""
    chef, options = _chef(run), context.obj | {"top": top, "skip_unknown": skip_unknown}
    form = text.CHANGES, output.unless(as_json)
    _answer(lambda dish: chef.adapt(dish, **options), ingredients, dishes, encoding, *form)


def balance(
    context: typer.Context,
    ingredients: Ingredients = None,
    run: RunOption = None,
    top: TopOption = 5,
    taste: Annotated[list[str] | None, typer.Option("--taste", help="Ask for foods that bring this taste.")] = None,
    skip_unknown: SkipOption = False,
    dishes: Dishes = None,
    output: FormatOption = Format.TABLE,
    as_json: JsonOption = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Show a dish's tastes, what it needs and what is in excess, with foods that mend it."""
    chef, options = _chef(run), context.obj | {"top": top, "taste": taste, "skip_unknown": skip_unknown}
    form = text.NEEDS, output.unless(as_json)
    _answer(lambda dish: chef.balance(dish, **options), ingredients, dishes, encoding, *form)


def odd_one_out(
    ingredients: Ingredients = None,
    run: RunOption = None,
    skip_unknown: SkipOption = False,
    dishes: Dishes = None,
    output: FormatOption = Format.TABLE,
    as_json: JsonOption = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Point out the ingredient that fits a dish least. `fit` is another name for this command."""
    chef, form = _chef(run), (text.FITS, output.unless(as_json))
    _answer(lambda dish: chef.odd_one_out(dish, skip_unknown=skip_unknown), ingredients, dishes, encoding, *form)


def match(
    lines: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LINE]...", help="Each line in quotes. With none, or with -, standard input is read."),
    ] = None,
    run: RunOption = None,
    output: FormatOption = Format.TABLE,
    as_json: JsonOption = False,
    encoding: EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Match lines such as "2 ripe tomatoes, diced" to the ingredients of a run."""
    from kg.names.matcher import Matcher
    from kg.runs.reader import Run
    from kg.tables import Dataset
    from kg.totals import stored_totals

    opened = Run.open(chosen_run(run), "pipeline")
    dataset, counts = Dataset.load(opened, recipes=False), sum(totals.foods for totals in stored_totals(opened))
    matcher = Matcher.of(dataset, {name for name, count in zip(dataset.ingredients, counts, strict=True) if count})  # type: ignore[arg-type]
    if not lines or lines == ["-"]:
        lines = _piped_lines(encoding)
    rows = [(line, match) for line in lines for match in matcher.match_all(line)]
    if output.unless(as_json) is Format.JSON:
        print_json({"matches": [{"line": line, **asdict(match)} for line, match in rows]})
    else:
        (print_csv if output is Format.CSV else print_table)(
            ("line", "read as", "ingredient", "how", "candidates"),
            ((line, each.name, each.ingredient or "", each.how, ", ".join(each.candidates)) for line, each in rows),
        )


def _chef(run: Path | None) -> "Recommender":
    from recommender import Recommender

    return Recommender.load(chosen_run(run))


def _answer(
    ask: Callable[[Any], Any],
    lines: list[str] | None,
    file: Path | None,
    encoding: str,
    form: text.Form,
    output: Format,
) -> None:
    """Ask about one dish, or about each in a file. There a dish that cannot be read does not stop the others."""
    if bool(lines) == bool(file):
        raise MirepoixError("Name the ingredients, or give a file of dishes with --dishes: one of the two.")
    if file is None:
        return text.print_answer(ask(_piped_lines(encoding) if lines == ["-"] else lines), form, output)
    from kg.inputs.dishes import read_dishes

    read, answers = read_dishes(file.expanduser(), encoding=encoding), []
    for dish in read.dishes:
        try:
            answers.append((dish.title, ask(dish.lines)))
        except MirepoixError as error:
            answers.append((dish.title, error))
    if len(failed := [answer for _, answer in answers if isinstance(answer, MirepoixError)]) == len(answers):
        raise failed[0]
    text.print_answers(answers, form, output)
    for note in (*read.notes, *([f"{len(failed):,} of {len(answers):,} dishes got no answer."] if failed else [])):
        say(note)


def _piped_lines(encoding: str) -> list[str]:
    try:
        piped = "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode(encoding)
    except (UnicodeError, LookupError):
        piped = "\0"
    if "\0" in piped:
        raise MirepoixError(f"Standard input is not {encoding} text. Name its encoding, as in --encoding cp1252.")
    lines = [line.strip() for line in piped.splitlines() if line.strip()]
    if not lines:
        raise MirepoixError('There is no line to read. Give one, as in: mirepoix match "2 ripe tomatoes, diced"')
    return lines
