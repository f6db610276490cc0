"""A pack holds nothing of a recipe, and answers as its run does."""

import gzip
import json
import zipfile

import pandas as pd
import pytest

from kg import Embeddings, KnowledgeGraph, MirepoixError
from kg.runs.reader import Run, find_run
from kg.sources.catalogue import load_dataset
from kg.sources.larder import foods_only
from kg.sources.lore import lore_attributes
from kg.tables import CUISINE, Dataset
from pipelines import run_pipeline
from pipelines.pack import pack
from pipelines.speed.runner import take_measures
from recommender import Recommender
from recommender.advice.food_map import MAP_FILE, map_points

MARKER = "qzxmarker"
ATTRIBUTES = pd.DataFrame(
    {
        "ingredient": ["rice", "tomato", "basil", "garlic", "onion"],
        f"{MARKER} supplier": [f"{MARKER} ltd", "acme", "acme", "hoshi", "hoshi"],
        "category": [f"{MARKER} aisle", "", "", "", ""],
        "price": [2.7531, 3.1099, 11.42, 48.13, 0.77],
        "shelf": ["dry", "cold", "cold", "dry", "dry"],
        "May contain": ["peanut", "", "", "", ""],
    }
)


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
    run = run_pipeline(
        "starter", recipes=folder / f"{MARKER}.csv", attributes=ATTRIBUTES, config=config, out=folder / "run"
    )
    with pytest.MonkeyPatch.context() as patch:  # The test of format version 2 has a smaller map, by t-SNE.
        patch.setattr("recommender.advice.food_map._laid_out", lambda rows: (rows[:, :2].astype(float) + 1) / 2)
        return run, pack(run, folder / "pack").root


def marked(folder, marker=MARKER):
    def content(path):
        if not zipfile.is_zipfile(path):
            return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if marker.encode() in content(path).replace(b"\0", b"")]


def test_no_text_of_a_recipe_survives(folders):
    run, packed = folders
    assert {"recipes.json", "names.csv", "manifest.json"} <= set(marked(run)) and not marked(packed)


@pytest.mark.parametrize("marker", ["2.7531", "48.13", "hoshi", "price", "shelf"])
def test_no_attribute_of_the_users_survives(folders, marker):
    assert marked(folders[0], marker) and not marked(folders[1], marker)


def test_allergen_facts_and_public_attributes_stay(folders):
    chef = Recommender.load(folders[1])
    assert chef.suggest("rice", diet="peanut-free").warnings and not chef.suggest("rice", diet="egg-free").warnings
    assert chef.kitchen.dataset.attributes["foodCategory"]["rice"] == ("grain",)
    whole, packed = (Embeddings.load(folder).predict("apple", "foodCategory", top=3) for folder in folders)
    assert [link.label for link in packed if link.known] == [link.label for link in whole if link.known]


def test_a_named_attribute_stays_and_the_command_lists_what_is_held(folders, run_command, tmp_path, quick_map):
    said = run_command("pack", "--run", folders[0], "--out", tmp_path, "--keep-attribute", "Shelf").out
    assert "your own values of shelf, with" in said and "allergens and diets, for 1 of the foods" in said
    assert f"Left out: your own values of foodCategory, mayContain, price, {MARKER}Supplier." in said
    assert Dataset.load(Run.open(tmp_path)).attributes["shelf"]["basil"] == ("cold",)
    assert Embeddings.load(tmp_path).vector("cold", kind="shelf").any()
    assert not marked(tmp_path)
    with pytest.raises(MirepoixError, match="Did you mean 'price'"):
        pack(folders[0], tmp_path, keep_attributes=["prize"])


def test_it_holds_a_map_of_every_food_and_its_run_does_not(folders):
    run, packed = map(Run.open, folders)
    stored = json.loads(packed.file(MAP_FILE).read_text())
    assert not run.has(MAP_FILE) and stored.keys() == set(load_dataset("starter").ingredients)
    assert {name: [x, y] for name, x, y in map_points(Recommender.load(packed).kitchen)} == stored
    assert all(0 <= number <= 1 for place in stored.values() for number in place)


def test_it_ranks_as_its_run_and_keeps_no_count_under_three(folders):
    whole, packed = (Recommender.load(folder).suggest("onion", top=200) for folder in folders)
    assert [item.ingredient for item in whole][:5] == [item.ingredient for item in packed][:5]
    assert {1, 2} <= {item.recipes for item in whole}
    counts = {item.recipes for item in packed}
    assert None in counts and min(counts - {None}) >= 3
    assert KnowledgeGraph.load(folders[1]).query("SELECT ?n { [] total:recipes ?n }")["n"].min() >= 3


def test_what_needs_recipes_says_how_to_get_them():
    with pytest.raises(MirepoixError, match="--dataset larder"):
        take_measures(["suggest"], None, None, find_run(None))


def test_the_shipped_larder_is_under_16_mb():
    assert sum(path.stat().st_size for path in find_run(None).rglob("*") if path.is_file()) < 16e6


def test_the_shipped_larder_has_the_foods_and_the_edges_that_the_tables_give():
    """If not, run `mirepoix full --dataset larder`, and pack that run into data/larder."""
    tables, graph = foods_only(), Embeddings.load().graph
    assert Dataset.load(Run.open(None), recipes=False).ingredients == tables.ingredients
    attributes = {**tables.attributes, **lore_attributes(set(tables.ingredients))}
    labels = [entry.label for entry in graph.entities]
    embedded = {(labels[head], graph.relations[link].label, labels[tail]) for head, link, tail in graph.edges.tolist()}
    given = {(name, kind, value) for kind, table in attributes.items() for name in table for value in table[name]}
    assert not given - embedded
    assert {kind for _, kind, _ in embedded - given} <= {CUISINE}  # Recipes give more of those.
