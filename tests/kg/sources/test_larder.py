import json

import pytest

from kg.errors import MirepoixError
from kg.foods.table import food_table
from kg.sources import larder, pins, recipebook
from kg.sources.catalogue import load_dataset
from kg.sources.titles import cuisine_of, dish_of
from tests.kg.sources.conftest import tar_of

PAGES = {
    "t/thai-soup": (
        "Thai  Aubergine Soup",
        ["Broth:", "1 1/2 cups chopped aubergines", "2 red onions", "1 teaspoon kosher salt", "1 onion"],
        [],
    ),
    "b/bake": ("Bake", ["3 ounces cheddar cheese", "1 pound spaghetti", "2 tablespoons butter"], ["Italian", "Fall"]),
    "e/empty": ("Empty", [], []),
}


def archive(pages=PAGES, **more):
    def text(title, lines, tags):
        return json.dumps({"title": title, "ingredients": lines, "tags": tags, "url": "http://site.test/1", **more})

    members = {f"recipes-1/index/{path}.json": text(*page).encode() for path, page in pages.items()}
    return tar_of({"recipes-1/README.md": b"About", "recipes-1/package.json": b"{}", **members})


@pytest.fixture
def book(tmp_path):
    (tmp_path / "recipebook").mkdir()
    (tmp_path / recipebook.FILE).write_bytes(archive())
    return tmp_path / recipebook.FILE


@pytest.fixture(scope="module")
def foods():
    return larder.foods_only()


def test_lines_become_foods_and_titles_a_cuisine_and_a_dish(book, tmp_path):
    dataset = load_dataset("larder", tmp_path)
    assert [(r.ingredients, r.cuisine, r.dish, r.title) for r in dataset.recipes] == [
        (("butter", "cheddar", "pasta"), "italian", "", "Bake"),
        (("eggplant", "onion", "salt"), "thai", "soup", "Thai Aubergine Soup"),
    ]
    assert "7 of the 8 ingredient lines" in dataset.notes[1]
    assert "pinned checksums" in dataset.notes[2]
    assert "site.test" not in repr(dataset.recipes)


def test_the_vocabulary_has_foods_and_no_headings_or_wordings(foods):
    names = set(foods.ingredients)
    assert len(names) >= 2000
    assert {"yuzu", "cheddar", "smoked paprika", "gochujang"} <= names
    assert not {"allium", "red onion", "kosher salt", "castoreum", "aubergine"} & names
    assert {"red onion", "aubergine"} <= {*foods.synonyms["onion"], *foods.synonyms["eggplant"]}
    assert {"ice", "salt", "water"} <= set(foods.staples) <= names
    assert set(foods.attributes["foodCategory"]) == names


def test_facts_become_attributes(foods):
    of = foods.attributes
    assert "citrus" in of["family"]["yuzu"]
    assert {"cheese", "dairy"} <= set(of["family"]["cheese"]) & set(of["family"]["cheddar"])
    assert food_table().foods["apple"].tastes == {"sweet": 2, "sour": 1}
    assert of["taste"]["apple"] == ("sweet",)
    assert "soybean" in of["madeFrom"]["miso"]
    assert foods.molecules["vanillin"][:2] == (("121-33-5",), 1183)


def test_the_checksum_is_of_the_fields_that_are_read(book, tmp_path):
    def checksum(content):
        book.write_bytes(content)
        return recipebook.load(tmp_path)[1].sha256

    plain = checksum(archive())
    assert checksum(archive(dict(reversed(PAGES.items())), directions=["Stir."])) == plain
    assert checksum(archive(PAGES | {"e/empty": ("Empty", ["1 egg"], [])})) != plain


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda whole: whole[: len(whole) // 2], "cut off"),
        (lambda whole: whole[:-6] + b"\0" * 6, "damaged"),
        (lambda _: b"<html>Sign in</html>", r"no \.tar\.gz"),
        (lambda _: b"", "cut off"),
        (lambda _: tar_of({"a/README.md": b""}), "no recipe"),
        (lambda _: tar_of({"a/index/x/y.json": b'{"title'}), "a/index/x/y.json in it is not JSON"),
        (lambda _: archive({"x/y": ("Y", "1 egg", [])}), "x/y.json in it is not a recipe"),
        (lambda _: archive({"x/y": ("Y", [1], [])}), "x/y.json in it is not a recipe"),
    ],
)
def test_a_damaged_archive_is_named(book, tmp_path, spoil, fault):
    book.write_bytes(spoil(book.read_bytes()))
    with pytest.raises(MirepoixError, match=rf"recipes\.tar\.gz is not as published: .*{fault}"):
        load_dataset("larder", tmp_path)


def test_it_is_downloaded_once_and_kept_only_if_right(book, tmp_path, mirror):
    pins.pinned()[recipebook.FILE] = recipebook.load(tmp_path)[1].sha256
    book.unlink()
    mirror.files[recipebook.FILE] = archive({"x/y": ("Other", [], [])})
    with pytest.raises(MirepoixError, match="pinned checksum"):
        recipebook.load(tmp_path)
    assert list(book.parent.iterdir()) == []

    mirror.files[recipebook.FILE] = archive(directions=["Stir."])
    assert recipebook.load(tmp_path)[1].matches_pin
    assert recipebook.load(tmp_path)[1].matches_pin
    assert len(mirror.asked) == 2


@pytest.mark.parametrize(
    ("title", "dish", "cuisine"),
    [
        ("Chicken Sandwiches II", "sandwich", ""),
        ("Penne Arrabbiata", "pasta", "italian"),
        ("Pizza Dough", "", ""),
        ("Pork with Apple Sauce", "", ""),
        ("Soupe Provençale", "", "french"),
        ("German Chocolate Cake", "cake", ""),
        ("Asian Tacos", "taco", ""),
        ("Spaghetti Squash", "", ""),
        ("", "", ""),
    ],
)
def test_only_a_plain_title_gives_a_dish_or_a_cuisine(title, dish, cuisine):
    assert (dish_of(title), cuisine_of(title)) == (dish, cuisine)
