from types import SimpleNamespace

import numpy as np
import pytest

from kg.tables import MOLECULE, Dataset, RecipeRow
from pipelines.benchmark.fits import pick_models
from pipelines.benchmark.printed import why_not_comparable
from pipelines.benchmark.showcase import Gallery
from pipelines.benchmark.tables import race_rows
from pipelines.speed import models
from recommender.data.experiment import Experiment
from recommender.data.memory import Memory, attribute_links
from recommender.models.base import Breakdown
from recommender.models.registry import MODELS

NAMES = ("apple", "chocolate", "cocoa", "egg", "soybean")


@pytest.fixture
def experiment():
    """Chocolate is in no training recipe."""
    recipes = (
        RecipeRow("1", ("apple", "cocoa", "egg"), split="train"),
        RecipeRow("2", ("egg", "soybean"), split="train"),
        RecipeRow("3", ("apple", "egg"), split="validation"),
        RecipeRow("4", ("chocolate", "egg"), split="test"),
    )
    dataset = Dataset("tiny", NAMES, {MOLECULE: {"apple": ("m",), "egg": ("m",)}}, recipes)
    vectors = np.random.default_rng(0).normal(size=(6, 4)).astype(np.float32)
    links = (attribute_links(dataset, MOLECULE)[1],)
    return Experiment(dataset, Memory((MOLECULE,), vectors[:1], vectors[1:], vectors[None, 1:], links), 0)


@pytest.fixture
def showcase(experiment):
    """A candidate's score and its attention are a tenth of its column."""

    def score(sets):
        return np.tile(np.arange(5) / 10, (sets.shape[0], 1))

    model = SimpleNamespace(score=score, breakdown=lambda sets: Breakdown({}, {MOLECULE: score(sets)}))
    return Gallery(experiment, {"model": model})


def test_stand_ins_are_used_and_named(showcase):
    named = {row["paper"]: row["here"] for row in showcase.stand_ins()}
    assert (named["chocolate"], named["miso"], named["mint"], "egg" in named) == ("cocoa", "soybean", None, False)
    pairs = [(row["given"], row["candidate"], row["attention"]) for row in showcase.around_chocolate()]
    assert pairs == [("cocoa", "egg", 0.3), ("cocoa", "soybean", 0.4)]


def test_examples_leave_out_what_is_given_or_untried(showcase):
    assert [row["ingredient"] for row in showcase.examples() if row["given"] == "apple"] == ["soybean", "egg", "cocoa"]


def test_table_3_ranks_by_the_mean_over_partners(showcase):
    rows = showcase.molecule_rankings()
    found = {row["ingredient"]: row["score"] for row in rows if row["by"] == "model"}
    assert list(found) == ["chocolate", "soybean", "apple", "egg", "cocoa"]
    assert list(found.values()) == pytest.approx([0.3, 0.3, 0.25, 0.175, 0.15])
    # Only egg has three partners. It shares a molecule, and a second recipe, with apple alone.
    assert rows[5:] == [{"by": "correlation", "rank": 1, "ingredient": "egg", "score": pytest.approx(1), "recipes": 4}]


@pytest.mark.parametrize(("ours", "share"), [((0.4, 0.5, 0.6), 6 / 30), ((0.4, 0.5), None)])
def test_the_race_is_to_the_papers_best_epoch_and_counts_its_whole_training(ours, share):
    history = [
        {"fit": fit, "seed": 0, "epoch": epoch, "hit_rate": rate, "seconds": epoch * seconds}
        for fit, rates, seconds in [("explicit", ours, 2), ("explicit-paper", (0.3, 0.5, 0.45), 10)]
        for epoch, rate in enumerate(rates, 1)
    ]
    assert [row["share"] for row in race_rows(history)] == [share]


def test_only_a_whole_data_set_of_the_papers_stands_beside_the_printed_figures():
    def why(name, recipes, own=False):
        return why_not_comparable(Dataset(name, ("a",), {}, (RecipeRow("1", ("a",), own=own),) * recipes))

    assert why("flavornet", 56_498) is why("culinarydb", 45_749) is None
    assert "8,799 of the paper's 45,772" in why("culinarydb", 8_799)
    assert "your own" in why("flavornet", 56_498, own=True)


def test_models_are_picked_however_they_are_typed():
    assert pick_models(["MLP, ease", "freq ease"]) == ("freq", "ease", "mlp")
    assert pick_models([]) == MODELS


def test_the_forms_that_are_timed_agree(experiment):
    figures = models.time_scoring(experiment, repeats=1)
    assert (figures["sets"], figures["candidates"]) == (1, 5)
    assert figures["largest_difference"] < 1e-5
