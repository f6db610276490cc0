"""Which foods are alike, and which are one food in several forms."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from kg.foods.table import Food, food_table
from recommender.advice.kitchen import Kitchen
from recommender.data.memory import unit
from recommender.data.vocabulary import multi_hot

_MODEL_SHARE = 0.5  # of a likeness. The rest is the table's.
_ATTESTED_SHARE, _ATTESTED_LEAST = 0.0005, 8  # So many of the recipes show what a food goes with.
_BROAD = 100  # A heading with more foods than this, such as "vegetable", makes no two of them relatives.
_CLOSE = 0.55  # Foods as alike as this are relatives, whatever their families.
_FEW_VARIETIES, _MANY_KINDS = 10, 20
_FORM = re.compile(r"^(ground|dried|canned|candied) | (juice|zest|peel|powder|extract|paste|puree|flake|chip|fat)$")


class Kin:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self.attested = kitchen.totals.foods >= max(_ATTESTED_LEAST, _ATTESTED_SHARE * kitchen.totals.recipes)

    def likeness(self, column: int) -> np.ndarray:
        """Up to 1 for each ingredient: the facts that the two share, and the company that the model sees them in."""
        vectors, food = self._kitchen.vectors, self._kitchen.foods[column]
        in_use = _MODEL_SHARE * (vectors @ vectors[column])
        return in_use + (1 - _MODEL_SHARE) * self.shared_facts(food) if food else 1.5 * in_use

    def shared_facts(self, food: Food) -> np.ndarray:
        """The cosine of its facts with each ingredient's. A fact weighs more the fewer foods have it."""
        numbers, weights, rows = self._facts
        own, known = np.zeros(len(weights), np.float32), [numbers[fact] for fact in _facts(food) if fact in numbers]
        own[known] = weights[known]
        return rows @ unit(own)

    def varied(self, columns: np.ndarray, count: int) -> np.ndarray:
        """The first `count`, less the twins of earlier ones: lemon juice after lemon, or wine after red wine."""
        kept: dict[int, int] = {}
        names: set[str] = set()
        kinds: set[str] = set()
        for column in columns.tolist():
            if len(kept) == count:
                break
            food = self._kitchen.foods[column]
            name, above = (food.name, {each.name for each in food_table().ancestors(food)}) if food else ("", set())
            if self.sorts[column] not in kept and name not in kinds and names.isdisjoint(above):
                kept[self.sorts[column]] = column
                names.add(name)
                kinds |= above
        return np.array(list(kept.values()), int)

    def forms(self, column: int) -> np.ndarray:
        """Marks the same food in another form: chocolate chips for chocolate, but not feta for cheddar."""
        marks = np.zeros(len(self._kitchen.names), bool)
        if food := self._kitchen.foods[column]:
            marks[self._varieties.get(food.name, [])] = True
            line = (food, *food_table().ancestors(food))
            marks[[at for each in line if (at := self._kitchen.column_of(each)) is not None]] = True
        return marks | (self._sources == self._sources[column])

    def twins(self, column: int) -> np.ndarray:
        """Marks what would only repeat it: butternut squash for pumpkin, peanut butter for peanut."""
        marks, table = np.zeros(len(self._kitchen.names), bool), food_table()
        if food := self._kitchen.foods[column]:
            sources = [name for name in food.made_of[:1] if name in food.name]
            marks[[at for name in sources if (at := self._kitchen.column_of(table.foods[name])) is not None]] = True
            marks[self._products.get(food.name, [])] = True
            for kind in filter(None, (food.variety_of, *food.kind_of)):
                if len(siblings := self._kinds.get(kind, [])) <= _FEW_VARIETIES:
                    marks[siblings] = True
        return marks

    def relatives(self, column: int) -> np.ndarray:
        """Marks the foods of the same narrow family or shelf, and those that it is made of or into."""
        marks = (self._families @ self._families[[column]].toarray()[0] > 0) | (self.likeness(column) >= _CLOSE)
        return marks | ((self._shelves == self._shelves[column]) & (self._shelves != ""))

    @cached_property
    def sorts(self) -> np.ndarray:
        """A number that the forms and the few varieties of a food share: all olives have one, but not all cheeses."""
        names = self._sources.tolist()
        for column, food in enumerate(self._kitchen.foods):
            for each in _line(food) if food else ():
                if len(self._varieties[each.name]) <= _FEW_VARIETIES:
                    names[column] = _FORM.sub("", each.name)
        return np.unique(names, return_inverse=True)[1]

    @cached_property
    def vague(self) -> np.ndarray:
        """Marks the names that stand for many foods, such as cheese and liqueur."""
        sizes = [len(self._kinds.get(food.name, ())) if food else 0 for food in self._kitchen.foods]
        return np.array(sizes) > _MANY_KINDS

    @cached_property
    def _kinds(self) -> dict[str, list[int]]:
        """The ingredients under each food or heading."""
        columns: dict[str, list[int]] = {}
        for column, food in enumerate(self._kitchen.foods):
            for each in food_table().ancestors(food) if food else ():
                columns.setdefault(each.name, []).append(column)
        return columns

    @cached_property
    def _products(self) -> dict[str, list[int]]:
        """The ingredients that are made of each food, and named after it."""
        columns: dict[str, list[int]] = {}
        for column, food in enumerate(self._kitchen.foods):
            if food and food.made_of and food.made_of[0] in food.name:
                columns.setdefault(food.made_of[0], []).append(column)
        return columns

    @cached_property
    def shelves(self) -> np.ndarray:
        """A number that the foods for one job share: all the cheeses, all the nuts. An unknown food has its own."""
        labels = [
            re.sub(r"\w+ cheese", "cheese", shelf) or name
            for shelf, name in zip(self._shelves.tolist(), self._kitchen.names, strict=True)
        ]
        return np.unique(labels, return_inverse=True)[1]

    @cached_property
    def _shelves(self) -> np.ndarray:
        """One for each category and main job. Meat has one, and so has seafood."""
        return np.array(
            [
                f"{food.category} {'' if food.category in ('meat', 'seafood') else food.roles[:1]}" if food else ""
                for food in self._kitchen.foods
            ]
        )

    @cached_property
    def _varieties(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for column, food in enumerate(self._kitchen.foods):
            for each in _line(food) if food else ():
                columns.setdefault(each.name, []).append(column)
        return columns

    @cached_property
    def _families(self) -> csr_array:
        table = food_table()
        rows = [
            [name for each in (food, *table.ancestors(food)) for name in (each.name, *each.made_of[:1])] if food else []
            for food in self._kitchen.foods
        ]
        links = _links(rows)[1]
        return links @ diags_array((links.sum(axis=0) <= _BROAD).astype(np.float32))

    @cached_property
    def _sources(self) -> np.ndarray:
        """For the juice, zest or powder of a food, that food's name. For any other, its own."""
        names = [
            food.name if food else name for food, name in zip(self._kitchen.foods, self._kitchen.names, strict=True)
        ]
        return np.array([_FORM.sub("", name) for name in names])

    @cached_property
    def _facts(self) -> tuple[dict[str, int], np.ndarray, csr_array]:
        numbers, links = _links([list(_facts(food)) if food else [] for food in self._kitchen.foods])
        weights = np.log((1 + links.shape[0]) / links.sum(axis=0))
        weighted = links @ diags_array(weights) if numbers else links
        lengths = np.sqrt(weighted.power(2).sum(axis=1))
        return numbers, weights, csr_array(diags_array(1 / np.maximum(lengths, 1e-6)) @ weighted, dtype=np.float32)


def _line(food: Food) -> Iterator[Food]:
    """The food, and all that it is a variety of."""
    yield food
    if food.variety_of:
        yield from _line(food_table().foods[food.variety_of])


def _facts(food: Food) -> Iterator[str]:
    yield from (food.name, f"category {food.category}", *food.made_of)
    yield from (each.name for each in food_table().ancestors(food))
    yield from (f"taste {taste}" for taste, strength in food.tastes.items() if strength > 1)
    for kind, values in ("role", food.roles), ("aroma", food.aromas), ("cuisine", food.cuisines):
        yield from (f"{kind} {value}" for value in values)


def _links(rows: list[list[str]]) -> tuple[dict[str, int], csr_array]:
    numbers: dict[str, int] = {}
    return numbers, multi_hot([[numbers.setdefault(word, len(numbers)) for word in row] for row in rows], len(numbers))
