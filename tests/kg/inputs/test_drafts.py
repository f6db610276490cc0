"""What the importers hand to the reader. The files in `cases/` are model-written after real exports."""

import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.dishes import read_dishes, read_upload
from kg.inputs.sheets import read_sheet

CASES = Path(__file__).parent / "cases"


def lines(path, **options):
    return {dish.title: list(dish.lines) for dish in read_dishes(path, **options).dishes}


def draft(path):
    return read_dishes(path).dishes[0].draft


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("parsed-note.json", {"Braised leeks": ["4 leek", "2 tbsp olive oil, plus 1 tbsp butter"]}),
        ("wrapped-json-ld.html", {"Leek soup": ["2 leeks", "1 potato", "100 ml cream"]}),
        ("list-in-one-element.html", {"Pea soup": ["300 g peas", "1 onion", "100 ml cream"]}),
        ("html-export.zip", {"Leek soup": ["2 leeks", "1 potato"], "Omelette": ["2 eggs", "10 g butter"]}),
        ("mela.melarecipes", {"Toast": ["Base:", "2 slices bread", "10 g butter"]}),
        ("binary.parquet", {"Toast": ["butter", "bread", "crème fraîche"]}),
        ("null-first.parquet", {"Toast": ["butter", "bread"]}),
        ("far-date.parquet", {"Toast": ["bread", "butter"]}),
        ("error-cell.xlsx", {"Toast": ["bread", "jam"], "Soup": ["leek", "potato"]}),
        ("escaped-cr.xlsx", {"Toast": ["2 slices bread", "10 g butter", "jam"]}),
    ],
)
def test_cases(name, expected):
    assert lines(CASES / name) == expected


def test_a_sheet_is_chosen_by_name():
    assert lines(CASES / "two-sheets.xlsx", sheet="mains") == {"b": ["cod", "cream"]}


@pytest.mark.parametrize(("name", "cause"), [("stray-cell.ods", "stray cell"), ("long-cells.parquet", "row 2")])
def test_what_would_fill_memory_is_refused(name, cause):
    with pytest.raises(MirepoixError, match=cause):
        read_dishes(CASES / name)


def test_a_stray_cell_in_an_xlsx_is_refused(tmp_path):
    book = Workbook()
    book.active["A1"], book.active["CB1000000"] = "ingredients", "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(MirepoixError, match="stray cell"):
        read_dishes(tmp_path / "a.xlsx")


def test_a_merged_cell_reaches_its_whole_range(tmp_path):
    book = Workbook()
    for row in [("food", "milk", "egg"), ("Cakes",), ("a", "yes"), ("b",), ("c", "no", "yes")]:
        book.active.append(row)
    book.active.merge_cells("A2:C2")
    book.active.merge_cells("B3:C4")
    book.save(tmp_path / "a.xlsx")
    rows = [row.cells for row in read_sheet(tmp_path / "a.xlsx", {"food": []})]
    assert rows == [["Cakes", "", ""], ["a", "yes", "yes"], ["b", "yes", "yes"], ["c", "no", "yes"]]


def test_a_text_file_is_passed_on_whole():
    sponge = draft(CASES / "sponge.txt")
    assert [line.text for line in sponge.lines] == (CASES / "sponge.txt").read_text().splitlines()
    assert (sponge.title, {line.kind for line in sponge.lines}) == ("", {None})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("title\tingredients\nSoup\tleek, cream\n", {"Soup": ["leek", "cream"]}),
        ("cost;ingredients\n2;leek, cream\n", {"row 2": ["leek", "cream"]}),
        ("ingredients\nleek, cream\negg; milk\n", {"row 2": ["leek", "cream"], "row 3": ["egg", "milk"]}),
        ("Soup\nIngredients\n2 leeks, sliced\ncream", {"a": ["Soup", "Ingredients", "2 leeks, sliced", "cream"]}),
        ("Ingredients, for two\n2 leeks\ncream", {"a": ["Ingredients, for two", "2 leeks", "cream"]}),
    ],
)
def test_a_txt_is_a_table_a_list_of_dishes_or_one_recipe(file, text, expected):
    assert lines(file("a.txt", text)) == expected


@pytest.mark.parametrize("text", ["ingredients\nleek, cream\negg\n", "leek, cream, potato\negg, milk, chives\n"])
def test_a_txt_that_could_be_either_says_so(file, text):
    with pytest.raises(MirepoixError, match="one dish to a line"):
        read_dishes(file("a.txt", text))


def test_a_markdown_file_may_hold_several_recipes(file):
    book = file("a.md", "# Toast\n## Ingredients\nbread\n\n# Omelette\n# Ingredients\negg\n# Method\nFry.")
    assert {title: len(texts) for title, texts in lines(book).items()} == {"Toast": 3, "Omelette": 5}


def test_a_folder_of_texts(file, tmp_path):
    for name in "b.md", "a.txt", "README.md":
        file(f"ours/{name}", "2 leeks\ncream")
    assert list(lines(tmp_path / "ours")) == ["a", "b"]


def test_one_ingredient_to_a_row_keeps_all_that_stands_beside_it(file):
    rows = [
        ("Recipe", "Portions", "Section", "Ingredient", "Qty", "Unit", "Prep", "Allergens"),
        ("Pie", 6, "Crust", "flour", 1.125, "kg", "", "gluten"),
        ("Pie", None, "Crust", "butter", 0.5, "cup", "cold, diced", "milk"),
        ("Pie", None, "Filling", "apple", 4, "each"),
        ("Pie", None, "Filling", "salt", None, None, "to taste"),
    ]
    pie = draft(file("a.xlsx", rows))
    assert [line.text for line in pie.lines] == [
        *("Crust:", "1 1/8 kg flour", "0.5 cup butter, cold, diced"),
        *("Filling:", "4 apple", "salt, to taste"),
    ]
    assert (pie.yields, pie.contains, pie.lines[3].kind) == ("Serves 6", "gluten, milk", "heading")


def test_a_recipe_card_is_one_recipe(file):
    card = file("Soup.csv", "Ingredient;Quantity;Unit\nleek;1,5;kg\ncream;100;ml\n")
    assert lines(card) == {"Soup": ["1,5 kg leek", "100 ml cream"]}


def test_numbered_ingredients_take_their_measures(file):
    meal = {"strMeal": "Soup", "strIngredient1": "leek", "strIngredient2": "salt", "strIngredient3": ""}
    meal |= {"strMeasure1": "200g", "strMeasure2": "to taste", "strMeasure3": " "}
    for path in file("a.json", json.dumps(meal)), file("a.csv", [list(meal), list(meal.values())]):
        assert lines(path) == {"Soup": ["200g leek", "salt, to taste"]}


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ({"quantity": 1.0, "food": None, "note": "2 eggs, beaten", "display": "1 2 eggs, beaten"}, "2 eggs, beaten"),
        ({"quantity": 0.33333, "unit": {"name": "cup"}, "food": {"name": "milk"}}, "1/3 cup milk"),
        ({"amount": 1, "no_amount": True, "unit": {"name": "g"}, "food": {"name": "salt"}}, "salt"),
        ({"name": "oil", "amount": 2, "original": "2 tbsp oil or ghee"}, "2 tbsp oil or ghee"),
        ({"name": "oil", "text": "oil or ghee"}, "oil or ghee"),
        ({"@type": "PropertyValue", "name": "sugar", "value": 50, "unitText": "g"}, "50 g sugar"),
        ({"name": "sugar", "requiredQuantity": {"value": 50, "unitText": "g"}}, "50 g sugar"),
    ],
)
def test_an_object_becomes_a_line(file, item, expected):
    assert lines(file("a.json", json.dumps({"name": "A", "ingredients": [item]}))) == {"A": [expected]}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"recipeYield": ["12", "12 muffins"]}, "12 muffins"),
        ({"recipeYield": 4}, "Serves 4"),
        ({"recipe_servings": 0.0, "recipe_yield_quantity": 12.0, "recipe_yield": "muffins"}, "12 muffins"),
        ({"servings": 8, "servings_text": "slices"}, "8 slices"),
        ({"yield": "85%"}, ""),
    ],
)
def test_yields(file, fields, expected):
    assert draft(file("a.json", json.dumps({"name": "A", "ingredients": ["egg"], **fields}))).yields == expected


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Allergens,May contain", "milk and eggs,nuts", ("milk and eggs", "nuts")),
        ("Allergy advice,May contain traces of,Allergen free", "soya,sesame,milk", ("soya", "sesame")),
        ("Milk,Eggs,Tree nuts,Celery", "Y,no,may contain,", ("dairy", "nut")),
        ("Peanuts (Y/N),Gluten free,Egg free", "x,no,yes", ("peanut", "gluten")),
        ("Allergens", "#REF!", ("unknown", "")),
    ],
)
def test_a_dish_s_own_allergens(file, header, cells, expected):
    dish = draft(file("a.csv", f"title,ingredients,{header}\nA,rice; sugar,{cells}\n"))
    assert (dish.contains, dish.may_contain) == expected


def test_a_declaration_stays_whole():
    bar, pot, _ = read_dishes(CASES / "labels.csv").dishes
    assert (bar.title, bar.id, bar.draft.may_contain, bar.draft.declaration) == ("Oat bar", "A1", "nuts", True)
    assert pot.lines == (
        "Apricots (Preservative: E220), Water, Sugar, Acidity Regulator (Citric Acid), Gelling Agent: Pectin.",
    )


def parts(dish):
    return [(line.text, line.sub_recipe) for line in dish.lines if line.kind in (None, "ingredient")]


def test_a_linked_recipe_follows_the_dish():
    assert parts(draft(CASES / "sub-recipe.json")) == [
        *[("200 g rice", ""), ("2 tomato", "")],
        *[("30 g walnut", "House sauce"), ("20 g basil", "House sauce")],
    ]


PESTO = {"id": 7, "name": "Pesto", "ingredients": ["30 g walnut"]}


@pytest.mark.parametrize(
    "dish",
    [
        {"ingredients": "rice\n[recipe:pesto]"},
        {"recipeIngredient": ["rice", "#r/7"]},
        {"recipe_ingredient": ["rice", {"food": None, "referenced_recipe": {"id": 7, "name": "Pesto"}}]},
        {"steps": [{"ingredients": [{"food": {"name": "rice"}}]}, {"ingredients": [], "step_recipe": 7}]},
        {"ingredients": ["rice", {"food": {"name": "Pesto", "recipe": {"id": 7, "name": "Pesto"}}}]},
    ],
)
def test_a_link_is_followed_or_marked_as_missing(file, dish):
    dish = {"name": "A", **dish}
    assert parts(draft(file("a.json", json.dumps([dish, PESTO])))) == [("rice", ""), ("30 g walnut", "Pesto")]
    assert [line.missing for line in draft(file("b.json", json.dumps(dish))).lines] == [False, True]


def test_half_a_batch_has_half_the_amounts(file):
    pesto = {"name": "Pesto", "recipeIngredient": [{"quantity": 30, "unit": {"name": "g"}, "food": {"name": "walnut"}}]}
    dish = {"name": "A", "recipeIngredient": [{"quantity": 0.5, "referencedRecipe": pesto}]}
    assert parts(draft(file("a.json", json.dumps(dish)))) == [("15 g walnut", "Pesto")]


def test_recipes_that_link_to_each_other_end(file):
    both = [{"name": "A", "ingredients": "egg\n[recipe:B]"}, {"name": "B", "ingredients": "milk\n[recipe:A]"}]
    assert parts(draft(file("a.json", json.dumps(both)))) == [("egg", ""), ("milk", "B")]


def test_links_that_multiply_are_refused(file):
    chain = [{"name": f"r{at}", "ingredients": [f"[recipe:r{at + 1}]"] * 9} for at in range(40)]
    with pytest.raises(MirepoixError, match="limit of 200"):
        read_dishes(file("a.json", json.dumps(chain)))


def test_a_name_inside_an_ingredient_is_no_title(file):
    page = """<div itemscope itemtype="http://schema.org/Recipe">
    <li itemprop="recipeIngredient">2 <a href="/leek" itemprop="name">leeks</a></li><h1 itemprop="name">Soup</h1>"""
    assert lines(file("a.html", page)) == {"Soup": ["2 leeks"]}


def test_an_upload_s_name_only_tells_its_format(monkeypatch):
    sheet = b"title,ingredients\nSoup,leek; cream\nAir,\n"
    read = read_upload(sheet, "../..\\nowhere/ours.csv")
    assert ([dish.lines for dish in read.dishes], read.left_out) == ([("leek", "cream")], 1)
    with pytest.raises(MirepoixError, match=r"^ours\.xlsx is damaged"):
        read_upload(sheet, "/nowhere/ours.xlsx")
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 10)
    with pytest.raises(MirepoixError, match="limit"):
        read_upload(sheet, "ours.csv")
