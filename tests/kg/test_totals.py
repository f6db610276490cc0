import numpy as np

from kg.tables import Dataset, RecipeRow
from kg.totals import TOTALS_FILE, Totals

APPLE, BEEF, CLOVE, DATE = range(4)
RECIPES = [
    *[(("apple", "clove"), "british", "pie")] * 3,
    (("apple", "clove"), "french", "cake"),
    (("apple", "beef", "clove"), "", "stew"),
    (("beef",), "french", ""),
]
DATASET = Dataset(
    "test",
    ("apple", "beef", "clove", "date"),
    {},
    tuple(RecipeRow(str(at), foods, cuisine, dish=dish) for at, (foods, cuisine, dish) in enumerate(RECIPES)),
)


def test_counts_survive_storage(tmp_path):
    Totals.count(DATASET).save(tmp_path)
    totals = Totals.read(tmp_path / TOTALS_FILE)
    assert (totals.recipes, totals.foods.tolist()) == (6, [5, 2, 5, 0])
    assert totals.partners(CLOVE).tolist() == [5, 1, 0, 0]
    assert np.allclose(totals.expected(BEEF), [10 / 6, 4 / 6, 10 / 6, 0])
    assert totals.cuisines.names.tolist() == ["british", "french"]
    assert totals.cuisines.foods.tolist() == [[3, 0, 3, 0], [1, 1, 1, 0]]
    assert totals.leader(totals.dishes, CLOVE, APPLE) == ("pie", 3)
    assert totals.leader(totals.dishes, BEEF, APPLE) == ("stew", 1)
    assert totals.leader(totals.cuisines, BEEF, APPLE) is None
    assert totals.leader(totals.cuisines, CLOVE, DATE) is None
    assert (totals.known(0), totals.in_words(0), totals.in_words(1)) == (0, "no recipe", "1 recipe")


def test_a_pack_has_no_count_under_three_and_never_calls_one_zero():
    totals = Totals.count(DATASET).for_pack()
    assert totals.foods.tolist() == [5, 0, 5, 0]
    assert totals.partners(APPLE).tolist() == [0, 0, 5, 0]
    assert (totals.dishes.names.tolist(), totals.dishes.sizes.tolist()) == (["pie"], [3])
    assert totals.leader(totals.dishes, APPLE, CLOVE) == ("pie", 3)
    assert (totals.known(0), totals.in_words(0)) == (None, "fewer than three recipes")


def test_a_recipe_counts_once_for_each_kind_above_its_foods(tmp_path):
    names = ("butter", "cod", "fish", "lemon", "peanut butter", "salmon")
    recipes = {
        "Lemon Salmon": "lemon,salmon",
        "Fish Pie with Lemons": "cod,lemon,salmon",
        "Supper": "fish,lemon",
        "Peanut Butter Cod with Lemon": "butter,cod,peanut butter",
    }
    rows = tuple(RecipeRow(title, tuple(foods.split(",")), "nordic", title) for title, foods in recipes.items())
    Totals.count(Dataset("test", names, {}, rows)).save(tmp_path)
    totals, fish, lemon = Totals.read(tmp_path / TOTALS_FILE), names.index("fish"), names.index("lemon")
    assert totals.foods.tolist() == [1, 2, 1, 3, 1, 2]
    assert totals.by_kind.foods.tolist() == [1, 2, 4, 3, 1, 2]
    assert totals.by_kind.partners(fish).tolist() == [1, 1, 0, 3, 1, 1]  # Only the pie has salmon and another fish.
    assert totals.by_kind.leader(totals.by_kind.cuisines, fish, lemon) == ("nordic", 3)
    assert totals.titles.foods.tolist() == [0, 1, 3, 2, 1, 1]
    packed = totals.for_pack()
    assert (packed.by_kind.partners(fish)[lemon], packed.titles.partners(fish)[lemon]) == (3, 0)
