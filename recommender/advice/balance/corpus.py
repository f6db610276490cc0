"""The larder's recipes with their amounts, which a run does not store: they are read again from the source."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from kg.errors import MirepoixError
from kg.reading.grams import Scales
from kg.reading.matcher import Matcher
from kg.reading.parallel import read_distinct
from kg.reading.reader import Reader
from kg.sources import larder, recipebook
from kg.sources.catalogue import data_folder
from kg.sources.recipebook import Page
from kg.tables import RecipeRow
from recommender.advice.balance.portions import WeighedFood, drained, portions_in

# With no other figure in it, a line weighs in proportion to its number, and so it is read once for all numbers.
# Fat is not, as its amount tells whether it is for deep frying.
_PLAIN = re.compile(r"(?:(\d+) )?(\d+(?:/[1-9]\d*)?) (cup|tablespoon|teaspoon|ounce|pound(?! cake))s? (\D+)")
_NOT_PLAIN = re.compile(r"\b(?:plus|and an?|oil|lard|shortening)\b")


def pages_of(rows: Sequence[RecipeRow], data_dir: Path | None) -> list[Page]:
    """The source's text of a run's recipes, whose ids are their numbers in it."""
    pages = dict(enumerate(recipebook.load(data_folder(data_dir))[0], start=1))
    if any(not row.id.isdigit() or int(row.id) not in pages or pages[int(row.id)].title != row.title for row in rows):
        raise MirepoixError(f"This run's recipes are not those of {recipebook.FILE}. Name a run of the larder.")
    return [pages[int(row.id)] for row in rows]


def weighed_pages(pages: Sequence[Page]) -> list[list[WeighedFood]]:
    """The portions of each recipe."""
    plain = {text: _for_one(text) for page in pages for text in page.lines}
    read = read_distinct((text for text, _ in plain.values()), _line_reader)
    portions = {text: [each.times(factor) for each in read[one]] for text, (one, factor) in plain.items()}
    return [drained([portion for text in page.lines for portion in portions[text]], page.title) for page in pages]


def _for_one(text: str) -> tuple[str, float]:
    """
    >>> _for_one("1 1/2 cups milk"), _for_one("2 (14 ounce) cans tomatoes")
    (('1 cup milk', 1.5), ('2 (14 ounce) cans tomatoes', 1.0))
    """
    found = _PLAIN.fullmatch(text)
    if not found or _NOT_PLAIN.search(text):
        return text, 1.0
    whole, number, unit, rest = found.groups()
    factor = int(whole or 0) + float(Fraction(number))
    return (f"1 {unit} {rest}", factor) if factor else (text, 1.0)


@cache
def _line_reader() -> Callable[[str], tuple[WeighedFood, ...]]:
    reader, scales = Reader(Matcher.of(larder.foods_only())), Scales()
    return lambda text: tuple(portions_in(reader.line(text), scales, "us"))
