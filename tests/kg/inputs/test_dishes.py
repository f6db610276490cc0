import pytest

from kg.errors import MirepoixError
from kg.inputs.dishes import read_dishes, read_foods

FOODS = ("leek", "olive oil", "zorblax")


def test_dishes_keep_their_lines_and_say_what_was_left_out(file):
    rows = [("title", "ingredients"), ("Leek  soup", "2 leeks, sliced; zorblax"), ("Air", ""), ("", "egg; milk")]
    read = read_dishes(file("d.csv", rows))
    assert [(dish.title, dish.lines) for dish in read.dishes] == [
        ("Leek soup", ("2 leeks, sliced", "zorblax")),
        ("row 4", ("egg", "milk")),
    ]
    assert read.notes == ("Left out, no ingredients: 1 (row 3).",)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("f.txt", "leek\nolive oil\n\nzorblax\nleek\n"),
        ("f.txt", "\ufeffleek, olive oil,\r\nzorblax"),
        ("f.txt", "- leek\n- olive oil\n• zorblax"),
        ("f.txt", "Ingredients\nleek, olive oil\nzorblax"),
        ("f.json", '[\n "leek",\n "olive oil",\n "zorblax"\n]'),
        ("f.csv", '"leek",,\n"olive oil",,\nzorblax,,'),
        ("f.csv", "leek;2\nolive oil;1,5\nzorblax;3 kg"),
        ("f.csv", "leek,2\nolive oil,1.5\nzorblax,3 kg"),
        ("f.csv", "Stock take\n\nSupplier,Product\nAcme,leek\nAcme,olive oil\nHoshi,zorblax\nHoshi,\n"),
        ("f.xlsx", [("leek", 2), ("olive oil", 1), ("zorblax",)]),
        ("f.xlsx", {"Empty": [], "Stock": [("Price", "Food"), (1, "leek"), (2, "olive oil"), (3, "zorblax")]}),
    ],
)
def test_a_list_of_foods_however_it_is_laid_out(file, name, content):
    assert read_foods(file(name, content)) == FOODS


def test_a_column_with_another_name(file):
    path = file("f.csv", [("Lieferant", "Zutat"), *(("Acme", food) for food in FOODS)])
    assert read_foods(path, column="Zutat") == FOODS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.txt", "12\n", "names no food"),
        ("f.txt", "", "is empty"),
        ("f.xlsx", {"Old": [("leek",)], "New": [("egg",)]}, "several sheets"),
    ],
)
def test_a_list_that_cannot_be_read(file, name, content, message):
    with pytest.raises(MirepoixError, match=message):
        read_foods(file(name, content))
