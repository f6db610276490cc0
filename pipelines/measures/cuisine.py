"""Given two foods of another source's recipe and its cuisine, how many of ten likely suggestions are in the recipe."""

from collections.abc import Iterator

import numpy as np

from kg.sources.catalogue import load_dataset
from pipelines.measures import Result, Setting
from pipelines.measures._other_cooks import Cooked, community, foods_in
from recommender import Recommender

_MOST = 600  # recipes of a collection
_FEWEST_FOODS = 5
_OF_ONE_CUISINE = {"chinese": "chinese", "filipino": "filipino", "kenyan": "east african"}
_CULINARYDB = {"italy": "italian", "indian subcontinent": "indian"}


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    for source, recipes in collections(chef, setting).items():
        with_cuisine, without = precisions(chef, recipes)
        yield Result(f"{source}, with the cuisine", len(recipes), with_cuisine)
        yield Result(f"{source}, without it", len(recipes), without)


def collections(chef: Recommender, setting: Setting) -> dict[str, list[Cooked]]:
    found = {
        "wikibooks": list(community(chef, setting, "wikibooks")),
        "indian": list(community(chef, setting, "indian", 2 * _MOST)),
    }
    for name, cuisine in _OF_ONE_CUISINE.items():
        found[name] = [recipe._replace(cuisine=cuisine) for recipe in community(chef, setting, name, _MOST)]
    setting.file("culinarydb")
    published = load_dataset("culinarydb", setting.data_dir).recipes
    for region, cuisine in _CULINARYDB.items():
        rows = [row for row in published if row.cuisine == region]
        some = rows[:: 1 + len(rows) // _MOST]
        found[f"culinarydb, {cuisine}"] = [Cooked(foods_in(chef, list(row.ingredients)), cuisine) for row in some]
    kept = {name: [each for each in found[name] if each.cuisine and len(each.foods) >= _FEWEST_FOODS] for name in found}
    return {name: recipes for name, recipes in kept.items() if recipes}


def precisions(chef: Recommender, recipes: list[Cooked]) -> tuple[float, float]:
    """With the cuisine and without it, for the same two foods."""
    rng, hits = np.random.default_rng(0), np.zeros(2)
    for recipe in recipes:
        given = rng.choice(recipe.foods, 2, replace=False).tolist()
        for at, cuisine in enumerate((recipe.cuisine, None)):
            offered = chef.suggest(given, top=10, mode="likely", cuisine=cuisine)
            hits[at] += sum(item.ingredient in recipe.foods for item in offered)
    return tuple((hits / (10 * len(recipes))).tolist())
