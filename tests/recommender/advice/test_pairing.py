"""Pairings on the shipped larder, judged as a cook would."""

import re
from dataclasses import replace

import pytest

from kg import MirepoixError
from kg.foods.contents import facts_of_food
from kg.tables import OwnPairing
from recommender import Recommender
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.whys import courses_in, cuisines_in

MODES = ["likely", "classic", "surprising"]


def offered(chef, dish, mode="classic", **wishes):
    return [item.ingredient for item in chef.suggest(dish.split(", "), mode=mode, **wishes)]


@pytest.mark.parametrize(
    ("dish", "wishes", "wanted", "unwanted"),
    [
        ("venison", {}, {"juniper berry", "red wine"}, {"curing salt", "onion", "beef stock"}),
        ("apple, chocolate", {}, {"cinnamon", "caramel"}, {"sugar", "butter", "flour"}),
        ("egusi", {}, {"scotch bonnet"}, {"oat", "banana"}),
        ("mackerel, rhubarb", {}, {"ginger"}, {"vanilla ice cream", "custard", "strawberry", "pork"}),
        ("lamb, apricot", {}, {"cardamom", "mint"}, {"chicken", "pork", "dried apricot"}),
        ("chicken, peanut", {"cuisine": "west african"}, {"tomato"}, {"fish sauce", "rice noodle", "soy sauce"}),
        ("eggplant", {"cuisine": "japanese"}, {"miso"}, {"tahini", "parmesan"}),
        ("carrot", {"course": "sweet"}, {"cardamom", "walnut"}, {"onion", "celery", "beef"}),
    ],
)
def test_classic_names_what_a_cook_would(larder, dish, wishes, wanted, unwanted):
    names = set(offered(larder, dish, **wishes))
    assert len(names) == 10 and wanted <= names and not unwanted & names


@pytest.mark.parametrize("mode", MODES)
def test_a_savoury_dish_gets_nothing_from_the_dessert_shelf(larder, mode):
    names = offered(larder, "pumpkin, sage, parmesan", mode, top=100)
    assert len(names) >= 10 and not {"pumpkin pie spice", "vanilla", "marshmallow", "condensed milk"} & set(names)


@pytest.mark.parametrize("mode", MODES)
def test_explain_gives_the_score_of_suggest_in_parts_that_add_up(larder, mode):
    wishes = {"mode": mode, "cuisine": "french", "course": "savoury", "adventurous": 0.3, "weights": {"habit": 0.5}}
    item = larder.suggest(["duck", "fig"], **wishes)[1]
    why = larder.explain(["duck", "fig"], item.ingredient, **wishes)
    assert why.score == item.score == pytest.approx(sum(why.contributions.values()), abs=1e-4)
    assert why.contributions.keys() >= {"co-occurrence", "flavorMolecule", "cuisine lean", "course lean"}
    assert (mode != "likely") == ("cooks' pairings" in why.contributions)


def test_a_part_of_a_mode_can_be_weighted(larder):
    whole, half = (
        larder.explain("venison", "juniper", mode="classic", weights={"cooks pairings": weight}) for weight in (1, 0.5)
    )
    assert half.contributions["cooks' pairings"] == pytest.approx(whole.contributions["cooks' pairings"] / 2) != 0


@pytest.mark.parametrize("mode", MODES)
def test_only_untried_works_in_every_mode(larder, mode):
    advice = larder.suggest(["lamb", "onion"], 5, mode=mode, only_untried=True)
    assert len(advice) == 5 and all(item.untried for item in advice)


@pytest.mark.parametrize("dish", ["chocolate", "salmon, dill", "chicken, lemon, garlic, thyme", "lamb, apricot, cumin"])
def test_a_surprise_is_new_to_the_main_food_and_obeys_steering(larder, dish):
    names = offered(larder, dish, "surprising", top=5)
    assert len(names) == 5 and names != offered(larder, dish, "surprising", top=5, cuisine="japanese")
    for name in names:
        pair = larder.explain(dish.split(", "), name).evidence.pairs[0]
        assert (pair.recipes or 0) <= max(2, pair.expected)


@pytest.mark.parametrize(
    ("dish", "candidate", "verdict"),
    [
        ("tuna", "chocolate", "doubtful"),
        ("chocolate", "tuna", "doubtful"),
        ("mackerel, rhubarb", "vanilla ice cream", "doubtful"),
        ("sardine", "strawberry jam", "doubtful"),
        ("vanilla ice cream", "sardine", "doubtful"),
        ("venison", "dark chocolate", "classic"),
        ("apple, chocolate", "cinnamon", "classic"),
        ("hake", "caper", "good"),
        ("kohlrabi", "tamarind", "untested"),
        ("milk", "pickle", "untested"),
    ],
)
def test_verdicts(larder, dish, candidate, verdict):
    assert larder.explain(dish.split(", "), candidate).verdict == verdict


def test_a_reason_is_about_the_pair_and_marks_what_a_model_wrote(larder):
    assert larder.explain("venison", "juniper").reason.startswith("With venison: juniper's resin cuts gaminess")
    assert "as in Sauerbraten (model-labelled)" in larder.explain("beef", "juniper", cuisine="german").reason
    for item in larder.suggest(["leek", "potato"], 30):
        assert ("(model-labelled)" in item.reason) == any(each.source == "model-labelled" for each in item.grounds)
    assert "; with egg in " in larder.explain(["egg", "sugar"], "vanilla").reason  # and not "together in"
    assert "pie" not in larder.explain(["pumpkin", "lamb"], "cinnamon").reason


@pytest.mark.parametrize(
    ("why", "courses", "cuisines"),
    [
        ("fat softens the acidity", set(), set()),
        ("lifts mild chicken", set(), set()),
        ("piña colada", {"drink"}, {"caribbean"}),
        ("binds crab cakes", {"savoury"}, {"north american"}),
        ("scents Jamaican and French braises", {"savoury"}, {"caribbean", "french"}),
        ("in puddings and soups", {"savoury", "sweet"}, set()),
    ],
)
def test_what_a_why_speaks_of(why, courses, cuisines):
    assert (courses_in(why), cuisines_in(why)) == (courses, cuisines)


@pytest.mark.parametrize(
    ("dish", "candidate", "word", "other_dish", "context"),
    [
        ("crab", "ginger", "Cantonese", "crab", {"cuisine": "thai"}),
        ("okra", "shrimp", "gumbo", "okra", {"cuisine": "west african"}),
        ("octopus", "tomato", "luciana", "octopus", {"cuisine": "greek"}),
        ("cucumber", "yogurt", "tzatziki", "cucumber", {"course": "drink"}),
        ("black pepper", "egg", "carbonara", "black pepper", {"course": "sweet"}),
        ("apricot", "rosemary", "roast apricots", "lamb, apricot", {}),
        ("rum", "lime", "daiquiri", "banana, rum", {}),
    ],
)
def test_a_why_of_another_cuisine_or_course_is_left_out(larder, dish, candidate, word, other_dish, context):
    assert word in larder.explain([dish], candidate).reason
    assert word not in larder.explain(other_dish.split(", "), candidate, **context).reason


def test_a_pairing_of_another_course_counts_for_less(larder):
    savoury, sweet = (
        larder.explain("black pepper", "egg", mode="classic", course=course).contributions["cooks' pairings"]
        for course in ("savoury", "sweet")
    )
    assert 0 < sweet < savoury / 3


def test_a_why_that_is_left_out_leaves_word_of_where_it_belongs(larder):
    assert "black pepper in another course" in larder.explain("black pepper", "egg", course="sweet").reason
    assert "okra in another cuisine" in larder.explain("okra", "cornmeal", cuisine="west african").reason


def test_explain_keeps_the_reason_for_a_surprise(larder):
    why = larder.explain("chocolate", "cardamom", mode="surprising")
    assert why.verdict == "untested" and why.reason.startswith("Cooks pair it with dark chocolate")


def test_a_reason_neither_repeats_itself_nor_overstates(larder):
    assert larder.explain(["trout", "brown butter"], "caper").reason.count("grenobloise") == 1
    assert larder.explain("black pepper", "honey", course="sweet").reason.endswith("counting all courses.")
    assert "all courses" not in larder.explain("lamb", "mint", course="savoury").reason
    assert "offee suggests a sweet dish" in larder.explain("coffee", "onion").reason


def with_changes(larder, totals=None, **changes):
    kitchen = larder.kitchen
    return Recommender(Kitchen(replace(kitchen.dataset, **changes), kitchen.model, totals or kitchen.totals))


def test_a_pack_that_did_not_count_kinds_states_no_false_count(larder):
    old = with_changes(larder, replace(larder.kitchen.totals, kinds=None, titles=None))
    why = old.explain("fish", "lemon")
    assert "at least" in why.reason and "chance" not in why.reason and why.evidence.pairs[0].at_least
    assert "fewer" not in old.explain("beef", "wine").reason


def test_the_users_word_on_a_food_holds_for_its_kinds_unless_they_have_their_own(larder):
    ours = with_changes(larder, pairings=(OwnPairing("fish", "cheese", False), OwnPairing("cod", "parmesan", True)))
    assert ours.explain("salmon", "cream cheese").reason == "You ruled out cheese with fish."
    assert offered(ours, "cod", only_category="cheese") == ["parmesan"]


def test_describe_tells_all_that_is_known(larder):
    food = larder.describe("2 tbsp tahini")
    assert (food.name, food.allergens, food.tastes["fat"]) == ("tahini", {"sesame": "contains"}, 3)
    assert "vegan" in food.diets and "sesame-free" not in food.diets
    assert "chickpea" in {each.ingredient for each in food.partners}
    assert food.recipes > 100 and 550 < food.nutrients.per_100g["kcal"] < 650 and food.dishes
    with pytest.raises(MirepoixError, match="Unknown ingredient 'zzyzx'"):
        larder.describe("zzyzx")
    with pytest.raises(MirepoixError, match="not one known ingredient"):
        larder.describe("lemon and thyme")


def test_describe_knows_a_food_that_the_run_lacks(chef):
    food = chef.describe("yuzu")
    assert "citrus" in food.kinds and food.recipes is None and "lacks yuzu" in food.notes[0]


def test_ideas_use_most_of_the_foods_and_say_what_is_missing(larder):
    first = larder.ideas(["lamb", "apricots"], "southern african")[0]
    assert (first.name, first.uses) == ("Sosaties", ("lamb", "apricot"))
    assert first.missing == tuple(name for name in first.ingredients if name not in ("lamb", "dried apricot"))
    assert any("salmon" in item.ingredients for item in larder.ideas(["fish", "dill"]))


def test_ideas_keep_to_a_diet_and_to_what_is_at_hand(larder):
    vegan = larder.ideas(["eggplant", "tomato"], top=99, diet="vegan", without="garlic")
    contents = {word for item in vegan for name in item.ingredients for word in facts_of_food(name).contains}
    assert vegan and not contents & {"meat", "fish", "shellfish", "dairy", "egg", "honey"}
    assert not any("garlic" in item.ingredients for item in vegan)
    refused = larder.ideas(["lamb"], diet="vegan")
    assert not refused and refused.warnings
    cupboard = larder.ideas(["tomato"], among=["mozzarella", "basil", "olive oil"])
    assert any("aprese" in item.name for item in cupboard) and not any(item.missing for item in cupboard)
    assert "lack least" in larder.ideas(["venison"], among=["apple"]).notes[0]


def test_counts_are_by_kind_and_a_narrow_food_says_whose_it_quotes(larder):
    fish, salmon = (larder.explain(name, "lemon").evidence.pairs[0].recipes for name in ("fish", "salmon"))
    assert fish > 1000 > salmon > 100
    assert "fish of any kind is with parsley in" in larder.explain("hake", "parsley").reason
    assert "of any kind" not in larder.explain("egusi", "spinach").reason


def test_a_list_shows_different_dishes(larder):
    reasons = [item.reason for item in larder.suggest(["lamb"], 6, cuisine="indian")]
    dishes = [dish for reason in reasons for dish in re.findall(r"(?:as|are) in ([A-Z][^(;]+)", reason)]
    assert len(set(dishes)) >= len(dishes) - 1 > 3  # One comes again if no other has the pair.


def test_suggestions_have_amounts_if_the_dish_has(larder):
    cake = ["200 g flour", "3 bananas", "100 g butter", "2 eggs", "120 g sugar"]
    amounts = {item.ingredient: item.amount for item in larder.suggest(cake, mode="classic")}
    assert 30 < amounts["walnut"].grams < 150 and amounts["cinnamon"].grams < 10
    assert larder.suggest(["flour", "banana"])[0].amount is None
