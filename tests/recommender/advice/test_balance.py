"""Whole dishes, with what a cook would say of them. The expected values are model-labelled."""

import re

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


def test_six_tablespoons_of_salt_draw_comment(larder):
    balance = larder.balance(["500 g potatoes", "6 tbsp salt"])
    [salty], [slip] = balance.excess, balance.slips
    assert (salty.taste, salty.basis, slip.line) == ("salty", "weighed", "6 tbsp salt")
    assert balance.levels[0].percent == pytest.approx(17.4, abs=0.3)  # 106 g, by the sodium of 109.5 g, in 609.5 g
    assert "potato" not in salty.ingredients


@pytest.mark.parametrize(
    ("recipe", "kind"),
    [
        ("400 g spaghetti, 2 tbsp salt for the pasta water, 150 g guanciale, 4 egg yolks, 50 g pecorino", "pasta"),
        ("1 lb spaghetti, 4 quarts water, 2 tbsp salt, 4 cloves garlic, 1/3 cup olive oil", "pasta"),
        ("1 kg potatoes, 1 litre vegetable oil for deep frying, 1 tsp salt", "savoury dish"),
        ("Bread, 500 g bread flour, 350 ml water, 7 g yeast, 10 g salt", "savoury bread"),
        ("Bread, 25 kg bread flour, 17 l water, 350 g yeast, 500 g salt", "savoury bread"),
        ("Pound cake, 225 g butter, 225 g sugar, 4 eggs, 225 g flour, 1 tsp baking powder", "cake"),
        ("Leek soup, 3 leeks, 500 g potatoes, 40 g butter, 1 l water, 2 tsp salt", "soup"),
    ],
)
def test_sound_recipes_draw_no_comment(larder, recipe, kind):
    balance = larder.balance("\n".join(foods(recipe)))
    assert (balance.kind, balance.excess, balance.slips) == (kind, (), ())
    assert balance.tastes["salty"] < 3 or balance.levels[0].verdict == "high"


@pytest.mark.parametrize(
    ("line", "meant", "rest"),
    [
        ("1 tbsp baking soda", "1 tsp", "2 cups flour, 1/2 tsp salt, 1 cup butter, 1 1/2 cups sugar, 2 eggs"),
        ("100 g salt", "10 g", "500 g bread flour, 350 ml water, 7 g yeast"),
        ("200 kg sugar", "200 g", "200 g flour, 200 g butter, 4 eggs"),
        ("50 g bread flour", "500 g", "350 ml water, 7 g yeast, 10 g salt"),
        ("1/2 cup salt", "½ tsp", "2 cups flour, 2 tsp baking powder, 1 cup milk, 1 egg, 1/4 cup sugar"),
    ],
)
def test_slips(larder, line, meant, rest):
    assert [(slip.line, slip.meant) for slip in larder.balance([*foods(rest), line]).slips] == [(line, meant)]


SPONGE = "225 g butter, 225 g sugar, 225 g flour, 2 tsp baking powder"
STEW = "2 lb beef chuck, 1 onion, 3 cups beef stock, 2 tbsp olive oil"


@pytest.mark.parametrize(
    ("food", "dish", "least", "most", "text"),
    [
        ("egg", SPONGE, 100, 260, r"\d eggs"),
        ("walnut", SPONGE, 50, 160, r"\d+ g"),
        ("vanilla", SPONGE, 3, 10, r".+ tsp"),
        ("garlic", STEW, 5, 20, r"\d cloves"),
        ("red wine", STEW, 110, 500, r".+ cups?"),
        ("cumin", STEW, 1.5, 12, r".+ tb?sp"),
    ],
)
def test_how_much_is_in_the_recipes_measures(larder, food, dish, least, most, text):
    answer = larder.how_much(food, foods(dish))
    assert least <= answer.grams <= most and re.fullmatch(text, answer.text)


def test_no_level_is_given_when_the_bulk_of_a_dish_is_unknown(larder):
    for bulk in "1 kg zzyzx", "potatoes":
        balance = larder.balance([bulk, "2 tsp salt", "50 g butter"], skip_unknown=True)
        assert not balance.levels and any(note.startswith("Too little of it") for note in balance.notes)
