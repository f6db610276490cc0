from kg.cuisines import typical_cuisines, with_cuisines
from kg.tables import CUISINE, Dataset, RecipeRow


def recipes(cuisine, *sets, split="train"):
    return tuple(RecipeRow("", tuple(names.split()), cuisine, split=split) for names in sets)


def test_an_edge_needs_two_recipes_and_the_overall_rate():
    thai = recipes("thai", "lime salt", "lime salt", "oil salt", "oil salt basil")
    greek = recipes("greek", "oil salt", "oil salt")
    unlabelled = recipes("", "basil oil", "basil oil")
    # Oil is in 2/4 of the Thai recipes and 4/6 overall. Salt is everywhere at exactly the overall rate.
    expected = {"lime": ("thai",), "oil": ("greek",), "salt": ("greek", "thai")}
    assert typical_cuisines(thai + greek + unlabelled) == expected


def test_held_out_recipes_give_no_edge_and_stated_ones_stay():
    held_out = recipes("greek", "oil", "oil", split="test") + recipes("greek", "oil", "oil", split="validation")
    assert CUISINE not in with_cuisines(Dataset("", ("oil",), {}, held_out)).attributes
    dataset = Dataset("", ("lime", "oil"), {CUISINE: {"lime": ("cuban",)}}, recipes("thai", "lime", "lime") + held_out)
    assert with_cuisines(dataset).attributes[CUISINE] == {"lime": ("cuban", "thai")}
