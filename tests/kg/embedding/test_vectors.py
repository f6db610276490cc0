import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from kg import Embeddings, MirepoixError
from kg.embedding.numbering import NumberedGraph, RowLabel, read_entries, write_entries
from kg.embedding.settings import EmbeddingSettings


@pytest.fixture
def vectors(planted_run):
    return Embeddings.load(planted_run.root)


@pytest.fixture
def plane():
    """Vectors in two dimensions, whose answers can be worked out by hand."""
    points = {
        ("a", "food"): (1, 0),
        ("A", "food"): (3, 4),
        ("b", "food"): (0, 2),
        ("unlinked", "food"): (2, 0),
        ("b", "smell"): (1, 1),
        ("y", "smell"): (1, 3),
        ("z", "smell"): (4, 1),
    }
    entities = tuple(RowLabel(f"urn:{row}", *term) for row, term in enumerate(points))
    graph = NumberedGraph(
        entities, (RowLabel("urn:r", "has", "relation"),), np.array([[0, 0, 5], [1, 0, 4], [2, 0, 6]])
    )
    return Embeddings(graph, np.float32(list(points.values())), np.float32([[0, 1]]), EmbeddingSettings(dimension=2))


def test_neighbours_are_linked_entities_of_the_same_kind_by_cosine(plane):
    assert [(found.label, found.score) for found in plane.similar("a", top=99)] == [("A", pytest.approx(0.6)), ("b", 0)]


def test_links_are_scored_by_distance_and_marked(plane):
    links = [(link.label, link.score, link.known) for link in plane.predict("a", "HAS")]
    assert links == [("b", 0, False), ("y", -4, True), ("z", -9, False)]
    assert [link.label for link in plane.predict("a", "has", known=False)] == ["b", "z"]


def test_names(plane, vectors):
    assert plane.vector("A").tolist() == plane.vector("urn:1").tolist() == [3, 4]
    assert plane.vector("b", kind="Smell").tolist() == [1, 1]
    assert plane.vector("has").tolist() == plane.vector("has", kind="relation").tolist() == [0, 1]
    assert vectors.entry("farnesol").kind == "ingredient"
    assert vectors.entry("farnesol", "flavorMolecule").kind == "flavorMolecule"
    assert vectors.entry(" FRUIT_3").label == "fruit 3"
    assert vectors.entry("Pomme").label == "apple"


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda plane: plane.vector("b"), "2 meanings: the food 'b', urn:2; the smell 'b', urn:4"),
        (lambda plane: plane.vector("unlinkde"), "Did you mean 'unlinked'"),
        (lambda plane: plane.vector("a", kind="colour"), "kinds are food, relation, smell"),
        (lambda plane: plane.similar("unlinked"), "no edge"),
        (lambda plane: plane.similar("has"), "is a relation"),
        (lambda plane: plane.similar("a", top=-1), "1 or more"),
        (lambda plane: plane.predict("a", "colour"), "relations are has"),
        (lambda plane: plane.predict("y", "has"), "of the kind food"),
    ],
)
def test_mistakes_are_named(plane, ask, message):
    with pytest.raises(MirepoixError, match=message):
        ask(plane)


def test_trained_neighbours_and_links_stay_in_the_family(vectors):
    assert {found.label.split()[0] for found in vectors.similar("nut 2", top=14)} == {"nut"}
    links = vectors.predict("nut 2", "flavorMolecule", top=8)
    assert {link.label.split()[0] for link in links} == {"nutol"}
    assert sum(link.known for link in links) == 6


def test_what_is_handed_out_is_a_copy(vectors):
    before = vectors.entities.copy()
    vectors.vector("apple")[:] = 0
    for parameter in vectors.to_pykeen()[0].parameters():
        parameter.data.zero_()
    assert np.array_equal(vectors.entities, before)


def test_asking_imports_no_heavy_library(planted_run):
    script = """
import sys
from kg import Embeddings
vectors = Embeddings.load(sys.argv[1])
vectors.similar("apple"), vectors.predict("apple", "flavorMolecule")
print(sorted({"torch", "pykeen", "pandas", "rdflib", "scipy"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script, planted_run.root], text=True) == "[]\n"


@given(labels=st.lists(st.text()))
@example(labels=["NA", "007", "=1+1", "'=1", "a\tb", "a\rb", "a\nb", '"', "", "\0"])
def test_labels_survive_the_table(tmp_path_factory, labels):
    path, entries = (
        tmp_path_factory.getbasetemp() / "entities.tsv",
        tuple(RowLabel("i", label, "k") for label in labels),
    )
    write_entries(path, entries)
    assert read_entries(path) == entries


def test_the_documented_examples_run(planted_run, vectors, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "embeddings.md").read_text(encoding="utf-8")
    monkeypatch.chdir(planted_run.root.parents[1])
    scopes = []
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        scopes.append({})
        exec(code, scopes[-1])
    lookup, warm_start, classify, numpy_alone = scopes
    assert np.array_equal(numpy_alone["apple"], lookup["apple"])
    trained = warm_start["model"].entity_representations[0]().detach().numpy()
    assert (trained * vectors.entities).sum(1).min() > 0.9 * np.linalg.norm(vectors.entities, axis=1).min()
    assert classify["accuracy"] > 0.9
