import gzip
import json

import pandas as pd
import pytest

from kg.errors import MirepoixError

WRITTEN = [
    ("a", "Crème brûlée", "French", ["500 ml double cream", "5 egg yolks", "100 g sugar"]),
    ("b", "Salad, plain", "Italian", ["2 ripe tomatoes, diced", "basil leaves", "salt and pepper"]),
    ("c", "Mom's pie", "", ["6 apples", "2.5 cups flour", "200 g butter, cold"]),
]
EXPECTED = [
    ("Crème brûlée", "french", ("cream", "egg", "sugar")),
    ("Salad, plain", "italian", ("basil", "black pepper", "salt", "tomato")),
    ("Mom's pie", "", ("apple", "butter", "flour")),
]
HEADER = ["id", "title", "cuisine", "ingredients"]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in WRITTEN]
LONG = [["Recipe ID", "Title", "Cuisine", "Ingredient"], *([*row[:3], line] for row in WRITTEN for line in row[3])]
SCHEMA = [
    {"@type": "Recipe", "name": title, "recipeCuisine": [cuisine], "recipeIngredient": lines}
    for _, title, cuisine, lines in WRITTEN
]


def wide(join="; ".join):
    return [HEADER, *([*row[:3], join(row[3])] for row in WRITTEN)]


def numpy_style(lines):
    return f"[{' '.join(map(repr, lines))}]"


def seen(loaded):
    return [(recipe.title, recipe.cuisine, recipe.ingredients) for recipe in loaded[0].recipes]


@pytest.mark.parametrize(
    "join", [json.dumps, repr, numpy_style, *(mark.join for mark in (", ", ";", " | ", "\n", "<br>"))]
)
@pytest.mark.parametrize(("name", "delimiter"), [("r.csv", ","), ("r.csv", ";"), ("r.tsv", "\t"), ("r.xlsx", "")])
def test_a_recipe_to_a_row(load, file, join, name, delimiter):
    assert seen(load(recipes=file(name, wide(join), delimiter=delimiter))) == EXPECTED


@pytest.mark.parametrize("name", ["r.csv", "r.xlsx"])
def test_an_ingredient_to_a_row(load, file, name):
    assert seen(load(recipes=file(name, LONG))) == EXPECTED


def test_rows_of_one_recipe_need_not_be_neighbours(load, file):
    assert seen(load(recipes=file("r.csv", [LONG[0], *LONG[1::3], *LONG[2::3], *LONG[3::3]]))) == EXPECTED


def test_merged_cells_name_a_recipe_once(load, file):
    rows = [LONG[0], *(row if at % 3 == 0 else [None, None, None, row[3]] for at, row in enumerate(LONG[1:]))]
    assert seen(load(recipes=file("r.xlsx", rows))) == EXPECTED


def test_numbered_columns(load, file):
    header = [*HEADER[:3], "Ingredient 1", "Ingredient 2", "Ingredient 3"]
    assert seen(load(recipes=file("r.csv", [header, *([*row[:3], *row[3]] for row in WRITTEN)]))) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.json", json.dumps(OBJECTS)),
        ("r.json", json.dumps({"version": 2, "recipes": OBJECTS})),
        ("r.jsonl", "\n".join(map(json.dumps, OBJECTS))),
        ("r.jsonld", json.dumps([{"@context": "http://schema.org/", **recipe} for recipe in SCHEMA])),
        ("r.json", json.dumps({"@context": "https://schema.org", "@graph": [{"@type": "WebSite"}, *SCHEMA]})),
        ("r.json", json.dumps(SCHEMA).replace("Mom's", "Mom&#39;s")),
    ],
)
@pytest.mark.parametrize("is_packed", [False, True])
def test_json(load, file, name, text, is_packed):
    path = file(f"{name}.gz", gzip.compress(text.encode())) if is_packed else file(name, text)
    assert seen(load(recipes=path)) == EXPECTED


def test_a_folder_of_mixed_formats(load, file, tmp_path):
    file("ours/1.csv.gz", gzip.compress(file("one.csv", wide()[:2]).read_bytes()))
    file("ours/2.json", json.dumps(SCHEMA[1]))
    file("ours/3.xlsx", [HEADER, wide()[3]])
    file("ours/.hidden.csv", "nonsense")
    file("ours/photo.jpg", b"\xff\xd8")
    loaded = load(recipes=tmp_path / "ours")
    assert seen(loaded) == EXPECTED
    assert any("photo.jpg" in note for note in loaded[1].notes)


@pytest.mark.parametrize(
    "frame", [pd.DataFrame(OBJECTS), pd.DataFrame(LONG[1:], columns=LONG[0]).set_index(LONG[0][0])]
)
def test_a_data_frame(load, frame):
    assert seen(load(recipes=frame)) == EXPECTED


def test_a_table_as_a_spreadsheet_leaves_it(load, file):
    rows = [["Our recipes"], [], [" ID", "TITLE ", "Cuisine", "Ingredients", ""], wide()[1], [""] * 5, *wide()[2:]]
    path = file("r.csv", rows, delimiter=";")
    assert seen(load(recipes=file("bom.csv", b"\xef\xbb\xbf" + path.read_bytes()))) == EXPECTED


def test_a_cuisine_is_one_however_it_is_typed(load):
    frame = pd.DataFrame(
        {"cuisine": ["Indian.", "Ｉｎｄｉａｎ", "INDIAN\0", "indian, asian"], "ingredients": "egg, leek"}
    )
    assert {recipe.cuisine for recipe in load(recipes=frame)[0].recipes} == {"indian"}


def test_an_entity_s_semicolon_parts_nothing(load):
    recipes = load(recipes=pd.DataFrame({"ingredients": ["zorblax, salt &amp; pepper, 2 eggs"]}))[0].recipes
    assert recipes[0].ingredients == ("black pepper", "egg", "salt")


def test_other_column_names_need_an_option(load, file):
    path = file("r.csv", [["id", "Gericht", "cuisine", "Zutaten"], *wide()[1:]])
    with pytest.raises(MirepoixError, match="--column ingredients=NAME"):
        load(recipes=path)
    assert seen(load(recipes=path, columns={"ingredients": "Zutaten", "title": "Gericht"})) == EXPECTED


def test_another_encoding_needs_an_option(load, file):
    path = file("r.csv", file("utf8.csv", wide()).read_text(encoding="utf-8").encode("cp1252"))
    with pytest.raises(MirepoixError, match="--encoding"):
        load(recipes=path)
    assert seen(load(recipes=path, encoding="cp1252")) == EXPECTED


def test_two_sheets_of_recipes_need_an_option(load, file):
    path = file("r.xlsx", {"Notes": [["hello"]], "Old": wide()[:2], "New": wide()})
    with pytest.raises(MirepoixError, match=r"'Old', 'New'.*--sheet"):
        load(recipes=path)
    assert seen(load(recipes=path, sheet="new")) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.csv", "", "is empty"),
        ("r.csv", "title,ingredients\n", "No recipe is left"),
        ("r.csv", "title,ingredients\nPie,apple,flour\n", "row 2 has 3 cells"),
        ("r.csv", 'title,ingredients\nPie,"apple\nTart,lime\n', "row 2: a quotation mark"),
        ("r.csv", "ingredients,Ingredients\napple,lime\n", "two columns"),
        ("r.csv", "ingredient\napple\nlime\negg\nmilk\nleek\n", "--column id=NAME"),
        ("r.csv.gz", gzip.compress(b"ingredients\n" * 99, mtime=0)[:-9], "unfinished gzip"),
        ("r.xlsx", "not a workbook", "not an xlsx workbook"),
        ("r.xls", "old", "Save it again as xlsx or CSV"),
        ("r.json", '[{"ingredients": ["apple"]', "not valid JSON"),
        ("r.json", '[{"zutaten": ["apple"]}]', "--column ingredients=NAME"),
        ("r.json", '{"ingredients": {"0": ["apple"], "1": ["lime"]}}', "column by column"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(load, file, name, content, message):
    with pytest.raises(MirepoixError, match=message):
        load(recipes=file(name, content))


def test_a_missing_file(load, tmp_path):
    with pytest.raises(MirepoixError, match="does not exist"):
        load(recipes=tmp_path / "r.csv")


def test_recipes_replace_the_public_ones_and_keep_its_knowledge(load, file, kitchen):
    dataset, _ = load(recipes=file("r.csv", wide()))
    assert [(recipe.id, recipe.own) for recipe in dataset.recipes] == [("a", True), ("b", True), ("c", True)]
    assert (dataset.ingredients, dataset.attributes) == (kitchen.ingredients, kitchen.attributes)


def test_a_weight_adds_them_under_ids_of_their_own(load, kitchen):
    dataset, _ = load(recipes=pd.DataFrame({"id": [1], "ingredients": ["leek, egg"]}), add_weight=5)
    assert dataset.recipes[:2] == kitchen.recipes
    assert [(recipe.id, recipe.weight, recipe.own) for recipe in dataset.recipes[2:]] == [("1-2", 5.0, True)]


def test_the_checksum_follows_the_content(load, file):
    first, again, other = (load(recipes=file("r.csv", rows))[0].files for rows in (wide(), wide(), wide()[:3]))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"add_weight": 2}, "--recipes"),
        ({"recipes": "r.csv", "add_weight": 0}, "above 0"),
        ({"names": "n.csv"}, "--recipes or --attributes"),
        ({"recipes": "r.csv", "columns": {"titel": "x"}}, "Did you mean 'title'"),
        ({"recipes": [["apple"]]}, "not a list"),
    ],
)
def test_options_that_make_no_sense(load, options, message):
    with pytest.raises(MirepoixError, match=message):
        load(**options)
