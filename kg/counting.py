"""Counting recipes as a cook would: a salmon is a fish, and a title says which foods a recipe is about."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, triu

from kg.foods.facts import foods_of
from kg.foods.table import food_table
from kg.tables import Dataset

_RECIPES_AT_ONCE = 250_000
_LONGEST_NAME = 4  # words
_WORD = re.compile(r"[^\W\d_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ie|y|i|es|e|s)$")


def kinds_matrix(dataset: Dataset) -> csr_array:
    """foods x foods: a one for the food itself, and for each ingredient that it is a variety or a kind of."""
    table, foods = food_table(), foods_of(dataset)
    columns: dict[str, int] = {}
    for column, name in enumerate(dataset.ingredients):
        if (food := foods.get(name)) and (name == food.name or food.name not in columns):
            columns[food.name] = column
    rows = []
    for column, name in enumerate(dataset.ingredients):
        kinds = table.ancestors(foods[name]) if name in foods else ()
        rows.append({column, *(columns[kind.name] for kind in kinds if kind.name in columns)})
    return _ones(rows, len(rows))


def count_pairs(recipes: csr_array, above: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The recipes with each food, the keys of the pairs, and the recipes with each pair.

    A food counts for all that `above` marks in its row. A pair takes two foods: salmon alone is not salmon with fish.
    """
    width = recipes.shape[1]
    foods, gram = np.zeros(width, np.int32), csr_array((width, width), dtype=np.int32)
    for start in range(0, recipes.shape[0], _RECIPES_AT_ONCE):
        part = recipes[start : start + _RECIPES_AT_ONCE]
        has = (part @ above).sign()
        foods += np.bincount(has.indices, minlength=width)
        gram += has.T @ has
        if above.nnz > width:
            alone = _counted_by_one(part, above)
            gram -= alone.T @ alone
    upper = triu(gram, 1, format="coo")
    upper.eliminate_zeros()
    keys = upper.row.astype(np.int64) * width + upper.col
    order = np.argsort(keys)
    return foods, keys[order], upper.data[order]


def _counted_by_one(recipes: csr_array, above: csr_array) -> csr_array:
    """A row for each food of each recipe, with the kinds that the recipe has through that food alone."""
    places = np.arange(1, recipes.nnz + 1)
    numbered = csr_array((places, recipes.indices, recipes.indptr), shape=recipes.shape)
    members, sums = (recipes @ above).sorted_indices(), (numbered @ above).sorted_indices()
    single = members.data == 1  # There, the sum of the members' places is the one member's.
    cells = sums.data[single] - 1, members.indices[single]
    return csr_array((members.data[single], cells), shape=(recipes.nnz, recipes.shape[1]))


def titled_matrix(dataset: Dataset, above: csr_array) -> csr_array:
    """recipes x foods: those of a recipe's foods, and of the kinds above them, that its title names."""
    columns = {name: column for column, name in enumerate(dataset.ingredients)}
    named = {_stems(other): columns[name] for name in columns for other in dataset.synonyms.get(name, ())}
    named |= {_stems(name): column for name, column in columns.items()}
    lines = dict(zip(columns, (each.tolist() for each in np.split(above.indices, above.indptr[1:-1])), strict=False))

    def rows() -> Iterator[set[int]]:
        for recipe in dataset.recipes:
            found = set(_foods_in(recipe.title, named))
            yield found and found.intersection(chain.from_iterable(map(lines.__getitem__, recipe.ingredients)))

    return _ones(rows(), len(columns))


def _foods_in(title: str, named: Mapping[tuple[str, ...], int]) -> Iterator[int]:
    """The longest name at a place hides those inside it, so peanut butter is not butter."""
    words, at = _stems(title), 0
    while at < len(words):
        for end in range(min(at + _LONGEST_NAME, len(words)), at, -1):
            if words[at:end] in named:
                yield named[words[at:end]]
                break
        at = end


def _stems(text: str) -> tuple[str, ...]:
    return tuple(map(_stem, _WORD.findall(text.lower())))


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Not always a real word, but the same for the singular and the plural."""
    return _ENDING.sub("", word)


def _ones(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    columns: list[int] = []
    starts = [0]
    for row in rows:
        columns += sorted(row)
        starts.append(len(columns))
    parts = np.ones(len(columns), np.int32), np.array(columns, np.int32), np.array(starts, np.int32)
    return csr_array(parts, shape=(len(starts) - 1, width))
