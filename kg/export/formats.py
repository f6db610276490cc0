"""The graph in other programs' formats."""

import csv
import io
from typing import Any, BinaryIO

import networkx as nx
from pyoxigraph import serialize

from kg.embedding.vectors import Embeddings
from kg.graph.files import attribute_triples, documents, statements
from kg.graph.terms import INGREDIENTS_FILE, PACKED_FILE, PREFIXES
from kg.progress import say
from kg.runs.reader import Run
from kg.sparql.results import GRAPH_FORMATS
from kg.text import for_xml


def write_rdf(run: Run, syntax: str, recipes: bool | None, stream: BinaryIO) -> None:
    """Stream every triple in a key of `GRAPH_FORMATS`. JSON-LD gets full IRIs, so it needs no context."""
    prefixes = PREFIXES if syntax == "turtle" else None
    triples = statements(documents(run, recipes))
    if syntax == "rdfxml":
        stream.write(for_xml((serialize(triples, format=GRAPH_FORMATS[syntax]) or b"").decode()).encode())
    else:
        serialize(triples, stream, GRAPH_FORMATS[syntax], prefixes=prefixes)


def write_graphml(graph: nx.Graph, stream: BinaryIO) -> None:
    """Characters that XML cannot hold are spelt out, as in `\\x1b`."""
    safe = type(graph)(**_fields(graph.graph))
    safe.add_nodes_from((_text(node), _fields(fields)) for node, fields in graph.nodes(data=True))
    for number, (head, tail, fields) in enumerate(graph.edges(data=True)):
        key = [f"e{number}"] if graph.is_multigraph() else []  # It becomes the edge's id, which must be unique.
        safe.add_edge(_text(head), _text(tail), *key, **_fields(fields))
    nx.write_graphml_xml(safe, stream, named_key_ids=True)


def _fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: _text(value) if isinstance(value, str) else value for name, value in fields.items()}


def _text(text: str) -> str:
    return for_xml(text).replace("\r", "\\r")  # A parser would turn it into a line feed.


_INVERSE = "_inverse"


def write_triples(run: Run, stream: BinaryIO) -> None:
    """Head, relation and tail as IRIs, since labels are not unique, with tabs between them and no header."""
    if run.has(INGREDIENTS_FILE) or run.has(PACKED_FILE):
        edges = list(attribute_triples(run).edges)
    else:
        graph = Embeddings.load(run).graph
        entities, relations = ([entry.iri for entry in entries] for entries in (graph.entities, graph.relations))
        edges = [(entities[head], relations[link], entities[tail]) for head, link, tail in graph.edges.tolist()]
    spelt = {link: f"{link.removesuffix(_INVERSE)}%5Finverse" for _, link, _ in edges if link.endswith(_INVERSE)}
    for link, other in spelt.items():
        say(f"{link} is written as {other}, because PyKEEN drops relations that end in {_INVERSE}.")
    text = io.StringIO()
    rows = ((head, spelt.get(link, link), tail) for head, link, tail in edges)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    stream.write(text.getvalue().encode())
