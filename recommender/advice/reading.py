"""From a dish as the cook wrote it to the run's ingredients."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.errors import MirepoixError, did_you_mean
from kg.foods.table import Food, food_table
from kg.names.matcher import Match
from kg.runs.reader import LARDER
from kg.text import canonical
from recommender.advice.kitchen import Kitchen
from recommender.advice.options import Names, listed
from recommender.advice.results import Reading

MAX_GIVEN = 500
_QUOTED = 80  # characters of a line in a message


@dataclass(frozen=True)
class Line:
    """A name, or a line of a recipe."""

    text: str
    readings: tuple[Reading, ...]  # one for each food that the run has
    written: tuple[Food, ...] = ()  # every food that it mentions, whatever that was read as
    lacking: tuple[Food, ...] = ()  # foods that it calls for, which the table knows and the run does not
    unread: tuple[str, ...] = ()  # words that may be a food that nothing knows
    problem: str = ""  # why some or all of it was not read
    candidates: tuple[str, ...] = ()  # what may have been meant
    usable: bool = True  # Its main food was read, or it names none, as a heading does.


@dataclass(frozen=True)
class Dish:
    lines: tuple[Line, ...]
    readings: tuple[Reading, ...]
    columns: list[int]  # distinct
    skipped: tuple[str, ...]  # the lines that gave no ingredient
    notes: tuple[str, ...]


def read_dish(kitchen: Kitchen, texts: Names, skip_unknown: bool = False) -> Dish:
    """Read names, a recipe's lines, or a pasted list of them. At least one must give an ingredient."""
    dish = dish_of(kitchen, read_lines(kitchen, texts), skip_unknown)
    if not dish.columns:
        raise MirepoixError(" ".join(line.problem for line in dish.lines[:3]))
    return dish


def read_lines(kitchen: Kitchen, texts: Names, most: int = MAX_GIVEN) -> list[Line]:
    """A `Line` for each text. One with line breaks is a pasted list, and gives several."""
    lines = [line for text in listed(texts) for line in _split(text)]
    if not 0 < len(lines) <= most:
        raise MirepoixError(f"Give from 1 to {most:,} ingredients, not {len(lines):,}.")
    return [read_line(kitchen, line) for line in lines]


def dish_of(kitchen: Kitchen, lines: Iterable[Line], skip_unknown: bool) -> Dish:
    """The dish that the lines make, which may have no ingredient."""
    lines = tuple(lines)
    if not skip_unknown and (stuck := next((line for line in lines if not line.usable), None)):
        rest = any(line.readings for line in lines)
        raise MirepoixError(stuck.problem + (" To answer from the rest, add --skip-unknown." if rest else ""))
    readings = tuple(reading for line in lines for reading in line.readings)
    notes = [f"{'Read in part' if line.readings else 'Left out'}: {line.problem}" for line in lines if line.problem]
    notes += [_untried(kitchen, reading.ingredient) for reading in readings if reading.untried]
    return Dish(
        lines,
        readings,
        list(dict.fromkeys(kitchen.vocabulary[reading.ingredient] for reading in readings)),
        tuple(line.text for line in lines if not line.readings),
        tuple(dict.fromkeys(notes)),
    )


def read_one(kitchen: Kitchen, text: str) -> Line:
    """A line that must stand for one ingredient, which is its first reading."""
    line = read_line(kitchen, _as_text(text))
    if not line.readings or not line.usable:
        raise MirepoixError(line.problem)
    if len(line.readings) > 1 and kitchen.matcher.match(text).ingredient is None:
        offers = _either(reading.ingredient for reading in line.readings)
        raise MirepoixError(f"{quoted(text)} is not one known ingredient. Did you mean {offers}? Give one.")
    return line


def columns_of(kitchen: Kitchen, text: str) -> list[int]:
    """The columns of a line's ingredients. One of the run's own names is taken as it stands."""
    if isinstance(text, str) and text in kitchen.vocabulary:
        return [kitchen.vocabulary[text]]
    return read_dish(kitchen, [text]).columns


def read_line(kitchen: Kitchen, text: str) -> Line:
    """What can be made of a line. This never fails: `problem` says what could not be read."""
    matches = kitchen.matcher.match_all(text)
    readings = tuple(
        Reading(text, name, match.how, not kitchen.tried[kitchen.vocabulary[name]], match.name)
        for match in matches
        if (name := match.ingredient)
    )
    foods, failed = food_table().foods, [match for match in matches if match.ingredient is None]
    return Line(
        text,
        readings,
        tuple(dict.fromkeys(foods[name] for match in matches for name in match.written)),
        tuple(dict.fromkeys(foods[name] for match in matches for name in match.lacking)),
        tuple(dict.fromkeys(word for match in matches for word in match.unread)),
        " ".join(_problem(kitchen, text if len(matches) == 1 else match.name, match) for match in failed),
        tuple(dict.fromkeys(name for match in failed for name in match.candidates)),
        all(match.how == "empty" for match in failed) or kitchen.matcher.match(text).ingredient is not None,
    )


def quoted(text: str) -> str:
    return repr(text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…")


def _as_text(text: object) -> str:
    if not isinstance(text, str):
        raise MirepoixError(f"An ingredient is given by its name, not as {text!r}.")
    return text


def _split(text: str) -> list[str]:
    lines = _as_text(text).splitlines()
    return [text] if len(lines) < 2 else [line.strip() for line in lines if line.strip()]


def _problem(kitchen: Kitchen, text: str, match: Match) -> str:
    hint = f" Did you mean {_either(match.candidates)}?" if match.candidates else ""
    if match.how == "empty":
        return f"{quoted(text)} names no food."
    if match.how == "ambiguous":
        return f"{quoted(text)} is not one known ingredient.{hint}"
    if match.lacking:
        food = food_table().foods[match.lacking[0]]
        elsewhere = food_table().folded(food).larder and kitchen.dataset.name != LARDER
        remedy = f" The larder has it: use --run {LARDER}." if elsewhere else ""
        near = f" The nearest here: {', '.join(match.candidates)}." if match.candidates else ""
        return f"Unknown ingredient {quoted(text)}: this run lacks {food.name}.{remedy}{near}"
    if not hint and not match.written:
        hint = did_you_mean(match.name or canonical(text)[:_QUOTED], kitchen.names)
    return f"Unknown ingredient {quoted(text)}.{hint or ' Try another name for it.'}"


def _either(names: Iterable[str]) -> str:
    return " or ".join(map(repr, list(names)[:5]))


def _untried(kitchen: Kitchen, name: str) -> str:
    return f"{name} is untried: it is in {kitchen.totals.in_words(0)}, so the answer rests on foods like it."
