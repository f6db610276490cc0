"""The page's own routes for a dish, a recipe and a sheet of dishes."""

import tempfile

import pytest


def test_a_line_has_one_warning_however_many_rules_it_breaks(client):
    asked = {"lines": ["butter and eggs", "rice"], "diet": ["vegan", "dairy-free"], "without": ["unobtainium"]}
    dish = client.post("/page/dish", json=asked).json()
    (breach,), none = (line["breaches"] for line in dish["lines"])
    assert breach["certain"] and "Butter" in breach["text"] and "Egg" in breach["text"] and not none
    assert "unobtainium" in dish["without"][0]["problem"]


def test_each_line_of_a_recipe_has_its_role(client):
    text = "# Rice\nServes 2\n\nFor the pot:\n100 g rice\nBoil the rice for ten minutes, and drain it."
    recipe = client.post("/page/recipe", json={"text": text, "diet": [], "without": [], "servings": 6}).json()
    assert [line["role"] for line in recipe["lines"]] == ["title", "yield", "blank", "heading", "ingredient", "other"]
    assert (recipe["written_servings"], recipe["servings"], recipe["lines"][4]["text"]) == (2, 6, "300 g rice")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", b""), ("a.xlsx", b"no sheet"), ("a.json", b"{"), ("a.png", b"\x89PNG"), ("a.csv", b"a,b\n\xe9,2")],
)
def test_a_bad_sheet_is_refused_by_its_own_name(client, name, content):
    refusal = client.post("/page/sheet", params={"name": name}, content=content)
    assert refusal.status_code == 400
    assert name in refusal.json()["detail"] and tempfile.gettempdir() not in refusal.json()["detail"]


def test_the_column_of_ingredients_can_be_named(client):
    table = client.post("/page/sheet?name=a.csv&column=Zutaten", content=b"name,Zutaten,Preis\nOmelett,egg,4\n").json()
    assert [(dish["title"], dish["allergens"]["egg"]["status"]) for dish in table["dishes"]] == [
        ("Omelett", "contains")
    ]


def test_too_many_dishes_are_refused(client, monkeypatch):
    monkeypatch.setattr("recommender.web.sheet.MAX_DISHES", 1)
    refusal = client.post("/page/sheet?name=a.csv", content=b"name,ingredients\nA,rice\nB,egg\n")
    assert "mirepoix allergens --dishes" in refusal.json()["detail"]
