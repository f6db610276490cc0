import pytest

from kg.foods.bans import ban_named
from kg.foods.contents import Contents
from kg.foods.diets import suits
from kg.foods.table import food_table
from kg.tables import Dataset, DietFacts


def facts_of(*names, parts=None):
    return Contents(Dataset("test", tuple(sorted(names)), {}, (), parts=parts or {}))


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


def test_a_food_that_the_table_lacks_has_only_what_its_parts_say():
    facts = facts_of("butter", "house butter", "zorb", parts={"house butter": ("butter",)})
    assert facts.keys() == {"butter", "house butter"}
    assert facts["butter"] == DietFacts(("dairy",), ("cream", "dairy", "milk"), "model-labelled")
    assert facts["house butter"].contains == ("dairy",) and not suits(facts["house butter"], "egg-free")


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


def test_what_some_versions_have_stays_apart_from_what_all_have(shipped):
    assert (shipped("pasta").contains, shipped("pasta").possible) == (("egg", "gluten", "wheat"), ("egg",))


def test_a_vague_food_rules_out_no_allergen_and_its_kinds_do(shipped):
    assert not suits(shipped("sauce"), "lupin-free") and suits(shipped("soy sauce"), "lupin-free")
