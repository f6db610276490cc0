"""From the files in `cases/` to their foods and allergens, through the reader."""

from pathlib import Path

import pytest

from kg.inputs.dishes import read_dishes
from recommender import Recommender

CASES = Path(__file__).parent / "cases"


@pytest.fixture(scope="module")
def chef():
    return Recommender.load()


def drafts(name):
    return {dish.title: dish.draft for dish in read_dishes(CASES / name).dishes}


def flagged(chef, draft):
    return {name: cell.status for name, cell in chef.allergens(draft).items() if cell.status != "none"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("toast.md", ["bread", "butter"]),
        ("marked-headings.json", ["aquafaba", "sugar", "strawberry"]),
        ("sub-recipe.json", ["rice", "tomato", "walnut", "basil"]),
        ("mealie-subrecipe.zip", ["apple", "sugar", "flour", "butter", "egg"]),
        ("parsed-note.json", ["leek", "olive oil", "butter"]),
    ],
)
def test_foods(chef, name, expected):
    (draft,) = drafts(name).values()
    assert [item.name for item in chef.read(draft).items] == expected


@pytest.mark.parametrize("name", ["dishes-mixed.csv", "dishes-allergen-col.csv", "tandoor-note.zip"])
def test_every_dish_has_dairy(chef, name):
    statuses = {flagged(chef, draft).get("dairy") for draft in drafts(name).values()}
    assert "contains" in statuses and statuses <= {"contains", "may contain"}


def test_labels(chef):
    assert {title: flagged(chef, draft) for title, draft in drafts("labels.csv").items()} == {
        "Oat bar": {"gluten": "contains", "dairy": "contains", "soy": "contains", "nut": "may contain"},
        "Apricot pot": {"sulphite": "contains"},
        "Korma": {"nut": "contains", "sesame": "may contain", "mustard": "may contain"},
    }


def test_a_link_that_the_export_lacks_is_unknown(chef, file):
    dish = file("a.json", '{"name": "A", "ingredients": ["rice", "[recipe:Tomato]"]}')
    assert chef.allergens(read_dishes(dish).dishes[0].draft)["peanut"].status == "unknown"
