import json
import os
import select
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import httpx
import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from SPARQLWrapper import GET, JSON, POST, POSTDIRECTLY, URLENCODED, SPARQLWrapper

from kg.graph.terms import GRAPH, ingredient_iri
from pipelines.speed.serving import RUNAWAY
from recommender.web.negotiation import acceptable_formats

NAME = 'SELECT ?name ?dessert { ingredient:apple rdfs:label ?name BIND ("crème + 100% & more" AS ?dessert) }'
ROW = {"name": {"type": "literal", "value": "apple"}, "dessert": {"type": "literal", "value": "crème + 100% & more"}}
LABEL = "CONSTRUCT WHERE { ingredient:apple rdfs:label ?name }"
TRIPLE = (rdflib.URIRef(ingredient_iri("apple")), rdflib.RDFS.label, rdflib.Literal("apple"))
DIRECT = {"Content-Type": "application/sparql-query"}


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def ask(client, query, accept="*/*", **parameters):
    return client.get("/sparql", params={"query": query, **parameters}, headers={"Accept": accept})


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened.")


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
@pytest.mark.parametrize("results", ["xml", "json"])
def test_rdflib_store(client, method, results):
    graph = rdflib.Graph(SPARQLStore(f"{client.url}/sparql", method=method, returnFormat=results))
    assert [tuple(map(str, row)) for row in graph.query(NAME)] == [("apple", "crème + 100% & more")]
    assert TRIPLE in graph and TRIPLE[0] in set(graph.subjects(*TRIPLE[1:]))
    assert graph.value(*TRIPLE[:2]) == TRIPLE[2]


def test_rdflib_store_constructs(client):
    assert set(rdflib.Graph(SPARQLStore(f"{client.url}/sparql"), identifier=GRAPH).query(LABEL).graph) == {TRIPLE}


@pytest.mark.parametrize(("method", "form"), [(GET, URLENCODED), (POST, URLENCODED), (POST, POSTDIRECTLY)])
def test_sparqlwrapper(client, method, form):
    wrapper = SPARQLWrapper(f"{client.url}/sparql")
    wrapper.setMethod(method)
    wrapper.setRequestMethod(form)
    wrapper.setQuery(LABEL)
    assert set(wrapper.queryAndConvert()) == {TRIPLE}
    wrapper.setQuery(NAME)
    wrapper.setReturnFormat(JSON)
    assert wrapper.queryAndConvert()["results"]["bindings"] == [ROW]


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize(
    "options",
    [
        ["--get", "--data-urlencode", f"query={NAME}"],
        ["--data-urlencode", f"query={NAME}"],
        ["--header", "Content-Type: application/sparql-query; charset=UTF-8", "--data-binary", NAME],
    ],
)
def test_curl(client, options):
    printed = subprocess.check_output(["curl", "--silent", "--fail", *options, f"{client.url}/sparql"])
    assert json.loads(printed)["results"]["bindings"] == [ROW]


@pytest.mark.parametrize(
    ("query", "accept", "served"),
    [
        (NAME, "*/*", "application/sparql-results+json"),
        (NAME, "application/json", "application/sparql-results+json"),
        (NAME, "text/csv;q=0.4, application/sparql-results+xml;q=0.5", "application/sparql-results+xml"),
        (NAME, "*/*, text/tab-separated-values", "text/tab-separated-values"),
        (NAME, "text/turtle, text/csv;q=0.1", "text/csv"),
        (LABEL, "*/*", "text/turtle"),
        (LABEL, "application/n-triples", "application/n-triples"),
        (LABEL, "application/ld+json", "application/ld+json"),
        (LABEL, "Application/RDF+XML; charset=utf-8", "application/rdf+xml"),
    ],
)
def test_negotiation(client, query, accept, served):
    answer = ask(client, query, accept)
    assert answer.headers["content-type"].partition(";")[0] == served and answer.headers["vary"] == "Accept"
    assert "apple" in answer.text
    if query == LABEL:
        assert set(rdflib.Graph().parse(data=answer.content, format=served)) == {TRIPLE}


def test_the_most_specific_range_decides():
    assert acceptable_formats("text/*;q=0.5, text/csv;q=0, application/ld+json") == ["jsonld", "tsv", "turtle"]
    assert acceptable_formats("")[0] == "json"
    assert acceptable_formats("csv") == []
    assert acceptable_formats("text/html, image/gif, *; q=.2, */*; q=.2")[0] == "json"  # Java sends this.


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"params": {}}, 400, "one query"),
        ({"params": {"query": [NAME, NAME]}}, 400, "one query"),
        ({"params": {"query": "SELECT ?x {"}}, 400, "line 1"),
        ({"params": {"query": NAME, "timeout": "-1"}}, 400, "positive"),
        ({"params": {"query": NAME}, "headers": {"Accept": "image/png"}}, 406, "text/csv"),
        ({"params": {"query": NAME}, "headers": {"Accept": "text/turtle"}}, 406, "SELECT"),
        ({"params": {"query": NAME, "default-graph-uri": "urn:other"}}, 403, "one graph"),
        ({"params": {"query": "DELETE WHERE { ?s ?p ?o }"}}, 403, "read-only"),
        ({"data": {"update": "CLEAR ALL"}}, 403, "read-only"),
        ({"content": "CLEAR ALL", "headers": {"Content-Type": "application/sparql-update"}}, 403, "read-only"),
        ({"content": NAME, "headers": {"Content-Type": "text/plain"}}, 415, "application/sparql-query"),
        ({"content": NAME.encode("cp1252"), "headers": DIRECT}, 400, "UTF-8"),
        ({"content": NAME + " " * 100_000, "headers": DIRECT}, 413, "100,000"),
    ],
)
def test_refusals(client, request_, status, cause):
    answer = client.request("GET" if "params" in request_ else "POST", "/sparql", **request_)
    assert answer.status_code == status and cause in answer.json()["detail"]


@pytest.mark.parametrize("query", ["ASK {{ SERVICE <{}> {{ ?s ?p ?o }} }}", "ASK FROM <{}> {{ ?s ?p ?o }}"])
def test_a_query_calls_nobody(client, query):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert ask(client, query.format(f"http://127.0.0.1:{listener.getsockname()[1]}/")).status_code == 403
        assert not select.select([listener], [], [], 0)[0]


def test_a_client_cannot_raise_the_time_limit(client, monkeypatch):
    queue = client.app.state.queue
    assert ask(client, NAME).status_code == 200
    pid = queue.served.worker.pid
    with monkeypatch.context() as patch:
        patch.setattr(queue, "timeout", 0.3)
        answer = ask(client, RUNAWAY, timeout=1000)
    assert answer.status_code == 503 and "0.3 s" in answer.json()["detail"]
    assert not is_alive(pid)
    assert ask(client, NAME).status_code == 200


def test_suggestions_pass_a_queue_of_queries_and_a_query_ends_with_its_client(client):
    queue = client.app.state.queue
    assert ask(client, NAME).status_code == 200
    pid, port = queue.served.worker.pid, httpx.URL(client.url).port
    with ThreadPoolExecutor(50) as pool:  # more than the server has threads
        with socket.create_connection(("127.0.0.1", port)) as runaway:
            runaway.sendall(
                f"GET /sparql?{httpx.QueryParams(query=RUNAWAY)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
            )
            wait_until(queue.served.worker._turn.locked)
            waiting = [pool.submit(ask, client, "ASK {}") for _ in range(50)]
            wait_until(lambda: len(queue._turn._waiters or ()) == 50)
            assert client.get("/api/suggest?ingredients=apple").json()["suggestions"]
            assert is_alive(pid) and not any(each.done() for each in waiting)
        assert [each.result().json()["boolean"] for each in waiting] == [True] * 50
    assert not is_alive(pid)


@pytest.mark.parametrize(
    ("form", "accept"),
    [("SELECT ?t", "application/sparql-results+xml"), ("CONSTRUCT { mp:a mp:b ?t }", "application/rdf+xml")],
)
def test_a_control_character_leaves_xml_well_formed(client, form, accept):
    query = form + r' WHERE { VALUES ?t { "a\u001Bb" } }'
    answer = client.get("/sparql", params={"query": query}, headers={"Accept": accept})
    assert r"a\x1bb" in ElementTree.fromstring(answer.content).itertext()
