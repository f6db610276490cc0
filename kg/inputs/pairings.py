"""A user's own pairings, for and against."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.attributes.allergens import refuse
from kg.inputs.cells import is_blank, label, list_items
from kg.inputs.log import some
from kg.inputs.sheets import Row, Sheet, read_sheet
from kg.reading.matcher import Matcher
from kg.reading.reader import Reader
from kg.tables import Dataset, OwnPairing
from kg.text import printable

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_PAIRINGS = 100_000

_ROLES = {
    "food": ["food", "ingredient", "ingredient 1", "food 1", "ingredient a", "food a", "first", "name"],
    "partner": [
        *("partner", "partners", "pairs with", "goes with", "with", "for", "pairing", "pairings"),
        *("ingredient 2", "food 2", "ingredient b", "food b", "second"),
    ],
    "avoid": ["avoid", "against", "not with", "never with", "clashes with"],
    "verdict": ["verdict", "liked", "like", "for or against", "for/against", "opinion", "stance", "good", "works"],
    "why": ["why", "reason", "note", "notes", "comment", "comments", "because"],
}
_FOR = frozenset({"for", "yes", "y", "true", "1", "+", "+1", "good", "like", "liked", "love", "classic", "✓", "✔"})
_AGAINST = frozenset({"against", "no", "n", "false", "0", "-", "-1", "bad", "dislike", "disliked", "avoid", "never"})


def with_pairings_file(
    dataset: Dataset, source: "Path | DataFrame", encoding: str = "utf-8-sig"
) -> tuple[Dataset, list[str]]:
    """The data set with the file's pairings, which replace any that it had for the same two foods, and notes."""
    sheet = read_sheet(source, _ROLES, required=["food"], usual_sheet="pairings", encoding=encoding)
    _check_columns(sheet)
    names, problems = _FoodNames(dataset), []
    found: dict[frozenset[str], tuple[int, OwnPairing]] = {}
    for row in sheet:
        try:
            for pairing in _pairings(row, names):
                first, earlier = found.setdefault(frozenset(pairing[:2]), (row.number, pairing))
                if earlier.liked != pairing.liked:
                    raise MirepoixError(f"row {first} says the opposite of {' with '.join(pairing[:2])}. Keep one.")
                if not earlier.why:
                    found[frozenset(pairing[:2])] = first, earlier._replace(why=pairing.why)
        except MirepoixError as problem:
            problems.append(f"{sheet.name}, row {row.number}: {problem}")
            if len(problems) == 10:
                raise MirepoixError("\n".join([*problems, "Later rows were not checked."])) from None
        if len(found) > MOST_PAIRINGS:
            raise MirepoixError(f"{sheet.name} has more than the limit of {MOST_PAIRINGS:,} pairings. Use fewer.")
    refuse(problems)
    if not found:
        raise MirepoixError(f"{sheet.name} has no rows below its header. Add some, or leave out --pairings.")
    own = [pairing for _, pairing in found.values()]
    liked = sum(pairing.liked for pairing in own)
    notes = [f"Your pairings: {liked:,} for, and {len(own) - liked:,} against."]
    if names.renamed:
        notes.append(f"Among them, {some((f'{text!r} is {name}' for text, name in names.renamed.items()), 20)}.")
    kept = [pairing for pairing in dataset.pairings if frozenset(pairing[:2]) not in found]
    return replace(dataset, pairings=tuple(sorted([*kept, *own]))), notes


def _check_columns(sheet: Sheet) -> None:
    if not sheet.columns.keys() & {"partner", "avoid"}:
        raise MirepoixError(f"{sheet.name} has no column 'partner'. It takes: food, partner, verdict and why.")
    others = [title for at, title in enumerate(sheet.header) if title and at not in sheet.columns.values()]
    if others and not sheet.columns.keys() & {"verdict", "avoid"}:
        raise MirepoixError(
            f"{sheet.name} has a column {others[0]!r}, and none named 'verdict', so every pairing would count as "
            "liked. Rename or remove it, or add a column 'verdict' that says for or against."
        )


def _pairings(row: Row, names: "_FoodNames") -> Iterator[OwnPairing]:
    food = names.of(row["food"])
    why = "" if is_blank(row["why"]) else printable(" ".join(row["why"].split()))
    if len(why) > limits.NAME_CHARACTERS:
        raise MirepoixError(f"the reason is longer than the limit of {limits.NAME_CHARACTERS:,} characters.")
    partners = [(text, _is_liked(row)) for text in _listed(row["partner"])]
    partners += [(text, False) for text in _listed(row["avoid"])]
    if not partners:
        raise MirepoixError(f"{food} has no partner. Name one, or delete the row.")
    for text, liked in partners:
        if (partner := names.of(text)) == food:
            raise MirepoixError(f"both foods are {food} in this run. Delete the pairing.")
        yield OwnPairing(food, partner, liked, why)


def _is_liked(row: Row) -> bool:
    if "verdict" not in row.columns:
        return True
    if (word := label(row["verdict"]).removesuffix(".0").rstrip(".")) not in _FOR | _AGAINST:
        raise MirepoixError(f"the verdict {row['verdict'][:40]!r} is not understood. Write for or against.")
    return word in _FOR


def _listed(cell: str) -> list[str]:
    items = list_items(cell)
    return [piece for item in ([cell] if items is None else items) for piece in re.split("[,/]", item) if piece.strip()]


class _FoodNames:
    """A pairing is for one very food, so a guess at a misspelt or an unknown name is only offered."""

    def __init__(self, dataset: Dataset) -> None:
        self._ingredients, self._reader = set(dataset.ingredients), Reader(Matcher.of(dataset))
        self.renamed: dict[str, str] = {}
        self.of = cache(self._of)

    def _of(self, cell: str) -> str:
        if is_blank(cell):
            raise MirepoixError("the food is empty. Name it, or delete the row.")
        if (text := label(cell)) in self._ingredients:
            return text
        items = self._reader.line(text).items
        if len(items) > 1 or any(item.alternatives for item in items):
            raise MirepoixError(f"{text[:80]!r} names several foods. Give each a row.")
        if items and items[0].name and items[0].how in ("exact", "synonym", "variety") and not items[0].unread:
            self.renamed[text] = items[0].name
            return items[0].name
        near = [name for item in items for name in (item.name, *item.candidates) if name]
        hint = f" Did you mean {near[0]!r}?" if near else ""
        raise MirepoixError(
            f"{text[:80]!r} is no ingredient of this run.{hint} A new food comes in by --recipes or --attributes."
        )
