import io
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib

from kg.graph.terms import GRAPH
from kg.sparql import limits
from kg.sparql.results import GRAPH_FORMATS, MEDIA_TYPES
from kg.sparql.worker import QueryWorker

CROSS = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?n ?o"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")


@pytest.fixture(scope="module")
def worker(kitchen_run):
    with QueryWorker(kitchen_run, max_bytes=100_000, max_memory=50_000_000) as running:
        yield running


def test_a_runaway_query_is_killed_and_the_next_one_is_answered(worker):
    worker.query("ASK {}")
    pid = worker.pid
    with pytest.raises(limits.QueryTimeoutError, match=r"0\.2 s"):
        worker.query(f"SELECT (COUNT(*) AS ?count) {{ {CROSS} }}", timeout=0.2)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    assert worker.query("SELECT (COUNT(*) AS ?n) { ?r a schema:Recipe }").table() == (["n"], [[5]])


@linux_only
def test_a_query_that_takes_too_much_memory_is_stopped(worker):
    with pytest.raises(limits.QueryTooLargeError, match="memory limit of 50 MB"):
        worker.query(f"SELECT * {{ {CROSS} }} ORDER BY ?o")


@pytest.mark.parametrize(
    ("query", "options", "error", "message"),
    [
        (f"SELECT * {{ {CROSS} }}", {}, limits.QueryTooLargeError, "limit of 0.1 MB"),
        ("ASK {}" + " " * 100_000, {}, limits.QueryTooLargeError, "100,000 characters"),
        ("ASK {}", {"formats": ["turtle"]}, limits.QueryFormatError, "json, xml"),
        ("ASK {}", {"timeout": float("nan")}, limits.QueryError, "positive number"),
        ("CLEAR ALL", {}, limits.QueryRefusedError, "read-only"),
        ("SELECT ?a (COUNT(?b) AS ?n) { ?a ?b ?c }", {}, limits.QuerySyntaxError, "GROUP BY"),
        ("ASK { ?a ?b '\udce9' }", {}, limits.QuerySyntaxError, "UTF-8"),
    ],
    ids=["result", "length", "format", "timeout", "update", "grouping", "bytes"],
)
def test_a_failure_is_named_and_leaves_the_engine_usable(worker, query, options, error, message):
    with pytest.raises(error, match=message):
        worker.query(query, **options)
    assert worker.query("ASK { ?i a mp:Ingredient }").table()[1] == [[True]]


@linux_only
def test_no_connection_is_made_even_without_the_guard(worker):
    script = """
import sys
from pyoxigraph import Store
from kg.sparql.engine import confined
try:
    with confined(10**9):
        list(Store().query(sys.argv[1]))
except OSError as error:
    print(error)
"""
    with socket.create_server(("127.0.0.1", 0)) as server:
        query = f"SELECT * {{ SERVICE <http://127.0.0.1:{server.getsockname()[1]}/> {{ ?s ?p ?o }} }}"
        with pytest.raises(limits.QueryRefusedError):
            worker.query(query)
        assert "open files" in subprocess.check_output([sys.executable, "-c", script, query], text=True, timeout=60)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_threads_get_their_own_answers(worker):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda number: worker.query("SELECT ?n {}", bindings={"n": number}), range(12))
    assert [answer.table()[1] for answer in answers] == [[[number]] for number in range(12)]


@pytest.mark.parametrize("name", MEDIA_TYPES)
def test_each_format_reads_back_in_rdflib(worker, name):
    if name in GRAPH_FORMATS:
        answer = worker.query("CONSTRUCT WHERE { ?i skos:altLabel ?other }", [name])
        found = rdflib.Graph().parse(data=answer.body, format=answer.media_type).objects()
    else:
        answer = worker.query("SELECT ?other { ?i skos:altLabel ?other }", [name])
        found = (row.other for row in rdflib.query.Result.parse(io.BytesIO(answer.body), format=name))
    assert list(found) == [rdflib.Literal("pomme")]


@pytest.mark.parametrize("name", MEDIA_TYPES)
def test_a_compared_term_is_doubted_only_if_nothing_is_found(worker, name):
    for form in ["CONSTRUCT { ?i ?i ?i }"] if name in GRAPH_FORMATS else ["SELECT ?i", "ASK"]:
        query = form + ' { ?i rdfs:label ?name FILTER (?name IN ("aple", ?also)) }'
        assert not worker.query(query, [name], {"also": "lemon"}).hints
        assert "'apple'" in worker.query(query, [name], {"also": "lemn"}).hints[0]


@pytest.mark.parametrize(
    ("pattern", "hint"),
    [
        ("?i mp:flavourMolecule ?m", "mp:flavourMolecule is not in the graph. Did you mean 'flavorMolecule'"),
        ("ingredient:aple ?p ?o", "ingredient:aple is not in the graph. Did you mean 'apple'"),
        ('?i rdfs:label "Apple"', "Did you mean 'apple'"),
        ('?i rdfs:label "apple"@en', "Did you mean 'apple'"),
        ('?i rdfs:label "pomme"', "It is a synonym of ingredient:apple"),
        ('?i mp:foodCategory "fruit"', "It is the .*[lL]abel of category:fruit"),
        ("?r a <http://schema.org/Recipe>", "which uses https://schema.org/"),
    ],
)
def test_an_unknown_term_is_pointed_out(worker, pattern, hint):
    answer = worker.query(f"SELECT * {{ {pattern} }}")
    assert answer.table()[1] == []
    assert re.search(hint, answer.hints[0])


def test_an_empty_result_of_known_terms_has_no_hint(worker):
    assert worker.query('ASK { ?i rdfs:label "water" ; mp:flavorMolecule molecule:citral }').hints == ()


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("SELECT ?x { VALUES ?x { -1.5 -.5 } }", [[-1.5], [-0.5]]),
        ("ASK { ?s ?p -1.5 }", [[False]]),
        ("SELECT (3-1.5 AS ?x) {}", [[1.5]]),
        ("SELECT ?name { <ingredient/apple> rdfs:label ?name }", [["apple"]]),
        (f"SELECT ?name FROM <{GRAPH}> {{ ingredient:apple rdfs:label ?name }}", [["apple"]]),
        (f"SELECT ?name {{ GRAPH <{GRAPH}> {{ ingredient:apple rdfs:label ?name }} }}", [["apple"]]),
        ("SELECT ?g { GRAPH ?g { recipe:1 a schema:Recipe } }", [[GRAPH]]),
        ("SELECT ?n { [] total:pair ingredient:apple, ingredient:butter ; total:recipes ?n }", [[2]]),
        ("SELECT ?n { [] total:pair ingredient:butter, ingredient:apple ; total:recipes ?n }", [[2]]),
        ("SELECT (COUNT(DISTINCT ?pair) AS ?n) { ?pair total:pair ?food }", [[8]]),
    ],
)
def test_valid_queries_are_answered(worker, query, rows):
    assert worker.query(query).table()[1] == rows


def test_a_recipe_whose_iri_is_built_in_the_query_is_described(kitchen_run):
    with QueryWorker(kitchen_run) as fresh:
        answer = fresh.query('DESCRIBE ?r { BIND (IRI(CONCAT("https://mirepoix.example/rec", "ipe/1")) AS ?r) }')
    assert "Tarte" in [value for _, _, value in answer.table()[1]]


@linux_only
def test_a_graph_that_was_slow_to_load_outlives_a_stopped_query(kitchen_run, monkeypatch):
    monkeypatch.setattr("kg.sparql.worker.WORTH_KEEPING", 0)
    with QueryWorker(kitchen_run, max_memory=50_000_000) as keeping:
        keeping.query("ASK { ?s ?p ?o }")
        pid = keeping.pid
        with pytest.raises(limits.QueryTimeoutError):
            keeping.query(f"SELECT (COUNT(*) AS ?count) {{ {CROSS} }}", timeout=0.3)
        with pytest.raises(limits.QueryTooLargeError, match="memory limit"):
            keeping.query(f"SELECT * {{ {CROSS} }} ORDER BY ?o")
        assert keeping.query("SELECT (COUNT(*) AS ?n) { ?r a schema:Recipe }").table()[1] == [[5]]
        assert keeping.pid == pid
