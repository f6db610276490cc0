import pytest

from kg.errors import MirepoixError
from kg.foods.nutrients import NutrientTable, nutrient_table
from kg.foods.own_figures import own_figures
from kg.foods.table import food_table
from kg.reading.measures import MILLILITRES

FILES = {
    "links": "food,form,record,stand_in,with_refuse\nmilk,,sr28:01077,,\n",
    "records": "record,kcal,protein,fat,saturated_fat,carbohydrate,sugars,fibre,sodium,refuse\n"
    "sr28:01077,61,3,3,2,5,,0,43,\n",
    "weights": "food,form,unit,detail,grams,source\nmilk,,cup,,244,sr28:01077/1\n",
}


def table_with(folder, old="", new=""):
    for name, text in FILES.items():
        (folder / f"{name}.csv").write_text(text.replace(old, new) if old else text)
    return NutrientTable(folder)


@pytest.fixture(scope="module")
def forms():
    table = nutrient_table()
    return [form for food in table.foods for form in table.forms(food).values()]


def test_every_row_is_sound_and_names_a_food_of_the_table(forms):
    assert {form.food for form in forms} - food_table().foods.keys() == set()
    assert len({form.food for form in forms if form.nutrients}) >= 1500
    assert [form.food for form in forms if form.record and "kcal" not in form.nutrients] == []


def test_a_stand_in_has_no_piece_of_the_food_that_stands_in(forms):
    pieces = [(form, portion) for form in forms if form.stand_in for portion in form.portions if portion.unit == "each"]
    assert pieces and [form.food for form, portion in pieces if portion.source.startswith(form.record)] == []


def test_no_density_is_absurd(forms):
    sizes = MILLILITRES["us"]
    densities = [
        (form.food, each.grams / sizes[each.unit]) for form in forms for each in form.portions if each.unit in sizes
    ]
    assert [each for each in densities if not 0.01 < each[1] < 1.55] == []


def test_a_blank_is_unknown_and_a_zero_is_known(tmp_path):
    milk = table_with(tmp_path).usual("milk")
    assert "sugars" not in milk.nutrients and milk.nutrients["fibre"] == 0
    assert table_with(tmp_path).usual("zzyzx") is None


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("milk,,sr28:01077", "milk,,sr28:09999", "has no 'sr28:09999'"),
        ("milk,,sr28:01077", "milk,burnt,sr28:01077", "form"),
        (",61,", ",6100,", "cannot have 6100 of kcal"),
        ("244,sr28:01077/1", "244,memory", "no source"),
        ("244,", "-1,", "cannot weigh"),
        ("food,form,unit", "food,unit", "must have the columns"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, fault):
    with pytest.raises(MirepoixError, match=fault):
        table_with(tmp_path, old, new).forms("milk")


@pytest.mark.parametrize(
    ("column", "figure", "value"),
    [
        ("calories", "kcal", 2),
        ("energyKj", "kcal", 2 / 4.184),
        ("Protein (g per 100g)", "protein", 2),
        ("saturatedFat", "saturated_fat", 2),
        ("fiber_g", "fibre", 2),
        ("sodiumMg", "sodium", 2),
        ("sodium (g)", "sodium", 2000),
        ("salt", "sodium", 800),
        ("density", "cup", 473.176),
        ("pieceWeightG", "each", 2),
    ],
)
def test_a_users_columns(column, figure, value):
    assert own_figures({column: {"miso": (2.0,)}}) == {"miso": {figure: pytest.approx(value)}}
