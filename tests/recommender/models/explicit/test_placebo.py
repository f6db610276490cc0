"""Attributes that mean nothing get no credit, and one that drives the recipes does, through the real TransE."""

from dataclasses import replace

import numpy as np
import pytest

from kg.embedding.settings import EmbeddingSettings
from kg.embedding.stage import train_embeddings
from kg.graph.files import attribute_triples
from kg.sources.catalogue import load_dataset
from kg.tables import CATEGORY
from recommender.data.experiment import Experiment, split_recipes
from recommender.data.memory import Memory
from recommender.models.explicit.learner import ExplicitLearner
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.fitting import Fitting
from tests.kg.kitchen import commonest, graph_run

RANDOM = {"two": (1, 2), "ten": (1, 10), "hundred": (8, 100), "thousands": (8, 3000)}  # values of a food, and in all


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    """Each part's mean size and attention. Every recipe gains six foods of one of six random aisles."""
    starter, rng = commonest(load_dataset("starter"), 260), np.random.default_rng(0)
    names = np.array(starter.ingredients)
    aisles = rng.integers(6, size=len(names))
    attributes = {
        kind: {name: tuple(sorted(map(str, rng.choice(pool, each, replace=False)))) for name in starter.ingredients}
        for kind, (each, pool) in RANDOM.items()
    }
    attributes["aisle"] = {name: (str(aisle),) for name, aisle in zip(starter.ingredients, aisles, strict=True)}
    recipes = [
        row._replace(ingredients=tuple(sorted({*row.ingredients, *rng.choice(names[aisles == aisle], 6).tolist()})))
        for row in starter.recipes
        for aisle in rng.integers(6, size=1)
    ]
    dataset = replace(
        starter, attributes=starter.attributes | attributes, recipes=split_recipes(recipes, "distinct", 0)
    )
    triples = attribute_triples(graph_run(dataset, tmp_path_factory.mktemp("placebo")))
    memory = Memory.build(dataset, train_embeddings(triples, EmbeddingSettings(dimension=32, epochs=10), 0))
    experiment = Experiment(dataset, memory, 0)
    settings = ExplicitSettings(epochs=8, width=64, hidden=64, dimension=32, learning_rate=0.02)
    breakdown = ExplicitLearner.fit(settings, experiment.train, Fitting()).breakdown(experiment.test.given)
    return {
        name: (np.abs(breakdown.parts[name]).mean(), weights.mean()) for name, weights in breakdown.attention.items()
    }


@pytest.mark.parametrize("kind", RANDOM)
def test_a_random_attribute_gets_next_to_no_part_and_the_least_attention(measured, kind):
    assert measured[kind][0] <= measured[CATEGORY][0] / 10
    assert measured[kind][1] < min(measured[CATEGORY][1], measured["aisle"][1])


def test_a_real_attribute_has_a_part_to_compare_with(measured):
    assert measured[CATEGORY][0] > 0.05


def test_a_planted_attribute_that_drives_the_recipes_is_found(measured):
    assert measured["aisle"][0] > measured[CATEGORY][0] / 2
    assert measured["aisle"][1] > 0.2
