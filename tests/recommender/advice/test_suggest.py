import math
from dataclasses import replace

import pytest

from kg import MirepoixError
from kg.tables import OwnPairing, RecipeRow
from recommender import Recommender


def names(advice):
    return [item.ingredient for item in advice]


def test_ranks_by_score_and_offers_neither_the_given_nor_the_untried(chef):
    advice = chef.suggest(["Apple"], top=1000)
    assert [(item.ingredient, item.score) for item in advice] == [
        *(("onion", 6), ("butter", 4), ("cinnamon", 3), ("pear", 2.5), ("peanut", 2), ("chili", 1), ("satay", 0))
    ]
    assert chef.suggest("apple", top=2) == advice[:2]


def test_untried_ingredients_come_on_request_and_are_marked(chef):
    assert [(item.ingredient, item.untried) for item in chef.suggest(["apple"], 3, untried=True)] == [
        *(("quince", True), ("roasted peanut", True), ("onion", False))
    ]
    assert names(chef.suggest(["apple"], only_untried=True)) == ["quince", "roasted peanut"]
    assert "quince is untried" in chef.suggest(["quince"]).notes[0]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"diet": ["Vegan"]}, ["cinnamon", "pear", "peanut"]),  # Onion's diet is unknown.
        ({"diet": ["vegan", "nut free"]}, ["cinnamon", "pear", "chili"]),
        ({"without": ["milk", "onions"]}, ["cinnamon", "pear", "peanut"]),
        ({"without": "spice"}, ["butter", "pear", "peanut"]),  # Onion has no facts.
        ({"without": "season=Spring"}, ["pear"]),  # The others have no season.
        ({"only_category": ["Spices", "fruit"]}, ["cinnamon", "pear", "chili"]),
        ({"only": {"season": "autumn"}, "only_category": "fruit"}, ["pear"]),
    ],
)
def test_filters_apply_before_the_top_is_taken(chef, filters, expected):
    assert names(chef.suggest(["apple"], top=3, **filters)) == expected


def test_without_drops_what_is_made_of_the_food_or_named_after_it(chef):
    everything = set(names(chef.suggest(["apple"], 99, untried=True)))
    kept = set(names(chef.suggest(["apple"], 99, without=["Peanuts"], untried=True)))
    assert everything - kept == {"peanut", "satay", "roasted peanut", "onion", "quince"}  # The last two have no facts.


def test_warns_of_given_ingredients_that_break_a_diet(chef):
    advice = chef.suggest(["butter", "onion", "apple"], diet="vegan")
    assert len(advice.warnings) == 2
    assert "butter, which is not vegan" in advice.warnings[0]
    assert "onion, and it is not known" in advice.warnings[1]
    assert "no allergy guarantee" in advice.notes[-1]


@pytest.mark.parametrize(("weight", "part"), [(0, 0), (0.5, 1), (3, 0.5 + 3 * 1.5)])
def test_a_molecule_weight_above_one_scales_only_the_prior(chef, weight, part):
    explanation = chef.explain(["apple"], "pear", weights={"Molecules": weight, "popularity": 2})
    assert explanation.contributions == {"flavorMolecule": part, "co-occurrence": 0, "popularity": 1}
    assert explanation.imposed == {"flavorMolecule": 1.5 * weight}


def test_a_cuisine_favours_its_own_foods_and_says_what_it_rests_on(chef):
    chili, butter = (chef.explain(["apple"], name, cuisine="Thai") for name in ("chili", "butter"))
    assert chili.contributions["cuisine lean"] > 0 > butter.contributions["cuisine lean"]
    assert "Thai cooking has only 6 recipes in this run" in chili.notes[0]
    assert chef.suggest("apple", cuisine="Moroccan") == chef.suggest("apple", cuisine="north african")


def test_adventure_favours_the_rare_by_the_log_of_their_counts(chef):
    parts = {item.ingredient: item.parts["adventure"] for item in chef.suggest(["apple"], adventurous=0.5)}
    assert parts["pear"] - parts["onion"] == pytest.approx(0.5 * math.log((12 + 2) / (2 + 2)))


def test_a_dish_is_completed_one_ingredient_at_a_time(chef):
    assert names(chef.suggest(["apple"], 3, together=True)) == ["onion", "butter", "chili"]  # Butter calls for chili.
    assert names(chef.suggest(["apple"], 99, together=True, only_category="spice")) == ["cinnamon", "chili"]


def test_reasons_give_the_counts_and_no_ratio_from_few_recipes(chef):
    items = {item.ingredient: item for item in chef.suggest(["apple"], 99, untried=True)}
    assert items["cinnamon"].reason.endswith("; together in 6 recipes, 2.5 times chance.")  # By chance, 8 * 6 / 20.
    assert "chance" not in items["pear"].reason
    assert items["satay"].reason == "With apple in no recipe, so only the model's guess."
    assert not any("chemistry" in item.reason or "hexanal" in item.reason for item in items.values())
    assert (items["cinnamon"].few_recipes, items["pear"].few_recipes) == (False, True)


def test_reads_a_recipe_line_and_says_how(chef):
    assert [(reading.ingredient, reading.text) for reading in chef.suggest(["2 ripe pears, diced"]).given] == [
        ("pear", "2 ripe pears, diced")
    ]
    assert [reading.ingredient for reading in chef.suggest(["apple and pear"]).given] == ["apple", "pear"]


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([], {}, "from 1 to 500"),
        (["cinnamon toast"], {}, "this run lacks toast.*The nearest here: cinnamon"),
        ([7], {}, "by its name"),
        (["apple"], {"top": 0}, "1 or more"),
        (["apple"], {"top": 0, "together": True}, "1 or more"),
        (["apple"], {"diet": "keto"}, "no diet 'keto'"),
        (["apple"], {"without": "gravel"}, "Unknown ingredient 'gravel'"),
        (["apple"], {"cuisine": "martian"}, "Choose from .*french.*thai"),
        (["apple"], {"course": "brunch"}, "Choose from savoury, sweet, drink"),
        (["apple"], {"mode": "classic", "weights": {"named dishes": -1}}, "from 0 to 10"),
        (["apple"], {"only": {"supplier": "acme"}}, "no attribute type 'supplier'"),
        (["apple"], {"weights": {"luck": 1}}, "no part of the score 'luck'"),
        (["apple"], {"weights": {"habit": math.nan}}, "from 0 to 10"),
        (["apple"], {"adventurous": 1.5}, "from 0 to 1,"),
    ],
)
def test_a_bad_question_names_its_cause(chef, given, options, message):
    with pytest.raises(MirepoixError, match=message):
        chef.suggest(given, **options)


def test_score_masks_nothing_and_refuses_a_flat_list(chef):
    assert chef.score([["apple"], ["butter"]])[:, [0, 2]].tolist() == [[5, 1], [5, 5]]
    with pytest.raises(MirepoixError, match="list of sets"):
        chef.score(["apple"])


def test_a_reason_without_the_mark_for_few_recipes_never_cites_few(chef):
    counts = {"apple satay": 4, "butter satay": 5, "butter chili": 60}  # 7.7 times chance with apple, 0.6 with butter
    dishes = [tuple(text.split()) for text, count in counts.items() for _ in range(count)]
    recipes = tuple(RecipeRow(str(row), dish, "") for row, dish in enumerate(dishes))
    other = Recommender(replace(chef.kitchen.dataset, recipes=recipes), chef.kitchen.model)
    why = other.explain(["apple", "butter"], "satay")
    assert not why.few_recipes and why.reason == "With butter in 5 recipes, less than by chance."


@pytest.mark.parametrize("mode", ["likely", "classic", "surprising"])
def test_the_users_own_pairings_rule_in_every_mode(chef, mode):
    own = OwnPairing("satay", "apple", True, "Our house skewer."), OwnPairing("apple", "cinnamon", False, "overdone")
    ours = Recommender(replace(chef.kitchen.dataset, pairings=own), chef.kitchen.model)
    advice = ours.suggest("apple", mode=mode)
    assert "cinnamon" not in names(advice)
    assert (advice[0].ingredient, advice[0].reason) == ("satay", "You pair satay with apple: Our house skewer.")
    assert sum(advice[0].parts.values()) == pytest.approx(advice[0].score)
    assert "satay" not in names(ours.suggest("apple", mode=mode, without="peanut"))
    why = ours.explain("cinnamon", "apple", mode=mode)
    assert (why.verdict, why.reason) == ("doubtful", "You ruled out apple with cinnamon: overdone.")


def test_an_empty_answer_blames_filters_only_if_there_are_some(chef):
    everything = [name for name in chef.ingredients if name != "quince"]
    assert "filter" not in " ".join(chef.suggest(everything, mode="surprising").notes)
    assert "filter" in chef.suggest(["apple", "pear"], only_category="fruit", among=["pear"]).notes[-1]
