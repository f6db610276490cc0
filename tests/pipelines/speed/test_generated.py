from collections import Counter

import pandas as pd
import pytest

from kg.inputs.merge import add_user_data
from kg.inputs.options import UserData
from kg.sources.catalogue import load_dataset
from kg.tables import Dataset, RecipeRow
from pipelines.speed.bench import Bench
from pipelines.speed.generated import write_ingredients, write_recipes, write_walks
from pipelines.speed.scale import free_text


def test_generated_recipes_are_read_whole_and_are_not_mere_copies(tmp_path):
    starter = load_dataset("starter")
    write_recipes(tmp_path / "recipes.csv", starter, 2000)
    recipes = add_user_data(starter, UserData(tmp_path / "recipes.csv"))[0].recipes
    assert len(recipes) == 2000
    assert len({recipe.ingredients for recipe in recipes}) > 1900
    ours, real = (sum(len(recipe.ingredients) for recipe in both) / len(both) for both in (recipes, starter.recipes))
    assert real - 1 < ours < real + 0.5


def test_every_generated_ingredient_is_described_and_cooked_with(tmp_path):
    starter, recipes, attributes = load_dataset("starter"), tmp_path / "recipes.csv", tmp_path / "attributes.csv"
    names = write_ingredients(attributes, starter, 1600)
    write_recipes(recipes, starter, 1200, spread=names)
    merged = add_user_data(starter, UserData(recipes, attributes))[0]
    assert len(merged.ingredients) == 1600
    assert {name for recipe in merged.recipes for name in recipe.ingredients} == set(names)
    assert set(merged.attributes["foodCategory"]) == set(names)


def test_walks_are_read_whole_and_a_smaller_file_is_the_start_of_a_larger(tmp_path):
    starter, read = load_dataset("starter"), {}
    for count in (300, 3000):
        write_walks(tmp_path / f"{count}.parquet", starter, count, foods=50)
        read[count] = add_user_data(starter, UserData(tmp_path / f"{count}.parquet"))[0].recipes
    assert (len(read[3000]), read[3000][:300]) == (3000, read[300])
    assert len({name for recipe in read[3000] for name in recipe.ingredients}) == 50


def test_free_text_is_varied_and_is_read_whole(tmp_path):
    found = {figure.name: figure.value for figure in free_text(Bench("starter", None, tmp_path), 100)}
    assert found["recipes read"] == 100
    assert found["distinct lines"] > 0.9 * found["their lines"] > 300


def test_a_walk_goes_from_a_food_to_its_partners(tmp_path):
    pairs = Dataset("pairs", ("a", "b", "c", "d"), {}, (RecipeRow("1", ("a", "b")), RecipeRow("2", ("c", "d"))))
    write_walks(tmp_path / "walks.parquet", pairs, 1000, foods=4)
    sets = Counter(map("".join, pd.read_parquet(tmp_path / "walks.parquet")["ingredients"]))
    # A draw strays to the other pair once in a hundred, and a walk has ten draws after its first, on average.
    assert (sets["ab"] + sets["cd"]) / 1000 == pytest.approx(0.99**10, abs=0.03)
