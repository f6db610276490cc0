"""The warnings that a dish gets, and the filters on what is offered."""

import pytest

from kg import MirepoixError
from kg.foods.table import food_table


def verdict(larder, text, **filters):
    return larder._screen.judge.verdict(larder.read([text]).lines[0], larder._screen.rules(filters))


def offered(larder, **filters):
    mask = larder._screen.allowed(filters).mask
    return {name for name, marked in zip(larder.kitchen.names, mask, strict=True) if marked}


def test_a_line_gets_one_warning_with_every_rule_and_the_certain_ones_come_first(larder):
    dish = ["2 tbsp zorblax", "200 g pasta", "100 g raisins", "50 g butter"]
    diets = ["vegan", "dairy-free", "gluten-free", "sulphite-free"]
    assert larder.suggest(dish, diet=diets, without="milk", skip_unknown=True).warnings == (
        "You gave pasta, which is not gluten-free: it contains gluten. It may not be vegan: it may contain egg.",
        "You gave butter, which goes against 'without milk', and is not vegan or dairy-free: it contains dairy.",
        "You gave raisin, which may not be sulphite-free: it may contain sulphite.",
        "You gave '2 tbsp zorblax', and it is not known whether that is "
        "vegan, dairy-free, gluten-free, sulphite-free or without milk.",
    )


@pytest.mark.parametrize("line", ["butter or olive oil", "olive oil or butter"])
def test_the_alternative_that_passes_is_chosen(larder, line):
    judged = verdict(larder, line, diet="vegan")
    assert (judged.passes, judged.findings, judged.rulings[0].choice.name) == (False, (), "olive oil")
    assert judged.warning == f"Of {line!r}, take olive oil, which is vegan."


def test_a_pass_that_rests_on_a_label_says_so(larder):
    judged = verdict(larder, "gluten-free oats", diet=["gluten-free", "vegan"])
    assert (judged.passes, judged.notes) == (True, ["That 'gluten-free oats' is gluten-free rests on its label."])


def test_a_claim_covers_the_name_and_not_the_remark(larder):
    assert [each.item.name for each in verdict(larder, "vegan bacon, fried in butter", diet="vegan").findings] == [
        "butter"
    ]
    assert verdict(larder, "vegan feta", diet="nut-free").status == "may contain"
    assert verdict(larder, "vegan bacon", without="pork").passes


def test_a_trace_does_not_make_a_food_what_it_may_contain(larder):
    line = "dark chocolate (may contain nuts)"
    assert verdict(larder, line, diet="nut-free").status == "may contain"
    assert larder.read([line]).lines[0].ingredients == ("dark chocolate",)


@pytest.mark.parametrize(
    ("food", "diets", "asked"),
    [
        ("gluten-free pasta", ["vegan", "gluten-free"], "choose one without egg"),
        ("gluten-free flour", ["vegan"], "choose one without dairy or egg"),
        ("chicken stock", ["gluten-free", "wheat-free"], "choose one without gluten"),
        ("goat cheese", ["vegetarian"], "choose a vegetarian one"),
        ("rice", ["vegan"], ""),
        ("pasta", ["vegan", "gluten-free"], None),
    ],
)
def test_what_to_ask_for_where_products_vary(larder, food, diets, asked):
    assert larder._screen.allowed({"diet": diets}).request(food_table().foods[food]) == asked
    if asked:
        assert verdict(larder, f"{food} ({asked})", diet=diets).passes


def test_without_onion_is_without_what_cooks_call_an_onion(larder):
    left = offered(larder, without="onions")
    assert {"garlic", "leek"} <= left
    assert left.isdisjoint({"onion", "scallion", "shallot", "onion powder", "fried shallot"})
    assert verdict(larder, "2 Welsh onions", without="onion").certain
    assert verdict(larder, "ketchup", without="onion").status == "may contain"
    assert any("alliums" in note for note in larder.suggest(["rice"], without="onion").notes)


def test_wheat_is_less_than_gluten(larder):
    for filters in ({"without": "wheat"}, {"diet": "wheat-free"}):
        left = offered(larder, **filters)
        assert {"oat", "barley", "buckwheat"} <= left
        assert left.isdisjoint({"hoisin sauce", "soy sauce", "couscous", "beer"})


@pytest.mark.parametrize("filters", [{"only_category": "cheeses"}, {"only": "category=cheese"}, {"among": "cheese"}])
def test_a_family_works_as_a_category_does(larder, filters):
    left = offered(larder, **filters)
    assert {"cheddar", "feta", "ricotta"} <= left
    assert left.isdisjoint({"butter", "vegan cheese", "cheese sauce"})


def test_a_word_that_is_neither_a_category_nor_a_family_is_refused(larder):
    with pytest.raises(MirepoixError, match=r"Choose from .* A family of foods works too"):
        offered(larder, only_category="zorblax")


def test_among_knows_the_kinds_of_what_is_at_hand(larder):
    allowed, foods = larder._screen.allowed({"among": ["sunflower oil", "rice"]}), food_table().foods
    assert allowed.at_hand(foods["vegetable oil"]) == [foods["sunflower oil"]]
    assert allowed.at_hand(foods["butter"]) == []
    assert offered(larder, among=["rice"]) == {"rice"}
    assert "sunflower oil" in offered(larder, among=["oil"])
