"""What cooks know: the model-written tables of pairings and of named dishes, checked as they are read."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import rtoml

from kg.errors import MirepoixError, did_you_mean
from kg.foods.schema import CUISINES
from kg.foods.table import food_table

COURSES = SAVOURY, SWEET, DRINK = "savoury", "sweet", "drink"
FEWEST_PARTNERS, MOST_PARTNERS = 8, 15
_SHOWN = 10  # faults in one message

Pairings = Mapping[str, Mapping[str, str]]  # food -> its partners, best first -> why, or ""


class NamedDish(NamedTuple):
    name: str
    cuisine: str
    course: str
    foods: tuple[str, ...]  # usual names, the main ones first


@cache
def pairings() -> Pairings:
    return read_pairings(files("mirepoix_data") / "pairings")


@cache
def named_dishes() -> tuple[NamedDish, ...]:
    return read_named_dishes(files("mirepoix_data") / "dishes")


def read_pairings(folder: Traversable) -> Pairings:
    table: dict[str, Mapping[str, str]] = {}
    faults = []
    for file in _files(folder, ".toml"):
        for food, partners in rtoml.loads(file.read_text(encoding="utf-8-sig")).items():
            found = ["it is also in another file."] if food in table else _pairing_faults(food, partners)
            faults += [f"pairings/{file.name}, [{food}]: {fault}" for fault in found]
            table[food] = partners
    _refuse("pairings", faults)
    return table


def read_named_dishes(folder: Traversable) -> tuple[NamedDish, ...]:
    dishes = []
    faults = []
    for file in _files(folder, ".csv"):
        cuisine = file.name.removesuffix(".csv").replace("-", " ")
        for row in csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines(), restval=""):
            dish = NamedDish(row["name"], cuisine, row["course"], tuple(map(str.strip, row["foods"].split(";"))))
            faults += [f"dishes/{file.name}, {dish.name}: {fault}" for fault in _dish_faults(dish)]
            dishes.append(dish)
    _refuse("dishes", faults)
    return tuple(dishes)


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
        raise MirepoixError("\n".join([f"The table of {table} has {len(faults)} faults.", *faults[:_SHOWN]]))
