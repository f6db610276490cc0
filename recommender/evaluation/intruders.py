"""Whether the ingredient that fits a dish least is the one that was slipped into it."""

import numpy as np

from kg.errors import MirepoixError
from recommender.advice.leave_one_out import fits
from recommender.data.experiment import Experiment
from recommender.models.base import Model

_MOST_RECIPES = 1000


def intruders_found(model: Model, experiment: Experiment) -> dict[str, dict[str, float]]:
    """The share of test recipes in which a random added ingredient fits least, and what guessing would give."""
    rng, counts = np.random.default_rng([experiment.seed, 7]), experiment.train.counts
    rows = rng.permutation(experiment.test.recipes)[:_MOST_RECIPES]
    dishes = [experiment.recipes[[row]].indices.tolist() for row in rows]
    dishes = [dish for dish in dishes if len(dish) < len(experiment.train.warm)]
    if not dishes:
        raise MirepoixError("This run has no test recipes to measure on. Use more recipes.")
    shares = {}
    for name, chances in (("drawn evenly", counts > 0), ("drawn by popularity", counts)):
        found = []
        for dish in dishes:
            open_chances = chances.astype(np.float64)
            open_chances[dish] = 0
            intruder = int(rng.choice(len(counts), p=open_chances / open_chances.sum()))
            found.append(fits(model, [*dish, intruder], counts)[0].argmin() == len(dish))
        shares[name] = float(np.mean(found))
    shares["by guessing"] = float(np.mean([1 / (len(dish) + 1) for dish in dishes]))
    return {name: {"cases": len(dishes), "value": share} for name, share in shares.items()}
