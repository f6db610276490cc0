import numpy as np
import pytest
import rdflib
from hypothesis import example, given
from hypothesis import strategies as st
from pyoxigraph import Store

from kg.sparql.binding import bind
from kg.sparql.guard import inspect
from kg.sparql.limits import QueryError


def rows(query, **bindings):
    bound = bind(query, bindings)
    inspect(bound)
    return [[term and term.value for term in row] for row in Store().query(bound)]


@given(st.text() | st.text("\"'\\uU02}{#\r\n"))
@example('" } SERVICE <urn:a> { #')
@example("\\u0022")
def test_text_stays_text(text):
    assert rows("SELECT ?copy { BIND (?name AS ?copy) }", name=text) == [[text]]


@pytest.mark.parametrize(
    ("query", "value", "expected"),
    [
        ("SELECT ?x {}", "a", [["a"]]),
        ("SELECT (1-$x AS ?y) {}", -2, [["3"]]),
        ("SELECT (?x * 2 AS ?y) {}", np.float32(0.25), [["0.5"]]),
        ("SELECT (!?x AS ?y) (BOUND(?x) AS ?z) {}", True, [["false", "true"]]),
        ("SELECT (isIRI(?x) AS ?y) {}", rdflib.URIRef("urn:a"), [["true"]]),
        ("SELECT (LANG(?x) AS ?y) {}", rdflib.Literal("pomme", lang="fr"), [["fr"]]),
        ("SELECT ?n { { SELECT ?n { VALUES ?n { 1 2 3 } FILTER (?n > ?x) } } }", 2, [["3"]]),
        ("SELECT ?n { VALUES ?n { 1 2 3 } FILTER (?n<?x&&?n>1) }", 3, [["2"]]),
        ("SELECT ?x (COUNT(*) AS ?c) { VALUES ?n { 1 2 } } GROUP BY ?x ORDER BY ?x", "a", [["a", "2"]]),
        ("SELECT ?n { VALUES ?n { 1 2 3 } } ORDER BY ?n LIMIT ?x", 1, [["1"]]),
        ('SELECT ("?x" AS ?y) (?x AS ?xx) (<urn:a?x> AS ?z) {} # ?x', "a", [["?x", "a", "urn:a?x"]]),
    ],
)
def test_a_value_takes_the_variables_place_everywhere(query, value, expected):
    assert rows(query, x=value) == expected


@pytest.mark.parametrize(
    ("query", "bindings", "message"),
    [
        ("ASK { ?i ?p ?name }", {"nme": "a"}, "no variable \\?nme to bind. Did you mean 'name'"),
        ("ASK { BIND (1 AS ?x) }", {"x": 1}, "gives \\?x a value itself"),
        ("ASK { VALUES (?y ?x) { (1 2) } }", {"x": 1}, "gives \\?x a value itself"),
        ("ASK { ?x ?p ?o }", {"x": ["a"]}, "cannot be bound to a list"),
        ("ASK { ?x ?p ?o }", {"x": rdflib.URIRef("urn:a> <urn:b")}, "is not an IRI"),
    ],
)
def test_mistakes_are_named(query, bindings, message):
    with pytest.raises(QueryError, match=message):
        bind(query, bindings)
