"""What the files of `data/swaps` share: how they name foods, words and cues. A fault names its file."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import rtoml

from kg.errors import MirepoixError, did_you_mean
from kg.foods.table import ROLES, Food, food_table

_OTHERWISE = "otherwise"

Condition = tuple[str, ...]  # cues that must be there, or with "!" must not


class FoodChoice(NamedTuple):
    """Some foods, written as names, "name*" with all its kinds, "@role", and "-" before any that are left out."""

    wanted: frozenset[str]
    unwanted: frozenset[str]

    def closeness(self, food: Food) -> int | None:
        """0 if the very food is named, more for a wider name, and None if it is not chosen."""
        labels = _labels(food)
        if self.wanted.isdisjoint(labels) or not self.unwanted.isdisjoint(labels):
            return None
        return next(place for place, label in enumerate(labels) if label in self.wanted)

    def has(self, food: Food) -> bool:
        return self.closeness(food) is not None


@cache
def _labels(food: Food) -> tuple[str, ...]:
    """All the ways in which a file may refer to it, the closest first."""
    table = food_table()
    kinds = (f"{each.name}*" for each in table.ancestors(food))
    roles = (f"@{role}" for role in food.roles[:1])
    return food.name, f"{food.name}*", table.folded(food).name, *kinds, *roles


def holds(condition: Iterable[str], cues: Collection[str]) -> bool:
    return all((word.removeprefix("!") in cues) != word.startswith("!") for word in condition)


def shipped_folder() -> Traversable:
    return files("mirepoix_data") / "swaps"


def split(text: str, separator: str = ",") -> list[str]:
    return [part.strip() for part in text.split(separator)]


def any_of(words: str) -> re.Pattern[str]:
    """Finds any of these words, in either number and in any case."""
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, split(words)))})(?:e?s)?\b", re.IGNORECASE)


class SwapFile:
    def __init__(self, folder: Traversable, name: str) -> None:
        self._name = f"swaps/{name}"
        try:
            self.content: dict[str, Any] = rtoml.loads((folder / name).read_text(encoding="utf-8-sig"))
        except (rtoml.TomlParsingError, UnicodeDecodeError) as error:
            raise MirepoixError(f"{self._name} is not TOML in UTF-8: {error}") from error

    def choice(self, text: str) -> FoodChoice:
        wanted: set[str] = set()
        unwanted: set[str] = set()
        for word in filter(None, split(text)):
            label = word.removeprefix("-")
            if not label.startswith("@"):
                label = self.food(label.removesuffix("*")).name + "*" * label.endswith("*")
            elif label[1:] not in ROLES:
                raise self.unknown("role", label[1:], ROLES)
            (unwanted if word.startswith("-") else wanted).add(label)
        return FoodChoice(frozenset(wanted), frozenset(unwanted))

    def condition(self, text: str, cues: Collection[str]) -> Condition:
        words = tuple(word for word in text.split() if word != _OTHERWISE)
        for word in words:
            if word.removeprefix("!") not in cues:
                raise self.unknown("cue", word.removeprefix("!"), cues)
        return words

    def food(self, name: str) -> Food:
        if food := food_table().named(name):
            return food
        raise self.unknown("food", name, food_table().foods)

    def unknown(self, what: str, word: str, known: Iterable[str]) -> MirepoixError:
        return self.fault(f"there is no {what} {word!r}.{did_you_mean(word, list(known))}")

    def fault(self, words: str) -> MirepoixError:
        return MirepoixError(f"{self._name}: {words}")
