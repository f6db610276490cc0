import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.reading.lines import food_names, is_bare_name, split_lines
from kg.sources.catalogue import load_dataset


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("2 cups Chicken Broth, warmed", ("chicken broth",)),
        ("salt and pepper to taste", ("salt", "pepper")),
        ("1 cup chicken or vegetable stock", ("chicken stock",)),
        ("3 finely chopped zorblaxes", ("zorblax",)),
        ("1 pint half and half", ("half and half",)),
        ("Crust:", ()),
    ],
)
def test_food_names(line, names):
    assert food_names(line) == names


@pytest.mark.parametrize(
    "lines",
    [
        ["⅓ cup margarine, softened", "2  eggs", "salt to taste"],
        ["2 skinless, boneless chicken breasts", "1 onion, peeled and chopped"],
        ["1 can (14 oz, drained) tomatoes", "1,5 l water"],
        ["2 tablespoons olive oil, or to taste", "zorblax", "basil"],
        ["1 head garlic, cloves separated and peeled", "2 cups chicken, beef, or vegetable stock", "salt"],
        ["2 steaks, 1 inch thick", "1 lemon"],
    ],
)
def test_a_remark_stays_with_its_line(lines):
    assert split_lines(", ".join(lines)) == lines


def test_a_text_with_one_ingredient_to_a_line_is_not_cut_at_its_commas():
    assert split_lines("rice, milk\n\n2 eggs") == ["rice, milk", "2 eggs"]


@given(st.lists(st.sampled_from(load_dataset("starter").ingredients), min_size=1, max_size=12))
def test_names_joined_by_commas_come_apart_again(names):
    assert split_lines(", ".join(names)) == names


@given(st.text())
def test_splitting_loses_no_letter(cell):
    assert [c for c in "".join(split_lines(cell)) if c.isalnum()] == [c for c in cell if c.isalnum()]


def test_a_bare_name_has_no_quantity_or_remark():
    assert all(map(is_bare_name, ["house sauce (hot)", "7up", "007", "demi-glace", "豆腐", "=cmd()"]))
    assert not any(
        map(is_bare_name, ["2 zorblax", "zorblax, chopped", "12", "1/2", "200g", "to taste", "crust:", "--"])
    )
