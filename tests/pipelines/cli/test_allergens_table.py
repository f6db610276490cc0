import csv
import json

import pytest

LABELS = """\
SKU,Product name,Ingredients,May contain
A1,Oat bar,"OAT Flakes (41%), Sugar, Butter (MILK), Dark Chocolate (12%) (Cocoa Mass, Sugar, Emulsifier: SOYA \
Lecithin), Natural Flavouring, Salt.",nuts
A2,<b>Apricot</b> pot,"Apricots (Preservative: E220), Water, Sugar, Gelling Agent: Pectin.",
A3,=Korma,"Chicken (30%), Onion, CASHEW NUT Paste, Spices, Rapeseed Oil. May contain sesame and mustard.",
"""


@pytest.fixture
def table(run_command, starter_run, tmp_path):
    (path := tmp_path / "labels.csv").write_text(LABELS, encoding="utf-8")

    def printed(*flags):
        status, out, _ = run_command("allergens", "--dishes", path, "--run", starter_run, *flags)
        assert not status
        return out

    return printed


def test_csv_has_a_row_for_each_product_and_a_column_for_each_allergen(table):
    rows = list(csv.DictReader(table("--format", "csv").splitlines()))
    assert [row["dish"] for row in rows] == ["Oat bar", "<b>Apricot</b> pot", "'=Korma"]
    assert [{name: row[name] for name in list(row)[1:16] if row[name] != "none"} for row in rows] == [
        {"gluten": "contains", "dairy": "contains", "nut": "may contain", "soy": "contains"},
        {"sulphite": "contains"},
        {"nut": "contains", "sesame": "may contain", "mustard": "may contain"},
    ]
    assert "Butter (MILK)" in rows[0]["dairy lines"]
    assert ["vegan" in row["diets"] for row in rows] == [False, True, False]


def test_json_and_the_terminal_have_the_same_table(table):
    dishes = json.loads(table("--json"))["dishes"]
    assert [dish["allergens"]["nut"]["status"] for dish in dishes] == ["may contain", "none", "contains"]
    header, _, first, *_ = shown = table().splitlines()
    assert first[header.index("sesame") :].startswith("none")
    assert first[header.index("dairy") :].startswith("contains")
    assert "no allergy guarantee" in shown[-1]


def test_the_page_keeps_users_text_as_text(table):
    page = table("--format", "html")
    assert "&lt;b&gt;Apricot&lt;/b&gt; pot" in page
    assert page.count('aria-label="contains"') == 5
    assert page.count('aria-label="may contain"') == 3
    assert "no allergy guarantee" in page
