from collections import Counter
from importlib.resources import files

import pytest

from kg import MirepoixError
from kg.foods.lore import check_named_dishes, check_pairings, named_dishes, pairings
from kg.foods.schema import CUISINES

PARTNERS = "".join(f'{name} = ""\n' for name in ("pear", "pork", "clove", "sage", "walnut", "cheddar", "raisin"))
HEADER = "name,course,foods\n"


def test_the_shipped_tables_have_no_fault_and_cover_every_cuisine():
    check_pairings(files("mirepoix_data") / "pairings")
    check_named_dishes(files("mirepoix_data") / "dishes")
    sizes = Counter(dish.cuisine for dish in named_dishes())
    assert len(pairings()) >= 900 and sizes.total() >= 2000
    assert min(sizes[cuisine] for cuisine in CUISINES) >= 40
    assert "gaminess" in pairings()["venison"]["juniper berry"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'[apple]\n{PARTNERS}cinamon = ""', r"a.toml, \[apple\]: 'cinamon' is not .* Did you mean 'cinnamon'"),
        (f'[apple]\n{PARTNERS}apple = ""', "'apple' stands twice"),
        (f"[apple]\n{PARTNERS}", "it has 7 partners"),
        (f"[apple]\n{PARTNERS}honey = 3", "write each partner as"),
        ('apple = "pear"', "write each partner as"),
        (f'[quince]\n{PARTNERS}honey = ""', r"b.toml, \[quince\]: it is also in another file"),
        ("[apple", "a.toml is not TOML"),
    ],
)
def test_a_fault_in_the_pairings_is_named(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)
    (tmp_path / "b.toml").write_text(f'[quince]\n{PARTNERS}honey = ""')
    with pytest.raises(MirepoixError, match=message):
        check_pairings(tmp_path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("thai", f"{HEADER}Larb,starter,pork; lime", "thai.csv, Larb: its course must be"),
        ("thai", f"{HEADER}Larb,savoury,pork; lyme", "'lyme' is not a food's usual name"),
        ("thai", f"{HEADER}Larb,savoury,pork, lime", "Larb: give a name, a course and foods"),
        ("thai", f"{HEADER}Larb,savoury,pork\nLarb,savoury,duck", "it stands twice"),
        ("thai", "Larb,savoury,pork; lime", "must start with the line"),
        ("tai", f"{HEADER}Larb,savoury,pork; lime", "the file's name is no cuisine"),
    ],
)
def test_a_fault_in_the_dishes_is_named(tmp_path, name, text, message):
    (tmp_path / f"{name}.csv").write_text(text)
    with pytest.raises(MirepoixError, match=message):
        check_named_dishes(tmp_path)
