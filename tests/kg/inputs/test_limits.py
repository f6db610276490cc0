import gzip
import json

import pandas as pd
import pytest

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.checksums import user_files
from kg.inputs.options import UserData
from kg.inputs.sheets import read_sheet

FIVE = [("ingredients",), *[("egg; milk; leek",)] * 5]
TYPES = [("ingredient", "season", "texture"), ("egg", "any", "soft")]
NESTED = '{"a": {"b": [{"ingredients": ["egg", "milk"]}]}}'
SEASONS = "".join(f'<urn:x:egg> <urn:x:season> "{value}" .\n' for value in "abc")


@pytest.mark.parametrize(
    ("limit", "size", "role", "name", "content"),
    [
        ("ROWS", 5, "recipes", "r.csv", FIVE),
        ("ROWS", 3, "attributes", "a.nt", SEASONS),
        ("RECIPES", 5, "recipes", "r.csv", FIVE),
        ("RECIPE_LINES", 3, "recipes", "r.csv", FIVE),
        ("NAME_CHARACTERS", 4, "recipes", "r.csv", FIVE),
        ("NAME_CHARACTERS", 4, "attributes", "a.csv", TYPES),
        ("LINE_CHARACTERS", 16, "recipes", "r.csv", FIVE),
        ("LINE_CHARACTERS", 7, "recipes", "r.json", NESTED),
        ("CELL_CHARACTERS", 15, "recipes", "r.xlsx", FIVE),
        ("CELLS", 6, "recipes", "r.xlsx", FIVE),
        ("ROWS", 5, "recipes", "r.xlsx", FIVE),
        ("COLUMNS", 3, "attributes", "a.csv", TYPES),
        ("ATTRIBUTE_TYPES", 2, "attributes", "a.csv", TYPES),
        ("INGREDIENTS", 18, "recipes", "r.csv", [("ingredients",), *[("egg; zorblax",)] * 5]),
        ("NESTING", 5, "recipes", "r.json", NESTED),
        ("DOCUMENT_BYTES", len(NESTED), "recipes", "r.json", NESTED),
        ("TABLE_BYTES", 1012, "recipes", "r.csv.gz", gzip.compress(b"ingredients\n" + b"egg; milk\n" * 100, mtime=0)),
    ],
)
def test_a_file_at_a_limit_is_read_and_one_past_it_is_refused(
    load, file, monkeypatch, limit, size, role, name, content
):
    options = {role: file(name, content)}
    monkeypatch.setattr(limits, limit, size)
    assert load(**options)[1].summary()["rows"]["dropped"] == 0
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(MirepoixError, match="limit"):
        load(**options)


def test_a_workbook_is_measured_unpacked(load, file, monkeypatch):
    path = file("r.xlsx", FIVE)
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", path.stat().st_size + 1)
    with pytest.raises(MirepoixError, match="unpacked"):
        load(recipes=path)


def test_a_file_that_is_too_large_gets_no_checksum(file, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 10)
    with pytest.raises(MirepoixError, match=r"r\.csv holds more than"):
        user_files(UserData(recipes=file("ours/r.csv", FIVE).parent))


def test_a_folder_of_too_many_files(load, file, monkeypatch):
    paths = [file(f"ours/{number}.csv", FIVE) for number in range(3)]
    monkeypatch.setattr(limits, "FILES", 2)
    with pytest.raises(MirepoixError, match="limit of 2 files"):
        load(recipes=paths[0].parent)


@pytest.mark.parametrize(
    ("role", "name", "content"),
    [
        ("recipes", "r.json", "[" * 50_000 + "]" * 50_000),
        ("attributes", "a.jsonld", "[" * 100 + "]" * 100),
        ("attributes", "a.rdf", "<a>" * 100 + "</a>" * 100),
        ("attributes", "a.ttl", "<< " * 100),
    ],
    ids=lambda value: value[:10],
)
def test_deep_nesting(load, file, role, name, content):
    with pytest.raises(MirepoixError, match="nested deeper"):
        load(**{role: file(name, content)})


def test_a_deep_list_in_a_cell_costs_only_its_row(load, file):
    rows = [("ingredients",), (json.dumps(["egg", "milk"]),), ("[" * 5000 + "]" * 5000,)]
    assert [row.row for row in load(recipes=file("r.csv", rows))[1].dropped] == [3]


def test_parquet_with_too_many_rows_is_refused_before_one_is_read(tmp_path, monkeypatch):
    pd.DataFrame({"ingredients": ["egg; milk"] * 5}).to_parquet(tmp_path / "r.parquet")
    sheet = read_sheet(tmp_path / "r.parquet", {"ingredients": []})
    monkeypatch.setattr(limits, "ROWS", 5)
    assert len(list(sheet)) == 5
    monkeypatch.setattr(limits, "ROWS", 4)
    with pytest.raises(MirepoixError, match="limit of 4 rows"):
        next(iter(sheet))
