"""Whole dishes, with what a cook would say of them. The expected values are model-labelled."""

import pytest

from kg.errors import MirepoixError
from kg.foods.schema import TASTES
from kg.foods.table import food_table
from kg.reading.grams import Scales
from pipelines.measures.balance import needs_named
from pipelines.measures.taste_shares import shares
from recommender.advice.balance.portions import portions_of

CURRY = ["chicken", "onion", "tomato", "chili", "garam masala", "salt", "vegetable oil"]


def foods(text):
    return text.split(", ")


def by_taste(needs):
    return {need.taste: need for need in needs}


@pytest.mark.parametrize(
    ("dish", "taste", "mender"),
    [
        ("pork, cream, cheese, potato", "sour", "lemon"),
        ("salmon, butter, dill", "sour", "lemon"),
        ("avocado, onion, cilantro, salt", "sour", "lime"),
        ("lemon, lime, water", "sweet", "sugar"),
        ("rhubarb, flour, butter", "sweet", "sugar"),
        ("lentil, onion, carrot, water", "salty", "salt"),
        ("chicken, rice, ginger, garlic", "salty", "soy sauce"),
        ("bread flour, water, yeast", "salty", "salt"),
        ("sugar, butter, cream", "salty", "salt"),
        ("caramel, chocolate", "salty", "salt"),
        ("chicken, habanero, cayenne, onion, vegetable oil", "fat", "yogurt"),
    ],
)
def test_needs(larder, dish, taste, mender):
    assert mender in by_taste(larder.balance(foods(dish)).needs)[taste].ingredients


@pytest.mark.parametrize(
    ("dish", "taste"),
    [
        ("salmon, butter, dill", "sweet"),
        ("bread flour, water, yeast, salt", "sweet"),
        ("bread flour, water, yeast, salt", "fat"),
        ("sugar, salted butter, cream", "salty"),
        ("strawberry, cream, sugar", "salty"),
        ("chicken, habanero, cayenne, coconut milk", "fat"),
    ],
)
def test_no_need(larder, dish, taste):
    assert taste not in by_taste(larder.balance(foods(dish)).needs)


@pytest.mark.parametrize(
    ("dish", "excess"),
    [
        ("anchovy, caper, olive, soy sauce", ["salty"]),
        ("bacon, feta, fish sauce, miso, lemon", ["salty"]),
        ("habanero, cayenne, wasabi, vegetable oil", ["hot"]),
        ("radicchio, endive, coffee", ["bitter"]),
        ("spaghetti, tomato, garlic, olive oil, anchovy, caper, olive, parsley", []),
        ("flour, butter, sugar, brown sugar, chocolate, egg", []),
        ("tomato, basil, mozzarella, olive oil, salt", []),
    ],
)
def test_excess(larder, dish, excess):
    assert [need.taste for need in larder.balance(foods(dish)).excess] == excess


@pytest.mark.parametrize("taste", TASTES)
def test_any_taste_can_be_complained_of(larder, taste):
    balance = larder.balance(CURRY, too=taste)
    [need] = balance.excess
    assert (need.taste, need.basis) == (taste, "asked") and len(need.ingredients) >= 3
    assert all(food_table().foods[name].tastes.get(taste, 0) < 2 for name in need.ingredients)
    assert taste not in by_taste(balance.needs)


def test_heat_is_mended_with_yogurt_or_coconut_milk_and_not_with_oil(larder):
    menders = larder.balance(CURRY, too="spicy", top=20).excess[0].ingredients
    assert menders[:2] == ("yogurt", "coconut milk") and not any(name.endswith("oil") for name in menders)
    vegan = larder.balance(["chickpea", "chili"], too="hot", diet="vegan").excess[0].ingredients
    assert "coconut milk" in vegan and "yogurt" not in vegan


def test_an_unknown_taste_is_refused(larder):
    with pytest.raises(MirepoixError, match="Did you mean 'salty'"):
        larder.balance(CURRY, too="saltey")


@pytest.mark.parametrize(
    ("title", "line", "rest", "poured_away"),
    [
        ("Dinner", "2 tbsp salt, for the pasta water", "400 g spaghetti", True),
        ("Dinner", "2 tbsp salt", "400 g spaghetti", True),
        ("Dinner", "4 quarts water", "1 lb penne", True),
        ("Dinner", "1 tsp salt", "400 g spaghetti", False),
        ("Noodle soup", "2 tbsp salt", "400 g spaghetti", False),
        ("Dinner", "6 tbsp salt", "500 g potatoes", False),
        ("Dinner", "2 tbsp salt, for boiling", "500 g potatoes", True),
        ("Dinner", "2 kg rock salt", "1 sea bass", True),
        ("Dinner", "1 litre oil, for deep frying", "1 kg potatoes", True),
        ("Fried chicken", "2 cups vegetable oil", "1 lb chicken", True),
        ("Carrot cake", "1 1/2 cups vegetable oil", "2 cups flour", False),
    ],
)
def test_what_is_poured_away(larder, title, line, rest, poured_away):
    first, _ = portions_of(larder.read(f"{title}\nServes 4\n{line}\n{rest}"), Scales())
    assert first.is_poured_away == poured_away


def test_the_measures_count_each_case(larder):
    dishes = [foods("salmon, butter, dill, lemon"), foods("flour, sugar, egg, butter"), foods("lemon, lime, vinegar")]
    found = {finding.what: finding[1:] for finding in needs_named(larder, dishes)}
    assert found["sour is named first, with its only such food taken out"] == (1, 1.0)
    assert found["sweet is named first, with its only such food taken out"] == (1, 1.0)
    assert found["sour is named first, where it never had such a food"] == (1, 0.0)
    [sour] = [finding for finding in shares(larder.kitchen, dishes) if finding.what == "sour"]
    assert sour.cases == 1 and 0 < sour.value < 1
