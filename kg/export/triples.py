"""The embedded triples, as PyKEEN's `TriplesFactory.from_path` reads them."""

import csv
import io
from typing import BinaryIO

from kg.embedding.vectors import Embeddings
from kg.graph.files import attribute_triples
from kg.graph.terms import INGREDIENTS_FILE, PACKED_FILE
from kg.progress import say
from kg.runs.reader import Run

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
