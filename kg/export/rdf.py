"""The RDF graph in one file."""

from typing import BinaryIO

from pyoxigraph import serialize

from kg.graph.files import documents, statements
from kg.graph.terms import PREFIXES
from kg.runs.reader import Run
from kg.sparql.results import GRAPH_FORMATS


def write_rdf(run: Run, syntax: str, recipes: bool | None, stream: BinaryIO) -> None:
    """Stream every triple in a key of `GRAPH_FORMATS`. JSON-LD gets full IRIs, so it needs no context."""
    prefixes = PREFIXES if syntax == "turtle" else None
    serialize(statements(documents(run, recipes)), stream, GRAPH_FORMATS[syntax], prefixes=prefixes)
