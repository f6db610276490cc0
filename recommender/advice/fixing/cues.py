"""What a recipe shows of a food's job: the foods of its own part, its heading, its line's words and its weight."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

from kg.foods.table import food_table
from kg.reading.recipe import Ingredient, Line, Recipe
from recommender.advice.fixing.notation import Condition, SwapFile, any_of, holds, shipped_folder

_OWN = "own"
_LEANINGS = frozenset({"sugary", "salty", "hearty"})  # A part that shows none takes them from the whole dish.
# The end of a line that is about a little more of the food: "plus extra for greasing".
_EXTRA = re.compile(r"(?i)(?:\bplus\b|\+|(?:[,(]|\band\b|\bwith\b)[\w ]{0,10}\b(?:extra|more|additional)\b).*")
_COMPARISON = re.compile(r"(\w+) ([<>]) (\d+(?:\.\d+)?) (\w+)")


class _Comparison(NamedTuple):
    left: str
    is_more: bool
    number: float
    right: str  # a sign, or "g"


class _Signs(NamedTuple):
    shown: frozenset[str]
    grams: dict[str, float]  # of the signs that have a food of known weight


class CueTable:
    def __init__(self, folder: Traversable) -> None:
        file = SwapFile(folder, "cues.toml")
        content = file.content
        self._signs = {name: file.choice(text) for name, text in content["signs"].items()}
        self._titles, self._names, self._lines = (
            {name: any_of(text) for name, text in content[key].items()} for key in ("titles", "names", "lines")
        )
        self._weights = {name: self._comparison(file, text) for name, text in content["weights"].items()}
        self.names = {*self._signs, *self._titles, *self._names, *self._lines, *self._weights}
        self._dishes: dict[str, list[Condition]] = {}
        for name, lines in content["dishes"].items():
            self._dishes[name] = [file.condition(line, self.names) for line in lines]
            self.names.add(name)
        self._signs_of = cache(self._food_signs)

    def cues(self, recipe: Recipe, line: Line, ingredient: Ingredient) -> frozenset[str]:
        """A food that is alone in the recipe shows only what its line and the title say."""
        part = [item for each in recipe.lines if each.part == line.part for item in each.items]
        signs = self._shown(part if len(recipe.items) > 1 else ())
        cues = set(signs.shown)
        if line.part and cues.isdisjoint(_LEANINGS):
            cues |= self._shown(recipe.items).shown & _LEANINGS
        own_words = (
            _EXTRA.sub("", line.text) if len(line.items) == 1 else " ".join([ingredient.purpose, *ingredient.states])
        )
        cues |= _said(self._titles, line.part or recipe.title)
        cues |= _said(self._names, f"{line.part}; {recipe.title}") | _said(self._lines, own_words)
        absent = dict.fromkeys(self._signs.keys() - signs.shown, 0.0)
        grams = {**absent, **signs.grams, _OWN: ingredient.grams, "g": 1.0}
        cues |= {name for name, comparison in self._weights.items() if _compares(comparison, grams)}
        for name, conditions in self._dishes.items():
            if any(holds(condition, cues) for condition in conditions):
                cues.add(name)
        return frozenset(cues)

    def _shown(self, items: Iterable[Ingredient]) -> _Signs:
        shown: set[str] = set()
        grams: Counter[str] = Counter()
        for item in items:
            signs = self._signs_of(item.food) if item.food else ()
            shown.update(signs)
            grams.update(dict.fromkeys(signs, item.grams) if item.grams else {})
        return _Signs(frozenset(shown), dict(grams))

    def _food_signs(self, name: str) -> Collection[str]:
        return [sign for sign, choice in self._signs.items() if choice.has(food_table().foods[name])]

    def _comparison(self, file: SwapFile, text: str) -> _Comparison:
        if not (found := _COMPARISON.fullmatch(text)):
            raise file.fault(f"write a weight as 'own < 45 g' or 'own > 0.5 flour', not as {text!r}.")
        file.condition(f"{found[1]} {found[4]}", {*self._signs, _OWN, "g"})
        return _Comparison(found[1], found[2] == ">", float(found[3]), found[4])


@cache
def cue_table() -> CueTable:
    return CueTable(shipped_folder())


def _said(patterns: dict[str, re.Pattern[str]], text: str) -> set[str]:
    return {name for name, pattern in patterns.items() if pattern.search(text)}


def _compares(comparison: _Comparison, grams: dict[str, float | None]) -> bool:
    """A weight that is not known compares with nothing."""
    left, right = grams.get(comparison.left), grams.get(comparison.right)
    if left is None or right is None:
        return False
    return left > comparison.number * right if comparison.is_more else left < comparison.number * right
