from dataclasses import replace

import pytest
from rdflib import DCTERMS, PROV, RDF, RDFS, SKOS, Literal, Namespace, URIRef

from kg import MirepoixError
from kg.graph import terms
from kg.graph.build import ingredient_graph, write_graph
from kg.graph.files import attribute_triples
from kg.tables import BUILT_IN_ATTRIBUTES
from tests.kg.kitchen import KITCHEN, ODD

MP, SCHEMA, BASE = Namespace(terms.MP), Namespace("https://schema.org/"), Namespace("https://mirepoix.example/")


@pytest.fixture(scope="module")
def graph(kitchen_graph):
    return kitchen_graph.to_rdflib()


def test_every_ingredient_has_its_name_as_a_plain_label(graph):
    labels = [graph.value(node, RDFS.label) for node in graph.subjects(RDF.type, MP.Ingredient)]
    assert sorted(labels) == [Literal(name) for name in KITCHEN.ingredients]


def test_the_graph_links_to_the_world(graph):
    citral, source = BASE["value/flavorMolecule/citral"], graph.value(BASE.graph, PROV.wasDerivedFrom)
    assert {
        (citral, MP.casNumber, Literal("5392-40-5")),
        (citral, SKOS.exactMatch, URIRef("http://rdf.ncbi.nlm.nih.gov/pubchem/compound/CID638011")),
        (BASE["ingredient/apple"], SKOS.altLabel, Literal("pomme")),
        (BASE["value/foodCategory/fruit"], RDF.type, SKOS.Concept),
        (BASE["ingredient/paste"], MP.hasPart, BASE["ingredient/mix"]),
        (BASE.graph, DCTERMS.license, URIRef("https://example.org/nc")),
        (source, MP.commercialUse, Literal(False)),
    } <= set(graph)
    assert set(graph.predicate_objects(BASE["recipe/2"])) == {
        (RDF.type, SCHEMA.Recipe),
        *((SCHEMA.recipeIngredient, BASE[f"ingredient/{name}"]) for name in ("apple", "butter", "lemon")),
        (SCHEMA.recipeCuisine, BASE["value/cuisine/french"]),
        (SCHEMA.name, Literal('Compote "maison"\n\x1b[31m')),
        (MP.recipeSplit, Literal("train")),
    }


def test_every_term_of_ours_is_defined_and_reserved(graph):
    used = {node for triple in graph for node in triple if isinstance(node, URIRef) and node.startswith(terms.MP)}
    assert all(graph.value(term, RDFS.comment) and graph.value(term, RDFS.label) for term in used)
    ours = {term.removeprefix(terms.MP) for term in used} - {*BUILT_IN_ATTRIBUTES, "best_season"}
    assert ours == terms.RESERVED - {"ingredient", "relation"}


def test_only_attribute_edges_are_embedded(kitchen_run):
    triples = attribute_triples(kitchen_run)
    named = {**triples.entities, **triples.relations}
    assert sorted(tuple(named[iri].label for iri in edge) for edge in triples.edges) == sorted(
        (name, attribute, value)
        for attribute, table in KITCHEN.attributes.items()
        for name, values in table.items()
        for value in values
    )
    terms_found = set(triples.entities.values())
    assert {("linalool", "ingredient"), ("linalool", "flavorMolecule"), ("water", "ingredient")} <= terms_found
    assert {(ODD, "ingredient"), ("007", "best season")} <= terms_found


def test_the_order_of_the_tables_does_not_change_the_bytes(kitchen_run, tmp_path):
    backwards = {name: dict(reversed(table.items())) for name, table in reversed(KITCHEN.attributes.items())}
    write_graph(replace(KITCHEN, attributes=backwards), tmp_path)
    assert (tmp_path / terms.INGREDIENTS_FILE).read_bytes() == kitchen_run.file(terms.INGREDIENTS_FILE).read_bytes()


def test_an_attribute_type_cannot_take_the_name_of_a_term():
    with pytest.raises(MirepoixError, match="already uses the name 'hasPart'"):
        ingredient_graph(replace(KITCHEN, attributes={"hasPart": {"apple": ("core",)}}))
