import pytest

from kg.foods.bans import ban_named
from kg.foods.contents import diet_facts, upgraded_facts
from kg.foods.diets import suits
from kg.foods.table import food_table
from kg.tables import Dataset, DietFacts


def facts_of(*names, parts=None):
    return diet_facts(Dataset("test", tuple(sorted(names)), {}, (), parts=parts or {}))


@pytest.mark.parametrize(
    ("food", "dropped", "kept"),
    [
        ("peanut", "peanut butter, peanut oil, roasted peanut, mixed nuts, nut", "walnut, almond, pea"),
        ("nut", "walnut, peanut oil, marzipan, pesto", "nutmeg, coconut, water chestnut"),
        ("pork", "bacon, lard, ham, fried pork, sausage, gelatin, meat", "beef, chicken liver, rabbit"),
        ("pig", "pork, prosciutto", "pigeon pea"),
        ("milk", "cheddar cheese, ghee, chocolate, pesto", "coconut milk, milkfish, cocoa"),
        ("cheese", "parmesan, pizza", "butter"),
        ("egg", "mayonnaise, coleslaw, pasta", "eggplant"),
        ("wheat", "soy sauce, flour, bread", "buckwheat, rice flour"),
        ("flour", "wheat, macaroni", "rice"),
        ("soy", "soybean, tofu, teriyaki sauce", "bean"),
        ("chocolate", "cocoa, cacao, brownie", "carob"),
        ("cocoa", "chocolate, white chocolate", "coconut"),
        ("cayenne", "chili, jalapeno, hot sauce", "black pepper, bell pepper"),
        ("oats", "oat, oatmeal", "goat cheese"),
        ("grape", "red wine, cognac, raisin, sherry vinegar", "grapefruit"),
        ("lemon", "lemon juice, lemon peel oil", "lemongrass, lemon sole"),
        ("fish", "salmon, worcestershire sauce, dashi", "crayfish, cuttlefish"),
        ("mushroom", "shiitake, porcini", "oyster"),
        ("apple", "cider, apple brandy", "pineapple"),
        ("gluten", "barley, beer", "glutinous rice"),
        ("Peppers", "bell pepper, jalapeno", "black pepper"),
        ("nuts", "walnut, peanut", "nutmeg"),
        ("tree nuts", "walnut, marzipan", "peanut"),
        ("red meat", "beef, bacon, lamb, meat", "chicken, duck"),
        ("lactose", "ghee, cheddar", "oat milk"),
        ("crustaceans", "shrimp, shrimp paste", "mussel"),
        ("alliums", "leek, garlic powder, chive", "fennel"),
        ("seafood", "clam, fish sauce", "nori"),
    ],
)
def test_a_ban_reaches_parts_kinds_and_other_names(shipped, food, dropped, kept):
    def is_banned(name):
        return ban_named(food).covers(food_table().named(name).name, shipped(name))

    assert [name for name in dropped.split(", ") if not is_banned(name)] == []
    assert [name for name in kept.split(", ") if is_banned(name)] == []


def test_only_known_ingredients_of_the_data_set_have_facts():
    assert facts_of("butter", "house butter", parts={"house butter": ("butter",)}) == {
        "butter": DietFacts(("dairy",), ("cream", "dairy", "milk"), "model-labelled")
    }


def test_listed_parts_add_to_a_row_and_are_followed_to_the_end():
    parts = {"ketchup": ("relish", "secret"), "relish": ("mayonnaise", "ketchup")}
    ketchup = facts_of("ketchup", parts=parts)["ketchup"]
    assert "egg" in set(ketchup.contains) - set(facts_of("ketchup")["ketchup"].contains)
    assert {"tomato", "relish", "mayonnaise", "egg"} <= set(ketchup.made_of)
    assert "ketchup" not in ketchup.made_of


def test_kinds_that_a_source_lists_as_parts_do_not_spread():
    parts = {"rabbit": ("meat",), "salmon": ("coho salmon", "pink salmon")}
    facts = facts_of("rabbit", "salmon", "coho salmon", parts=parts)
    assert "pork" not in facts["rabbit"].made_of
    assert "pink salmon" in facts["salmon"].made_of
    assert "pink salmon" not in facts["coho salmon"].made_of


def test_an_allergens_column_adds_to_the_table_and_speaks_for_allergens_alone():
    column = {"rice": ("sesame seeds",), "house dip": ("milk", "cashew"), "house oil": ("zorblax",), "tofu": ("none",)}
    names = ("house dip", "house oil", "rice", "rice flour", "tofu")
    facts = diet_facts(Dataset("test", names, {"Allergens": column}, ()))
    passed = {
        name: [diet for diet in ("sesame-free", "nut-free", "soy-free", "vegetarian") if suits(facts[name], diet)]
        for name in names
    }
    assert passed == {
        "house dip": ["sesame-free", "soy-free"],
        "house oil": [],
        "rice": ["nut-free", "soy-free", "vegetarian"],
        "rice flour": ["nut-free", "soy-free", "vegetarian"],
        "tofu": ["sesame-free", "nut-free", "vegetarian"],
    }


def test_facts_that_knew_eight_diets_keep_the_users_word_and_fail_closed_on_the_rest():
    stored = {
        "soy sauce": DietFacts((), ("soybean",), "user"),
        "house dip": DietFacts(("dairy",), ("tahini",), "user"),
        "tahini": DietFacts((), ("sesame",), "model-labelled"),
    }
    facts = upgraded_facts(Dataset("test", tuple(sorted(stored)), {}, (), diets=stored))
    assert facts["soy sauce"].contains == ("soy",)
    assert facts["tahini"].contains == ("sesame",)
    assert facts["house dip"].contains == ("dairy", "sesame")
    assert suits(facts["house dip"], "gluten-free")
    assert not suits(facts["house dip"], "celery-free")
