"""Recipe completion on Wikibooks and based.cooking: one food is hidden, and every food but the staples is ranked."""

from collections.abc import Iterator

import numpy as np

from pipelines.measures import Result, Setting
from pipelines.measures._other_cooks import community
from recommender import Recommender
from recommender.data.queries import hide_one
from recommender.ranking import rank_hidden


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    kitchen, names = chef.kitchen, np.array(chef.ingredients)
    cooked = [recipe for name in ("wikibooks", "based-cooking") for recipe in community(chef, setting, name)]
    recipes = kitchen.vocabulary.encode(recipe.foods for recipe in cooked)
    queries = hide_one(recipes, np.arange(len(cooked)), ~kitchen.staples, np.random.default_rng(0))
    ranks = {
        "the model": rank_hidden(lambda sets: chef.score([names[row.indices].tolist() for row in sets]), queries),
        "the commonest foods": rank_hidden(lambda sets: np.tile(kitchen.counts, (sets.shape[0], 1)), queries),
    }
    for name, found in ranks.items():
        yield Result(f"HR@10 of {name}", len(queries), float(found.hit(10).mean()))
