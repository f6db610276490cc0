import pytest
from pyoxigraph import RdfFormat, Store

from kg.graph.files import documents
from kg.graph.terms import PREFIXES
from kg.sparql.guard import inspect
from kg.sparql.limits import QueryRefusedError, QuerySyntaxError, QueryTooLargeError
from kg.sparql.reading import Needs


@pytest.mark.parametrize(
    "query",
    [
        "INSERT DATA { <urn:a> <urn:b> <urn:c> }",
        "PREFIX a: <urn:a> delete where { ?s ?p ?o }",
        "LOAD <urn:a>",
        "DROP ALL",
        "PREFIX a: <urn:a> INSERT DATA { <urn:a> <urn:b>",
        "SELECT * FROM <urn:a> { ?s ?p ?o }",
        "CONSTRUCT FROM NAMED <urn:a> WHERE { ?s ?p ?o }",
        "DESCRIBE <urn:b> from <urn:a>",
        "ASK { SERVICE <urn:a> {} }",
        "ASK { { SELECT * { OPTIONAL { service silent ?where {} } } } }",
        "ASK { FILTER NOT EXISTS { SERVICE <urn:a> {} } }",
        "SELECT (EXISTS { SERVICE <urn:a> {} } AS ?x) {}",
        "SELECT * {} ORDER BY (EXISTS { SERVICE <urn:a> {} })",
        "ASK { # a comment ends at CR\rSERVICE <urn:a> {} \n}",
        'ASK { BIND ("\\\\u0022" AS ?x) SERVICE <urn:a> {} }',
    ],
)
def test_writing_and_reaching_out_are_refused(query):
    with pytest.raises(QueryRefusedError):
        inspect(query)


def test_the_same_words_as_text_are_allowed():
    query = 'SELECT ?from { ?from <urn:service> "SERVICE <urn:a> {} INSERT" . ?from mp:LOAD ?service } # FROM <urn:a>'
    assert inspect(query).form == "select"


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELEC ?x {}", "line 1, column 1: did not expect 'SELEC'"),
        ("SELECT ?x {\r\n  ?x ?y ?z\r\n  ?a ?b ?c }", "line 3, column 3: did not expect '\\?a'"),
        ("SELECT ?x { ?x ?y ?z } LIMT 5", "column 24: did not expect 'LIMT'"),
        ("SELECT ?x { ?x ?y ?z", "column 21: the query is unfinished"),
        ("ASK { ?x rdfz:label ?z }", "(?s)column 10: the prefix rdfz: is not bound.*Did you mean 'rdf"),
        ('SELECT ?x {\n  ?x ?y "apple .\n  ?x ?y ?z\n}', "line 2, column 9: this quote is never closed"),
        (" # nothing", "empty"),
    ],
)
def test_a_syntax_error_shows_its_place(query, message):
    with pytest.raises(QuerySyntaxError, match=message):
        inspect(query)


def test_deep_nesting_is_refused():
    with pytest.raises(QueryTooLargeError, match="40 deep"):
        inspect("ASK " + "{" * 41 + "}" * 41)


@pytest.fixture(scope="module")
def stores(kitchen_run):
    without, whole = Store(), Store()
    for store, recipes in (without, False), (whole, True):
        for piece in documents(kitchen_run, recipes):
            store.load(piece, RdfFormat.TURTLE)
    return without, whole


@pytest.mark.parametrize(
    "pattern",
    [
        "?s ?p ?o",
        "?s ?p ingredient:apple",
        "?s a ?o",
        "?s a schema:Recipe",
        "?s rdf:type ?o FILTER (CONTAINS(STR(?o), 'Rec'))",
        "?s a/a? ?o",
        "?o ^a ?s",
        "?o ^rdf:type ?s",
        "?s (a|rdfs:label) ?o",
        "?s !rdfs:label ?o",
        "?s mp:hasPart* ?o",
        "ingredient:apple ^schema:recipeIngredient ?s",
        "[] a [] ; schema:name ?o",
        "?s a mp:Ingredient FILTER EXISTS { [ ?p ?s ] }",
        "?s a mp:Ingredient MINUS { ?r <https://schema.org/recipeIngredient> ?s }",
        "?s <https://schema.org/n\\u0061me> ?o",
        "?s mp:flavorMolecule/rdfs:label ?o",
        "?s a mp:Ingredient ; mp:hasPart+ ?o",
    ],
)
def test_more_than_the_foods_is_loaded_just_when_it_can_change_the_result(stores, pattern):
    query = f"SELECT * {{ {pattern} }}"
    without, whole = (sorted(map(str, store.query(query, prefixes=PREFIXES))) for store in stores)
    assert (inspect(query).needs != Needs()) == (without != whole)
