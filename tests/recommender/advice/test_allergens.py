import pytest

from kg.foods.diets import DISCLAIMER
from kg.reading.recipe import Draft, DraftLine

FIFTEEN = [
    "gluten",
    "wheat",
    "crustacean",
    "mollusc",
    "fish",
    "egg",
    "dairy",
    "peanut",
    "nut",
    "soy",
    "sesame",
    "celery",
    "mustard",
    "lupin",
    "sulphite",
]


def found(answer):
    return {name: each.status for name, each in answer.items() if each.status != "none"}


def test_each_allergen_has_a_status_and_the_lines_responsible(larder):
    answer = larder.allergens("Biscuits\nServes 4\n200 g flour\n100 g butter\n2 tbsp milk\n50 g raisins\n1 tsp salt")
    assert list(answer) == FIFTEEN
    assert found(answer) == {"gluten": "contains", "wheat": "contains", "dairy": "contains", "sulphite": "may contain"}
    assert answer["dairy"].lines == ("100 g butter", "2 tbsp milk")
    assert answer["dairy"].foods == ("butter", "milk")
    assert answer["peanut"].lines == ()
    assert answer.title == "Biscuits"
    assert {"vegetarian", "nut-free"} <= set(answer.diets)
    assert {"vegan", "gluten-free", "sulphite-free"}.isdisjoint(answer.diets)
    assert answer.notes == (DISCLAIMER,)


@pytest.mark.parametrize("line", ["2 tbsp zorblax", "1 cup soup", "sauce", "snack", "topping", "sugar (花生)"])
def test_an_unknown_or_vague_line_stops_nothing_and_clears_nothing(larder, line):
    answer = larder.allergens(["2 eggs", line])
    assert found(answer) == dict.fromkeys(FIFTEEN, "unknown") | {"egg": "contains"}
    assert answer["nut"].lines == answer.unknown == (line,)
    assert {"vegan", "vegetarian", "nut-free"}.isdisjoint(answer.diets)


def test_a_text_without_any_food_is_not_cleared(larder):
    answer = larder.allergens(["Serves 4"])
    assert (found(answer), answer.diets) == (dict.fromkeys(FIFTEEN, "unknown"), ())


@pytest.mark.parametrize(
    ("line", "contains", "may_contain"),
    [
        ("butter or olive oil", "", "dairy"),
        ("butter or ghee", "dairy", ""),
        ("rice (may contain nuts)", "", "nut"),
        ("rice (contains gluten)", "gluten", "wheat"),
        ("oats (contain gluten)", "gluten", ""),
        ("gluten-free oats", "", ""),
        ("rice (not nut free)", "", "nut peanut"),
        ("cheddar (not vegetarian)", "dairy", ""),
        ("lactose-free milk", "dairy", ""),
        ("sunflower lecithin", "", ""),
        ("E1105", "egg", ""),
        ("50 ml whisky", "", ""),
    ],
)
def test_what_is_certain_stays_apart_from_what_may_be(larder, line, contains, may_contain):
    expected = dict.fromkeys(contains.split(), "contains") | dict.fromkeys(may_contain.split(), "may contain")
    assert found(larder.allergens(["1 cup water", line])) == expected


def test_a_declaration_has_what_it_names_and_a_recipe_what_products_may_have(larder):
    label = "Sugar, Dark Chocolate (12%), Spices, Natural Flavouring, CASHEW NUT Paste, Preservative: E220."
    assert found(larder.allergens(label)) == {"nut": "contains", "sulphite": "contains"}
    assert found(larder.allergens(["100 g dark chocolate"])) == {"dairy": "may contain", "soy": "may contain"}
    assert larder.allergens(["1 tsp spices"])["mustard"].status == "unknown"


def test_a_word_that_nothing_knows_is_unknown_in_a_declaration_too(larder):
    answer = larder.allergens("WHEAT Flour (60%), Zorblax, Preservative: E202.")
    assert (answer["wheat"].status, answer["egg"].status) == ("contains", "unknown")


def test_the_own_cells_of_a_dish_count(larder):
    answer = larder.allergens(Draft((DraftLine("rice"), DraftLine("sugar")), contains="milk", may_contain="nuts"))
    assert found(answer) == {"dairy": "contains", "nut": "may contain"}


def test_a_food_that_only_a_step_names_is_pointed_out(larder):
    answer = larder.allergens(
        "200 g rice\n2 eggs\nMethod\n1. Toast the rice and beat the eggs.\n2. Stir in 2 tbsp tahini."
    )
    assert found(answer) == {"egg": "contains"}
    assert answer.notes[0] == "Named only in a step, and not counted: 'tahini'."
