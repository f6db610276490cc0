"""What a run holds, and which stages work again."""

import json
import re
import shutil

import pytest

from kg import Embeddings
from kg.foods.contents import Contents
from kg.runs import files
from kg.runs.reader import Run
from kg.tables import Dataset
from pipelines.stages import build
from pipelines.stages.prepared import Prepared
from recommender import Recommender

STAGES = ["build", "embed", "train", "refit", "evaluate", "report"]


def worked(outcome):
    assert outcome.code == 0, outcome.err
    return re.findall(r"^(\w+): working$", outcome.err, re.MULTILINE)


def stages(folder):
    return list(Run.open(folder).manifest["stages"])


def test_a_run_has_the_documented_form(starter_run):
    run, metrics = Run.open(starter_run), json.loads((starter_run / "metrics.json").read_text())
    folders = {path.name for path in starter_run.glob("[!.]*")}
    assert folders == {"manifest.json", "tables", "graph", "embeddings", "model", "metrics.json", "report.html"}
    assert list(run.manifest["seconds"]) == STAGES
    assert (run.manifest["kind"], run.manifest["seed"], run.manifest["dataset"]) == ("pipeline", 0, "starter")
    assert metrics["recipes"] == run.manifest["data"]["counts"]["recipes"] == len(Dataset.load(run).recipes)
    assert set(metrics) == {"recipes", "completion", "link_prediction"}
    assert list(metrics["completion"]) == ["explicit", "ease", "freq"]
    assert all(set(row) == {"mean_rank", "hr@10", "hr@20", "auc"} for row in metrics["completion"].values())
    assert list(metrics["link_prediction"]) == ["transe", "frequency", "neighbours"]
    assert all(set(row) == {"mrr", "hits@10"} for row in metrics["link_prediction"].values())


def test_the_mean_rank_of_freq_is_that_of_the_training_counts(starter_run):
    """Worked out from the tables, for the queries of the run."""
    run = Run.open(starter_run)
    dataset, queries = Dataset.load(run), Prepared(run, 0).experiment.test
    training = [recipe.ingredients for recipe in dataset.recipes if recipe.split == "train"]
    counts = {name: sum(name in row for row in training) for recipe in dataset.recipes for name in recipe.ingredients}
    ranks = []
    for row, column in zip(queries.recipes, queries.hidden, strict=True):
        recipe, hidden = dataset.recipes[row], counts[dataset.ingredients[column]]
        assert recipe.split == "test"
        rivals = [count for name, count in counts.items() if name not in recipe.ingredients]
        ranks.append(1 + sum(count > hidden for count in rivals) + rivals.count(hidden) / 2)
    reported = json.loads((starter_run / "metrics.json").read_text())["completion"]["freq"]["mean_rank"]
    assert reported == pytest.approx(sum(ranks) / len(ranks))


def test_a_moved_run_opens_and_is_up_to_date(stage, copied_run, starter_run, checksums):
    assert worked(stage("build", copied_run)) == []
    assert stages(copied_run) == STAGES
    outcome = stage("full", copied_run)
    assert worked(outcome) == [] and checksums(copied_run) == checksums(starter_run)
    assert re.search(r"^ease +0\.\d+ +0\.\d+ to 0\.\d+", outcome.out, re.MULTILINE)
    assert outcome.out.endswith(f"mirepoix suggest apple cocoa --run '{copied_run}'\n")
    assert Recommender.load(copied_run).suggest(["apple"]) == Recommender.load(starter_run).suggest(["apple"])


def test_another_model_keeps_the_embeddings_and_drops_the_old_metrics(stage, copied_run):
    assert worked(stage("train", copied_run, "--model", "ease")) == ["train", "refit"]
    assert not (copied_run / "metrics.json").exists() and not (copied_run / "report.html").exists()
    assert list(Recommender.load(copied_run).explain(["apple"], "cinnamon").contributions) == ["ease"]
    assert worked(stage("evaluate", copied_run, "--model", "ease")) == ["evaluate", "report"]
    assert list(json.loads((copied_run / "metrics.json").read_text())["completion"]) == ["ease", "freq"]


@pytest.mark.parametrize(
    ("command", "options", "config", "kept"),
    [
        ("build", ["--seed", 1], {}, 1),
        ("build", ["--split", "random"], {}, 1),
        ("embed", [], {"dimension = 16": "dimension = 8"}, 2),
        ("train", [], {"dropout = ": "dropout = 0.01 #"}, 4),
    ],
)
def test_a_stage_is_dropped_when_its_inputs_change(
    run_command, copied_run, tiny_config, command, options, config, kept
):
    text = tiny_config.read_text()
    for old, new in config.items():
        text = text.replace(old, new)
    (copied_run.parent / "changed.toml").write_text(text)
    outcome = run_command(command, "--out", copied_run, "--config", copied_run.parent / "changed.toml", *options)
    assert stages(copied_run) == STAGES[:kept]
    assert f"removed from the run: {', '.join(STAGES[kept:])}." in outcome.err


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Add a line to one of Mirepoix's files, in a copy that only the stages' keys look at."""
    installed = files.files

    def change(path):
        package = path.partition("/")[0]
        shutil.copytree(installed(package), tmp_path / package, ignore=shutil.ignore_patterns("__pycache__", "larder"))
        (tmp_path / path).write_bytes((tmp_path / path).read_bytes() + b"\n")
        monkeypatch.setattr(files, "files", lambda name: tmp_path / name if name == package else installed(name))
        files.method.cache_clear()

    yield change
    files.method.cache_clear()


@pytest.mark.parametrize(
    ("path", "again"),
    [
        ("mirepoix_data/foods/fruit.toml", ["build", "report"]),
        ("recommender/ranking.py", STAGES[2:]),
        ("recommender/evaluation/intervals.py", ["evaluate", "report"]),
    ],
)
def test_a_stage_works_again_when_its_method_changes(stage, copied_run, upgrade, path, again):
    upgrade(path)
    assert worked(stage("full", copied_run)) == again


def test_the_evaluation_follows_the_cuisines_of_test_recipes(stage, copied_run, monkeypatch):
    split_recipes = build.split_recipes

    def relabelled(*arguments):
        return tuple(row._replace(cuisine="x") if row.split == "test" else row for row in split_recipes(*arguments))

    monkeypatch.setattr(build, "split_recipes", relabelled)
    (copied_run / "tables" / "recipes.json").unlink()
    assert worked(stage("full", copied_run)) == ["build", *STAGES[2:]]


def test_new_diet_facts_need_no_training(stage, copied_run, tmp_path):
    (tmp_path / "diets.csv").write_text("ingredient,contains\napple,dairy\n")
    assert worked(stage("build", copied_run, "--diets", tmp_path / "diets.csv")) == ["build"]
    assert stages(copied_run) == STAGES[:-1]
    assert Contents(Dataset.load(Run.open(copied_run)))["apple"].contains == ("dairy",)


def test_a_damaged_file_is_refused_and_then_made_again(run_command, stage, copied_run, starter_run, checksums):
    (copied_run / "model" / "served.safetensors").write_bytes(b"cut")
    refused = run_command("suggest", "apple", "--run", copied_run)
    assert refused.code == 1 and "damaged: model/served.safetensors" in refused.err
    assert worked(stage("train", copied_run)) == ["refit"]
    assert checksums(copied_run) == checksums(starter_run)


def test_test_recipes_reach_only_the_served_model(stage, tmp_path, starter_run, checksums, monkeypatch):
    """With other test recipes, of one cuisine, the embeddings and the evaluated model are the same bytes."""
    split_recipes = build.split_recipes

    def with_other_tests(*arguments):
        recipes = split_recipes(*arguments)
        tests = [recipe for recipe in recipes if recipe.split == "test"]
        merged = {
            recipe.id: recipe._replace(
                ingredients=tuple(sorted({*recipe.ingredients, *other.ingredients})), cuisine="x"
            )
            for recipe, other in zip(tests, tests[::-1], strict=True)
        }
        return tuple(merged.get(recipe.id, recipe) for recipe in recipes)

    monkeypatch.setattr(build, "split_recipes", with_other_tests)
    assert worked(stage("train", tmp_path)) == STAGES[:4]  # Alone, it runs what it needs first.
    ours, theirs = checksums(tmp_path), checksums(starter_run)
    for name in ("tables/attributes.json", "embeddings/entities.npy", "model/evaluated.safetensors"):
        assert ours[name] == theirs[name]
    assert ours["model/served.safetensors"] != theirs["model/served.safetensors"]
    assert "x" not in {entry.label for entry in Embeddings.load(tmp_path).graph.entities}
