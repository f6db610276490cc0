import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import MirepoixError
from kg.inputs.attributes.statements import type_names
from kg.inputs.attributes.values import bins
from kg.tables import CATEGORY

WIDE = [
    ["Ingredient", "Season", "Supplier"],
    ["Tomatoes", "summer; autumn", "Acme, Inc."],
    ["aubergine", "Summer.", ""],
    ["yuzu", "winter", "O’Neil"],
]
FACTS = [
    ("Tomatoes", "season", "summer"),
    ("Tomatoes", "season", "autumn"),
    ("Tomatoes", "supplier", "Acme, Inc."),
    ("aubergine", "season", "summer"),
    ("yuzu", "season", "winter"),
    ("yuzu", "supplier", "O'Neil"),
]
LONG = [("ingredient", "attribute", "value"), *FACTS]
EXPECTED = {
    "season": {"eggplant": ("summer",), "tomato": ("autumn", "summer"), "yuzu": ("winter",)},
    "supplier": {"tomato": ("acme, inc.",), "yuzu": ("o'neil",)},
}
TURTLE = """
@prefix ex: <https://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
ex:p1 a ex:Ingredient ; rdfs:label "tomate"@fr, "Tomatoes"@en ; ex:season ex:summer, ex:autumn ; ex:supplier ex:s1 .
ex:s1 a ex:Company ; rdfs:label "Acme, Inc." ; ex:town "Leeds" .
ex:aubergine ex:season ex:summer .
ex:yuzu ex:season "winter" ; ex:supplier "O'Neil" .
"""
TRIPLES = "".join(f'<urn:x:{name}> <urn:x:{attribute}> "{value}" .\n' for name, attribute, value in FACTS)
XML = "".join(
    f'<rdf:Description rdf:about="urn:x:{name}"><x:{attribute}>{value}</x:{attribute}></rdf:Description>'
    for name, attribute, value in FACTS
).join(['<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:x="urn:x:">', "</rdf:RDF>"])
JSON_LD = json.dumps({"@context": "https://schema.org", "@graph": [{"name": n, a: v} for n, a, v in FACTS]})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("a.csv", WIDE), ("a.xlsx", WIDE), ("a.csv", LONG), ("a.xlsx", LONG), ("a.csv", [["```"], *WIDE, ["```"]])),
        *(("a.ttl", TURTLE), ("a.nt", TRIPLES), ("a.rdf", XML), ("a.jsonld", JSON_LD)),
    ],
)
def test_every_format_gives_the_same_attributes(load, file, kitchen, name, content):
    dataset, log = load(attributes=file(name, content))
    assert dataset.attributes == {**kitchen.attributes, **EXPECTED}
    assert set(dataset.ingredients) - set(kitchen.ingredients) == {"yuzu"}
    assert (log.attribute_types, dataset.recipes) == (("season", "supplier"), kitchen.recipes)


def test_a_built_in_type_is_extended(load):
    dataset, _ = load(attributes=pd.DataFrame({"ingredient": ["yuzu", "apple"], "Category": ["fruit", "pome"]}))
    assert dataset.attributes[CATEGORY] == {"apple": ("fruit", "pome"), "milk": ("dairy",), "yuzu": ("fruit",)}


def test_a_variety_does_not_lend_its_attributes_to_the_species(load):
    dataset, log = load(attributes=pd.DataFrame({"ingredient": ["red onion"], "colour": ["red"]}))
    assert dataset.attributes["colour"] == {"red onion": ("red",)}
    assert (log.names[0].status, log.names[0].candidates) == ("new", ("onion",))


def test_recipes_know_the_ingredients_and_synonyms_that_attributes_add(load):
    dataset, _ = load(
        attributes=pd.DataFrame({"ingredient": ["zorblax"], "season": ["winter"], "synonyms": ["moon root"]}),
        recipes=pd.DataFrame({"ingredients": ["2 zorblaxes; 1 egg", "1 cup moon root, grated; milk"]}),
    )
    assert [recipe.ingredients for recipe in dataset.recipes] == [("egg", "zorblax"), ("milk", "zorblax")]
    assert "synonyms" not in dataset.attributes


NAMES = ["apple", "basil", "butter", "egg", "leek", "lime"]


@pytest.mark.parametrize(
    "prices",
    [
        ["0.5", "2", "9", "10", "100", "1250.5"],
        ["0,5", "2", "9", "10", "100", "1.250,5"],
        ["$0.50", "$2", "$9", "$10", "$100", "$1,250.50"],
    ],
)
def test_numbers_are_binned_and_the_log_says_how(load, file, prices):
    rows = [("ingredient", "price"), *zip(NAMES, prices, strict=True), ("milk", "n/a")]
    dataset, log = load(attributes=file("a.csv", rows))
    levels = [("low",), ("low",), ("medium",), ("medium",), ("high",), ("high",)]
    assert dataset.attributes["price"] == dict(zip(NAMES, levels, strict=True))
    assert dataset.numbers == {"price": dict(zip(NAMES, [(0.5,), (2,), (9,), (10,), (100,), (1250.5,)], strict=True))}
    assert "low is 0.5 to 2 (2), medium is 9 to 10 (2), high is 100 to 1250.5 (2)" in "".join(log.lines())


def test_codes_are_not_numbers(load):
    codes = ["007", "7", "12", "13", "14", "15"]
    dataset, _ = load(attributes=pd.DataFrame({"ingredient": NAMES, "shelf": codes}))
    assert [values[0] for values in dataset.attributes["shelf"].values()] == codes


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "2", "about 3"], "row 4: 'about 3' is not a number"),
        (["1,234", "2", "3"], "could be 1.234 or 1234"),
        (["1,5", "2.5", "3"], "another decimal mark"),
        (["1 kg", "200 g", "3 kg"], "Use one unit"),
    ],
)
def test_doubtful_numbers_are_refused(load, file, cells, message):
    with pytest.raises(MirepoixError, match=message):
        load(attributes=file("a.csv", [("ingredient", "weight"), *zip(NAMES, cells, strict=False)]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "ingredient,attribute\napple,season\n", "none named 'value'"),
        ("a.csv", "ingredient,season\n", "says nothing"),
        ("a.csv", "ingredient,season,Season\napple,a,b\n", "two columns"),
        ("a.ttl", "<urn:a> <urn:b> ", "not valid Turtle"),
        ("a.jsonld", '{"@context": "https://context.invalid/c", "name": "apple"}', "fetches nothing"),
        ("a.rdf", '<!DOCTYPE r [<!ENTITY e SYSTEM "other.txt">]><r>&e;</r>', "refers to a file"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(load, file, name, content, message):
    with pytest.raises(MirepoixError, match=message):
        load(attributes=file(name, content))


def test_type_names():
    labels = ["Shelf life (days)", "shelf_life_days", "Größe", "popularity", "2nd use", "季節"]
    names = ["shelfLifeDays", "shelfLifeDays", "grosse", "ownPopularity", "own2ndUse", "attribute5"]
    assert list(type_names(labels).values()) == names


@given(st.lists(st.text(), max_size=5))
def test_any_heading_gives_a_name_that_sparql_can_use(labels):
    assert all(name.isascii() and name.isidentifier() for name in type_names(labels).values())


@given(st.lists(st.integers(0, 20).map(float), min_size=1, max_size=80))
def test_bins_are_few_and_keep_the_order(numbers):
    names, _ = bins(numbers)
    along = [names[number] for number in sorted(numbers)]
    assert len(set(along)) <= 5
    assert along == sorted(along, key=along.index)
    assert (len(set(along)) == 1) == (len(set(numbers)) == 1)
