"""What is counted from a run's recipes. Advice needs no more than this, so a pack can do without the recipes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array

from kg.counting import count_pairs, kinds_matrix, titled_matrix
from kg.foods.facts import foods_of
from kg.foods.schema import CLEAR_TASTE, TASTES
from kg.runs.migrations import needs_recount
from kg.runs.reader import Run
from kg.tables import Dataset

TOTALS_FILE = "tables/totals.npz"
BASE_TOTALS_FILE = "tables/base_totals.npz"
PACK_FLOOR = 3
FEWER_THAN_THREE = "fewer than three"
_VIEWS = "kinds", "titles"


@dataclass(frozen=True, eq=False)
class Grouping:
    """The recipes sorted by one label: their cuisine, or their kind of dish. Those without the label are in none."""

    names: np.ndarray  # the labels, sorted
    sizes: np.ndarray  # the recipes with each label
    foods: np.ndarray  # labels x foods
    leader: np.ndarray  # for each pair of `Totals`, the label that most of its recipes have
    leader_counts: np.ndarray  # and how many those are; zero if there is none

    @classmethod
    def count(cls, labels: Sequence[str], recipes: csr_array, above: csr_array, keys: np.ndarray) -> Self:
        names = sorted(set(labels) - {""})
        numbers = {name: number for number, name in enumerate(names)}
        codes = np.fromiter((numbers.get(label, -1) for label in labels), np.int32, len(labels))
        foods = np.zeros((len(names), recipes.shape[1]), np.int32)
        leader, leader_counts = np.zeros(len(keys), np.int32), np.zeros(len(keys), np.int32)
        for number in range(len(names)):
            foods[number], own_keys, counts = count_pairs(recipes[np.flatnonzero(codes == number)], above)
            places = np.searchsorted(keys, own_keys)
            ahead = counts > leader_counts[places]
            leader[places[ahead]], leader_counts[places[ahead]] = number, counts[ahead]
        return cls(
            np.array(names, str), np.bincount(codes + 1, minlength=len(names) + 1)[1:], foods, leader, leader_counts
        )

    def above(self, floor: int, pairs: np.ndarray) -> "Grouping":
        """With no count and no label under `floor`, for the `pairs` that are kept."""
        kept, counts = self.sizes >= floor, _floored(self.leader_counts[pairs], floor)
        leader = np.where(counts, np.append(0, np.cumsum(kept))[self.leader[pairs]], 0)
        return Grouping(self.names[kept], self.sizes[kept], _floored(self.foods[kept], floor), leader, counts)


@dataclass(frozen=True, eq=False)
class Totals:
    """Numbers of recipes, over the foods in the order of `Dataset.ingredients`.

    They count each food under its own name, as the model is trained. What a cook is told comes from `by_kind`.
    A count under `floor` is held as zero. In a pack the floor is three, so there a zero means "fewer than three".
    """

    recipes: int
    floor: int
    foods: np.ndarray
    keys: np.ndarray  # the pairs, sorted, each as lower column * number of foods + higher column
    pair_counts: np.ndarray
    cuisines: Grouping
    dishes: Grouping
    tastes: np.ndarray  # tastes x foods: the recipes with the food, and with something that clearly has the taste
    kinds: "Totals | None" = None  # the same, with a recipe counted once for each kind above its foods
    titles: "Totals | None" = None  # as `kinds`, for those of a recipe's foods that its title names

    @classmethod
    def count(cls, dataset: Dataset) -> Self:
        recipes, above = recipe_matrix(dataset), kinds_matrix(dataset)
        known = [*map(foods_of(dataset).get, dataset.ingredients)]
        clear = np.array(
            [[bool(food and food.tastes.get(taste, 0) >= CLEAR_TASTE) for food in known] for taste in TASTES]
        )
        labels = [recipe.cuisine for recipe in dataset.recipes], [recipe.dish for recipe in dataset.recipes]
        return replace(
            cls._of(recipes, eye_array(len(known), dtype=np.int32, format="csr"), labels, clear),
            kinds=cls._of(recipes, above, labels, clear),
            titles=cls._of(titled_matrix(dataset, above), above, ((), ()), clear[:0]),
        )

    @classmethod
    def _of(cls, recipes: csr_array, above: csr_array, labels: Sequence[Sequence[str]], clear: np.ndarray) -> Self:
        foods, keys, counts = count_pairs(recipes, above)
        cuisines, dishes = (Grouping.count(each, recipes, above, keys) for each in labels)
        has = (recipes @ above).astype(bool)
        tastes = np.array([has.T @ (recipes @ marks > 0).astype(np.int32) for marks in clear], np.int32)
        return cls(recipes.shape[0], 1, foods, keys, counts, cuisines, dishes, tastes.reshape(len(clear), len(foods)))

    @classmethod
    def load(cls, run: Run) -> Self:
        return cls.count(Dataset.load(run)) if needs_recount(run) else cls.read(run.file(TOTALS_FILE))

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as stored:
            kinds, titles = (cls._stored(stored, f"{view}/") if f"{view}/foods" in stored else None for view in _VIEWS)
            return replace(cls._stored(stored, ""), kinds=kinds, titles=titles)

    @classmethod
    def _stored(cls, stored: Mapping[str, np.ndarray], at: str) -> Self:
        cuisines, dishes = (
            Grouping(*(stored[f"{at}{name}.{part}"] for part in Grouping.__dataclass_fields__))
            for name in ("cuisines", "dishes")
        )
        recipes, floor = int(stored[f"{at}recipes"]), int(stored[f"{at}floor"])
        pairs = np.cumsum(stored[f"{at}key_steps"]), stored[f"{at}pair_counts"]
        return cls(recipes, floor, stored[f"{at}foods"], *pairs, cuisines, dishes, stored[f"{at}tastes"])

    def save(self, run_folder: Path, name: str = TOTALS_FILE) -> None:
        arrays = self._arrays()
        for view, totals in self._views.items():
            arrays |= {f"{view}/{part}": array for part, array in totals._arrays().items()}
        (run_folder / name).parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(run_folder / name, **arrays)  # type: ignore[arg-type]

    def _arrays(self) -> dict[str, object]:
        arrays = {name: getattr(self, name) for name in ("recipes", "floor", "foods", "pair_counts", "tastes")}
        arrays["key_steps"] = np.diff(self.keys, prepend=0)  # Small steps compress well.
        for label, grouping in ("cuisines", self.cuisines), ("dishes", self.dishes):
            arrays |= {f"{label}.{part}": array for part, array in vars(grouping).items()}
        return arrays

    @property
    def _views(self) -> dict[str, "Totals"]:
        return {view: totals for view in _VIEWS if (totals := getattr(self, view))}

    @property
    def by_kind(self) -> "Totals":
        """The counts as a cook reads them: a recipe with salmon is one with fish.

        Without `kinds`, the count of a food that has kinds is only a least number, and must be said as one.
        """
        return self.kinds or self

    def widened(self, kept: Sequence[bool]) -> Self:
        """Over a larger vocabulary, in which `kept` marks these foods. The others are in no recipe."""
        places, width = np.flatnonzero(kept), len(kept)

        def wide(table: np.ndarray) -> np.ndarray:
            wider = np.zeros((*table.shape[:-1], width), table.dtype)
            wider[..., places] = table
            return wider

        lower, higher = np.divmod(self.keys, len(self.foods))
        return replace(
            self,
            foods=wide(self.foods),
            keys=places[lower] * width + places[higher],
            cuisines=replace(self.cuisines, foods=wide(self.cuisines.foods)),
            dishes=replace(self.dishes, foods=wide(self.dishes.foods)),
            tastes=wide(self.tastes),
            kinds=self.kinds and self.kinds.widened(kept),
            titles=self.titles and self.titles.widened(kept),
        )

    def for_pack(self) -> Self:
        kept = self.pair_counts >= PACK_FLOOR
        return replace(
            self,
            floor=PACK_FLOOR,
            foods=_floored(self.foods, PACK_FLOOR),
            tastes=_floored(self.tastes, PACK_FLOOR),
            keys=self.keys[kept],
            pair_counts=self.pair_counts[kept],
            cuisines=self.cuisines.above(PACK_FLOOR, kept),
            dishes=self.dishes.above(PACK_FLOOR, kept),
            kinds=self.kinds and self.kinds.for_pack(),
            titles=self.titles and self.titles.for_pack(),
        )

    @cached_property
    def pairs(self) -> csr_array:
        """foods x foods, symmetric, with nothing on the diagonal."""
        width = len(self.foods)
        upper = csr_array((self.pair_counts, np.divmod(self.keys, width)), shape=(width, width))
        return (upper + upper.T).tocsr()

    def partners(self, food: int) -> np.ndarray:
        """For each food, the recipes that have it together with `food`."""
        row, counts = slice(*self.pairs.indptr[food : food + 2]), np.zeros(len(self.foods), np.int64)
        counts[self.pairs.indices[row]] = self.pairs.data[row]
        return counts

    def together(self, first: int, second: int) -> int:
        """The recipes that have both foods."""
        place = self._place(first, second)
        return 0 if place is None else int(self.pair_counts[place])

    def expected(self, food: int) -> np.ndarray:
        """What `partners` would be if foods were used independently."""
        return self.foods * (float(self.foods[food]) / max(self.recipes, 1))

    def leader(self, grouping: Grouping, first: int, second: int) -> tuple[str, int] | None:
        """The label that most recipes with both foods have, and their number."""
        place = self._place(first, second)
        if place is None or not grouping.leader_counts[place]:
            return None
        return str(grouping.names[grouping.leader[place]]), int(grouping.leader_counts[place])

    def table(self, firsts: Sequence[int], seconds: Sequence[int]) -> np.ndarray:
        """The recipes with each of `firsts` and each of `seconds`. It does not wait for `pairs` to be made."""
        rows, columns = np.array(firsts)[:, None], np.array(seconds)
        wanted = np.minimum(rows, columns) * len(self.foods) + np.maximum(rows, columns)
        if not len(self.keys):
            return np.zeros(wanted.shape, int)
        places = self.keys[:-1].searchsorted(wanted)
        return np.where(self.keys[places] == wanted, self.pair_counts[places], 0)

    def _place(self, first: int, second: int) -> int | None:
        key = min(first, second) * len(self.foods) + max(first, second)
        place = int(self.keys.searchsorted(key))
        return place if place < len(self.keys) and self.keys[place] == key else None

    def known(self, count: int | np.integer) -> int | None:
        """The count, or None where a pack has dropped it."""
        return int(count) if count or self.floor == 1 else None

    def in_words(self, count: int | np.integer) -> str:
        """Such as "1 recipe", "1,200 recipes", "no recipe" or, in a pack, "fewer than three recipes"."""
        if not count:
            return "no recipe" if self.floor == 1 else f"{FEWER_THAN_THREE} recipes"
        return f"{count:,} recipe{'' if count == 1 else 's'}"


def stored_totals(run: Run) -> list[Totals]:
    """A run's totals. If it started from another run, that one's come first, over the same foods."""
    base = [Totals.read(run.file(BASE_TOTALS_FILE))] if run.has(BASE_TOTALS_FILE) else []
    return [*base, Totals.load(run)]


def recipe_matrix(dataset: Dataset) -> csr_array:
    """recipes x foods, in zeros and ones."""
    columns = {name: column for column, name in enumerate(dataset.ingredients)}
    starts = np.cumsum([0, *(len(recipe.ingredients) for recipe in dataset.recipes)], dtype=np.int32)
    names = chain.from_iterable(recipe.ingredients for recipe in dataset.recipes)
    indices = np.fromiter(map(columns.__getitem__, names), np.int32, starts[-1])
    return csr_array((np.ones(len(indices), np.int32), indices, starts), shape=(len(dataset.recipes), len(columns)))


def _floored(counts: np.ndarray, floor: int) -> np.ndarray:
    return np.where(counts >= floor, counts, 0)
