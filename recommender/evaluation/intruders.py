"""Whether the ingredient that `odd_one_out` names is the one that was slipped into a dish."""

from collections.abc import Iterable

import numpy as np

from kg.errors import MirepoixError
from kg.reading.recipe import MAX_LINES, Ingredient, Line, Recipe
from recommender.advice.recommender import Recommender
from recommender.data.experiment import Experiment
from recommender.models.base import Model

_MOST_RECIPES = 1000


def intruders_found(model: Model, experiment: Experiment) -> dict[str, dict[str, float]]:
    """The share of test recipes in which a random added ingredient is named, and what guessing would give."""
    rng, counts = np.random.default_rng([experiment.seed, 7]), experiment.train.counts
    rows = rng.permutation(experiment.test.recipes)[:_MOST_RECIPES]
    dishes = [experiment.recipes[[row]].indices.tolist() for row in rows]
    dishes = [dish for dish in dishes if 2 <= len(dish) < min(len(experiment.train.warm), MAX_LINES)]
    if not dishes:
        raise MirepoixError("This run has no test recipes to measure on. Use more recipes.")
    chef, shares = Recommender(experiment.training_set, model), {}
    names = chef.ingredients
    for name, chances in (("drawn evenly", counts > 0), ("drawn by popularity", counts)):
        found = []
        for dish in dishes:
            open_chances = chances.astype(np.float64)
            open_chances[dish] = 0
            intruder = int(rng.choice(len(counts), p=open_chances / open_chances.sum()))
            recipe = _recipe_of(names[column] for column in sorted([*dish, intruder]))
            found.append(chef.odd_one_out(recipe)[0].ingredient == names[intruder])
        shares[name] = float(np.mean(found))
    shares["by guessing"] = float(np.mean([1 / (len(dish) + 1) for dish in dishes]))
    return {name: {"cases": len(dishes), "value": share} for name, share in shares.items()}


def _recipe_of(names: Iterable[str]) -> Recipe:
    """The run's own names need no reading."""
    lines = (Line(name, "ingredient", place, (Ingredient(name, name, "exact"),)) for place, name in enumerate(names))
    return Recipe(tuple(lines))
