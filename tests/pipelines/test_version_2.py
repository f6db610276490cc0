"""What format version 2 stored still opens. The scores are that release's own answers.

The archive has a run on 40 starter dishes with diets.csv and attributes.csv, its pack, and a run that started from
the pack with more.csv. Those files lie beside them, and the reports are left out for their size.
"""

import json
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from kg import Embeddings, KnowledgeGraph
from kg.foods import contents
from kg.foods.contents import Contents
from kg.foods.diets import suits
from kg.foods.table import food_table
from kg.graph.files import pairs_by_predicate
from kg.graph.terms import MP, diet_iri, ingredient_iri
from kg.runs.reader import Run
from kg.tables import Dataset
from kg.totals import Totals
from pipelines.pack import pack
from recommender import Recommender
from recommender.advice.food_map import map_points

SCORES = {
    "run": {"parsley": 2.47187, "olive oil": 2.03087, "tomato": 1.60616},
    "pack": {"parsley": 2.47187, "olive oil": 2.03087, "tomato": 1.60616},
    "adapted": {"house walnut relish": 4.31918, "rice": 0.4244, "lemon": -0.22252},
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("version-2")
    with tarfile.open(Path(__file__).parents[1] / "version-2.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def facts_of(folder):
    return Contents(Dataset.load(Run.open(folder), recipes=False))


@pytest.mark.parametrize("name", SCORES)
def test_it_keeps_its_scores_and_its_vectors(stored, name):
    chef = Recommender.load(stored / name)
    scores = dict(zip(chef.ingredients, chef.score([["garlic", "onion"]])[0], strict=True))
    assert {food: scores[food] for food in SCORES[name]} == pytest.approx(SCORES[name], abs=1e-3)
    assert Embeddings.load(stored / name).vector("zzyzx").shape == (4,)
    assert Run.open(stored / name).manifest["format_version"] == 2


@pytest.mark.parametrize("name", ["run", "pack"])
def test_the_users_corrections_keep_their_meaning_and_gain_wheat(stored, name):
    facts = facts_of(stored / name)
    assert (facts["zzyzx"].contains, facts["zzyzx"].possible) == (("gluten", "wheat"), ("wheat",))
    assert facts["soy sauce"].contains == ("soy",) and "wheat" not in facts["soy sauce"].made_of
    assert suits(facts["pasta"], "gluten-free")  # A row then replaced the table's.
    assert not suits(facts["pasta"], "sesame-free") and not suits(facts["pasta"], "wheat-free")
    assert "fish" in facts["red wine"].contains  # by a row for wine, which is no ingredient
    assert suits(facts["house dip"], "wheat-free") and not suits(facts["house dip"], "vegetarian")
    assert "wheat" in set(facts["bread"].contains) - set(facts["bread"].possible)


@pytest.mark.parametrize("name", SCORES)
def test_columns_that_then_did_nothing_now_ban(stored, name):
    facts = facts_of(stored / name)
    found = {food: facts[food].contains for food in ("rice", "tomato", "basil", "garlic")}
    assert found == {"rice": ("mustard",), "tomato": ("dairy", "egg"), "basil": ("celery",), "garlic": ("peanut",)}
    assert facts["basil"].possible == ("celery",)


def test_an_own_food_has_what_its_name_says(stored):
    relish = facts_of(stored / "adapted")["house walnut relish"]
    assert "nut" in relish.contains and "egg" in relish.unstated


def test_a_correction_to_the_table_reaches_its_facts_and_its_graph(stored, monkeypatch):
    table = food_table()
    changes = {"leek": replace(table.foods["leek"], contains=("lupin",))}
    changes["tofu"] = replace(table.foods["tofu"], contains=(), made_of=(), may_have=(), kind_of=())
    monkeypatch.setattr(contents, "food_table", lambda: replace(table, foods={**table.foods, **changes}))
    facts = facts_of(stored / "pack")
    assert (facts["leek"].contains, facts["tofu"].contains) == (("lupin",), ())
    suited = pairs_by_predicate(stored / "pack", recipes=False)[f"{MP}suitsDiet"]
    assert (ingredient_iri("leek"), diet_iri("lupin-free")) not in suited
    assert suited.count((ingredient_iri("tofu"), diet_iri("soy-free"))) == 1


def test_its_recipes_are_counted_again_for_the_kinds(stored):
    run = Run.open(stored / "run")
    assert Totals.load(run).recipes == 40 and Totals.load(run).kinds is not None
    with KnowledgeGraph.load(run) as graph:
        assert len(graph.query("SELECT ?recipe { ?recipe a schema:Recipe }")) == 40


@pytest.mark.parametrize("name", SCORES)
def test_its_new_pack_has_its_allergens_and_none_of_its_attributes(stored, name, tmp_path, quick_map):
    packed = pack(stored / name, tmp_path / "pack").root
    assert dict(facts_of(packed)) == dict(facts_of(stored / name))
    files = [path.read_bytes().lower() for path in packed.rglob("*") if path.is_file()]
    assert not any(marker in content for content in files for marker in (b"supplier", b"2.7531"))
    assert json.loads((packed / "manifest.json").read_text())["format_version"] == 3
    assert len(Recommender.load(packed).suggest("onion")) == 10


def test_its_map_is_worked_out_on_demand_for_every_food_with_an_edge(stored):
    kitchen = Recommender.load(stored / "pack").kitchen
    names, *axes = zip(*map_points(kitchen), strict=True)
    assert set(names) == set().union(*kitchen.dataset.attributes.values()) and names[0] == "olive oil"
    assert [(min(axis), max(axis)) for axis in axes] == [(0, 1), (0, 1)]
