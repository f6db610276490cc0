"""A kitchen of 300 recipes that starts from the larder: how long it takes, what it gains, and how steady it is."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from kg.reading.matcher import Matcher
from kg.runs.reader import Run
from kg.sources.catalogue import load_dataset
from kg.tables import Dataset
from kg.text import write_csv
from pipelines.speed import stages
from pipelines.speed.bench import Bench, Figure, Figures
from recommender import Recommender
from recommender.data.queries import Queries
from recommender.ranking import rank_hidden

_OWN, _ASKED, _QUESTIONS = 300, 2000, 20

Dish = Sequence[str]


def measure(bench: Bench) -> Figures:
    larder, rng = Run.open(Path("larder")), Random(0)
    foods = Dataset.load(larder, recipes=False)
    dishes = _indian_dishes(load_dataset("culinarydb", bench.data_dir), foods)
    rng.shuffle(dishes)

    def watch(name: str, count: int, *options: object) -> stages.Watched:
        path = bench.scratch / f"{name}.csv"
        with path.open("w", encoding="utf-8", newline="") as stream:
            write_csv(stream, ("id", "ingredients"), ((f"r{at}", "|".join(dishes[at])) for at in range(count)))
        return stages.measure("full", path.with_suffix(""), ["--recipes", path, *options])

    adapted, one_more = (watch(f"kitchen-{count}", count, "--start-from", "larder") for count in (_OWN, _OWN + 1))
    alone = watch("alone", _OWN, *bench.options("larder"))
    yield Figure("time", adapted.whole.seconds, "s", at_most=30)
    queries = []
    for dish in dishes[_OWN + 1 :][:_ASKED]:
        hidden = rng.choice([name for name in dish if name not in foods.staples])
        queries.append(([name for name in dish if name != hidden], hidden))
    chef = Recommender.load(adapted.run)
    ours = _hit_rate(chef, queries)
    yield Figure(f"HR@10 on {len(queries):,} more Indian recipes", ours)
    for name, run in ("the plain larder", larder), ("training on the 300 alone", alone.run):
        yield Figure(f"its lead over {name}", ours - _hit_rate(Recommender.load(run), queries), at_least=0.02)
    other = Recommender.load(one_more.run)
    stay = [len(_top_ten(chef, given[:2]) & _top_ten(other, given[:2])) for given, _ in queries[:_QUESTIONS]]
    yield Figure("of the top ten, those that stay when a recipe is added", fmean(stay), at_least=9)


def _hit_rate(chef: Recommender, queries: Sequence[tuple[Dish, str]]) -> float:
    kitchen = chef.kitchen
    given = kitchen.vocabulary.encode(given for given, _ in queries)
    hidden = np.array([kitchen.vocabulary[name] for _, name in queries])
    asked = Queries(given, hidden, np.arange(len(queries)), ~kitchen.staples)
    return rank_hidden(kitchen.model.score, asked).metrics()["hr@10"]


def _top_ten(chef: Recommender, given: Dish) -> set[str]:
    return {suggestion.ingredient for suggestion in chef.suggest(given, top=10)}


def _indian_dishes(culinarydb: Dataset, larder: Dataset) -> list[tuple[str, ...]]:
    """The distinct ones, in the larder's names."""
    matcher = Matcher.of(larder)
    names = {name: matcher.match(name).ingredient for name in culinarydb.ingredients}
    indian = (recipe for recipe in culinarydb.recipes if recipe.cuisine.startswith("india"))
    dishes = {tuple(sorted(set(filter(None, map(names.get, recipe.ingredients))))) for recipe in indian}
    return sorted(dish for dish in dishes if len(set(dish) - set(larder.staples)) > 2)
