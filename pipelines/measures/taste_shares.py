"""The values for `SHARES` in `recommender/advice/balance/palate.py`, from a run's validation recipes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from kg.foods.schema import CLEAR_TASTE, TASTES
from pipelines.measures import Result, Setting
from pipelines.measures._test_recipes import evaluated_chef
from recommender.advice.balance.palate import Palate
from recommender.advice.balance.tastes import tastes_of
from recommender.advice.kitchen import Kitchen

# How often the model may ask for a taste in a published recipe that does without it.
ASKED_IN = dict.fromkeys(TASTES, 0.02) | {"sour": 0.25, "sweet": 0.2, "fat": 0.1, "bitter": 0.002}


def measure(setting: Setting) -> Iterator[Result]:
    chef, experiment = evaluated_chef(setting)
    return shares(chef.kitchen, (row.ingredients for row in experiment.dataset.recipes if row.split == "validation"))


def shares(kitchen: Kitchen, dishes: Iterable[Sequence[str]]) -> Iterator[Result]:
    palate, without = Palate(kitchen), defaultdict[str, list[float]](list)
    for dish in dishes:
        columns = [kitchen.vocabulary[name] for name in dish]
        strengths = tastes_of([food for column in columns if (food := kitchen.foods[column])])
        for taste, share in palate.taste_shares(columns).items():
            if strengths[taste] < CLEAR_TASTE:
                without[taste].append(share)
    for taste, found in without.items():
        yield Result(taste, len(found), float(np.exp(np.quantile(found, 1 - ASKED_IN[taste]))))
