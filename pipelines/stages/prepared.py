"""What each stage leaves for the stages after it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypedDict, cast

from kg.embedding.vectors import Embeddings
from kg.runs.files import fingerprint, method
from kg.runs.reader import Run
from kg.tables import Dataset
from recommender.data.experiment import Experiment
from recommender.data.memory import Memory

# The code and tables on which each kind of stage depends, for `kg.runs.files.method`.
BUILDING = ("mirepoix_data", "kg", "recommender/data", "pipelines/stages/build.py")
EMBEDDING = ("kg/embedding", "kg/graph/files.py")
FITTING = (
    "mirepoix_data/dishes",
    "recommender/data",
    "recommender/models",
    "recommender/training",
    "recommender/ranking.py",
)
MEASURING = (*FITTING, "recommender/evaluation", "recommender/advice")
REPORTING = ("mirepoix_data", "kg", "recommender", "pipelines")


class Built(TypedDict):
    counts: dict[str, int]
    example: list[str]  # a dish to ask about
    # Checksums of what later stages depend on, so that a new title or diet fact does not start training again.
    edges: str
    recipes: str


class Embedded(TypedDict):
    model: str
    entities: int
    relations: int
    triples: int
    loss: list[float]
    held_out: int
    link_prediction: dict[str, dict[str, float]]  # by scorer
    by_relation: dict[str, dict[str, Any]]
    not_scored: str | None


class Measures(TypedDict):
    queries: int
    recipes: int
    candidates: int
    chance: float  # the HR@10 of a random order
    metrics: dict[str, dict[str, float]]  # by model
    intervals: dict[str, dict[str, dict[str, float]]]
    leads: dict[str, dict[str, float]]  # of the first model in HR@10, over each of the others
    withheld: list[str]  # the models that no report may compare it with


class Evaluated(TypedDict):
    all: Measures | None
    own: Measures | None  # on the user's test recipes, if they joined a data set's
    faithfulness: dict[str, Any] | None
    not_scored: str | None


def built(run: Run) -> Built:
    return cast(Built, run.facts("build"))


def embedded(run: Run) -> Embedded:
    return cast(Embedded, run.facts("embed"))


def evaluated(run: Run) -> Evaluated:
    return cast(Evaluated, run.facts("evaluate"))


@dataclass(frozen=True)
class Prepared:
    """It reads the run's files on first use, so a stage sees the same data whether it runs alone or chained."""

    run: Run
    seed: int

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.load(self.run)

    @cached_property
    def experiment(self) -> Experiment:
        return Experiment(self.dataset, Memory.build(self.dataset, Embeddings.load(self.run)), self.seed)

    @property
    def key(self) -> str:
        """Changes with any input of the two stages."""
        return fingerprint(self.run.key("build"), self.run.key("embed"))

    @cached_property
    def experiment_key(self) -> str:
        """Changes only with the models' code and what `experiment` gives them: recipes, split, memory and seed."""
        recipes, staples = built(self.run)["recipes"], Dataset.load(self.run, recipes=False).staples
        return fingerprint(recipes, staples, self.run.key("embed"), self.seed, method(*FITTING))


def example_dish(dataset: Dataset) -> tuple[str, ...]:
    """Apple and cocoa if the recipes have them, otherwise their two commonest ingredients. Without any, a food."""
    if not dataset.recipes:
        names = [*(pairing.food for pairing in dataset.pairings), "apple", *dataset.ingredients]
        return (next(name for name in names if name in dataset.ingredients),)
    recipes = [recipe for recipe in dataset.recipes if recipe.own] or dataset.recipes
    uses = Counter(name for recipe in recipes for name in recipe.ingredients)
    return ("apple", "cocoa") if uses["apple"] and uses["cocoa"] else tuple(name for name, _ in uses.most_common(2))
