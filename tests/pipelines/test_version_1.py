"""What the first release stored still opens. The expected values are that release's own answers."""

import pytest

from kg import Embeddings, KnowledgeGraph
from kg.runs.reader import Run
from kg.tables import Dataset
from kg.totals import Totals
from recommender import Recommender


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_run_opens_whole_and_is_not_changed(version_1_run):
    before, run = contents(version_1_run), Run.open(version_1_run)
    assert run.manifest["format_version"] == 1
    dataset, totals = Dataset.load(run), Totals.load(run)
    column = dataset.ingredients.index
    assert (len(dataset.recipes), dataset.recipes[0].title) == (40, "Spaghetti carbonara")
    assert (totals.foods[column("olive oil")], totals.partners(column("garlic"))[column("onion")]) == (22, 4)

    chef = Recommender.load(run)
    scores = {item.ingredient: item.score for item in chef.suggest(["garlic", "onion"], top=3)}
    assert scores == pytest.approx({"tomato": -1.16628, "olive oil": -1.23308, "parsley": -1.48734}, abs=1e-4)
    assert "zzyzx" in {item.ingredient for item in chef.suggest(["garlic"], top=100)}
    assert "zzyzx" not in {item.ingredient for item in chef.suggest(["garlic"], top=100, diet="dairy-free")}

    assert Embeddings.load(run).vector("zzyzx").shape == (4,)
    recipes = KnowledgeGraph.load(run).query("SELECT ?recipe { ?recipe a schema:Recipe }")
    assert len(recipes) == 40
    assert contents(version_1_run) == before
