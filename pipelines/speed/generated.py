"""Large inputs made from a real data set, as the files that a user would bring. They are fit only for timing."""

import csv
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

import numpy as np

from kg.tables import Dataset
from kg.text import write_csv
from kg.totals import Totals

_SWAPPED = 2  # ingredients of a real recipe that are drawn afresh, so that few generated recipes are equal
_DRAWS = 4, 18  # the fewest and the most for a walk; some repeat a food
_STRAYING = 0.02  # the chance of a draw from all the foods alike, so that each is used
_WALKS = 50_000  # at a time
_SYLLABLES = tuple(consonant + vowel for consonant in "bdgkmprtvz" for vowel in "aou")
_AMOUNTS = ("1", "2", "3", "4", "1/2", "1/4", "3/4", "1 1/2", "6", "8", "1/3", "2-3", "12")
_MEASURES = ("", "cup ", "tbsp ", "tsp ", "oz ", "cups ", "tablespoons ", "lb ", "large ", "teaspoons ", "small ")
_BEFORE = ("", "", "", "", "", "", "fresh ", "chopped ", "finely chopped ", "sliced ", "organic ", "cold ")
_AFTER = (*[""] * 10, ", divided", ", to taste", " (optional)", ", at room temperature", ", plus more for serving")


def write_recipes(path: Path, dataset: Dataset, count: int, spread: Sequence[str] = (), seed: int = 0) -> None:
    """Real recipes, each with two ingredients swapped for others that are drawn by how common they are.

    With `spread`, each recipe has the next three of those names instead, so that all of them are trained on.
    """
    rng = Random(seed)
    uses = [name for recipe in dataset.recipes for name in recipe.ingredients]
    turns = cycle(rng.sample(spread, len(spread)))

    def rows() -> Iterator[tuple[str, str, str]]:
        for number, recipe in enumerate(rng.choices(dataset.recipes, k=count)):
            kept = rng.sample(recipe.ingredients, max(0, len(recipe.ingredients) - _SWAPPED))
            added = islice(turns, 3) if spread else rng.choices(uses, k=_SWAPPED)
            yield f"r{number}", recipe.cuisine, "|".join(sorted({*kept, *added}))

    with path.open("w", encoding="utf-8", newline="") as stream:
        write_csv(stream, ("id", "cuisine", "ingredients"), rows())


def write_walks(path: Path, dataset: Dataset, count: int, foods: int, seed: int = 0) -> None:
    """Parquet, with recipes over the commonest `foods` that are drawn independently: none is a variation of another.

    Each food is a partner of one that the recipe has, drawn by the number of real recipes with both. A smaller `count`
    gives the first recipes of a larger one.
    """
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    totals, rng = Totals.count(dataset), np.random.default_rng(seed)
    used = np.argsort(-totals.foods, kind="stable")[:foods]
    names, uses = [dataset.ingredients[column] for column in used], totals.foods[used]
    pairs = totals.pairs[used][:, used].toarray() + 1e-9
    chances = (1 - _STRAYING) * pairs / pairs.sum(axis=1, keepdims=True) + _STRAYING / len(used)
    edges = chances.cumsum()  # Those of food i's partners run from i to i + 1.
    schema = pa.schema({"id": pa.string(), "title": pa.string(), "ingredients": pa.list_(pa.string())})
    with ParquetWriter(path, schema) as writer:
        for start in range(0, count, _WALKS):
            walks = np.zeros((_WALKS, _DRAWS[1]), int)
            walks[:, 0] = rng.choice(len(used), _WALKS, p=uses / uses.sum())
            for step in range(1, _DRAWS[1]):
                anchors = walks[np.arange(_WALKS), rng.integers(step, size=_WALKS)]
                walks[:, step] = np.searchsorted(edges, anchors + rng.random(_WALKS)) % len(used)
            sizes, numbers = rng.integers(*_DRAWS, _WALKS, endpoint=True), range(start, min(count, start + _WALKS))
            sets = (set(walk[:size]) for walk, size in zip(walks[: len(numbers)].tolist(), sizes, strict=False))
            columns = (
                [f"r{number}" for number in numbers],
                [f"Generated recipe {number}" for number in numbers],
                [sorted(names[food] for food in each) for each in sets],
            )
            writer.write_table(pa.table(list(columns), schema=schema))


def write_free_text(path: Path, dataset: Dataset, count: int, seed: int = 0) -> None:
    """Real recipes' foods, each in a line with an amount, a measure and a remark that are drawn afresh."""
    rng = Random(seed)

    def often_early(choices: Sequence[str]) -> str:
        return choices[int(len(choices) * rng.random() ** 2)]

    def line(food: str) -> str:
        return f"{often_early(_AMOUNTS)} {often_early(_MEASURES)}{often_early(_BEFORE)}{food}{often_early(_AFTER)}"

    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(("id", "ingredients"))
        for number in range(count):
            writer.writerow((f"r{number}", "\n".join(map(line, rng.choice(dataset.recipes).ingredients))))


def write_ingredients(path: Path, dataset: Dataset, total: int, seed: int = 0) -> list[str]:
    """Make up names until there are `total`, and return them all. Each gets most of a real ingredient's values."""
    rng = Random(seed)
    words = ("".join(syllables) + "x" for syllables in product(_SYLLABLES, repeat=3))
    names = rng.sample(list(words), max(0, total - len(dataset.ingredients)))
    described = sorted({name for table in dataset.attributes.values() for name in table})

    def rows() -> Iterator[tuple[str, str, str]]:
        for name in names:
            like = rng.choice(described)
            for attribute, table in dataset.attributes.items():
                values = table.get(like, ())
                for value in rng.sample(values, round(0.9 * len(values))):
                    yield name, attribute, value

    with path.open("w", encoding="utf-8", newline="") as stream:
        write_csv(stream, ("ingredient", "attribute", "value"), rows())
    return [*dataset.ingredients, *names]
