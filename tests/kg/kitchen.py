"""A data set small enough to answer questions about by hand, and runs that hold a graph and no model."""

from collections import Counter
from dataclasses import replace

import pytest

from kg.cuisines import with_cuisines
from kg.foods.contents import with_diets
from kg.foods.diets import DIETS
from kg.graph.build import write_graph
from kg.runs.writer import RunWriter
from kg.sources.catalogue import load_dataset
from kg.tables import CATEGORY, CUISINE, MOLECULE, PROFILE, Dataset, DietRow, Molecule, RecipeRow, Source
from kg.totals import Totals

ODD = 'crème "brûlée" \\u0041 <&> (1%)'

KITCHEN = Dataset(
    name="kitchen",
    ingredients=tuple(
        sorted(["=sum", "apple", "butter", "cocoa", "ginger", "lemon", "linalool", "mix", "paste", "water", ODD])
    ),
    attributes={
        MOLECULE: {
            "apple": ("hexanal", "limonene", "linalool"),
            "butter": ("diacetyl", "hexanal"),
            "cocoa": ("diacetyl", "hexanal", "linalool", "pyrazine"),
            "ginger": ("citral", "limonene"),
            "lemon": ("citral", "limonene", "linalool"),
            "linalool": ("linalool",),
        },
        CATEGORY: {"apple": ("fruit",), "lemon": ("fruit",), "ginger": ("spice",), "butter": ("dairy",)},
        CUISINE: {"butter": ("french",)},
        PROFILE: {"lemon": ("citrus",)},
        "best season": {ODD: ("007",)},
    },
    recipes=(
        RecipeRow("1", ("apple", "butter"), "french", "Tarte", split="train"),
        RecipeRow("2", ("apple", "butter", "lemon"), "french", 'Compote "maison"\n\x1b[31m', split="train"),
        RecipeRow("3", ("butter", "cocoa"), "french", split="validation"),
        RecipeRow("4", ("ginger", "lemon", "water"), "thai", "Tea", split="train"),
        RecipeRow("a b", ("apple", "ginger"), split="test"),
    ),
    molecules={
        "citral": Molecule(("5392-40-5",), 638011, ("citrus",)),
        "limonene": Molecule(("138-86-3", "5989-27-5"), None, ("citrus",)),
        "linalool": Molecule((), 6549, ("floral",)),
    },
    synonyms={"apple": ("pomme",)},
    parts={"mix": ("ginger",), "paste": ("mix", "water")},
    diet_rows=(DietRow("lemon", ("insect",), made_of=("shellac",)),),
    sources=(Source("Notebook", "A. Cook", "https://example.org/notes", "CC BY-NC", "https://example.org/nc", False),),
)


def graph_run(dataset, folder, *more_stages):
    def build(out, state):
        dataset.save(out)
        Totals.count(dataset).save(out)
        return write_graph(dataset, out)

    with RunWriter(folder, "pipeline") as writer:
        writer.stage("build", [], build)
        for stage in more_stages:
            writer.stage(stage.__name__, [], lambda out, state, stage=stage: stage(writer.run, out) or {})
        return writer.publish({})


def commonest(dataset, count):
    """With only so many of its commonest foods."""
    uses = Counter(name for row in dataset.recipes for name in row.ingredients)
    kept = {name for name, _ in uses.most_common(count)}
    return replace(
        dataset,
        ingredients=tuple(sorted(kept)),
        attributes={
            kind: {name: rows[name] for name in kept & rows.keys()} for kind, rows in dataset.attributes.items()
        },
        recipes=[
            row._replace(ingredients=tuple(sorted(kept.intersection(row.ingredients)))) for row in dataset.recipes
        ],
        synonyms={},
        parts={},
    )


def completed(dataset):
    """With cuisine edges and diet facts, as the pipeline builds it."""
    dataset = with_cuisines(replace(dataset, recipes=tuple(row._replace(split="train") for row in dataset.recipes)))
    return with_diets(dataset)


@pytest.fixture(scope="session")
def kitchen_run(tmp_path_factory):
    return graph_run(KITCHEN, tmp_path_factory.mktemp("kitchen"))


@pytest.fixture(scope="session")
def starter_graph_run(tmp_path_factory):
    return graph_run(completed(load_dataset("starter")), tmp_path_factory.mktemp("graph") / "runs" / "starter")


def conflicts(facts, diet):
    """What an ingredient contains that the diet forbids, sorted."""
    return tuple(sorted(DIETS[diet].intersection(facts.contains)))
