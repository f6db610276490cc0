"""What cooks know: the model-written tables of pairings and of named dishes, and their checks."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import rtoml

from kg.collector import collector_paused
from kg.errors import MirepoixError, did_you_mean
from kg.foods.schema import CUISINES
from kg.foods.table import food_table

COURSES = SAVOURY, SWEET, DRINK = "savoury", "sweet", "drink"
FEWEST_PARTNERS, MOST_PARTNERS = 8, 15
_HEADER = ["name", "course", "foods"]
_SHOWN = 10  # faults in one message

Pairings = Mapping[str, Mapping[str, str]]  # food -> its partners, best first -> why, or ""


class NamedDish(NamedTuple):
    name: str
    cuisine: str
    course: str
    foods: tuple[str, ...]  # usual names, the main ones first


@cache
@collector_paused()
def pairings() -> Pairings:
    """The shipped table. The tests check it, so that no answer waits for that."""
    return {food: partners for _, food, partners in _partner_lists(files("mirepoix_data") / "pairings")}


@cache
@collector_paused()
def named_dishes() -> tuple[NamedDish, ...]:
    """Likewise."""
    return tuple(dish for _, dish in _dishes(files("mirepoix_data") / "dishes"))


def check_pairings(folder: Traversable) -> None:
    """Raise a `MirepoixError` that names the file and the food of each fault."""
    faults, seen = [], set()
    for file, food, partners in _partner_lists(folder):
        found = ["it is also in another file."] if food in seen else _pairing_faults(food, partners)
        faults += [f"pairings/{file}, [{food}]: {fault}" for fault in found]
        seen.add(food)
    _refuse("pairings", faults)


def check_named_dishes(folder: Traversable) -> None:
    """Raise a `MirepoixError` that names the file and the dish of each fault."""
    faults, seen = [], set()
    for file, dish in _dishes(folder):
        found = ["it stands twice."] if (file, dish.name) in seen else _dish_faults(dish)
        faults += [f"dishes/{file}, {dish.name}: {fault}" for fault in found]
        seen.add((file, dish.name))
    _refuse("dishes", faults)


def _partner_lists(folder: Traversable) -> Iterator[tuple[str, str, Any]]:
    for file in _files(folder, ".toml"):
        try:
            lists = rtoml.loads(file.read_text(encoding="utf-8-sig"))
        except (rtoml.TomlParsingError, UnicodeDecodeError) as error:
            raise MirepoixError(f"pairings/{file.name} is not TOML in UTF-8: {error}") from error
        yield from ((file.name, food, partners) for food, partners in lists.items())


def _dishes(folder: Traversable) -> Iterator[tuple[str, NamedDish]]:
    for file in _files(folder, ".csv"):
        file_name, cuisine = file.name, file.name.removesuffix(".csv").replace("-", " ")
        rows = filter(None, csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))
        if next(rows, None) != _HEADER:
            raise MirepoixError(f"dishes/{file_name} must start with the line {','.join(_HEADER)}.")
        for row in rows:
            if len(row) != len(_HEADER):
                raise MirepoixError(f"dishes/{file_name}, {row[0]}: give a name, a course and foods parted by '; '.")
            yield file_name, NamedDish(row[0], cuisine, row[1], tuple(row[2].split("; ")))


def _files(folder: Traversable, ending: str) -> list[Traversable]:
    return sorted((file for file in folder.iterdir() if file.name.endswith(ending)), key=lambda file: file.name)


def _pairing_faults(food: str, partners: object) -> Iterator[str]:
    if not isinstance(partners, dict) or not all(isinstance(why, str) for why in partners.values()):
        yield 'write each partner as juniper = "why", or as juniper = "".'
        return
    yield from _name_faults([food, *partners])
    if not FEWEST_PARTNERS <= len(partners) <= MOST_PARTNERS:
        yield f"it has {len(partners)} partners. Give {FEWEST_PARTNERS} to {MOST_PARTNERS}."


def _dish_faults(dish: NamedDish) -> Iterator[str]:
    yield from _name_faults(dish.foods)
    if dish.cuisine not in CUISINES:
        yield f"the file's name is no cuisine.{did_you_mean(dish.cuisine, CUISINES)}"
    if dish.course not in COURSES:
        yield f"its course must be one of {', '.join(COURSES)}."


def _name_faults(names: Iterable[str]) -> Iterator[str]:
    foods, seen = food_table().foods, set()
    for name in names:
        if name not in foods:
            yield f"{name!r} is not a food's usual name.{did_you_mean(name, foods)}"
        elif name in seen:
            yield f"{name!r} stands twice."
        seen.add(name)


def _refuse(table: str, faults: list[str]) -> None:
    if faults:
        raise MirepoixError("\n".join([f"The table of {table} has faults, {len(faults)} in all.", *faults[:_SHOWN]]))
