import pytest

from kg.errors import MirepoixError
from recommender.rating.features import RecipeText
from recommender.rating.study import split_recipes


def recipes(distinct, copies):
    return [RecipeText((f"{copy} cups",), (str(number),)) for copy in range(copies) for number in range(distinct)]


def names_by_part(corpus, protocol="full", seed=0):
    return [{corpus[at].names for at in part} for part in split_recipes(corpus, protocol, seed)]


def test_duplicates_stay_on_one_side():
    parts = names_by_part(recipes(100, 3))
    assert [len(part) for part in parts] == [70, 10, 20]
    assert len(set.union(*parts)) == 100


def test_the_seed_decides_and_the_order_of_rows_does_not():
    corpus = recipes(100, 1)
    assert names_by_part(corpus) == names_by_part(corpus[::-1]) != names_by_part(corpus, seed=1)


def test_the_posters_sizes():
    corpus = recipes(4000, 2)
    assert [len(part) for part in split_recipes(corpus, "poster", 0)] == [5000, 1000, 1000]
    assert len(set.union(*names_by_part(corpus, "poster"))) == 3500
    with pytest.raises(MirepoixError, match="takes 7,000"):
        split_recipes(recipes(6999, 1), "poster", 0)


def test_amounts_order_and_case_do_not_make_a_recipe_distinct():
    assert RecipeText.of(["2 Eggs", "1 cup milk"]).names == RecipeText.of(["milk", "1 egg, beaten"]).names
