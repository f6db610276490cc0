"""Each format is read back by the tool that it is for."""

import networkx as nx
import numpy as np
import pytest
import rdflib
from typer.testing import CliRunner

from kg import Embeddings, KnowledgeGraph, MirepoixError
from kg.embedding.models import import_pykeen
from kg.embedding.numbering import NumberedGraph
from kg.embedding.settings import EmbeddingSettings
from kg.graph.files import attribute_triples
from pipelines.cli import app
from tests.kg.kitchen import KITCHEN, graph_run


def mirepoix(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def facts(graph):
    """The triples, with each blank node known by what is said of it."""

    def named(node):
        return frozenset(graph.predicate_objects(node)) if isinstance(node, rdflib.BNode) else node

    return {tuple(map(named, triple)) for triple in graph}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    def embed(run, out):
        graph = NumberedGraph.of(attribute_triples(run))
        draw = np.random.default_rng(0).standard_normal
        vectors = (draw((len(rows), 3), np.float32) for rows in (graph.entities, graph.relations))
        Embeddings(graph, *vectors, EmbeddingSettings(dimension=3)).save(out)

    return graph_run(KITCHEN, tmp_path_factory.mktemp("exported"), embed).root


@pytest.mark.parametrize("extension", ["ttl", "nt", "jsonld"])
def test_rdf(run, tmp_path, extension):
    result = mirepoix("export", "--run", run, "--out", tmp_path / f"graph.{extension}")
    assert facts(rdflib.Graph().parse(tmp_path / f"graph.{extension}")) == facts(KnowledgeGraph.load(run).to_rdflib())
    assert "CC BY-NC (not for commercial use)" in result.stderr and not result.stdout


def test_stdout_without_recipes(run):
    printed = mirepoix("export", "--run", run, "--format", "ntriples", "--no-recipes").stdout
    assert facts(rdflib.Graph().parse(data=printed, format="nt")) == facts(KnowledgeGraph.load(run).to_rdflib(False))


@pytest.mark.parametrize("options", [[], ["--recipes"]])
def test_graphml(run, tmp_path, options):
    mirepoix("export", "--run", run, "--out", tmp_path / "graph.graphml", *options)
    read, expected = nx.read_graphml(tmp_path / "graph.graphml"), KnowledgeGraph.load(run).to_networkx(bool(options))
    if options:
        expected.nodes["https://mirepoix.example/recipe/2"]["label"] = 'Compote "maison"\n\\x1b[31m'
    assert dict(read.nodes) == dict(expected.nodes) and read.graph["sources"] == expected.graph["sources"]
    assert sorted(read.edges(data="relation")) == sorted(expected.edges(data="relation"))
    assert len({edge for _, _, edge in read.edges(data="id")}) == expected.size()


def pykeen_reads(run, path):
    import_pykeen()
    from pykeen.triples import TriplesFactory

    mirepoix("export", "--run", run, "--out", path)
    return sorted(map(tuple, TriplesFactory.from_path(path).triples))


def test_pykeen_triples(run, tmp_path):
    assert pykeen_reads(run, tmp_path / "triples.tsv") == list(attribute_triples(run).edges)


def test_pykeen_keeps_every_triple_of_another_graph(tmp_path):
    (tmp_path / "graph.tsv").write_text("NA\tx_inverse\t007\nnull\tx\t7\n")
    mirepoix("embed-graph", tmp_path / "graph.tsv", "--out", tmp_path / "run", "--epochs", 1)
    read = [[iri.rpartition("/")[2] for iri in edge] for edge in pykeen_reads(tmp_path / "run", tmp_path / "out.tsv")]
    assert read == [["NA", "x%5Finverse", "007"], ["null", "x", "7"]]


def test_projector(run, tmp_path):
    from tensorboard.plugins.base_plugin import TBContext
    from tensorboard.plugins.projector.projector_plugin import ProjectorPlugin
    from werkzeug.test import Client

    mirepoix("export", "--run", run, "--format", "projector", "--out", tmp_path)
    pages = ProjectorPlugin(TBContext(logdir=str(tmp_path))).get_plugin_apps()
    tensor, metadata = (Client(pages[page]).get("/?run=.&name=entities") for page in ("/tensor", "/metadata"))
    vectors = Embeddings.load(run)
    assert tensor.data == vectors.entities.tobytes()
    rows = [line.split("\t") for line in metadata.text.splitlines()]
    entries = [["'=sum" if label == "=sum" else label, kind, iri] for iri, label, kind in vectors.graph.entities]
    assert rows == [["label", "kind", "iri"], *entries] and "'=sum\t" in metadata.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "{run}/graph.xyz"], "Choose a --format"),
        (["--out", "{run}/graph/recipes.nt"], "run's own files"),
        (["--out", "{run}/graph", "--format", "turtle"], "is a folder"),
        (["--out", "{run}/manifest.json", "--format", "projector"], "is a file"),
        (["--format", "projector"], "three files"),
        (["--format", "tsv", "--recipes"], "not embedded"),
    ],
)
def test_a_mistake_writes_nothing(run, options, message):
    before = {path: path.stat().st_mtime_ns for path in run.rglob("*")}
    with pytest.raises(MirepoixError, match=message):
        mirepoix("export", "--run", run, *(option.format(run=run) for option in options))
    assert {path: path.stat().st_mtime_ns for path in run.rglob("*")} == before
