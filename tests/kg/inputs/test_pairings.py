import pandas as pd
import pytest

from kg.errors import MirepoixError
from kg.inputs.pairings import with_pairings_file
from kg.tables import Dataset, OwnPairing

DATASET = Dataset("test", ("basil", "eggplant", "house rub", "juniper berry", "tomato", "venison"), {}, ())
EXPECTED = (OwnPairing("tomato", "basil", False), OwnPairing("venison", "juniper berry", True, "Resin cuts it"))


@pytest.fixture
def read(tmp_path):
    def pairings(text):
        (tmp_path / "pairings.csv").write_text(text, encoding="utf-8")
        return with_pairings_file(DATASET, tmp_path / "pairings.csv")[0].pairings

    return pairings


@pytest.mark.parametrize(
    "text",
    [
        "food,partner,verdict,why\nvenison,juniper berry,for,Resin cuts it\ntomato,basil,against,\n",
        "Ours\n\nIngredient;Goes with;Liked;Notes\n Venison ;Juniper berries;YES;Resin  cuts it\nTomatoes;basil;No;-\n",
        "food,pairs with,avoid,reason\nvenison,juniper berry,,Resin cuts it\ntomato,,basil,\nbasil,,tomato,\n",
    ],
)
def test_a_table_as_people_type_it_gives_the_same_pairings(read, text):
    assert read(text) == EXPECTED


def test_a_cell_may_list_partners_and_without_a_verdict_all_are_liked(read):
    found = read('food,partner\nhouse rub,"aubergine, tomato"\n')
    assert found == (OwnPairing("house rub", "eggplant", True), OwnPairing("house rub", "tomato", True))


def test_a_later_file_replaces_the_word_on_the_same_two_foods():
    first = with_pairings_file(DATASET, pd.DataFrame(EXPECTED).rename(columns={"liked": "verdict"}))[0]
    second = with_pairings_file(first, pd.DataFrame({"food": ["basil"], "partner": ["tomato"]}))[0]
    assert second.pairings == (OwnPairing("basil", "tomato", True), EXPECTED[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("food,partner\nvenisson,basil", "row 2: 'venisson' is no ingredient.*Did you mean 'venison'"),
        ("food,partner\ntomato,basil\nzorb,basil", "row 3: 'zorb' is no ingredient"),
        ("food,partner\ntomato and basil,venison", "row 2: .*several foods"),
        ("food,partner\ntomato,tomatoes", "row 2: both foods are tomato"),
        ("food,partner\ntomato,", "row 2: tomato has no partner"),
        ("food,partner,verdict\ntomato,basil,", "row 2: the verdict '' is not understood"),
        ("food,partner,verdict\ntomato,basil,for\nbasil,tomato,against", "row 3: row 2 says the opposite"),
        ("food,partner,rating\ntomato,basil,bad", "column 'rating', and none named 'verdict'"),
        ("food,why\ntomato,good", "no column 'partner'"),
        ("food,partner\n", "no rows"),
    ],
)
def test_a_mistake_is_named_with_its_row(read, text, message):
    with pytest.raises(MirepoixError, match=message):
        read(text)
