"""A recipe as one run sees it: the columns of its foods, and what could not be used."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.errors import MirepoixError, OptionError, did_you_mean
from kg.foods.table import Food, food_table
from kg.reading.recipe import Ingredient, Line, Recipe
from kg.runs.reader import LARDER
from kg.text import canonical
from recommender.advice.kitchen import Kitchen
from recommender.advice.results import Reading

_QUOTED = 80  # characters of a line in a message


@dataclass(frozen=True)
class Given:
    recipe: Recipe
    readings: tuple[Reading, ...]
    columns: list[int]  # distinct
    foods: list[Food]  # the table's records of what it calls for, whether or not the run has them
    skipped: tuple[str, ...]  # the ingredients' lines that gave no ingredient
    notes: tuple[str, ...]


def given_in(kitchen: Kitchen, recipe: Recipe, skip_unknown: bool = False, may_be_empty: bool = False) -> Given:
    """A line whose main food the run does not know is an error, unless `skip_unknown`."""
    readings = tuple(reading for line in recipe.lines for reading in readings_of(kitchen, line))
    if not skip_unknown and (stuck := next((line for line in recipe.lines if not is_usable(line)), None)):
        cause = problem(kitchen, stuck)
        raise OptionError(cause, "answer from the rest", "skip_unknown") if readings else MirepoixError(cause)
    if not readings and not may_be_empty:
        lines = [line for line in recipe.lines if line.items] or recipe.lines
        raise MirepoixError(" ".join(problem(kitchen, line) for line in lines[:3]))
    troubled = [line for line in recipe.lines if any(item.name is None for item in line.items)]
    notes = [f"{'Read in part' if line.ingredients else 'Left out'}: {problem(kitchen, line)}" for line in troubled]
    notes += [_untried(kitchen, reading.ingredient) for reading in readings if reading.untried]
    return Given(
        recipe,
        readings,
        list(dict.fromkeys(kitchen.vocabulary[reading.ingredient] for reading in readings)),
        list(dict.fromkeys(food for item in recipe.items if (food := food_of(kitchen, item)))),
        tuple(line.text for line in troubled if not line.ingredients),
        tuple(dict.fromkeys(notes)),
    )


def readings_of(kitchen: Kitchen, line: Line) -> list[Reading]:
    return [
        Reading(line.text, item.name, item.how, not kitchen.tried[kitchen.vocabulary[item.name]], item.written)
        for item in line.items
        if item.name
    ]


def food_of(kitchen: Kitchen, item: Ingredient) -> Food | None:
    """The record of the run's ingredient or, where the run has only a broader one or none, of the food as written."""
    if item.food and not item.imitation and (item.name is None or item.how == "broader"):
        return food_table().foods[item.food]
    return kitchen.foods[kitchen.vocabulary[item.name]] if item.name else None


def is_usable(line: Line) -> bool:
    """Whether the run knows each food that it calls for. A heading calls for none."""
    return all(item.name for item in line.items)


def read_one(kitchen: Kitchen, text: str) -> Line:
    """A line that must stand for one ingredient of the run, which is its first item."""
    line = kitchen.reader.line(text)
    if not line.ingredients or not is_usable(line):
        raise MirepoixError(problem(kitchen, line))
    names = [*line.ingredients, *(other.name for other in line.items[0].alternatives if other.name)]
    if len(names) > 1 and kitchen.matcher.match(text).ingredient is None:
        raise MirepoixError(f"{quoted(text)} is not one known ingredient. Did you mean {_either(names)}? Give one.")
    return line


def problem(kitchen: Kitchen, line: Line) -> str:
    """Why some or all of a line gave no ingredient, or ""."""
    if not line.items:
        return f"{quoted(line.text)} names no food."
    alone = len(line.items) == 1
    failed = (item for item in line.items if item.name is None)
    return " ".join(_why_unknown(kitchen, line.text if alone else item.written, item) for item in failed)


def quoted(text: str) -> str:
    return repr(text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…")


def _why_unknown(kitchen: Kitchen, text: str, item: Ingredient) -> str:
    hint = f" Did you mean {_either(item.candidates)}?" if item.candidates else ""
    if item.how == "ambiguous":
        return f"{quoted(text)} is not one known ingredient.{hint}"
    if item.imitation:
        return f"Unknown ingredient {quoted(text)}: it is not known what stands in for the {item.food} in it."
    if item.food and food_table().foods[item.food].vague:
        return f"{quoted(text)} does not say which {item.food}.{hint or ' Name the food.'}"
    if item.food:
        food = food_table().foods[item.food]
        elsewhere = food_table().folded(food).larder and kitchen.dataset.name != LARDER
        remedy = f" The larder has it: use --run {LARDER}." if elsewhere else ""
        near = f" The nearest here: {', '.join(item.candidates)}." if item.candidates else ""
        return f"Unknown ingredient {quoted(text)}: this run lacks {food.name}.{remedy}{near}"
    if not hint and not item.mentions:
        hint = did_you_mean(item.written or canonical(text)[:_QUOTED], kitchen.names)
    return f"Unknown ingredient {quoted(text)}.{hint or ' Try another name for it.'}"


def _either(names: Iterable[str]) -> str:
    return " or ".join(map(repr, list(names)[:5]))


def _untried(kitchen: Kitchen, name: str) -> str:
    basis = "so the answer rests on model-labelled facts about it, and on foods like it"
    return f"{name} is untried: it is in {kitchen.totals.in_words(0)}, {basis}."
