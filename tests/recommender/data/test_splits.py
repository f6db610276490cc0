from collections import Counter

from kg.tables import RecipeRow
from recommender.data.experiment import split_recipes

# A hundred sets, each three times.
RECIPES = [RecipeRow(str(number), (f"a{number % 100}", "salt")) for number in range(300)]


def sides(recipes):
    return {recipe.id: recipe.split for recipe in recipes}


def test_both_splits_are_80_10_10_and_only_distinct_keeps_equal_sets_together():
    distinct, random = (split_recipes(RECIPES, method, 0) for method in ("distinct", "random"))
    for split in (distinct, random):
        assert Counter(recipe.split for recipe in split) == {"train": 240, "validation": 30, "test": 30}
    assert len({(recipe.ingredients, recipe.split) for recipe in distinct}) == 100
    assert len({(recipe.ingredients, recipe.split) for recipe in random}) > 100


def test_the_seed_decides_and_the_order_of_rows_does_not():
    for method in ("distinct", "random"):
        first = sides(split_recipes(RECIPES, method, 0))
        assert sides(split_recipes(RECIPES[::-1], method, 0)) == first != sides(split_recipes(RECIPES, method, 1))
