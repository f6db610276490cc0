import pytest

from kg.errors import MirepoixError
from kg.foods.diets import DIETS, contents_in, diet_named
from kg.tables import DietFacts
from tests.kg.kitchen import conflicts


@pytest.mark.parametrize("text", ["gluten-free", "Gluten Free", " GLUTEN_FREE ", "glutenfree", "gluten–free"])
def test_a_diet_is_found_however_it_is_typed(text):
    assert diet_named(text) == "gluten-free"


@pytest.mark.parametrize(
    ("text", "hint"), [("vegen", "Did you mean 'vegan'"), ("keto", "shellfish-free"), ("halal", "how a food was made")]
)
def test_an_unknown_diet_is_refused_with_the_choices(text, hint):
    with pytest.raises(MirepoixError, match=hint):
        diet_named(text)


def test_conflicts_name_only_what_the_diet_forbids():
    facts = DietFacts(("dairy", "fish", "peanut"), (), "user")
    assert {diet: conflicts(facts, diet) for diet in list(DIETS)[:8]} == {
        "vegan": ("dairy", "fish"),
        "vegetarian": ("fish",),
        "pescatarian": (),
        "gluten-free": (),
        "dairy-free": ("dairy",),
        "egg-free": (),
        "nut-free": ("peanut",),
        "shellfish-free": (),
    }


@pytest.mark.parametrize(
    ("text", "contains", "may_contain", "unread"),
    [
        ("milk and eggs", "dairy egg", "", ()),
        ("peanut/sesame", "peanut sesame", "", ()),
        ("Cereals containing gluten (barley); Sulphur dioxide", "gluten sulphite", "", ()),
        ("Peanuts (may contain), Soya", "soy", "peanut", ()),
        ("Contains: almonds. May contain: nuts, milk", "nut", "dairy", ()),
        ("Made in a factory that also handles nuts and sesame", "", "nut sesame", ()),
        ("Not suitable for milk allergy sufferers", "", "dairy", ()),
        ("not nut free", "", "nut", ()),
        ("gluten-free, milk", "dairy", "", ()),
        ("Free from milk, nuts and eggs", "", "", ()),
        ("Free from milk. Contains eggs", "egg", "", ()),
        ("no nuts, milk", "dairy", "", ()),
        ("milk may contain nuts", "dairy", "nut", ()),
        ("May contain the odd shell or bone. Contains a source of phenylalanine", "", "", ()),
        ("may contain shell fish", "", "shellfish", ()),
        ("No nuts or milk", "", "", ()),
        ("Free from: nuts; milk", "", "", ()),
        ("free from nuts; milk", "dairy", "", ()),
        ("does not contain nuts and is made with milk", "dairy", "", ()),
        ("sugar-free milk, free-range egg, non-GMO soy", "dairy egg soy", "", ()),
        ("Sulphites (>10mg/kg), Nuts (tree)", "nut sulphite", "", ()),
        ("Made in a dedicated nut-free kitchen", "", "", ()),
        ("Not made in a nut-free kitchen", "", "nut", ()),
        ("Made in a peanut-free facility that handles tree nuts", "", "nut", ()),
        ("Not suitable for customers with a nut allergy due to manufacturing methods", "", "nut", ()),
        ("May contain nuts and other allergens", "", "nut", ("other allergens",)),
        ("Contains bioengineered food ingredients. May contain fruit stones", "", "", ()),
        ("None", "", "", ()),
        ("n/a", "", "", ()),
        ("Penuts, egg", "egg", "", ("penuts",)),
        ("?", "", "", ("?",)),
        ("traces", "", "", ("traces",)),
        ("花生", "", "", ("花生",)),
    ],
)
def test_a_statement_is_read_whole_or_says_what_was_not(text, contains, may_contain, unread):
    assert contents_in(text) == (tuple(contains.split()), tuple(may_contain.split()), unread)
