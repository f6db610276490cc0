"""Recipes that the larder never learned from, in a run's names."""

import gzip
import json
from collections.abc import Iterator
from typing import NamedTuple

from kg.sources.titles import cuisine_of
from pipelines.measures import Setting
from recommender import Recommender


class Cooked(NamedTuple):
    foods: tuple[str, ...]  # sorted, without the staples
    cuisine: str  # "" if the recipe names none


def community(chef: Recommender, setting: Setting, name: str, most: int | None = None) -> Iterator[Cooked]:
    """The recipes of one file in `community/`, or about `most` of them, evenly spread."""
    with gzip.open(setting.file(f"community/{name}.jsonl.gz"), "rt", encoding="utf-8") as stream:
        rows = [row for row in map(json.loads, stream) if row["ingredients"]]
    for row in rows[:: 1 + len(rows) // most if most else 1]:
        labels = [*row.get("tags", ()), row.get("category") or "", row.get("cuisine") or ""]
        cuisine = cuisine_of("", labels) or cuisine_of(row["title"])
        yield Cooked(foods_in(chef, row["ingredients"]), cuisine)


def foods_in(chef: Recommender, lines: list[str]) -> tuple[str, ...]:
    names = {name for line in chef.read(lines).lines for name in line.ingredients}
    return tuple(sorted(names.intersection(chef.ingredients).difference(chef.kitchen.dataset.staples)))
