"""The RDF graph as a networkx graph: things become nodes, and what is said about them becomes their attributes."""

from collections import defaultdict
from urllib.parse import unquote

import networkx as nx

from kg.graph.files import pairs_by_predicate
from kg.graph.terms import BASE, MP, PREFIXES, RDF, RDFS, SCHEMA, SKOS
from kg.runs.reader import RunLike

_DCTERMS = PREFIXES["dcterms"]
_FIELDS = {
    f"{RDFS}label": "label",
    f"{SCHEMA}name": "label",
    f"{SKOS}altLabel": "synonyms",
    f"{SKOS}exactMatch": "pubchem",
    f"{MP}casNumber": "cas",
    f"{MP}recipeSplit": "split",
    f"{MP}dishCourse": "course",
}
_KINDS = ("ingredient", "diet", "recipe")


def property_graph(run: RunLike, recipes: bool) -> nx.MultiDiGraph:
    """Several values of one attribute are joined by "; ", since GraphML has no lists."""
    pairs = pairs_by_predicate(run, recipes)
    labels, credits = dict(pairs[f"{RDFS}label"]), dict(pairs[f"{_DCTERMS}bibliographicCitation"])
    sources = "; ".join(f"{credits[source]} ({licence})" for source, licence in sorted(pairs[f"{_DCTERMS}rights"]))
    graph = nx.MultiDiGraph(sources=sources)
    for node in sorted({node for node, _ in pairs[f"{RDF}type"]}):
        if kind := _kind(node):
            graph.add_node(node, label=_decoded(node.rpartition("/")[2]), kind=kind)
    for predicate, field in _FIELDS.items():
        values = defaultdict(list)
        for node, value in pairs[predicate]:
            values[node].append(value)
        nx.set_node_attributes(graph, {node: "; ".join(sorted(found)) for node, found in values.items()}, field)
    for predicate in sorted(pairs):
        if predicate.startswith((MP, SCHEMA, f"{SKOS}broader")) and predicate not in _FIELDS:
            links = [(head, tail) for head, tail in sorted(pairs[predicate]) if head in graph and tail in graph]
            graph.add_edges_from(
                links, relation=labels.get(predicate, predicate.removeprefix(SCHEMA).removeprefix(SKOS))
            )
    return graph


def _kind(iri: str) -> str | None:
    """An attribute type, or one of `_KINDS`. None for the ontology's terms and the sources."""
    folder, _, rest = iri.removeprefix(BASE).partition("/")
    if folder == "value":
        return _decoded(rest.partition("/")[0])
    return folder if folder in _KINDS else None


def _decoded(segment: str) -> str:
    return unquote(segment.replace("_", " "))
