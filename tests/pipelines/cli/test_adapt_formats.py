import json

import pytest
from typer.testing import CliRunner

from pipelines.cli import app

RECIPE = "Baked apples\nServes 2\n2 apples\n2 tbsp honey\n"


@pytest.fixture
def adapt(starter_run, tmp_path):
    def ask(*arguments, text=RECIPE):
        (tmp_path / "apples.txt").write_text(text, encoding="utf-8")
        command = ["adapt", str(tmp_path / "apples.txt"), "--diet", "vegan", "--run", str(starter_run), *arguments]
        return CliRunner().invoke(app, command, catch_exceptions=False).stdout

    return ask


def test_the_text_is_the_recipe_and_nothing_else(adapt):
    assert adapt("--format", "text") == RECIPE.replace("honey", "maple syrup")


def test_the_json_ld_is_also_in_the_json(adapt):
    document = json.loads(adapt("--format", "jsonld"))
    assert document["recipeIngredient"] == ["2 apples", "2 tbsp maple syrup"] and document["@type"] == "Recipe"
    answer = json.loads(adapt("--json"))
    assert answer["jsonld"] == document and answer["passes"]


def test_a_line_that_stays_is_marked(adapt):
    assert "1 tsp zorblax  [not replaced]" in adapt(text=f"{RECIPE}1 tsp zorblax\n")
