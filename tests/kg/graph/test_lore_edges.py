from dataclasses import replace

import pytest
import rdflib

from kg.graph.build import ingredient_graph
from kg.graph.files import attribute_triples
from kg.graph.terms import PREFIXES
from kg.sources.lore import PAIRS_WITH, lore_attributes
from kg.tables import OwnPairing
from tests.kg.graph.test_shapes import violations
from tests.kg.kitchen import KITCHEN, graph_run
from tests.kg.small_larder import small_larder


@pytest.fixture(scope="module")
def dataset():
    larder = small_larder()
    dishes = {"venison": larder.attributes["namedDish"]["venison"], "red wine": ("coq au vin",)}
    own = OwnPairing("cod", "vanilla", True), OwnPairing("dill", "sugar", False)
    return replace(larder, attributes=larder.attributes | {"namedDish": dishes}, molecules={}, pairings=own)


@pytest.fixture(scope="module")
def graph(dataset):
    return rdflib.Graph().parse(data=ingredient_graph(dataset), format="turtle")


@pytest.mark.parametrize(
    ("pattern", "holds"),
    [
        ("ingredient:venison mp:pairsWith ingredient:juniper_berry", True),
        ("ingredient:venison mp:pairsWith ingredient:cod", False),
        ('mp:pairsWith fact:origin "model-labelled" . mp:namedDish fact:origin "model-labelled"', True),
        ('ingredient:red_wine mp:namedDish [ mp:dishCuisine cuisine:french ; mp:dishCourse "savoury" ]', True),
        ("dish:coq_au_vin a schema:Recipe", False),
        ("ingredient:salmon skos:broader ingredient:fish", True),
        ("ingredient:fish skos:broader ingredient:salmon", False),
        ("ingredient:lemon skos:closeMatch wd:Q1093742", True),
        ("ingredient:vanilla mp:likedWith ingredient:cod . ingredient:sugar mp:dislikedWith ingredient:dill", True),
    ],
)
def test_what_cooks_know_is_in_the_graph(graph, pattern, holds):
    assert bool(graph.query(f"ASK {{ {pattern} }}", initNs=PREFIXES)) == holds


def test_it_conforms(graph):
    assert violations(graph) == set()


def test_a_partner_is_embedded_as_the_food_that_it_is(dataset, tmp_path):
    triples = attribute_triples(graph_run(dataset, tmp_path))
    assert triples.entities[PREFIXES["ingredient"] + "juniper_berry"].kind == "ingredient"
    assert {"pairsWith", "namedDish"} <= {term.label for term in triples.relations.values()}


def test_edges_stay_among_the_foods_that_a_run_has():
    assert lore_attributes({"venison", "juniper berry"})[PAIRS_WITH]["venison"] == ("juniper berry",)


def test_elsewhere_the_names_are_free_for_a_users_own_types():
    turtle = ingredient_graph(replace(KITCHEN, attributes={PAIRS_WITH: {"apple": ("riesling",)}}))
    assert "value/pairsWith/riesling" in turtle
