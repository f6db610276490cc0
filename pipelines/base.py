"""The run that `--start-from` names, and what a new run takes over from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from pathlib import Path

from kg.errors import MirepoixError
from kg.runs.reader import Run
from kg.tables import Dataset, stored_recipes
from kg.totals import BASE_TOTALS_FILE, TOTALS_FILE, Totals, stored_totals
from recommender.models.registry import SERVED, load_model
from recommender.models.tailored import Placement, Tailored


@dataclass(frozen=True)
class Base:
    """The run or pack that is adapted."""

    run: Run

    @classmethod
    def open(cls, path: Path) -> "Base":
        run = Run.open(path, "pipeline")
        if run.has(BASE_TOTALS_FILE) and Totals.read(run.file(TOTALS_FILE)).recipes:
            raise MirepoixError(
                f"{run.root} was itself adapted from another run. Start from that one, and give all your recipes."
            )
        run.file(f"{SERVED}.json")
        return cls(run)

    @cached_property
    def dataset(self) -> Dataset:
        """Its foods, with no recipe."""
        return replace(Dataset.load(self.run, recipes=False), packed=False, files=())

    @property
    def hides_recipes(self) -> bool:
        """Whether its model learned from recipes that it does not hold, so that any of the user's may be among them."""
        return self.run.is_pack or self.run.has(BASE_TOTALS_FILE)

    def without_seen_tests(self, dataset: Dataset) -> Dataset:
        """Recipes that the base is known to have learned from are for training alone."""
        seen = {recipe.ingredients for recipe in stored_recipes(self.run)}
        recipes = (row._replace(split="train") if row.ingredients in seen else row for row in dataset.recipes)
        return replace(dataset, recipes=tuple(recipes))

    def save_totals(self, dataset: Dataset, out: Path) -> None:
        known = set(self.dataset.ingredients)
        stored_totals(self.run)[0].widened([name in known for name in dataset.ingredients]).save(out, BASE_TOTALS_FILE)

    def model_for(self, dataset: Dataset) -> Tailored:
        model, known = load_model(self.run, SERVED), self.dataset.ingredients
        if isinstance(model, Tailored):  # It learned nothing, and `dataset` has the foods and pairings that it added.
            model, known = model.base, tuple(compress(known, ~model.tensors["is_new"]))
        return Tailored.unchanged(model, Placement.of(dataset, known))
