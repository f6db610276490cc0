import random

import pytest

from kg.embedding.settings import EmbeddingSettings
from kg.embedding.stage import embed
from kg.graph.build import write_graph
from kg.graph.files import attribute_triples
from kg.runs.writer import RunWriter
from kg.tables import CATEGORY, MOLECULE, Dataset, RecipeRow

FAMILIES = ("fruit", "herb", "nut", "fish")


@pytest.fixture(scope="session")
def planted_run(tmp_path_factory):
    """Four families of 15 ingredients. Each has 6 of its family's 8 molecules, and the family as its category.

    "apple" is a fruit, "farnesol" is a herb and a molecule of fruit, and "water" has no edge.
    """
    draw = random.Random(0)
    molecules, categories = {}, {}
    for family in FAMILIES:
        names = [f"{family} {number}" for number in range(15)]
        own = [f"{family}ol {number}" for number in range(8)]
        if family == "fruit":
            names[0], own[0] = "apple", "farnesol"
        if family == "herb":
            names[0] = "farnesol"
        for name in names:
            molecules[name], categories[name] = tuple(sorted(draw.sample(own, 6))), (family,)
    dataset = Dataset(
        "planted",
        tuple(sorted([*molecules, "water"])),
        {MOLECULE: molecules, CATEGORY: categories},
        (RecipeRow("1", ("apple", "water"), split="train"),),
        synonyms={"apple": ("pomme",)},
    )

    def build(out, state):
        dataset.save(out)
        return write_graph(dataset, out)

    with RunWriter(tmp_path_factory.mktemp("planted") / "runs" / "starter", "pipeline") as writer:
        writer.stage("build", [], build)
        triples, settings = attribute_triples(writer.run), EmbeddingSettings(dimension=16)
        writer.stage("embed", [], lambda out, state: embed(triples, settings, 0, "cpu", out, state))
        return writer.publish({})


@pytest.fixture(scope="session")
def planted(planted_run):
    return attribute_triples(planted_run)
