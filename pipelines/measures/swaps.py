"""How often `substitute` offers the swap that a cook made, on the validation rows of Recipe1MSubs."""

import csv
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator

from pipelines.measures import Result, Setting
from recommender import Recommender
from recommender.evaluation.swaps import Swap, named_swaps, swap_hits


def measure(setting: Setting) -> Iterator[Result]:
    with gzip.open(setting.file("substitutions/recipe1msubs-validation.csv.gz"), "rt", encoding="utf-8") as file:
        rows = csv.DictReader(file)
        swaps = [Swap(row["ingredient"], row["substitute"], tuple(json.loads(row["recipe"]))) for row in rows]
    return held_out_findings(Recommender.load(setting.run), swaps)


def held_out_findings(chef: Recommender, swaps: Iterable[Swap]) -> Iterator[Result]:
    """The names are read first, so that two spellings of one pair cannot fall in different halves."""
    held_out = [swap for swap in named_swaps(chef, swaps) if is_held_out(swap)]
    for top, cases in swap_hits(chef, held_out).items():
        for name, hits in cases.items():
            yield Result(f"in the first {top}: {name}", int(hits["cases"]), hits["value"])


def is_held_out(swap: Swap) -> bool:
    """The other half chose the weights of likeness."""
    return zlib.crc32(f"{swap.ingredient}|{swap.substitute}".encode()) % 2 == 1
