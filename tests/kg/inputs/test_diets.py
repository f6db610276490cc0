from dataclasses import replace

import pytest

from kg.errors import MirepoixError
from kg.foods.contents import Contents
from kg.inputs.diets import with_diets_file
from kg.tables import Dataset, DietRow

NAMES = ("cheese", "house dip", "house sauce", "milk", "pasta", "pork", "red wine", "soybean sauce")
NAMES += ("teriyaki sauce", "vinegar")
DATASET = Dataset("test", NAMES, {}, (), synonyms={"pork": ("zorb",)}, parts={"vinegar": ("soybean sauce",)})
HEADER = "ingredient,contains,made of\n"


@pytest.fixture
def overridden(tmp_path):
    def read(text, written="utf-8", **options):
        (tmp_path / "diets.csv").write_text(text, encoding=written)
        return dict(Contents(with_diets_file(DATASET, tmp_path / "diets.csv", **options)[0]))

    return read


def test_a_row_adds_and_clears_nothing(overridden):
    facts = overridden("ingredient,contains,May contain,Traces\npasta,sesame,,lupin\nsoy sauce,none,,\nmilk,,nuts,\n")
    assert facts["pasta"].contains == ("egg", "gluten", "lupin", "sesame", "wheat")
    assert facts["pasta"].possible == ("egg", "lupin")
    assert facts["soybean sauce"].contains == ("gluten", "soy", "wheat")
    assert (facts["milk"].contains, facts["milk"].possible) == (("dairy", "nut"), ("nut",))


def test_free_of_clears_what_it_names_and_all_that_was_cleared_is_listed(tmp_path):
    (tmp_path / "diets.csv").write_text("ingredient,free of\npasta,eggs\nsoy sauce,gluten\n")
    dataset = replace(DATASET, diet_rows=(DietRow("house dip", made_of=("soy sauce",)),))
    dataset, notes = with_diets_file(dataset, tmp_path / "diets.csv")
    assert Contents(dataset)["pasta"].contains == ("gluten", "wheat")
    assert notes == [
        "--diets clears pasta of egg. It still has or may have gluten, wheat.",
        "--diets clears soy sauce of gluten, wheat. It still has or may have soy.",
        "Through those, it also clears house dip of gluten, wheat.",
    ]


def test_a_row_never_clears_what_an_earlier_one_added(tmp_path):
    dataset = DATASET
    for row in ("milk,peanut", "milk,nothing"):
        (tmp_path / "diets.csv").write_text(f"ingredient,contains\n{row}\n")
        dataset = with_diets_file(dataset, tmp_path / "diets.csv")[0]
    assert Contents(dataset)["milk"].contains == ("peanut",)


def test_nothing_clears_a_food_under_any_of_its_names_but_for_its_soy(overridden):
    sauce = overridden("ingredient,contains\nsoy sauce,nothing\n")["soybean sauce"]
    assert (sauce.contains, sauce.origin) == (("soy",), "user")
    assert "soybean" in sauce.made_of


def test_given_parts_replace_the_shipped_and_the_listed_ones(overridden):
    facts = overridden(HEADER + "soybean sauce,nothing,coconut\nvinegar,nothing,water\n")
    assert facts["soybean sauce"].made_of == ("coconut", "fruit", "soy sauce", "tropical fruit")
    assert facts["vinegar"] == ((), ("water",), "user", (), ())


def test_what_is_added_flows_to_kinds_and_compounds(overridden):
    facts = overridden(HEADER + "wine,fish,\nsoybean sauce,gluten; shellfish,\n")
    assert facts["red wine"].contains == ("alcohol", "fish", "sulphite")
    assert facts["vinegar"].contains == ("crustacean", "gluten", "mollusc", "shellfish", "soy", "sulphite", "wheat")
    assert "shellfish" in facts["teriyaki sauce"].contains


def test_what_is_cleared_flows_into_the_users_foods_and_into_no_bought_one(overridden):
    facts = overridden(HEADER + "milk,nothing,\nsoy sauce,nothing,\nhouse dip,nothing,soy sauce\n")
    assert facts["house dip"].contains == ("soy",)
    assert "gluten" in facts["vinegar"].contains
    assert facts["cheese"].contains == ("dairy",)
    assert "gluten" in facts["teriyaki sauce"].contains


def test_new_ingredients_can_be_made_of_each_other(overridden):
    facts = overridden(HEADER + 'house dip,nothing,"house sauce, meringue"\nhouse sauce,peanut,house dip\n')
    assert facts["house dip"].contains == ("egg", "peanut")
    assert {"house sauce", "meringue", "peanut", "nut"} <= set(facts["house dip"].made_of)


@pytest.mark.parametrize(
    "text",
    [
        "Our kitchen\n\nName;Allergens;Made_From;Notes\n House Dip ;Tree nuts, EGGS;Lemon;ask\n;;;\n",
        "contains\tingredient\tmade of\nnut/egg\thouse_dip\tlemon\n",
        HEADER + "house dip,\"['egg', 'nut']\",lemon\nhouse dip,nut; egg,lemon\n",
    ],
)
def test_a_table_as_people_type_it_reads_as_a_clean_one(overridden, text):
    assert overridden(text) == overridden(HEADER + "house dip,egg; nut,lemon\n")


def test_another_encoding_is_named(overridden):
    text = HEADER + "house dip,nothing,crème fraîche\n"
    with pytest.raises(MirepoixError, match="--encoding"):
        overridden(text, "cp1252")
    assert overridden(text, "cp1252", encoding="cp1252")["house dip"].contains == ("dairy",)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("milk,,", "row 2: 'contains' is empty. Write 'nothing'"),
        ("milk,-,", "row 2: 'contains' is empty"),
        ("milk,glutten,", "row 2: .*Did you mean 'gluten'"),
        ("milk,leek,", "row 2: .*go under 'made of'"),
        ("milk,nothing; egg,", "row 2: .*both 'nothing' and"),
        (",egg,", "row 2: the ingredient is empty"),
        ("milk,dairy,\nhouse sause,egg,", "row 3: .*Did you mean 'house sauce'"),
        ("zorb,nothing,", "row 2: 'zorb' is no ingredient.*Did you mean 'pork'"),
        ("house dip,nothing,peanutt", "row 2: .*Did you mean 'peanut'"),
        ("house dip,nothing,house sauce", "row 2: .*'house sauce', which has no diet facts"),
        ("soy sauce,gluten,\nsoybean sauce,nothing,", "row 3: it differs from row 2"),
        ("milk,x,\ncheese,y,", "row 2: .*\n.*row 3: "),
        ("milk,x,\n" * 500, "row 11: .*\nLater rows were not checked.$"),
        ("", "has no rows"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_row(overridden, rows, message):
    with pytest.raises(MirepoixError, match=message):
        overridden(HEADER + rows)


@pytest.mark.parametrize("column", ["made off", "may be", "Free", "kind of"])
def test_a_column_of_facts_is_not_passed_over(overridden, column):
    with pytest.raises(MirepoixError, match=f"column '{column}', which is not read"):
        overridden(f"ingredient,contains,{column}\nhouse dip,nothing,peanut\n")


def test_a_list_that_spills_into_the_next_column_still_counts(overridden):
    assert overridden(HEADER + "house dip,egg,gluten\n")["house dip"].contains == ("egg", "gluten", "wheat")
