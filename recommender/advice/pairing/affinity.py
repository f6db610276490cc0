"""How strongly each food goes with one given food, by each kind of evidence. Every value is from 0 to about 1."""

from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from kg.foods.lore import COURSES
from kg.foods.table import Food, food_table
from kg.totals import Totals
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.cooks import cookbook
from recommender.advice.pairing.whys import suits

COOKS, LIKE_FOODS, DISHES, TITLES, RECIPES = "cooks' pairings", "like foods", "named dishes", "titles", "recipes"

# The strength of a food's first partner, of a food that names it first, and what each later place takes off.
_NAMED, _NAMING, _EACH_PLACE = 1.0, 0.5, 0.03
_BORROWED, _BORROWED_FOR_WANT = 0.3, 0.8  # a kind's partners, beside a food's own or for want of them
_PASSED_DOWN = 0.25  # from a partner to its varieties
_ALIKE = 20  # foods whose partners are pooled
_OWN_WEIGHT = 10  # In a run that started from another, one of the user's recipes counts as so many public ones.
_AS_ASKED, _NOT_AS_ASKED = 6, 0.2  # what a dish counts for, if a cuisine or a course is asked for
_OTHER_COURSE, _OTHER_CUISINE = 0.2, 0.5  # what is left of a tie whose why is of another than was asked for
_REMEMBERED = 512  # foods


class Ties(NamedTuple):
    """One given food's ties to every ingredient."""

    strengths: dict[str, np.ndarray]  # by kind of evidence
    named: np.ndarray  # marks the partners in its own list, or in the list that it borrows for want of one
    linked: np.ndarray  # and, with them, the foods that have it in theirs


class Affinity:
    def __init__(self, kitchen: Kitchen) -> None:
        self._kitchen = kitchen
        self.ties = lru_cache(maxsize=_REMEMBERED)(self._ties)

    def _ties(self, column: int, cuisine: str | None, course: str | None) -> Ties:
        kitchen, graph = self._kitchen, _graph()
        runs = [(kitchen.totals, 1), *([(kitchen.own, _OWN_WEIGHT)] if kitchen.own else [])]
        titles = [(totals.titles, weight) for totals, weight in runs if totals.titles]
        counted = {
            TITLES: self._plain * _habits(column, titles, 10),
            RECIPES: self._plain * _habits(column, [(totals.by_kind, weight) for totals, weight in runs], 25),
        }
        food = kitchen.foods[column] or Food("")
        named, naming = graph.partners(food)
        if cuisine or course:
            kept = graph.kept_in_context(food, cuisine, course)
            named, naming = kept * named, kept * naming
        cooks = np.maximum(named + naming, _PASSED_DOWN * (graph.varieties @ named))
        dishes = graph.in_dishes(food, cuisine, course)
        written = {COOKS: cooks, LIKE_FOODS: graph.pooled(named + naming), DISHES: dishes}
        strengths = {name: self._for_run(values) for name, values in written.items()} | counted
        firm = self._for_run(named) > _BORROWED
        return Ties(strengths, firm, firm | (self._for_run(naming) > _BORROWED * _NAMING))

    def uses(self, cuisine: str, course: str | None) -> np.ndarray:
        """For each ingredient, the named dishes of a cuisine that have it. Their first foods count most."""
        return self._for_run(_graph().dishes @ _graph().as_asked(cuisine, course))

    @cached_property
    def mentions(self) -> np.ndarray:
        """For each ingredient, the lists of partners that name it."""
        return self._for_run(np.bincount(_graph().named.indices, minlength=_graph().size))

    def _for_run(self, values: np.ndarray) -> np.ndarray:
        """From the table's foods to the run's ingredients."""
        columns, nodes, shares = self._places
        found = np.zeros(len(self._kitchen.names), np.float32)
        np.maximum.at(found, columns, (shares * values[nodes]).astype(np.float32))
        return found

    @cached_property
    def _places(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each ingredient's food, and the partners that it stands in for where the run lacks them."""
        kitchen, graph, foods = self._kitchen, _graph(), food_table().foods
        places = [(column, graph.nodes[food.name], 1.0) for column, food in enumerate(kitchen.foods) if food]
        columns = {food.name: column for column, food in enumerate(kitchen.foods) if food}
        for name in cookbook().pairings.keys() & foods.keys() - columns.keys():
            line = [foods[name], *filter(None, [foods.get(foods[name].variety_of or "")])]
            stand_ins = [each for food in line for each in (food.name, *food.counts_as) if each in columns]
            places += [(columns[each], graph.nodes[name], 0.8) for each in stand_ins[:1]]
        table = np.array(places).reshape(-1, 3)
        return table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2]

    @cached_property
    def _plain(self) -> np.ndarray:
        """Near zero for a word such as "nut", whose recipes are those of its kinds: it would crowd every list."""
        totals = self._kitchen.totals
        return np.minimum(1, 6 * (totals.foods + 1) / (totals.by_kind.foods + 1)).astype(np.float32) ** 2


def _habits(column: int, runs: list[tuple[Totals, int]], prior: int) -> np.ndarray | float:
    """How far the food's recipes with each other food exceed chance. `prior` recipes show no habit."""
    if not runs:
        return 0.0
    counts = np.sum([weight * totals.foods for totals, weight in runs], axis=0)
    together = np.sum([weight * totals.partners(column) for totals, weight in runs], axis=0)
    shares = counts / max(sum(weight * totals.recipes for totals, weight in runs), 1)
    excess = np.maximum(together - counts[column] * shares - 1, 0) / (counts[column] + prior)
    return _levelled(excess / np.sqrt(shares + 0.01), 0.4)


def _levelled(values: np.ndarray, half: float) -> np.ndarray:
    return (values / (values + half)).astype(np.float32)


class _CooksGraph:
    """The two tables as matrices over all the table's foods, so that a small run borrows from foods that it lacks."""

    def __init__(self) -> None:
        book, foods = cookbook(), food_table().foods
        self.nodes = {name: node for node, name in enumerate(foods)}
        self.size = len(foods)
        links = [
            (self.nodes[food], self.nodes[partner], 1 - _EACH_PLACE * place)
            for food, partners in book.pairings.items()
            for place, partner in enumerate(partners)
        ]
        self.named = _matrix(links, (self.size, self.size))
        self._naming = self.named.T.tocsr()
        lines = [(node, self.nodes[food.variety_of], 1) for node, food in enumerate(foods.values()) if food.variety_of]
        self.varieties = _matrix(lines, (self.size, self.size))
        uses = [
            (number, self.nodes[name], 1 / (1 + place / 4))
            for number, dish in enumerate(book.dishes)
            for place, name in enumerate(dish.foods)
        ]
        self.dishes = _matrix(uses, (len(book.dishes), self.size)).T.tocsr()  # foods x dishes
        self._cuisines = np.array([dish.cuisine for dish in book.dishes])
        self._courses = np.array([dish.course for dish in book.dishes])
        self._both = _NAMED * self.named + _NAMING * self._naming
        self._telling = 1 / np.sqrt(5 + np.diff(self._both.indptr))  # To share lemon as a partner says little.
        weighted = self._both @ diags_array(self._telling)
        self._directions = diags_array(1 / np.sqrt(weighted.power(2).sum(axis=1) + 0.2)) @ weighted
        self._loudness = 1 / np.sqrt(1 + np.diff(self._both.indptr) / 30)

    def partners(self, food: Food) -> tuple[np.ndarray, np.ndarray]:
        """The strength with which it names each food, and with which each food names it."""
        book, shares = cookbook(), np.zeros(self.size)
        if not food.name:
            return shares, shares
        named, naming = shares.copy(), shares.copy()
        for name, share in self._lenders(food):
            named = np.maximum(named, share * _row(self.named, self.nodes[name]))
            naming = np.maximum(naming, share * _row(self._naming, self.nodes[name]))
        if kinds := [self.nodes[name] for name in book.below(food.name)[1:] if name in book.pairings]:
            shares[kinds] = 1 / (len(kinds) + 1)
            share = _BORROWED if food.name in book.pairings else _BORROWED_FOR_WANT
            named = np.maximum(named, share * np.sqrt(self._naming @ shares))
            naming = np.maximum(naming, share * np.sqrt(self.named @ shares))
        return _NAMED * named, _NAMING * naming

    def kept_in_context(self, food: Food, cuisine: str | None, course: str | None) -> np.ndarray:
        """The share of its tie to each food that holds in this cuisine and course, to judge by the whys."""
        book, kept = cookbook(), np.ones(self.size)
        own, courses = book.pairings.get(food.name, {}), (course,) if course else COURSES
        for name in book.partners(food.name):
            whys = [why for why in (own.get(name), book.pairings.get(name, {}).get(food.name)) if why]
            if whys and not any(suits(why, courses, cuisine) for why in whys):
                kept[self.nodes[name]] = _OTHER_CUISINE if any(suits(why, courses) for why in whys) else _OTHER_COURSE
        return kept

    def _lenders(self, food: Food) -> list[tuple[str, float]]:
        book = cookbook()
        kinds = [name for name in book.above(food.name) if name in book.pairings]
        if food.name in book.pairings:
            return [(food.name, 1), *((name, _BORROWED) for name in kinds[:2])]
        made_of = food.made_of[:1] if food.made_of and food.made_of[0] in food.name else ()
        near = kinds or [name for name in (*food.counts_as, *made_of, *food.near) if name in book.pairings]
        return [(food.name, 1), *((name, _BORROWED_FOR_WANT) for name in near[:1])]

    def pooled(self, partners: np.ndarray) -> np.ndarray:
        """The partners of the foods whose partners are most like these."""
        direction = partners * self._telling
        likeness = self._directions @ direction / max(np.linalg.norm(direction), 1e-9)
        likeness[likeness.argmax()] = 0  # the food itself, or the one that lent it its partners
        likeness[likeness < np.partition(likeness, -_ALIKE)[-_ALIKE]] = 0
        return (likeness**2 * self._loudness) @ self._both / max((likeness**2).sum(), 0.5)

    def as_asked(self, cuisine: str | None, course: str | None) -> np.ndarray:
        """Marks the dishes of this cuisine and course. None is any."""
        return ((self._cuisines == cuisine) | (cuisine is None)) & ((self._courses == course) | (course is None))

    def in_dishes(self, food: Food, cuisine: str | None, course: str | None) -> np.ndarray:
        """How far the dishes that it shares with each food exceed chance. The first foods of a dish count most."""
        weights = np.zeros(len(self._cuisines))
        places = cookbook().dishes_with(food.name)
        weights[list(places)] = 1 / (1 + np.array(list(places.values())) / 4)
        if cuisine or course:
            weights *= np.where(self.as_asked(cuisine, course), _AS_ASKED, _NOT_AS_ASKED)
        excess = self.dishes @ (weights - weights.mean())
        return _levelled(np.maximum(excess, 0) / np.sqrt(weights.sum() + 3), 0.4)


@cache
def _graph() -> _CooksGraph:
    return _CooksGraph()


def _matrix(cells: list[tuple[int, int, float]] | list[tuple[int, int, int]], shape: tuple[int, int]) -> csr_array:
    rows, columns, values = zip(*cells, strict=True)
    return csr_array((np.array(values, float), (rows, columns)), shape=shape)


def _row(matrix: csr_array, row: int) -> np.ndarray:
    cells, values = slice(*matrix.indptr[row : row + 2]), np.zeros(matrix.shape[1])
    values[matrix.indices[cells]] = matrix.data[cells]
    return values
