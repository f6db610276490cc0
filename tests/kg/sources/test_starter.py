import pytest

from kg.sources.catalogue import load_dataset
from kg.sources.larder import foods_only
from kg.sources.lore import LORE
from kg.tables import CATEGORY, MOLECULE, PROFILE
from kg.text import canonical


@pytest.fixture(scope="module")
def starter():
    return load_dataset("starter")


def test_it_is_large_enough_and_labelled(starter):
    assert len({recipe.ingredients for recipe in starter.recipes}) >= 2000
    assert len({(recipe.title, recipe.cuisine) for recipe in starter.recipes}) == len(starter.recipes)
    assert len({recipe.cuisine for recipe in starter.recipes}) == 26
    assert not starter.attributes.keys() & set(LORE)  # Its graph must not hold its test recipes.
    assert len(starter.ingredients) >= 200
    assert "model-written" in starter.notes[0]


def test_its_tables_agree(starter):
    names = set(starter.ingredients)
    assert len(names) == len(starter.ingredients)
    assert {name for recipe in starter.recipes for name in recipe.ingredients} == names
    assert set(starter.attributes[CATEGORY]) == names
    assert set().union(*starter.parts.values()) <= names
    assert set().union(*starter.attributes[MOLECULE].values()) == set(starter.molecules)
    others = [other for synonyms in starter.synonyms.values() for other in synonyms]
    assert len(set(others) - names) == len(others)
    assert all(name == canonical(name) for name in (*names, *others, *starter.molecules))


def test_known_facts(starter):
    tatin = next(recipe for recipe in starter.recipes if recipe.title == "Tarte Tatin")
    assert (tatin.ingredients, tatin.cuisine) == (("apple", "butter", "caramel", "puff pastry", "sugar"), "french")
    assert "cinnamaldehyde" in starter.attributes[MOLECULE]["cinnamon"]
    assert "cinnamon" in starter.attributes[PROFILE]["cinnamon"]
    assert starter.molecules["vanillin"][:2] == (("121-33-5",), 1183)


def test_cas_numbers_have_the_right_check_digit():
    for molecule in foods_only().molecules.values():
        for number in molecule.cas:
            check, *digits = map(int, reversed(number.replace("-", "")))
            assert sum(place * digit for place, digit in enumerate(digits, start=1)) % 10 == check, number
