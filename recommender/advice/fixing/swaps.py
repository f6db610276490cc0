"""The model-written table of swaps in `data/swaps`, checked as it is read.

It knows foods only by their records, and nothing of any run. `docs/fixing.md` explains the notation.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

from kg.foods.diets import diet_named
from kg.foods.table import Food, food_table
from recommender.advice.fixing.cues import cue_table
from recommender.advice.fixing.notation import Condition, FoodChoice, SwapFile, holds, shipped_folder, split
from recommender.advice.fixing.ratios import SHARE, Ratio, RatioAmount

_FALLBACKS, _SETS, _PRODUCTS = "fallbacks.toml", "sets.toml", "products.toml"
_NOT_SWAPS = {_FALLBACKS, _SETS, _PRODUCTS, "cues.toml", "wording.toml"}
_NOTHING, _ITSELF, _UP_TO = "nothing", "itself", "up to "
_PART = re.compile(r"(?:\[(.+?)\] )?([^\[\]]+?)(?: \[(.+)\])?")


class SwapPart(NamedTuple):
    """One food of a swap, with the words that a recipe puts around its name."""

    food: Food
    before: str = ""  # "ground"
    after: str = ""  # "powder"
    labels: tuple[str, ...] = ()  # "gluten-free"
    request: str = ""  # "choose one without egg"


class KnownSwap(NamedTuple):
    parts: tuple[SwapPart, ...]  # the main one first
    use: str
    ratio: Ratio
    note: str = ""
    keeps_some: bool = False  # The ratio's last amount is of the old food, which stays.
    most: RatioAmount | None = None  # of the old food, that it can stand in for
    when: Condition = ()
    tier: int = 0  # Those of one line of the table are as good as one another.


class Job(NamedTuple):
    use: str
    when: Condition
    swaps: tuple[KnownSwap, ...]
    hopeless: str = ""  # why nothing can do it


_Entries = list[tuple[FoodChoice, list[Job]]]


class SwapTable:
    def __init__(self, folder: Traversable, cues: Collection[str]) -> None:
        """Read a folder laid out as `data/swaps`. A fault raises a `MirepoixError` with its place."""
        names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".toml"))
        files = [SwapFile(folder, name) for name in names if name not in _NOT_SWAPS]
        self._swaps = [entry for file in files for entry in _entries(file, cues)]
        self._fallbacks = _entries(SwapFile(folder, _FALLBACKS), cues)
        sets, products = SwapFile(folder, _SETS), SwapFile(folder, _PRODUCTS)
        self._sets = [tuple(_swaps(sets, use, line, cues)) for use, lines in sets.content.items() for line in lines]
        self._products = {label: products.choice(text) for label, text in products.content.items()}
        for label in self._products:
            diet_named(label)  # A label that names no diet would clear nothing.

    def job(self, food: Food, cues: Collection[str]) -> Job | None:
        """The job that it has in a dish with these cues, with the swaps for it."""
        return _job_of(self._swaps, food, cues)

    def fallback(self, food: Food, cues: Collection[str]) -> Job | None:
        """Likewise, with swaps that go further from it, as tofu for chicken."""
        return _job_of(self._fallbacks, food, cues)

    def peers(self, food: Food) -> list[tuple[KnownSwap, ...]]:
        """The sets of interchangeable foods that it is in, without it. Those in which it stands early come first."""
        for own in food, food_table().folded(food):
            mains = [[swap.parts[0].food for swap in each] for each in self._sets]
            places = [(foods.index(own), each) for foods, each in zip(mains, self._sets, strict=True) if own in foods]
            if places:
                return [each[:place] + each[place + 1 :] for place, each in sorted(places, key=lambda pair: pair[0])]
        return []

    def labels(self, food: Food) -> list[str]:
        """The free-from versions in which it is sold."""
        return [label for label, choice in self._products.items() if choice.has(food)]


@cache
def swap_table() -> SwapTable:
    """The shipped table."""
    return SwapTable(shipped_folder(), cue_table().names)


def lineage(food: Food) -> Iterator[Food]:
    """It, and what it is a variety of while the job is the same: ground ginger is not used as ginger is."""
    yield food
    parent = food_table().foods.get(food.variety_of or "")
    if parent and parent.roles[:1] == food.roles[:1]:
        yield from lineage(parent)


def _job_of(entries: _Entries, food: Food, cues: Collection[str]) -> Job | None:
    """The closest entry that has a job for these cues."""
    found = [(place, jobs) for choice, jobs in entries if (place := choice.closeness(food)) is not None]
    jobs = min(found, key=lambda pair: pair[0])[1] if found else []
    return next((job for job in jobs if holds(job.when, cues)), None)


def _entries(file: SwapFile, cues: Collection[str]) -> _Entries:
    return [
        (file.choice(foods), [_job(file, heading, lines, cues) for heading, lines in jobs.items()])
        for foods, jobs in file.content.items()
    ]


def _job(file: SwapFile, heading: str, lines: list[str], cues: Collection[str]) -> Job:
    use, when, *_ = *split(heading, "|"), ""
    condition = file.condition(when, cues)
    first, *rest = split(lines[0], "|")
    if first == _NOTHING:
        return Job(use, condition, (), rest[-1])
    swaps = (swap._replace(tier=tier) for tier, line in enumerate(lines) for swap in _swaps(file, use, line, cues))
    return Job(use, condition, tuple(swaps))


def _swaps(file: SwapFile, use: str, line: str, cues: Collection[str]) -> Iterator[KnownSwap]:
    options, ratio, note, limits, *_ = *split(line, "|"), "", "", ""
    amounts = [each.removeprefix(_UP_TO) for each in split(limits) if each.startswith(_UP_TO)]
    when = file.condition(" ".join(each for each in split(limits) if not each.startswith(_UP_TO)), cues)
    for option in split(options):
        names = split(option, "+")
        try:
            parsed = Ratio.parse(ratio, len(names))
            most = RatioAmount.parse(amounts[0]) if amounts else None
            if most and most.unit == SHARE:
                raise ValueError("a limit is an amount of the old food, such as 3 or 500 g")
        except ValueError as error:
            raise file.fault(f"in {line!r}, {error}.") from None
        keeps_some = names[-1] == _ITSELF
        parts = tuple(_part(file, name) for name in (names[:-1] if keeps_some else names))
        yield KnownSwap(parts, use, parsed, note, keeps_some, most, when)


def _part(file: SwapFile, text: str) -> SwapPart:
    found = _PART.fullmatch(text)
    return SwapPart(file.food(found[2]), found[1] or "", found[3] or "") if found else SwapPart(file.food(text))
