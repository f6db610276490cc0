"""A pack holds nothing of a recipe, and answers as its run does."""

import json
import zipfile

import pandas as pd
import pytest

from kg import KnowledgeGraph, MirepoixError
from kg.runs.reader import find_run
from kg.sources.catalogue import load_dataset
from pipelines import run_pipeline
from pipelines.pack import pack
from pipelines.speed.runner import take_measures
from recommender import Recommender

MARKER = "qzxmarker"


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    folder, recipes = tmp_path_factory.mktemp("packed"), load_dataset("starter").recipes[:100]
    rows = [
        {"id": f"{MARKER}{row}", "title": f"{MARKER} pie", "ingredients": json.dumps(lines)}
        for row, recipe in enumerate(recipes)
        for lines in [[f"2 cups {name} (see https://{MARKER}.example)" for name in recipe.ingredients]]
    ]
    pd.DataFrame(rows).to_csv(folder / f"{MARKER}.csv", index=False)
    config = {"embedding": {"epochs": 2}, "explicit": {"epochs": 2}}
    run = run_pipeline("starter", recipes=folder / f"{MARKER}.csv", config=config, out=folder / "run")
    return run, pack(run, folder / "pack").root


def marked(folder):
    def content(path):
        if not zipfile.is_zipfile(path):
            return path.read_bytes()
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if MARKER.encode() in content(path).replace(b"\0", b"")]


def test_no_text_of_a_recipe_survives(folders):
    run, packed = folders
    assert {"recipes.json", "names.csv", "manifest.json"} <= set(marked(run)) and not marked(packed)


def test_it_ranks_as_its_run_and_keeps_no_count_under_three(folders):
    whole, packed = (Recommender.load(folder).suggest("onion", top=200) for folder in folders)
    assert [item.ingredient for item in whole][:5] == [item.ingredient for item in packed][:5]
    assert any("only 1 recipe" in item.reason for item in whole)
    assert not any(words in item.reason for item in packed for words in ("only 1 ", "only 2 ", "no recipe"))
    assert any("fewer than three" in item.reason for item in packed)
    assert KnowledgeGraph.load(folders[1]).query("SELECT ?n { [] total:recipes ?n }")["n"].min() >= 3


def test_what_needs_recipes_says_how_to_get_them():
    with pytest.raises(MirepoixError, match="--dataset larder"):
        take_measures(["suggest"], None, None, find_run(None))


def test_the_shipped_larder_is_under_12_mb():
    assert sum(path.stat().st_size for path in find_run(None).rglob("*") if path.is_file()) < 12e6
