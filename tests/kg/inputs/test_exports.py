"""Files as other programs save them. Those in `cases/` are model-written after real exports."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from kg import MirepoixError
from kg.embedding.graph_file import read_graph
from kg.inputs import limits
from kg.inputs.options import UserData
from kg.inputs.sheets import read_sheet

CASES = Path(__file__).parent / "cases"
SOUP = [("Soup", ("cream", "leek"))]
SCHEMA = {"@type": "Recipe", "name": "Soup", "recipeIngredient": ["2 leeks", "100 ml cream"]}


@pytest.fixture
def read(load):
    return lambda path: [(recipe.title, recipe.ingredients) for recipe in load(recipes=path)[0].recipes]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(name, json.dumps(member) if isinstance(member, dict) else member)
    return content.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    body = f'<office:document-content><office:body><office:spreadsheet><table:table table:name="a">{table}'
    body += "</table:table></office:spreadsheet></office:body></office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": body})


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("steps.json", [("Apple pie", ("apple", "butter", "cinnamon", "flour"))]),
        ("both-keys.json", [("x", ("leek",))]),
        ("multiline-item.json", [("Lemon dressing", ("garlic",))]),  # the last line, and all that this kitchen knows
        ("numbered-keys.json", [("Leek soup", ("cream", "leek")), ("Omelette", ("butter", "egg"))]),
        ("long-title-case.csv", [("Leek soup", ("butter", "cream", "leek")), ("Omelette", ("butter", "egg", "milk"))]),
        ("r-vector-na.csv", [("Soup", ("cream", "leek")), ("Salad", ("basil", "tomato"))]),
    ],
)
def test_cases(read, file, expected):
    assert read(CASES / file) == expected


TANDOOR = [{"food": None, "note": "Apple", "is_header": True}, {"food": {"name": "leek"}}, {"food": {"name": "cream"}}]
MEALIE = [{"title": "Base", "food": {"name": "leek"}, "note": "washed"}, {"food": None, "note": "100 ml cream"}]
PAPRIKA = gzip.compress(json.dumps({"name": "Soup", "ingredients": "2 leeks\n100 ml cream"}).encode())
MICRODATA = """<div itemscope itemtype="https://schema.org/Recipe">
<p itemprop="author" itemscope><b itemprop="name">A</b></p>
<h1 itemprop="name">Soup</h1><li itemprop="recipeIngredient"><b>2</b>leeks</li>
<li itemprop="recipeIngredient">cream</li></div>"""
EXPORTS = {
    "tandoor.zip": zipped({"1.zip": zipped({"recipe.json": {"name": "Soup", "steps": [{"ingredients": TANDOOR}]}})}),
    "mealie.zip": zipped({"recipes/soup/soup.json": {"name": "Soup", "recipe_ingredient": MEALIE}, "a.webp": "x"}),
    "all.paprikarecipes": zipped({"Soup.paprikarecipe": PAPRIKA}),
    "nextcloud.zip": zipped({"Soup/recipe.json": SCHEMA, "__MACOSX/._recipe.json": "x"}),
    "linked.html": f'<script type="application/ld+json">{json.dumps({"@graph": [SCHEMA]})}</script>'.encode(),
    "microdata.html": MICRODATA.encode(),
    "ours.parquet": pd.DataFrame({"title": ["Soup"], "ingredients": [["2 leeks", "cream"]]}).to_parquet(),
    "ours.ods": ods([("title", "ingredients"), ("Soup", "leek; cream")]),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_read_as_it_comes(read, tmp_path, name):
    (tmp_path / name).write_bytes(EXPORTS[name])
    assert read(tmp_path / name) == read(tmp_path) == SOUP


@pytest.mark.parametrize("name", ["a.zip", "a.parquet", "a.ods", "a.xls"])
def test_a_damaged_file_is_named(read, tmp_path, name):
    (tmp_path / name).write_text("title,ingredients\nSoup,leek; cream\n")
    with pytest.raises(MirepoixError, match=f"{name} is damaged"):
        read(tmp_path / name)


def test_an_archive_has_one_limit_for_all_that_it_unpacks_to(read, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", limits.MB)
    padded = gzip.compress((json.dumps(SCHEMA) + " " * 400_000).encode())
    (tmp_path / "a.zip").write_bytes(zipped({f"{number}.paprikarecipe": padded for number in range(3)}))
    with pytest.raises(MirepoixError, match=r"a\.zip holds more than 1 MB"):
        read(tmp_path / "a.zip")


def test_what_would_fill_memory_is_refused(read, tmp_path):
    (tmp_path / "a.json").write_text("[" + "{}," * limits.ROWS + "{}]")
    (tmp_path / "b.json").write_text(json.dumps(SCHEMA | {"name": "x" * 3000}))
    for name in "a.json", "b.json":
        with pytest.raises(MirepoixError, match="the limit of"):
            read(tmp_path / name)
    with pytest.raises(MirepoixError, match="10,000 at most"):
        UserData(tmp_path / "b.json", add_weight=1e9)


def test_an_encoding_that_encodes_nothing_is_unknown(load):
    with pytest.raises(MirepoixError, match="--encoding 'undefined' is unknown"):
        load(recipes=CASES / "steps.json", encoding="undefined")


def test_a_point_beside_decimal_commas_is_in_doubt(load):
    with pytest.raises(MirepoixError, match=r"could be 1\.2 or 1200"):
        load(attributes=CASES / "thousands-point.csv")


@pytest.mark.parametrize(("file", "cause"), [("weighted-edges.csv", "a weight"), ("four-columns.tsv", "fourth column")])
def test_a_table_that_holds_no_triples_is_refused(file, cause):
    with pytest.raises(MirepoixError, match=cause):
        read_graph(CASES / file)


def test_spellings_are_joined_and_unused_columns_are_named(load, tmp_path):
    rows = {"ingredients": ["diced onion; leek", "egg; milk"], "cuisine": ["Italian", "italy"], "Cost": [1, 2]}
    attributes = pd.DataFrame({"ingredient": ["chopped onion", "Onion, diced"], "shelf": ["a", "a"]})
    dataset, log = load(recipes=pd.DataFrame(rows), attributes=attributes)
    assert {recipe.cuisine for recipe in dataset.recipes} == {"italian"}
    assert dataset.attributes["shelf"] == {"onion": ("a",)} and "not used: 'Cost'" in "\n".join(log.lines())


def test_a_diets_file_among_the_recipes_is_no_recipe(load, tmp_path):
    (tmp_path / "soup.json").write_text(json.dumps(SCHEMA))
    (tmp_path / "diets.csv").write_text("ingredient,contains\napple,peanut\n")
    assert len(load(recipes=tmp_path, diets=tmp_path / "diets.csv")[0].recipes) == 1


def test_a_merged_cell_of_an_ods_reaches_each_row(tmp_path):
    with zipfile.ZipFile(io.BytesIO(ods([("food", "allergens"), ("leek", "peanut"), ("onion",)]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["content.xml"] = parts["content.xml"].replace(
        b"><text:p>peanut", b' table:number-rows-spanned="2"><text:p>peanut'
    )
    (tmp_path / "a.ods").write_bytes(zipped(parts))
    rows = [row.cells for row in read_sheet(tmp_path / "a.ods", {"food": []})]
    assert rows == [["leek", "peanut"], ["onion", "peanut"]]
