"""A user's allergen data is never ignored: a cell bans, or stops the run with its row."""

import openpyxl
import pytest

from kg.errors import MirepoixError
from kg.foods.contents import Contents
from kg.foods.diets import suits
from kg.inputs.merge import add_user_data
from kg.inputs.options import UserData
from kg.tables import Dataset

FOODS = ("basil", "carrot", "garlic", "leek", "lemon", "onion", "potato", "rice", "tofu", "tomato")
WORDING = """ingredient,allergens
rice,may contain peanuts
tomato,Cereals containing gluten
basil,milk and eggs
garlic,traces of nuts
onion,"Peanuts (may contain)"
carrot,peanut/sesame
leek,Soya
potato,Sulphur dioxide
"""


def facts_from(path):
    return Contents(add_user_data(Dataset("test", FOODS, {}, ()), UserData(attributes=path))[0])


@pytest.fixture
def facts(tmp_path):
    def read(text):
        (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        return facts_from(tmp_path / "sheet.csv")

    return read


def bans(facts):
    """Each food that gained something, with a question mark after what it only may contain."""
    said = {name: [word + "?" * (word in each.possible) for word in each.contains] for name, each in facts.items()}
    return {name: " ".join(words) for name, words in said.items() if words and name != "tofu"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            WORDING,
            {"rice": "peanut?", "tomato": "gluten wheat?", "basil": "dairy egg", "garlic": "nut?", "onion": "peanut?"}
            | {"carrot": "peanut sesame", "leek": "soy", "potato": "sulphite"},
        ),
        (
            "ingredient,Peanuts,Contains sesame,Gluten\nrice,Y,no,N\ntomato,N,yes,N\nbasil,N,no,Y\n",
            {"rice": "peanut", "tomato": "sesame", "basil": "gluten wheat?"},
        ),
        (
            "ingredient,May contain,Traces,Allergen info,price\nrice,peanut,,,2\ntomato,,sesame,,3\nbasil,,,milk,4\n",
            {"rice": "peanut?", "tomato": "sesame?", "basil": "dairy"},
        ),
        (
            "ingredient,Milk (Y/N),contains_nuts,Sulphites >10ppm\nrice,✓,,\nleek,,almonds,\nbasil,may contain,,1\n",
            {"rice": "dairy", "leek": "nut", "basil": "dairy? sulphite"},
        ),
        ("ingredient,allergens\nrice,ｐｅａｎｕｔ\nleek,\x1b[32mmilk\x1b[0m\n", {"rice": "peanut", "leek": "dairy"}),
        ("ingredient,Egg,Soya\nrice,x,\nleek,0,TRUE\n", {"rice": "egg", "leek": "soy"}),
        ("ingredient,Gluten,Wheat\nrice,yes,no\n", {"rice": "gluten"}),
        ("ingredient,allergens\nrice,gluten (barley)\n", {"rice": "gluten"}),
        ("ingredient,Dairy free,May contain celery\nrice,no,no\nleek,yes,yes\n", {"rice": "dairy?", "leek": "celery?"}),
        ("ingredient,attribute,value\nrice,allergen,milk\nleek,Peanuts,yes\n", {"rice": "dairy", "leek": "peanut"}),
        ("ingredient,attribute,value,allergens\nrice,shelf,dry,milk\nleek,,,egg\n", {"rice": "dairy", "leek": "egg"}),
        ("ingredient,allergens\nrice,\"['milk', 'egg']\"\nrice,lupin\nleek,n/a\n", {"rice": "dairy egg lupin"}),
        ("ingredient,Nuts,Eggs\nrice,✓ almonds,M/C\n", {"rice": "egg? nut"}),
        (
            "ingredient,PAL,Suitable for coeliacs\nrice,sesame,yes\nleek,,no\n",
            {"rice": "sesame?", "leek": "gluten? wheat?"},
        ),
        ("ingredient,Milk fat,Trace elements,Free from,Alcohol\nrice,3.5,zinc,gluten,12\nleek,0,iron,nuts,0\n", {}),
    ],
    ids=range(15),
)
def test_each_shape_of_column_bans_what_it_says_and_no_more(facts, text, expected):
    assert bans(facts(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WORDING + "lemon,Penuts\n", "row 10: under 'allergens', 'penuts' is not understood. Did you mean 'peanut'"),
        ("ingredient,allergens\nrice,?\n", "row 2: "),
        ("ingredient,allergens\nrice,#REF!\n", "row 2: "),
        ("ingredient,allergens\nrice,yes\n", "row 2: "),
        ("ingredient,Traces\nrice,see pack\n", "row 2: "),
        ("ingredient,Peanuts\nrice,Y\nleek,ask chef\n", "row 3: under 'Peanuts', 'ask chef'"),
        ("ingredient,Peanuts\nrice,✓\nleek,x\n", "row 3: .*may mean yes or no"),
        ("ingredient,allergens\nrice,milk\n,egg\n", "row 3 has something under 'allergens', and no ingredient"),
        ('Product name,Ingredients,May contain\nBar,"oats, sugar",nuts\n', "give it as --recipes"),
    ],
    ids=range(9),
)
def test_a_cell_that_is_not_understood_stops_the_run_with_its_row(facts, text, message):
    with pytest.raises(MirepoixError, match=message):
        facts(text)


def test_a_merged_cell_bans_each_of_its_foods(tmp_path):
    book = openpyxl.Workbook()
    for row in (["ingredient", "allergens"], ["rice", "peanut"], ["tomato"], ["basil"], ["leek"]):
        book.active.append(row)
    book.active.merge_cells("B2:B4")
    book.save(tmp_path / "merged.xlsx")
    assert bans(facts_from(tmp_path / "merged.xlsx")) == dict.fromkeys(["rice", "tomato", "basil"], "peanut")


def test_a_column_never_clears_and_speaks_only_for_what_it_is_about(facts):
    found = facts("ingredient,allergens,Peanuts,Traces\ntofu,none,,\nzorb,milk,,\nzarb,,no,\nzurb,,,sesame\n")
    diets = ("soy-free", "peanut-free", "sesame-free", "vegetarian")
    assert {
        name: [diet for diet in diets if suits(found[name], diet)] for name in ("tofu", "zorb", "zarb", "zurb")
    } == {
        "tofu": ["peanut-free", "sesame-free", "vegetarian"],
        "zorb": ["soy-free", "peanut-free", "sesame-free"],
        "zarb": ["peanut-free"],
        "zurb": [],
    }


def test_an_own_food_has_what_its_name_says_whatever_the_column_omits(facts):
    found = facts("ingredient,allergens,shelf\nzorb walnut paste,milk,a\nzarb cashew paste,,b\n")
    assert found["zorb walnut paste"].contains == ("dairy", "nut") and suits(found["zorb walnut paste"], "egg-free")
    assert "nut" in found["zarb cashew paste"].contains and not suits(found["zarb cashew paste"], "egg-free")
