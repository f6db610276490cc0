"""New ingredients, the log of an import, and corrections."""

import csv

import pandas as pd
import pytest

from kg.errors import MirepoixError
from kg.inputs.log import DROPPED_FILE, NAMES_FILE
from kg.inputs.merge import add_user_data
from kg.inputs.options import UserData
from kg.reading import parallel
from kg.reading.matcher import Matcher


def frame(*lines):
    """A recipe for each line, with an egg beside it."""
    return pd.DataFrame({"ingredients": [[line, "egg"] for line in lines]})


def added(dataset, kitchen):
    return set(dataset.ingredients) - set(kitchen.ingredients)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_a_name_in_five_recipes_becomes_an_ingredient_and_one_in_four_does_not(load, kitchen):
    lines = ["zorblax", "zorblax", "2 cups zorblax, chopped", "Zorblaxes", "fresh zorblax", *["quuxle"] * 4]
    dataset, log = load(recipes=frame(*lines))
    assert added(dataset, kitchen) == {"zorblax"}
    assert [recipe.ingredients for recipe in dataset.recipes] == [("egg", "zorblax")] * 5 + [("egg",)] * 4
    assert (log.names[0].name, log.names[0].status, log.names[0].recipes) == ("quuxle", "unmatched", 4)


def test_a_name_counts_once_in_a_recipe(load, kitchen):
    assert not added(load(recipes=pd.DataFrame({"ingredients": [["zorblax"] * 5 + ["egg"]]}))[0], kitchen)


def test_synonyms_and_varieties_make_one_new_ingredient(load, kitchen):
    lines = ["chicken broth", "chicken broth", "chicken stock", "rich chicken stock", "hot chicken broth"]
    dataset, _ = load(recipes=frame(*lines))
    assert added(dataset, kitchen) == {"chicken broth"}
    assert {recipe.ingredients for recipe in dataset.recipes} == {("chicken broth", "egg")}


def test_a_new_ingredient_is_not_named_after_one_variety(load, kitchen):
    lines = [*["red quinoa"] * 4, "white quinoa", *["peanut butter"] * 5, "peanut butter cups"]
    dataset, log = load(recipes=frame(*lines))
    assert added(dataset, kitchen) == {"quinoa", "peanut butter"}
    assert dataset.recipes[-1].ingredients == ("egg",)
    assert "  New ingredients: peanut butter, quinoa" in log.lines()


def test_a_new_name_stays_as_it_was_written(load, kitchen):
    names = {"house sauce (hot)", "house sauce (mild)", "demi-glace", "007", "豆腐", "=cmd()", "<script>x(1)</script>"}
    dataset, _ = load(recipes=frame(*sorted(names) * 5))
    matcher = Matcher(dataset.ingredients, dataset.synonyms)
    assert added(dataset, kitchen) == names == {matcher.match(name).ingredient for name in names}


def test_headings_and_quantities_become_no_ingredient(load, kitchen):
    assert not added(load(recipes=frame(*["Crust:", "For the sauce", "2 cups", "12", "to taste"] * 5))[0], kitchen)


def test_every_row_is_accounted_for(load, file, tmp_path):
    rows = [("title", "ingredients"), ("A", "egg; milk"), ("B", ""), (), ("C", "=1+1; zorblax"), ("D", "['egg', 'mi")]
    _, log = load(recipes=file("r.csv", rows))
    reasons = {"no ingredients": 1, "no known ingredient": 1, "the list is cut short or malformed": 1}
    assert log.summary()["rows"] == {"read": 4, "kept": 1, "dropped": 3, "reasons": reasons}
    assert "  Dropped, no known ingredient: 1 (row 5)" in log.lines()
    log.save(tmp_path)
    dropped = table(tmp_path / DROPPED_FILE)
    assert [(row["row"], row["reason"]) for row in dropped] == list(zip("356", reasons, strict=True))
    assert dropped[1]["text"] == "'=1+1; zorblax"


def test_the_log_cannot_drive_a_terminal(load):
    text = "\n".join(load(recipes=frame(*["zorb\x1b]0;lax"] * 5))[1].lines())
    assert "zorb" in text and "\x1b" not in text


MIXED = frame(*["zorblax", "=cmd()", "house sauce (hot)"] * 5, "quuxle", "2 peppers", "ground pepper", "2 tomatoes")


def test_the_names_table_handed_back_unchanged_changes_nothing(load, tmp_path):
    first, log = load(recipes=MIXED)
    log.save(tmp_path)
    rows = {row["name"]: (row["ingredient"], row["status"], row["recipes"]) for row in table(tmp_path / NAMES_FILE)}
    assert rows["tomato"] == ("tomato", "matched", "1")
    assert rows["'=cmd()"] == ("'=cmd()", "new", "5")
    second, again = load(recipes=MIXED, names=tmp_path / NAMES_FILE)
    assert (second.recipes, second.ingredients, again.names) == (first.recipes, first.ingredients, log.names)


def test_corrections(load, file, kitchen):
    rows = [("name", "ingredient"), ("zorblax", "Leeks"), ("quuxle", "quuxle"), ("tomatoes", ""), ("mix", "salt; lime")]
    path = file("names.csv", [*rows, ("absent", "egg")])
    dataset, log = load(recipes=frame(*["zorblax"] * 5, "1 quuxle", "2 tomatoes", "mix"), names=path)
    expected = [("egg", "leek")] * 5 + [("egg", "quuxle"), ("egg",), ("egg", "lime", "salt")]
    assert [recipe.ingredients for recipe in dataset.recipes] == expected
    assert added(dataset, kitchen) == {"quuxle"}
    assert Matcher(dataset.ingredients, dataset.synonyms).match("2 zorblaxes").ingredient == "leek"
    assert "Names in --names that your files do not have: absent." in log.notes


def test_contradictory_corrections_are_refused(load, file):
    with pytest.raises(MirepoixError, match="rows 2 and 3 read 'mix' differently"):
        load(recipes=frame("mix"), names=file("names.csv", "name,ingredient\nmix,salt\nMix,lime\n"))


LABELS = [
    "Apples (60%) (Preservative: E220), Sugar, Butter (MILK), Kale. May contain soya. Some stones may remain.",
    "Tomato, Preservative (E202), Emulsifier (Sodium Zorbate), Spices, Natural Flavouring, Salt. Contains: celery",
]


@pytest.mark.parametrize("title", ["Product name", "title"])
def test_an_additive_or_a_statement_becomes_no_ingredient(kitchen, title):
    sheet = pd.DataFrame({title: ["A", "B"], "ingredients": LABELS})
    dataset, _ = add_user_data(kitchen, UserData(sheet), adapting=True)
    assert added(dataset, kitchen) == {"kale"}
    expected = [("apple", "butter", "kale", "sugar"), ("salt", "tomato")]
    assert [recipe.ingredients for recipe in dataset.recipes] == expected


def test_a_title_a_heading_and_a_step_give_no_ingredient(kitchen, file):
    text = "# Lime pie\nServes 4\n## Ingredients\n### Filling\n- 2 eggs\n- 1 zorblax\n## Method\nServe with cream."
    dataset, _ = add_user_data(kitchen, UserData(file("pie.md", text)), adapting=True)
    assert [(recipe.title, recipe.ingredients) for recipe in dataset.recipes] == [("pie", ("egg", "zorblax"))]


def test_other_processes_read_as_this_one_does(load, monkeypatch):
    serial, log = load(recipes=MIXED)
    monkeypatch.setattr(parallel, "PARALLEL_FROM", 1)
    monkeypatch.setattr(parallel, "CHUNK", 4)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    spread, again = load(recipes=MIXED)
    assert (spread.recipes, spread.ingredients, again.names) == (serial.recipes, serial.ingredients, log.names)
