"""`balance` and `odd_one_out` on a run's test recipes, with the models that did not learn from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from kg.errors import MirepoixError
from kg.foods.schema import CLEAR_TASTE
from pipelines.measures import Result, Setting
from pipelines.measures._slips import slips_found
from pipelines.measures._test_recipes import evaluated_chef, tested_pages
from recommender import Recommender
from recommender.advice.balance.proportions import proportions_of, why_none
from recommender.evaluation.intruders import intruders_found

_RECIPES = 2000


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    if not proportions_of(chef.kitchen):
        raise MirepoixError(why_none(chef.kitchen))
    yield from slips_found(chef, tested_pages(setting, _RECIPES))
    chef, experiment = evaluated_chef(setting)
    dishes = [row.ingredients for row in experiment.dataset.recipes if row.split == "test"][:_RECIPES]
    yield from needs_named(chef, dishes)
    for how, found in intruders_found(chef.kitchen.model, experiment).items():
        yield Result(f"odd one out: intruders named, {how}", int(found["cases"]), found["value"])


def needs_named(chef: Recommender, dishes: Sequence[Sequence[str]]) -> Iterator[Result]:
    """Whether a taste is the first need of a dish whose only food with that taste was taken out."""
    tastes = {name: food.tastes for name, food in zip(chef.ingredients, chef.kitchen.foods, strict=True) if food}
    for taste in "sour", "sweet":
        outcomes = defaultdict[str, list[bool]](list)
        for dish in dishes:
            rest = [name for name in dish if tastes.get(name, {}).get(taste, 0) < CLEAR_TASTE]
            case = {0: "where it never had such a food", 1: "with its only such food taken out"}.get(
                len(dish) - len(rest)
            )
            if case and len(rest) >= 2:
                needs = chef.balance(rest, skip_unknown=True).needs
                outcomes[case].append(bool(needs) and needs[0].taste == taste)
        for case, found in sorted(outcomes.items(), reverse=True):
            yield Result(f"{taste} is named first, {case}", len(found), float(np.mean(found)))
