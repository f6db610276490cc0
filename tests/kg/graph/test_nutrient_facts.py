from pyoxigraph import RdfFormat, Store

from kg.graph.build import as_turtle
from kg.graph.nutrients import nutrient_facts
from kg.graph.terms import PREFIXES
from kg.tables import Dataset


def test_the_facts_are_numbers_with_their_source_and_a_users_own_come_first():
    dataset = Dataset(
        name="mine",
        ingredients=("banana", "milk", "zzyzx", "zorblax"),
        recipes=(),
        attributes={},
        numbers={"sugars": {"zzyzx": (1.5,), "milk": (4.0,)}},
    )
    store = Store()
    store.load(as_turtle(nutrient_facts(dataset), "nutrients.ttl"), RdfFormat.TURTLE)
    query = "SELECT ?s ?source { ?i fact:sugars ?s ; fact:nutrientSource ?source FILTER(?s > 1) } ORDER BY ?s"
    rows = [(float(sugars.value), source.value) for sugars, source in store.query(query, prefixes=PREFIXES)]
    assert rows == [(1.5, "own"), (4.0, "own sr28:01077"), (12.23, "sr28:09040")]
    undefined = "ASK { ?i ?p ?o FILTER(STRSTARTS(STR(?i), STR(ingredient:))) FILTER NOT EXISTS { ?p rdfs:range ?r } }"
    assert not store.query(undefined, prefixes=PREFIXES)
