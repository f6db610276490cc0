"""The shipped larder, asked as a cook asks."""

import random
import re
from itertools import cycle

import pytest

from kg import KnowledgeGraph
from kg.foods.contents import facts_of_food
from kg.foods.diets import DIETS
from kg.foods.table import food_table

DISHES = ["apple, chocolate", "miso, aubergine", "duck", "tomato, basil, olive", "hake", "lamb, cumin", "fish"]


@pytest.mark.parametrize(("dish", "mode"), [*zip(DISHES, cycle(["classic", "surprising", "likely"]))])
def test_every_count_in_a_reason_is_in_the_first_rows_of_its_query(larder, dish, mode, graph):
    for item in larder.suggest(dish.split(", "), top=1, mode=mode):
        rows = graph.query(larder.explain(dish.split(", "), item.ingredient, mode=mode).evidence.sparql).head(20)
        quoted = {float(figure.replace(",", "")) for figure in re.findall(r"\b\d[\d,]*(?:\.\d)?", item.reason)}
        assert quoted <= set(rows["count"].dropna().astype(float)), item.reason


@pytest.fixture(scope="module")
def graph():
    return KnowledgeGraph.load("larder")


def test_classic_and_surprising_pairs_do_not_overlap(larder):
    classic, surprising = (
        {item.ingredient for item in larder.suggest("lamb", mode=mode)} for mode in ("classic", "surprising")
    )
    assert {"rosemary", "mint"} & classic and surprising and not classic & surprising


def test_a_rich_dish_needs_acid_and_not_milk(larder):
    need = larder.balance(["pork", "cream", "cheese", "potato"]).needs[0]
    assert need.taste == "sour" and need.ingredients
    assert all(food_table().foods[name].tastes["sour"] >= 2 for name in need.ingredients)
    assert "sour" not in [each.taste for each in larder.balance(["pork", "cream", "potato", "lemon juice"]).needs]


@pytest.mark.parametrize(
    ("line", "diet"),
    [
        ("100 g milk chocolate", "vegan"),
        ("200 g egg pasta", "vegan"),
        ("2 tbsp malt vinegar", "gluten-free"),
        ("1 cup honey roasted peanuts", "vegan"),
        ("1/2 cup olives, stuffed with anchovies", "vegetarian"),
        ("2 tbsp olive oil plus 1 tbsp butter", "dairy-free"),
        ("1 pinch saffron, soaked in 2 tbsp warm milk", "vegan"),
        ("2 tbsp fish sauce", "vegan"),
        ("6 tortillas", "gluten-free"),
    ],
)
def test_a_line_is_judged_by_all_that_was_written(larder, starter, line, diet):
    for chef in larder, starter:
        assert not chef.suggest(["apple"], diet=diet).warnings
        warnings = chef.suggest(["apple", line], diet=diet, skip_unknown=True).warnings
        assert any(diet in warning for warning in warnings)


@pytest.mark.parametrize(
    ("word", "gone", "kept"),
    [
        ("cilantro", "cilantro", "parsley"),
        ("peppers", "bell pepper", "onion"),
        ("nuts", "peanut", "nutmeg"),
        ("red meat", "beef", "chicken"),
        ("tree nuts", "walnut", "peanut"),
        ("lactose", "cream", "coconut milk"),
        ("crustaceans", "shrimp", "salmon"),
        ("alliums", "leek", "celery"),
    ],
)
def test_without_reads_synonyms_plurals_and_groups(larder, word, gone, kept):
    offered = {item.ingredient for item in larder.suggest("rice", top=5000, without=word)}
    gone, kept = (larder.match(name).ingredient for name in (gone, kept))
    assert gone in {item.ingredient for item in larder.suggest("rice", top=5000)} - offered and kept in offered


def test_what_a_diet_lets_through_has_nothing_that_it_bans(larder):
    for diet, banned in ("vegan", {"meat", "fish", "dairy", "egg", "honey"}), ("gluten-free", {"gluten"}):
        given = random.Random(diet).sample(larder.ingredients, 3)
        offered = larder.suggest(given, top=5000, diet=diet, untried=True)
        assert len(offered) > 1000
        assert not [item for item in offered if banned & set(food_table().foods[item.ingredient].contains)]


@pytest.mark.parametrize("run", ["larder", "starter"])
def test_no_name_in_the_table_loses_a_ban_on_the_way(request, run):
    chef = request.getfixturevalue(run)
    for food in food_table().foods.values():
        contains = set(facts_of_food(food.name).contains)
        broken = [diet for diet in ("vegan", "gluten-free", "nut-free") if DIETS[diet] & contains]
        for name in (food.name, *food.also) if broken else ():
            warned = " ".join(chef.suggest(["apple", name], 1, diet=broken, skip_unknown=True).warnings)
            assert all(diet in warned for diet in broken), name
