"""Suggestions against the recipes of other cooks, which no run has seen. They stand in for chefs' own lists."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import TypeVar

import numpy as np

from kg.counting import kinds_matrix, titled_matrix
from kg.tables import RecipeRow
from kg.totals import Totals
from pipelines.measures import Result, Setting
from recommender import Recommender

_SOURCES = {"wikibooks": "", "based-cooking": "", "indian": "", "filipino": "filipino", "chinese": "chinese"}
_COMMONEST = 25
_RARE = 20  # recipes of the run
_ENOUGH, _HABIT, _ABOVE_CHANCE = 10, 2, 1.5  # recipes for a food to be asked about; recipes and ratio for a habit
_MOST_CASES = 600
_NEAR_IN_USE = 10  # A surprise's control is one of so many foods that are most nearly as common.

Case = TypeVar("Case")


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    yield from Trial(chef, [recipe for recipe in community(chef, setting) if is_reported(recipe.title)]).findings()


def is_reported(title: str) -> bool:
    """The weights were chosen on half of the recipes. The other half is reported."""
    return zlib.crc32(title.encode()) % 2 == 1


def community(chef: Recommender, setting: Setting) -> Iterator[RecipeRow]:
    for source, cuisine in _SOURCES.items():
        with gzip.open(setting.file(f"community/{source}.jsonl.gz"), "rt", encoding="utf-8") as lines:
            pages = [page for page in map(json.loads, lines) if page["ingredients"]]
        for number, page in enumerate(pages):
            names = {name for line in chef.read(page["ingredients"]).lines for name in line.ingredients}
            own = "indian" if "Indian" in (page.get("cuisine") or "") else cuisine
            if len(names) > 1:
                yield RecipeRow(f"{source}-{number}", tuple(sorted(names)), own, page["title"])


class Trial:
    def __init__(self, chef: Recommender, recipes: Sequence[RecipeRow]) -> None:
        self._chef, self._recipes, self._kitchen = chef, recipes, chef.kitchen
        self._theirs = replace(chef.kitchen.dataset, recipes=tuple(recipes))
        self._totals = Totals.count(self._theirs)
        self._commonest = set(np.argsort(-chef.kitchen.counts, kind="stable")[:_COMMONEST].tolist())
        self._rng = np.random.default_rng(0)

    def findings(self) -> Iterator[Result]:
        for mode in ("classic", "likely"):
            yield from self._habits(mode)
            yield from self._titles(mode)
        yield from self._cuisines()
        yield from self._surprises()

    def _habits(self, mode: str) -> Iterator[Result]:
        theirs, staples = self._totals.by_kind, self._kitchen.staples
        known = np.flatnonzero((self._totals.foods >= _ENOUGH) & ~staples).tolist()
        asked = [food for food in known if food not in self._commonest]
        precisions, common = [], []
        for food in asked:
            offered = self._offered([food], mode, 10 + _COMMONEST)
            together = theirs.partners(food)
            is_habit = (together >= _HABIT) & (together >= _ABOVE_CHANCE * theirs.expected(food))
            precisions.append(is_habit[self._uncommon(offered)].sum() / 10)
            common += [column in self._commonest for column in offered[:5]]
        rare = [each for food, each in zip(asked, precisions, strict=True) if self._kitchen.counts[food] < _RARE]
        yield _mean(f"{mode}: of ten partners, those that are a habit of other cooks", precisions)
        yield _mean(f"{mode}: the same for foods in under {_RARE} of the run's recipes", rare)
        yield _mean(f"{mode}: the {_COMMONEST} commonest foods' share of the top five", common)

    def _titles(self, mode: str) -> Iterator[Result]:
        above = kinds_matrix(self._theirs)
        titled = titled_matrix(self._theirs, above).tolil().rows
        pairs = sorted({pair for row in titled for pair in permutations(row, 2) if pair[1] not in self._commonest})
        found = []
        for food, partner in self._some(pairs):
            offered = self._uncommon(self._offered([food], mode, 10 + _COMMONEST))
            found.append(partner in above[offered].indices if offered else False)
        yield _mean(f"{mode}: a title's other food is among ten partners", found)

    def _cuisines(self) -> Iterator[Result]:
        cases = [(recipe, self._dish(recipe, 2)) for recipe in self._some([r for r in self._recipes if r.cuisine])]
        for label, is_told in ("with", True), ("without", False):
            found = []
            for recipe, dish in cases:
                offered = self._offered(dish, "classic", 10, recipe.cuisine if is_told else None)
                found.append(sum(self._kitchen.names[column] in recipe.ingredients for column in offered) / 10)
            yield _mean(f"classic, {label} the cuisine: of ten for two foods, those in the recipe", found)

    def _surprises(self) -> Iterator[Result]:
        """The control is as common as the surprise, and as seldom paired with the food in the run's recipes."""
        dishes = [self._dish(recipe, int(self._rng.integers(2, 7))) for recipe in self._some(self._recipes)]
        yield _mean(
            "surprising: dishes of two to six foods that get five",
            [len(self._offered(dish, "surprising", 5)) == 5 for dish in dishes],
        )
        ours, counts = self._kitchen.totals.by_kind, self._kitchen.counts
        found, control = [], []
        for food in np.flatnonzero((self._totals.foods >= 3 * _ENOUGH) & ~self._kitchen.staples).tolist():
            is_used = self._totals.by_kind.partners(food) >= _HABIT
            seldom = np.flatnonzero((ours.partners(food) <= np.maximum(2, ours.expected(food))) & self._kitchen.tried)
            for column in self._offered([food], "surprising", 5):
                others = seldom[(seldom != column) & (seldom != food)]
                nearest = np.argsort(np.abs(counts[others] - counts[column]), kind="stable")[:_NEAR_IN_USE]
                found.append(is_used[column])
                control.append(is_used[others[nearest]].mean() if len(others) else 0)
        yield _mean("surprising: pairs that other cooks use", found)
        yield _mean("surprising: the same for a control", control)

    def _offered(self, dish: Sequence[int], mode: str, top: int, cuisine: str | None = None) -> list[int]:
        names = [self._kitchen.names[column] for column in dish]
        advice = self._chef.suggest(names, top, mode=mode, cuisine=cuisine, skip_unknown=True)
        return [self._kitchen.vocabulary[item.ingredient] for item in advice]

    def _uncommon(self, columns: list[int]) -> list[int]:
        return [column for column in columns if column not in self._commonest][:10]

    def _dish(self, recipe: RecipeRow, size: int) -> list[int]:
        columns = [self._kitchen.vocabulary[name] for name in recipe.ingredients]
        columns = [column for column in columns if not self._kitchen.staples[column]] or columns
        return self._rng.permutation(columns)[:size].tolist()

    def _some(self, cases: Sequence[Case]) -> list[Case]:
        return [cases[at] for at in self._rng.permutation(len(cases))[:_MOST_CASES]]


def _mean(what: str, values: Sequence[float]) -> Result:
    return Result(what, len(values), float(np.mean(values)) if len(values) else 0.0)
