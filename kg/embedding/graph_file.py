"""Any RDF file or table of triples, as `Triples`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from pyoxigraph import BlankNode, Literal, NamedNode

from kg.errors import MirepoixError
from kg.graph.terms import BASE, RDF, RDFS, SCHEMA, SKOS
from kg.graph.triples import RELATION, Term, Triples
from kg.inputs.numbers import readings
from kg.inputs.rdf import is_rdf, read_rdf
from kg.inputs.sheets import find_columns, read_sheet
from kg.progress import say

MOST_EDGES = 2_000_000
MOST_ENTITIES = 100_000
LONGEST_NAME = 10_000
ENTITY = "entity"  # the kind of anything without an rdf:type
COLUMNS = {
    "head": ("head", "subject", "head label", "head entity", "source", "from", "ingredient"),
    "relation": ("relation", "predicate", "relation label", "relationship", "property", "attribute", "edge", "type"),
    "tail": ("tail", "object", "tail label", "tail entity", "target", "to", "value"),
}

_LABELS = (f"{RDFS}label", f"{SKOS}prefLabel", f"{SCHEMA}name", "http://schema.org/name")
_IRI = re.compile(r"(https?://|urn:)\S+")

Edge = tuple[str, str, str]


def read_graph(
    path: Path, encoding: str = "utf-8-sig", columns: Mapping[str, str] | None = None, sheet: str | None = None
) -> Triples:
    """Read RDF if the extension says so, and otherwise a table. `columns` maps head, relation or tail to a column."""
    if unknown := sorted(set(columns or ()) - set(COLUMNS)):
        raise MirepoixError(f"--column has no role {unknown[0]!r}. The roles are {', '.join(COLUMNS)}.")
    triples = _from_rdf(path, encoding) if is_rdf(path) else _from_table(path, encoding, columns, sheet)
    if not triples.edges:
        raise MirepoixError(f"{path.name} has no triple that links two entities, so there is nothing to embed.")
    return triples


def _from_rdf(path: Path, encoding: str) -> Triples:
    labels: dict[str, list[tuple[bool, int, str]]] = defaultdict(list)
    types: dict[str, list[str]] = defaultdict(list)

    def name(node: NamedNode | BlankNode) -> str:
        return node.value if isinstance(node, NamedNode) else str(node)

    def links() -> Iterator[Edge]:
        skipped = 0
        for triple in read_rdf(path, encoding):
            head, relation, tail = triple.subject, triple.predicate.value, triple.object
            if isinstance(head, NamedNode | BlankNode) and isinstance(tail, NamedNode | BlankNode):
                if relation == f"{RDF}type" and isinstance(tail, NamedNode):
                    types[name(head)].append(tail.value)
                yield name(head), relation, name(tail)
            elif isinstance(head, NamedNode | BlankNode) and isinstance(tail, Literal) and relation in _LABELS:
                foreign = (tail.language or "en").partition("-")[0] != "en"
                labels[name(head)].append((foreign, _LABELS.index(relation), tail.value[:LONGEST_NAME]))
            else:
                skipped += 1
        if skipped:
            say(f"{path.name}: left out {skipped:,} triples whose object is a literal or a triple.")

    def label(iri: str) -> str:
        return min(labels[iri])[2] if iri in labels else _last_part(iri)

    def kind(iri: str) -> str:
        if iri not in types:
            return ENTITY
        first = min(types[iri])
        return first if _last_part(first) == RELATION else _last_part(first)

    edges, entities, relations = _collect(links(), path)
    return Triples(
        edges,
        {iri: Term(label(iri), kind(iri)) for iri in entities},
        {iri: Term(label(iri), RELATION) for iri in relations},
    )


def _from_table(path: Path, encoding: str, columns: Mapping[str, str] | None, sheet: str | None) -> Triples:
    table = read_sheet(path, COLUMNS, chosen=columns, headerless=tuple(COLUMNS), sheet=sheet, encoding=encoding)
    labels: dict[str, str] = {}

    def iri(cell: str, folder: str) -> str:
        label = unicodedata.normalize("NFC", cell).replace("\xa0", " ")  # Cells that look the same are one entity.
        made = label if _IRI.fullmatch(label) else f"{BASE}{folder}/{quote(label, safe='')}"
        labels[made] = label
        return made

    def links() -> Iterator[Edge]:
        for row in table:
            if missing := [role for role in COLUMNS if not row[role]]:
                raise MirepoixError(
                    f"{table.name}, row {row.number} has no {missing[0]}. Complete the row or remove it. "
                    "A table of triples has a head, a relation and a tail in each row, under those names or no header."
                )
            yield iri(row["head"], ENTITY), iri(row["relation"], RELATION), iri(row["tail"], ENTITY)

    if top := table.top_if_headerless(200):
        _refuse_other_shapes(table.name, top)
    edges, entities, relations = _collect(links(), path)
    if edges and (first := next(iter(table))).number == 1:
        if len(find_columns(first.cells, COLUMNS)) == 2:  # a header with one unknown name, which this call reports
            read_sheet(path, COLUMNS, sheet=sheet, encoding=encoding)
        head, relation, tail = next(links())
        if sum(edge[1] == relation or not {head, tail}.isdisjoint(edge) for edge in edges) == 1 < len(edges):
            say(
                f"{table.name}: row 1, {first.cells}, is read as a triple, though no other row uses its names. "
                "If it is a header, rename its cells to head, relation and tail, or use --column."
            )
    return Triples(
        edges,
        {name: Term(labels[name], ENTITY) for name in entities},
        {name: Term(labels[name], RELATION) for name in relations},
    )


def _refuse_other_shapes(name: str, top: list[list[str]]) -> None:
    """Without a header, nothing else shows that the columns are not head, relation and tail."""
    rows = [list(filter(None, cells)) for cells in top if any(cells)]
    if rows and all(len(cells) > len(COLUMNS) for cells in rows):
        raise MirepoixError(
            f"{name} has a fourth column, and a triple has three. Remove it, or add a header that names head, "
            "relation and tail."
        )
    nodes = {cells[0] for cells in rows}
    if all(len(cells) == 3 and readings(cells[2]) for cells in rows) and any(
        cells[1] in nodes and not readings(cells[1]) for cells in rows
    ):
        raise MirepoixError(
            f"{name} looks like pairs with a weight, such as {', '.join(rows[0])}. Weights are not used: give each "
            "row a head, a relation and a tail. If these are triples, add a header with those three names."
        )


def _collect(links: Iterable[Edge], path: Path) -> tuple[tuple[Edge, ...], list[str], list[str]]:
    """The distinct edges, entities and relations, sorted."""
    edges: set[Edge] = set()
    entities: dict[str, str] = {}  # Each name is held once, however many edges use it.
    relations: dict[str, str] = {}
    for head, link, tail in links:
        edges.add((entities.setdefault(head, head), relations.setdefault(link, link), entities.setdefault(tail, tail)))
        if len(edges) > MOST_EDGES or len(entities) + len(relations) > MOST_ENTITIES:
            raise MirepoixError(
                f"{path.name} is past the limit of {MOST_EDGES:,} triples or {MOST_ENTITIES:,} entities and relations. "
                "Embed a part of it."
            )
        if len(longest := max(head, link, tail, key=len)) > LONGEST_NAME:
            raise MirepoixError(
                f"{path.name} has an IRI longer than the limit of {LONGEST_NAME:,} characters, "
                f"{longest[:80]!r}... Shorten it."
            )
    return tuple(sorted(edges)), sorted(entities), sorted(relations)


def _last_part(iri: str) -> str:
    return unquote(re.split("[/#]", iri.rstrip("/#"))[-1])
