"""What the build and embed stages leave for the stages after them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from kg.embedding.vectors import Embeddings
from kg.runs.files import fingerprint
from kg.runs.reader import Run
from kg.tables import Dataset
from recommender.data.experiment import Experiment
from recommender.data.memory import Memory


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

    @property
    def experiment_key(self) -> str:
        """Changes only with what `experiment` gives a model: recipes, their split, the memory and the seed."""
        return fingerprint(self.run.facts("build")["recipes"], self.run.key("embed"), self.seed)


def example_dish(dataset: Dataset) -> tuple[str, ...]:
    """Apple and cocoa if the recipes have them, otherwise their two commonest ingredients."""
    recipes = [recipe for recipe in dataset.recipes if recipe.own] or dataset.recipes
    uses = Counter(name for recipe in recipes for name in recipe.ingredients)
    return ("apple", "cocoa") if uses["apple"] and uses["cocoa"] else tuple(name for name, _ in uses.most_common(2))
