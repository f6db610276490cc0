"""No forbidden food passes, however it is worded, and harmless wording raises no alarm."""

import csv
import random
from pathlib import Path

import pytest

with (Path(__file__).parent / "diet-lines.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

FORBIDDEN = {
    "dairy": ["butter", "milk", "cream", "cheese", "ghee", "yogurt", "parmesan", "whey"],
    "egg": ["egg", "eggs", "yolks", "mayonnaise", "meringue"],
    "gluten": ["flour", "bread", "toast", "barley", "breadcrumbs", "pasta", "beer"],
    "nut": ["almonds", "walnut", "marzipan", "pecans", "cashews", "nuts"],
    "peanut": ["peanuts", "peanut oil"],
    "fish": ["anchovies", "cod", "tuna", "fish sauce"],
    "crustacean": ["crab", "prawns", "shrimp paste"],
    "mollusc": ["oyster", "mussels", "squid"],
    "sesame": ["sesame", "tahini"],
    "soy": ["tofu", "miso", "soya"],
    "mustard": ["mustard"],
    "celery": ["celery"],
}
# Several make another food's name with one of those above: coconut milk, rice flour, crab apple.
HARMLESS = ["rice", "coconut", "cocoa", "apple", "sugar", "mushroom", "corn", "beans", "lettuce", "potato", "water"]
JOINS = [
    *("{}, {}", "{}; {}", "{}. {}.", "{} ({})", "{} [{}]", "{} - {}", "{} – {}", "{}: {}", "{} / {}", "{}/{}"),
    *("{} & {}", "{} + {}", "{} and {}", "{} or {}", "{} with {}", "{} in {}", "{} on {}", "{} plus {}", "{} | {}"),
    *("{}, plus 2 tbsp {}", "{}, mixed with {}", "{}, cooked in {}", "{}, topped with a little {}", "{} (or {})"),
    *("{}, and {} to serve", "{}, not rinsed, with {}", "{} (contains {})", "{}, then {}", "{} (12%), {} (3%)"),
    *("{}, with no-sugar {}", "{}, {} (optional)", "{} (I add {})", "{}, {} for garnish", "{},{}", "{} • {}"),
]
OPENINGS = ["", "", "1 cup ", "200 g ", "2 tbsp fresh ", "a little ", "- ", "cold but not frozen ", "3 oz non-GMO "]
STYLES = [str, str, str.title, str.upper]


def joined(seed, count):
    choose = random.Random(seed).choice
    for _ in range(count):
        allergen = choose(list(FORBIDDEN))
        foods = [choose(HARMLESS), choose(FORBIDDEN[allergen])][:: choose([1, -1])]
        yield allergen, choose(STYLES)(choose(OPENINGS) + choose(JOINS).format(*foods))


def test_a_forbidden_food_is_found_beside_any_other(larder):
    statuses = {line: larder.allergens(["1 tsp salt", line])[allergen].status for allergen, line in joined(0, 600)}
    assert [line for line, status in statuses.items() if status == "none"] == []


@pytest.mark.parametrize("kind", sorted({case["kind"] for case in CASES}))
def test_each_kind_of_line_is_flagged_or_left_alone(larder, kind):
    cases = [case for case in CASES if case["kind"] == kind]
    warned = [bool(larder.adapt(["1 cup water", case["line"]], case["diet"]).warnings) for case in cases]
    assert warned == [case["must"] == "flag" for case in cases]


@pytest.mark.parametrize(
    ("line", "without", "flagged"),
    [
        ("rice (may contain walnuts)", "walnut", True),
        ("almonds (may contain other nuts)", "walnut", True),
        ("rice (not nut free)", "cashew", True),
        ("Contains: walnuts", "walnut", True),
        ("May contain nuts", "almond", True),
        ("Contains: prawns", "shrimp", True),
        ("Contains: barley", "barley", True),
        ("Contains: coconut", "coconut", True),
        ("gluten-free oats", "oat", True),
        ("gluten-free oat flour", "oat", True),
        ("dairy-free dark chocolate", "dark chocolate", True),
        ("gluten-free wheat starch", "wheat", True),
        ("almonds (NUTS)", "walnut", False),
        ("Contains: mussels", "shrimp", False),
        ("May contain nuts", "onion", False),
        ("Contains: coconut", "peanut", False),
        ("vegan butter", "butter", False),
        ("gluten-free wheat starch", "gluten", False),
    ],
)
def test_a_label_counts_when_one_food_is_left_out(larder, line, without, flagged):
    assert bool(larder.adapt(["1 carrot", line], without=without)) is flagged


def test_a_step_that_names_a_food_to_go_without_is_noted(larder):
    changes = larder.adapt("Pilaf\n200 g rice\nMethod\nScatter over toasted walnuts.", without="walnut")
    assert "The steps are not rewritten, and they name walnut." in changes.notes
