"""The run that `--start-from` names, and what a new run takes over from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kg.errors import MirepoixError
from kg.foods.contents import upgraded_facts
from kg.reading.matcher import Matcher
from kg.runs.reader import Run
from kg.tables import Dataset, DietFacts, stored_recipes
from kg.totals import BASE_TOTALS_FILE, TOTALS_FILE, Totals
from recommender.models.registry import SERVED, load_model
from recommender.models.tailored import Placement, Tailored


@dataclass(frozen=True)
class Base:
    """The run or pack that is adapted."""

    run: Run

    @classmethod
    def open(cls, path: Path) -> "Base":
        run = Run.open(path, "pipeline")
        if run.has(BASE_TOTALS_FILE):
            raise MirepoixError(
                f"{run.root} was itself started from another run. Start from that one, and give all your recipes."
            )
        run.file(f"{SERVED}.json")
        return cls(run)

    @cached_property
    def dataset(self) -> Dataset:
        """Its foods, with no recipe."""
        dataset = replace(Dataset.load(self.run, recipes=False), packed=False, files=())
        return dataset if self.run.has(TOTALS_FILE) else replace(dataset, diets=upgraded_facts(dataset))

    def with_parts(self, dataset: Dataset) -> Dataset:
        """Note of each new food the known ones that its name has: yuzu kosho and mayonnaise, for yuzu kosho mayo."""
        known = self.dataset
        matcher, parts = Matcher(known.ingredients, known.synonyms), dict(dataset.parts)
        for name in sorted(set(dataset.ingredients) - set(known.ingredients)):
            match = matcher.match(name)
            named = {*match.ingredients, *(matcher.match(food).ingredient for food in match.written)}
            if found := sorted(filter(None, named)):
                parts[name] = tuple(found)
        return replace(dataset, parts=parts)

    def carried_into(self, dataset: Dataset) -> Dataset:
        """With the base's bans, and with no test recipe that the base has learned from.

        The user may lift a ban that came from the table of foods, but not one that a user gave the base.
        """
        diets = {**self.dataset.diets, **dataset.diets}
        for name, old in self.dataset.diets.items():
            if (new := diets[name]) != old and (old.origin == "user" or new.origin != "user"):
                contains, made_of = sorted({*old.contains, *new.contains}), sorted({*old.made_of, *new.made_of})
                diets[name] = DietFacts(tuple(contains), tuple(made_of), old.origin, old.unstated)
        seen = {recipe.ingredients for recipe in stored_recipes(self.run)}
        recipes = (row._replace(split="train") if row.ingredients in seen else row for row in dataset.recipes)
        return replace(dataset, diets=diets, recipes=tuple(recipes))

    def save_totals(self, dataset: Dataset, out: Path) -> None:
        known = set(self.dataset.ingredients)
        Totals.load(self.run).widened([name in known for name in dataset.ingredients]).save(out, BASE_TOTALS_FILE)

    def model_for(self, dataset: Dataset) -> Tailored:
        return Tailored.unchanged(load_model(self.run, SERVED), Placement.of(dataset, self.dataset.ingredients))
