"""Runs on a user's recipes."""

import json
import re

import pandas as pd
import pytest

from kg.runs.reader import Run
from kg.sources.catalogue import load_dataset
from kg.tables import Dataset
from pipelines import run_pipeline
from recommender import Recommender


def kitchen(size, *extra):
    """The first dishes of the starter set, with `extra` in the place of one ingredient."""
    recipes = load_dataset("starter").recipes[:size]
    return pd.DataFrame({"ingredients": [json.dumps([*recipe.ingredients[1:], *extra]) for recipe in recipes]})


@pytest.fixture
def recipes(tmp_path):
    kitchen(40, "zzyzx").to_csv(tmp_path / "ours.csv", index=False)
    return tmp_path / "ours.csv"


def test_a_small_kitchen_gets_a_model_and_no_metric(stage, recipes, tmp_path):
    outcome = stage("full", tmp_path / "run", "--recipes", recipes)
    assert re.search(r"Too few recipes to evaluate: \d in the test split", outcome.out) and "HR@10" not in outcome.out
    assert "40 rows read, 40 kept" in outcome.err
    metrics = json.loads((tmp_path / "run" / "metrics.json").read_text())
    assert (metrics["recipes"], metrics["completion"]) == (40, {})
    assert "Too few recipes to evaluate" in (tmp_path / "run" / "report.html").read_text()
    assert len(Recommender.load(tmp_path / "run").suggest(["zzyzx"])) == 10


def test_too_few_recipes_get_a_message_and_their_tables_and_replace_no_results(stage, copied_run, tmp_path, checksums):
    pd.concat([kitchen(5)] * 10).to_csv(tmp_path / "few.csv", index=False)
    before = checksums(copied_run)
    for out in (tmp_path / "new", copied_run):
        outcome = stage("full", out, "--recipes", tmp_path / "few.csv")
        assert outcome.code == 1 and "Too few recipes to train on: 5 " in outcome.err and "--add-weight" in outcome.err
    assert "tables/names.csv" in checksums(tmp_path / "new") and checksums(copied_run) == before


def test_added_recipes_are_also_measured_alone_and_their_text_stays_text(tiny_config, tmp_path):
    name = "<script>zzyzx</script>"
    attributes = pd.DataFrame({"ingredient": ["apple", "cocoa"], "season": [name, "winter"], name: ["a", "b"]})
    options = {"recipes": kitchen(250, "zzyzx").assign(cuisine=name), "attributes": attributes, "add_weight": 2}
    out = run_pipeline("starter", out=str(tmp_path), model="ease", config=tiny_config, **options)
    run, metrics = Run.open(out), json.loads((out / "metrics.json").read_text())
    own = [recipe for recipe in Dataset.load(run).recipes if recipe.own]
    assert metrics["recipes"] == len(load_dataset("starter").recipes) + 250 and {row.weight for row in own} == {2}
    tested = sum(recipe.split == "test" for recipe in own)
    assert run.facts("evaluate")["own"]["queries"] == tested
    assert set(metrics["completion_own"]) == {"ease", "freq"} and metrics["completion_own"] != metrics["completion"]
    report = (out / "report.html").read_text()
    assert f"the {tested} test recipes that are your own" in report and "250 rows read" in report
    assert "<script" not in report


def test_a_file_counts_by_its_content_and_how_it_is_read(stage, recipes, tmp_path):
    def built(*options):
        outcome = stage("build", tmp_path / "run", "--recipes", recipes, *options)
        assert outcome.code == 0, outcome.err
        return "build: working" in outcome.err

    assert built()
    recipes.touch()
    assert not built()
    recipes.write_text(recipes.read_text().replace("zzyzx", "xzyzz"))
    assert built() and "xzyzz" in Dataset.load(Run.open(tmp_path / "run")).ingredients
    assert built("--add-weight", 3)


def test_corrections_in_the_runs_own_table_are_not_overwritten(stage, recipes, tmp_path):
    out, options = tmp_path / "run", ("--recipes", recipes)
    stage("build", out, *options)
    names = out / "tables" / "names.csv"
    edited = names.read_bytes().replace(b"zzyzx,zzyzx", b"zzyzx,saffron")
    names.write_bytes(edited)
    outcome = stage("build", out, *options)
    assert outcome.code == 1 and f"--names {names}" in outcome.err and names.read_bytes() == edited
    for _ in range(2):  # The table that the run writes in its place still holds the correction.
        assert stage("build", out, *options, "--names", names).code == 0
        assert all("saffron" in recipe.ingredients for recipe in Dataset.load(Run.open(out)).recipes)


def test_the_users_recipes_are_replaced_only_on_purpose(stage, recipes, tmp_path):
    stage("build", tmp_path / "run", "--recipes", recipes)
    assert "was built with --recipes" in stage("train", tmp_path / "run", "--dataset", "starter").err
    assert "holds a run on your own recipes" in stage("full", tmp_path / "run").err
    assert len(Dataset.load(Run.open(tmp_path / "run")).recipes) == 40
    assert stage("build", tmp_path / "run", "--dataset", "starter").code == 0
    assert not (tmp_path / "run" / "tables" / "names.csv").exists()
