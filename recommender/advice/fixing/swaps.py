"""The model-written table of swaps in `data/swaps`, and the cues that tell which job a food has in a dish.

It knows foods only by their records, and nothing of any run. `docs/fixing.md` explains the notation.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import rtoml

from kg.errors import MirepoixError, did_you_mean
from kg.foods.table import ROLES, Food, FoodTable, food_table

_OTHERWISE = "otherwise"


class KnownSwap(NamedTuple):
    foods: tuple[Food, ...]  # the main one first
    use: str
    ratio: str
    note: str


class _Choice(NamedTuple):
    """Some foods, written as names, "name*" with all its kinds, "@role", and "-" before any that are left out."""

    wanted: frozenset[str]
    unwanted: frozenset[str]

    def closeness(self, labels: tuple[str, ...]) -> int | None:
        """The place of the first of a food's labels that is wanted, or None if the food is not chosen."""
        if self.wanted.isdisjoint(labels) or not self.unwanted.isdisjoint(labels):
            return None
        return next(place for place, label in enumerate(labels) if label in self.wanted)


class _Job(NamedTuple):
    when: tuple[str, ...]  # cues that the dish must show, or with "!" must not
    swaps: tuple[KnownSwap, ...]


_Entries = list[tuple[_Choice, list[_Job]]]


@dataclass(frozen=True, eq=False)
class SwapTable:
    foods: FoodTable
    _signs: Mapping[str, _Choice]
    _dishes: Mapping[str, list[tuple[str, ...]]]
    _swaps: _Entries
    _fallbacks: _Entries
    _sets: list[tuple[KnownSwap, ...]]

    def cues(self, dish: Iterable[Food]) -> frozenset[str]:
        """The signs that these foods show, and the kinds of dish that follow from them.

        >>> table = swap_table()
        >>> "patties" in table.cues(table.foods.foods[name] for name in ("ground beef", "breadcrumb"))
        True
        """
        labels = [self._labels(food) for food in dish]
        signs = {name for name, sign in self._signs.items() if any(sign.closeness(own) is not None for own in labels)}
        kinds = {name for name, lines in self._dishes.items() if any(_holds(line, signs) for line in lines)}
        return frozenset(signs | kinds)

    def swaps(self, food: Food, cues: frozenset[str]) -> tuple[KnownSwap, ...]:
        """The swaps for the job that it has in a dish with these cues, best first."""
        return self._for_job(self._swaps, food, cues)

    def fallbacks(self, food: Food, cues: frozenset[str]) -> tuple[KnownSwap, ...]:
        """Swaps that go further from it, as tofu for chicken."""
        return self._for_job(self._fallbacks, food, cues)

    def peers(self, food: Food) -> list[tuple[KnownSwap, ...]]:
        """The sets of interchangeable foods that it is in, without it. Those in which it stands early come first."""
        for own in food, self.foods.folded(food):
            places = [(mains.index(own), each) for each in self._sets if own in (mains := [s.foods[0] for s in each])]
            if places:
                return [each[:place] + each[place + 1 :] for place, each in sorted(places, key=lambda pair: pair[0])]
        return []

    def parent(self, food: Food) -> Food | None:
        """The food that it is a variety of, if the two have the same job: ground ginger is not used as ginger is."""
        parent = self.foods.foods.get(food.variety_of or "")
        return parent if parent and parent.roles[:1] == food.roles[:1] else None

    def _for_job(self, entries: _Entries, food: Food, cues: frozenset[str]) -> tuple[KnownSwap, ...]:
        labels = self._labels(food)
        found = [(place, jobs) for choice, jobs in entries if (place := choice.closeness(labels)) is not None]
        jobs = min(found, key=lambda pair: pair[0])[1] if found else []
        return next((job.swaps for job in jobs if _holds(job.when, cues)), ())

    def _labels(self, food: Food) -> tuple[str, ...]:
        """All the ways in which the table may refer to it, the closest first."""
        kinds = (f"{each.name}*" for each in self.foods.ancestors(food))
        roles = (f"@{role}" for role in food.roles[:1])
        return food.name, f"{food.name}*", self.foods.folded(food).name, *kinds, *roles


def _holds(conditions: Iterable[str], cues: frozenset[str] | set[str]) -> bool:
    return all((word.removeprefix("!") in cues) != word.startswith("!") for word in conditions)


@cache
def swap_table() -> SwapTable:
    """The shipped table."""
    return read_swap_table(files("mirepoix_data") / "swaps", food_table())


def read_swap_table(folder: Traversable, foods: FoodTable) -> SwapTable:
    """Read a folder laid out as `data/swaps`. A name that means nothing raises a `MirepoixError` with its place."""
    cues, swaps, fallbacks, sets = (_File(folder, name, foods) for name in ("cues", "swaps", "fallbacks", "sets"))
    signs = {name: cues.choice(text) for name, text in cues.content["signs"].items()}
    dishes = {name: [cues.when(line, signs) for line in lines] for name, lines in cues.content["dishes"].items()}
    peers = [tuple(sets.swaps(use, line)) for use, lines in sets.content.items() for line in lines]
    known = {*signs, *dishes}
    return SwapTable(foods, signs, dishes, swaps.entries(known), fallbacks.entries(known), peers)


class _File:
    def __init__(self, folder: Traversable, name: str, foods: FoodTable) -> None:
        self._name, self._foods = f"swaps/{name}.toml", foods
        try:
            self.content: dict[str, Any] = rtoml.loads((folder / f"{name}.toml").read_text(encoding="utf-8-sig"))
        except (rtoml.TomlParsingError, UnicodeDecodeError) as error:
            raise MirepoixError(f"{self._name} is not TOML in UTF-8: {error}") from error

    def entries(self, cues: set[str]) -> _Entries:
        return [
            (self.choice(foods), [self._job(heading, lines, cues) for heading, lines in jobs.items()])
            for foods, jobs in self.content.items()
        ]

    def choice(self, text: str) -> _Choice:
        wanted: set[str] = set()
        unwanted: set[str] = set()
        for word in _parts(text, ","):
            label = word.removeprefix("-")
            if not label.startswith("@"):
                label = self._food(label.removesuffix("*")).name + "*" * label.endswith("*")
            elif label[1:] not in ROLES:
                raise self._fault("role", label[1:], ROLES)
            (unwanted if word.startswith("-") else wanted).add(label)
        return _Choice(frozenset(wanted), frozenset(unwanted))

    def when(self, text: str, cues: Iterable[str]) -> tuple[str, ...]:
        words = tuple(word for word in text.split() if word != _OTHERWISE)
        for word in words:
            if word.removeprefix("!") not in cues:
                raise self._fault("cue", word.removeprefix("!"), cues)
        return words

    def swaps(self, use: str, line: str) -> Iterator[KnownSwap]:
        options, ratio, note, *_ = *_parts(line, "|"), "", ""
        for option in _parts(options, ","):
            yield KnownSwap(tuple(map(self._food, _parts(option, "+"))), use, ratio, note)

    def _job(self, heading: str, lines: list[str], cues: set[str]) -> _Job:
        use, when, *_ = *_parts(heading, "|"), ""
        return _Job(self.when(when, cues), tuple(swap for line in lines for swap in self.swaps(use, line)))

    def _food(self, name: str) -> Food:
        if food := self._foods.named(name):
            return food
        raise self._fault("food", name, self._foods.foods)

    def _fault(self, what: str, word: str, known: Iterable[str]) -> MirepoixError:
        return MirepoixError(f"{self._name}: there is no {what} {word!r}.{did_you_mean(word, list(known))}")


def _parts(text: str, separator: str) -> list[str]:
    return [part.strip() for part in text.split(separator)]
