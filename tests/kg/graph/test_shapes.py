from dataclasses import replace
from importlib.resources import files

import pyshacl
import pytest
import rdflib

from kg import KnowledgeGraph
from kg.graph.terms import PREFIXES
from kg.sources.catalogue import load_dataset
from tests.kg.kitchen import commonest, completed, graph_run
from tests.kg.sources.conftest import data_dir, mirror, published  # noqa: F401 (fixtures)


def violations(graph):
    """The last part of each path that breaks a shape."""
    shapes = rdflib.Graph().parse(data=files("kg.graph").joinpath("shapes.ttl").read_text(), format="turtle")
    _, report, _ = pyshacl.validate(graph, shacl_graph=shapes)
    results = report.subjects(rdflib.RDF.type, rdflib.SH.ValidationResult)
    return {str(report.value(result, rdflib.SH.resultPath)).replace("#", "/").split("/")[-1] for result in results}


def test_the_starter_set_conforms(tmp_path):
    """A part of it, since checking takes long."""
    part = commonest(load_dataset("starter"), 80)
    part = replace(part, recipes=[row for row in part.recipes[::20] if row.ingredients])
    assert violations(KnowledgeGraph.load(graph_run(completed(part), tmp_path)).to_rdflib()) == set()


@pytest.mark.parametrize("name", ["culinarydb", "flavornet"])
def test_a_published_format_conforms(name, data_dir, tmp_path):  # noqa: F811
    run = graph_run(completed(load_dataset(name, data_dir)), tmp_path / "run")
    assert violations(KnowledgeGraph.load(run).to_rdflib()) == set()


def test_the_shapes_find_each_planted_fault(kitchen_graph):
    graph = kitchen_graph.to_rdflib()
    assert violations(graph) == set()
    faults = {
        "label": 'ingredient:water rdfs:label "Water"',
        "flavorMolecule": "ingredient:apple mp:flavorMolecule ingredient:linalool",
        "hasPart": "ingredient:mix mp:hasPart ingredient:nothing",
        "dietOrigin": "ingredient:linalool mp:suitsDiet diet:vegan",
        "casNumber": 'molecule:citral mp:casNumber "5392-40-"',
        "exactMatch": "molecule:hexanal skos:exactMatch pubchem:6184",
        "prefLabel": 'category:fruit skos:prefLabel "fruits"',
        "recipeIngredient": "recipe:empty a schema:Recipe",
        "recipeCuisine": "recipe:1 schema:recipeCuisine cuisine:thai",
        "rights": "<https://mirepoix.example/graph> prov:wasDerivedFrom <urn:x> . <urn:x> a prov:Entity",
    }
    prefixes = "".join(f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in PREFIXES.items())
    graph.parse(data=prefixes + " . ".join(faults.values()) + " .", format="turtle")
    assert violations(graph) >= faults.keys()
