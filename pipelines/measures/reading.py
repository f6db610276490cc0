"""How well lines are read: their quantities and units, their foods, and how many recipes leave nothing in doubt."""

import csv
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from fractions import Fraction

from kg.reading.figures import unit_named
from kg.reading.recipe import Amount, Line, Recipe
from pipelines.measures import Result, Setting
from recommender import Recommender

LABELLED = "amounts/labelled-lines.csv.gz"
COLLECTIONS = {
    "Wikibooks": "community/wikibooks.jsonl.gz",
    "Chinese": "community/chinese.jsonl.gz",
    "Indian": "community/indian.jsonl.gz",
    "Filipino": "community/filipino.jsonl.gz",
    "RecipeTin Eats": "amounts/recipetineats.jsonl.gz",
    "Allrecipes": "amounts/allrecipes.jsonl.gz",
}
_WORDS = ("half", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FIGURE = re.compile(r"(\d*\.?\d+)?(?:#(\d+)\$(\d+))?(?:x|-.*)?")


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    with gzip.open(setting.file(LABELLED), "rt", encoding="utf-8", newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if is_held_out(row["input"])]
    read = [(row, chef.read([row["input"]]).lines[0]) for row in rows]
    quantities = [right for row, line in read if (right := quantity_is_right(line, row["quantity"])) is not None]
    yield _share("labelled lines: the quantity is right", quantities)
    units = [unit_is_right(line, row["unit"]) for row, line in read if row["quantity"]]
    yield _share("labelled lines: the unit is right", units)
    yield _share(
        "BBC: lines that give a food", [bool(line.ingredients) for row, line in read if row["source"] == "bbc"]
    )
    for name, file in COLLECTIONS.items():
        with gzip.open(setting.file(file), "rt", encoding="utf-8") as stream:
            recipes = [chef.read(lines) for row in stream if (lines := json.loads(row)["ingredients"])]
        lines = [line for recipe in recipes for line in recipe.lines]
        yield _share(f"{name}: lines that give a food", [bool(line.ingredients) for line in lines])
        yield _share(f"{name}: recipes with no unknown food or word", list(map(is_understood, recipes)))


def is_held_out(text: str) -> bool:
    """The rules were tuned on the other half of the lines."""
    return zlib.crc32(text.encode()) % 2 == 1


def quantity_is_right(line: Line, label: str) -> bool | None:
    """Whether the label's first number is the line's. None if that is no number, as "few" is not.

    The labels give no number for "a pinch" or for the one can of "14 oz can", so such a 1 is left out.
    """
    amount = line.amount
    written = [each.low for each in (*amount.quantities[:1], *amount.each[:1])] if amount else []
    if amount and _is_implied(amount, line.text):
        written = written[1:]
    if not label:
        return not written
    first, *rest = label.lower().split()
    expected = _number(first)
    if expected is None:
        return None
    expected *= 12 if rest[:1] == ["dozen"] else 1
    return any(abs(value - expected) < 1e-3 for value in (*written[:1], *([line.quantity] if line.quantity else [])))


def unit_is_right(line: Line, label: str) -> bool:
    """Whether the label's first unit is the line's.

    For "2 (14 oz) cans" and "1 onion (200 g)", that is the unit in the brackets.
    """
    words = re.sub(r"fl(?:uid|\.)? (?=o)", "fl", label.replace("-", " "), flags=re.IGNORECASE).split()
    expected = next((unit[0] for word in words if (unit := unit_named(word.rstrip(".")))), None)
    if not (amount := line.amount):
        return expected is None
    again = [group[0] for group in amount.restated if line.unit is None]
    return expected in (line.unit, *(each.unit for each in (*amount.each[:1], *again[:1])))


def is_understood(recipe: Recipe) -> bool:
    items = [each for item in recipe.items for each in (item, *item.alternatives)]
    known = all((item.name or item.food) and not item.unread for item in items)
    return known and not any(line.unread for line in recipe.lines)


def _is_implied(amount: Amount, text: str) -> bool:
    return text[slice(*amount.quantities[0].span)].lower() in ("", "a", "an")


def _number(text: str) -> float | None:
    """A label's number: "5#1$4" is 5 1/4, and of the range "2-3" the 2 counts."""
    if text in _WORDS:
        return _WORDS.index(text) or 0.5
    found = _FIGURE.fullmatch(text)
    if not found or not (found[1] or found[2]):
        return None
    return float(found[1] or 0) + (float(Fraction(int(found[2]), int(found[3]))) if found[2] else 0)


def _share(what: str, outcomes: list[bool]) -> Result:
    return Result(what, len(outcomes), sum(outcomes) / max(len(outcomes), 1))
