from itertools import combinations, islice

from kg.tables import Dataset, RecipeRow
from pipelines.stages.guards import too_few_to_measure, too_few_to_train


def dataset(ingredients="abcdefghijklmnopqrst", own=0, **sizes):
    """So many different pairs in each split, each twice. The first `own` test recipes are the user's."""
    pairs = combinations(ingredients, 2)
    recipes = [
        RecipeRow("", pair, own=split == "test" and number < own, split=split)
        for split, size in sizes.items()
        for number, pair in enumerate(islice(pairs, size))
    ]
    return Dataset("", tuple(ingredients), {}, (*recipes, *recipes, RecipeRow("", ("a",), split="validation")))


def test_training_needs_twenty_different_recipes_and_a_query_to_validate_on():
    assert too_few_to_train(dataset(train=16, validation=2, test=2)) is None
    assert "19 with two ingredients" in too_few_to_train(dataset(train=15, validation=2, test=2))
    assert "validation split has a single ingredient" in too_few_to_train(dataset(train=30))


def test_a_metric_needs_fifteen_test_recipes_and_fifteen_ingredients():
    assert too_few_to_measure(dataset(test=15)) is None
    assert "14 in the test split" in too_few_to_measure(dataset(train=100, test=14))
    assert "the recipes use 8" in too_few_to_measure(dataset("abcdefgh", test=20))
    assert "of your own recipes to evaluate: 3 " in too_few_to_measure(dataset(test=20, own=3), own=True)
