"""`--start-from`, `compare`, and what a second command must not lose."""

import json
import random
import shutil

import numpy as np
import pandas as pd
import pytest

from kg import Embeddings, KnowledgeGraph, MirepoixError
from kg.runs.reader import Run
from kg.sources.catalogue import load_dataset
from pipelines import compare, run_pipeline
from pipelines import pack as packing
from pipelines.pack import pack
from pipelines.stages import train
from pipelines.stages.evaluate import open_to_memory
from recommender import Recommender
from recommender.advice import extras
from recommender.advice.food_map import map_points

pytestmark = pytest.mark.usefixtures("quick_map")

FOODS = "rice tofu leek fig plum beet dill mint cod lamb kale pear corn lime sage feta okra duck tuna crab pea date"
FOODS += " miso quince radish turnip barley lentil cherry mango thyme basil ham clam trout"


def menu():
    """A kitchen that puts anchovy with apricot, and caper with vanilla, which the public recipes do not."""
    rng = random.Random(0)
    habits = ["caper", "vanilla"], ["anchovy", "apricot"]
    dishes = [rng.sample(FOODS.split(), 3) + habits[row % 2] for row in range(200)]
    return pd.DataFrame({"ingredients": [json.dumps(dish) for dish in [*dishes, ["yuzu kosho mayo", "cod", "rice"]]]})


@pytest.fixture(scope="module")
def adapted(tmp_path_factory):
    attributes = pd.DataFrame({"ingredient": ["house rub", "cumin", "paprika"], "shelf": ["rubs"] * 3})
    out = tmp_path_factory.mktemp("adapted") / "run"
    return run_pipeline(start_from="larder", recipes=menu(), attributes=attributes, out=out)


def test_a_habit_of_the_kitchen_is_learned_and_counted_apart(adapted):
    first = Recommender.load(adapted).suggest("apricot")[0]
    assert first.ingredient == "anchovy" and "with apricot in 100 of your own recipes" in first.reason.lower()
    assert first.score == pytest.approx(sum(first.parts.values()), abs=1e-4) and first.parts["your recipes"] > 0
    assert "anchovy" not in [item.ingredient for item in Recommender.load().suggest("apricot", top=50)]
    assert "Adapting helped" in (adapted / "report.html").read_text()


def test_the_public_counts_are_those_of_the_larder(adapted):
    def counts(chef):
        return [pair.recipes for pair in chef.explain(["tomato", "apple"], "basil").evidence.pairs]

    assert counts(Recommender.load(adapted)) == counts(Recommender.load()) != [0, 0]
    sparql = Recommender.load(adapted).explain(["apricot"], "anchovy").evidence.sparql
    assert 100 in KnowledgeGraph.load(adapted).query(sparql)["count"].dropna().tolist()


def test_a_food_from_one_recipe_is_placed_by_its_name_and_passes_no_diet(adapted):
    chef = Recommender.load(adapted)
    assert chef.match("2 tbsp yuzu kosho mayo").ingredient == "yuzu kosho mayo"
    own, mayonnaise, sugar = chef.dish_vectors([["yuzu kosho mayo"], ["mayonnaise"], ["sugar"]])
    assert np.linalg.norm(own - mayonnaise) < np.linalg.norm(own - sugar)
    assert chef.suggest(["yuzu kosho mayo"], diet="vegan").warnings
    assert "yuzu kosho mayo" not in [item.ingredient for item in chef.suggest("cod", top=5000, diet="egg-free")]


def test_an_own_food_is_known_to_have_what_its_name_says(adapted):
    assert "egg" in Recommender.load(adapted).kitchen.dataset.diets["yuzu kosho mayo"].contains


def test_a_food_is_placed_by_its_attributes_and_the_known_vectors_stay(adapted):
    rub, spices, sugar = Recommender.load(adapted).dish_vectors([["house rub"], ["cumin", "paprika"], ["sugar"]])
    assert np.linalg.norm(rub - spices) < np.linalg.norm(sugar - spices)
    vectors = Embeddings.load(adapted)
    assert np.array_equal(vectors.vector("cumin"), Embeddings.load().vector("cumin"))
    assert vectors.vector("house rub") == pytest.approx((vectors.vector("cumin") + vectors.vector("paprika")) / 2)


def test_its_pack_answers_as_it_does_and_is_not_replaced_by_a_run(adapted, tmp_path):
    pack(adapted, tmp_path / "pack")
    assert np.allclose(*(Recommender.load(run).score([["cod"]]) for run in (adapted, tmp_path / "pack")))
    with pytest.raises(MirepoixError, match="is a pack"):
        run_pipeline(out=tmp_path / "pack")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"recipes": None}, "--recipes"), ({"dataset": "starter"}, "Leave out"), ({"start_from": "gone"}, "not exist")],
)
def test_a_wrong_start_names_the_remedy(options, message, tmp_path):
    with pytest.raises(MirepoixError, match=message):
        run_pipeline(**{"start_from": "larder", "recipes": menu(), "out": tmp_path} | options)


def test_new_facts_do_not_clear_a_ban_of_the_first_run(tmp_path):
    (tmp_path / "diets.csv").write_text("ingredient,contains\napple,peanut\n")
    quick = {"embedding": {"epochs": 1}}
    first = run_pipeline(model="freq", config=quick, diets=tmp_path / "diets.csv", out=tmp_path / "first")
    allergens = pd.DataFrame({"ingredient": ["apple"], "allergens": ["celery"]})
    (tmp_path / "more.csv").write_text("ingredient,contains\napple,sulphite\n")
    run = run_pipeline(
        start_from=first,
        recipes=menu()[:20],
        attributes=allergens,
        diets=tmp_path / "more.csv",
        out=tmp_path / "second",
    )
    chef = Recommender.load(run)
    assert chef.suggest("apple", diet="nut-free").warnings and chef.suggest("apple", diet="celery-free").warnings
    with pytest.raises(MirepoixError, match="made of counts"):
        pack(run, tmp_path / "pack")


def test_recipes_that_a_pack_may_have_learned_decide_no_comparison(starter_run, run_command, tmp_path):
    learned = [json.dumps(recipe.ingredients) for recipe in load_dataset("starter").recipes[:300]]
    pd.DataFrame({"ingredients": learned}).to_csv(tmp_path / "seen.csv", index=False)
    pack(starter_run, tmp_path / "pack")
    options = "--start-from", tmp_path / "pack", "--recipes", tmp_path / "seen.csv", "--out", tmp_path / "run"
    said, report = run_command("full", *options).out, (tmp_path / "run" / "report.html").read_text()
    for text in (said, report):
        assert "no comparison is made" in text
        assert not any(words in text for words in ("unadapted", "Adapting", "adapted is ahead"))
    points = (map_points(Recommender.load(tmp_path / name).kitchen) for name in ("pack", "run"))
    assert sorted(next(points)) == sorted(next(points))


@pytest.mark.parametrize(
    ("unadapted", "ease", "withheld"),
    [
        ((0.1, 0.2), (0.1, 0.2), ["ease"]),
        ((-0.2, -0.1), (-0.2, -0.1), ["unadapted"]),
        ((-1, 1), (-1, 1), ["unadapted", "ease"]),
    ],
)
def test_only_a_lead_that_learned_recipes_work_against_stands(unadapted, ease, withheld):
    leads = {name: {"low": low, "high": high} for name, (low, high) in (("unadapted", unadapted), ("ease", ease))}
    assert open_to_memory(leads) == withheld


def test_pairings_need_no_recipes_and_go_on_into_later_runs(starter_run, tmp_path):
    first = pd.DataFrame({"food": ["apple", "tomato"], "partner": ["kimchi", "basil"], "verdict": ["for", "against"]})
    run = run_pipeline(start_from=starter_run, pairings=first, out=tmp_path / "first")
    second = pd.DataFrame({"food": ["cod"], "partner": ["vanilla"], "why": ["as in Polynesia"]})
    later = run_pipeline(start_from=run, pairings=second, out=tmp_path / "second")
    chefs = [Recommender.load(each) for each in (starter_run, run, later)]
    assert chefs[2].kitchen.dataset.pairings == (
        ("apple", "kimchi", True, ""),
        ("cod", "vanilla", True, "as in Polynesia"),
        ("tomato", "basil", False, ""),
    )
    liked, disliked = (
        [item.ingredient for item in chefs[2].suggest(food, top=top)] for food, top in (("apple", 10), ("tomato", 200))
    )
    assert "kimchi" in liked and "basil" not in disliked
    assert "basil" in [item.ingredient for item in chefs[0].suggest("tomato", top=200)]
    assert np.allclose(chefs[1].score([["apple"]]), chefs[2].score([["apple"]]))
    assert chefs[2].kitchen.totals.recipes == chefs[0].kitchen.totals.recipes


def test_an_extra_is_made_after_the_refit_and_carried_on(stage, copied_run, monkeypatch, tmp_path):
    extra = extras.Extra(
        "extras/n.txt", lambda run, path, _: path.write_text(run.facts("refit")["model"]), ("starter",)
    )
    for module in (extras, train, packing):
        monkeypatch.setattr(module, "EXTRAS", (extra,))
    assert "extras: working" in stage("train", copied_run).err
    packed = pack(copied_run, tmp_path / "pack")
    pairings = pd.DataFrame({"food": ["cod"], "partner": ["vanilla"]})
    later = run_pipeline(start_from=packed.root, pairings=pairings, out=tmp_path / "later")
    assert Run.open(later).file(extra.file).read_text() == "explicit"


def test_another_model_keeps_the_one_that_it_replaces(stage, copied_run):
    assert f"still opens as {copied_run / 'previous'}" in stage("train", copied_run, "--model", "freq").err
    assert Recommender.load(copied_run / "previous").kitchen.model.name == "explicit"


class Counting:
    def fit(self, recipes, ingredients):
        self.counts, self.rows = recipes.sum(axis=0), recipes.shape[0]

    def score(self, sets):
        return np.tile(self.counts, (sets.shape[0], 1))


def test_compare_measures_a_model_as_the_run_measures_its_own(starter_run):
    table = compare(starter_run, {"mine": (mine := Counting())})
    stored = json.loads((starter_run / "metrics.json").read_text())["completion"]
    assert list(table.index) == ["explicit", "ease", "freq", "mine"]
    assert mine.rows == Run.open(starter_run).manifest["data"]["counts"]["train"]
    for name, row in (stored | {"mine": stored["freq"]}).items():
        assert table.loc[name, list(row)].to_dict() == pytest.approx(row)
    difference = stored["freq"]["hr@10"] - stored["explicit"]["hr@10"]
    assert table.loc["mine", "difference_low"] < difference < table.loc["mine", "difference_high"]


def test_compare_refuses_what_it_cannot_measure(starter_run):
    broken = Counting()
    broken.score = lambda sets: np.full(sets.shape, np.nan)
    for models, message in (
        ({"ease": broken}, "another name"),
        ({"a": Counting}, "an object"),
        ({"a": broken}, "finite"),
    ):
        with pytest.raises(MirepoixError, match=message):
            compare(starter_run, models)
    with pytest.raises(MirepoixError, match="is a pack"):
        compare("larder", {})
    with pytest.raises(MirepoixError, match=r"pipelines\.compare"):
        run_pipeline(model=Counting)


def test_building_again_loses_no_trained_model(stage, starter_run, tmp_path):
    run = shutil.copytree(starter_run, tmp_path / "run")
    before = json.loads((run / "manifest.json").read_text())
    stage("build", run)
    after = json.loads((run / "manifest.json").read_text())
    assert (after["stages"], after["config"]) == (before["stages"], before["config"])
    (tmp_path / "one.csv").write_text("ingredients\napple; pear\n")
    assert f"still opens as {run / 'previous'}" in stage("build", run, "--recipes", tmp_path / "one.csv").err
    assert Recommender.load(run / "previous").suggest("apple") == Recommender.load(starter_run).suggest("apple")


def test_corrections_to_diets_are_not_dropped_in_silence(stage, tmp_path):
    (tmp_path / "diets.csv").write_text("ingredient,contains\napple,peanut\n")
    stage("build", tmp_path / "run", "--diets", tmp_path / "diets.csv")
    with pytest.raises(MirepoixError, match="Give --diets again"):
        run_pipeline(out=tmp_path / "run")
