"""Finding and reading a run's RDF files."""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse

from kg.errors import MirepoixError
from kg.graph.build import as_turtle
from kg.graph.diets import diet_statements, without_diets
from kg.graph.terms import INGREDIENTS_FILE, MOST_RECIPES, MP, PACKED_FILE, RDF, RDFS, RECIPES_FILE
from kg.graph.triples import INGREDIENT, RELATION, Term, Triples
from kg.runs.reader import Run, RunLike
from kg.tables import Dataset

_BLOCK_BYTES = 2_000_000


def open_graph(run: RunLike) -> Run:
    """Open a run of a kind that has an RDF graph."""
    opened = Run.open(run, "pipeline", "benchmark")
    if "graph_file" in opened.manifest:
        raise MirepoixError(
            f"{opened.root} was made by `mirepoix embed-graph`, so it holds vectors and no RDF graph. "
            "Name a run that `mirepoix full` made."
        )
    return opened


def foods_file(run: Run) -> Path:
    return run.file(PACKED_FILE if run.has(PACKED_FILE) else INGREDIENTS_FILE)


def why_no_recipes(run: Run) -> str:
    """Why the graph has no recipes and how to get them, or "" if it has them."""
    if run.has(PACKED_FILE):
        return (
            f"{run.name} is a pack, which has the totals of its recipes and not the recipes. Use the run that it was "
            "packed from. For the larder, `mirepoix full --dataset larder` makes that run."
        )
    if run.has(INGREDIENTS_FILE) and not run.has(RECIPES_FILE):
        return (
            f"{run.name} has more than {MOST_RECIPES:,} recipes, so its graph has their totals and not the recipes. "
            "Build a run from a part of them."
        )
    return ""


def foods_turtle(run: Run) -> bytes:
    """The stored graph, without its recipes, and with the diet facts that the table of foods now gives."""
    path = foods_file(run)
    stored = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    diets = as_turtle(diet_statements(Dataset.load(run, recipes=False)))
    return without_diets(stored) + diets.encode(errors="replace")


def recipe_blocks(run: Run) -> Iterator[bytes]:
    """The recipes' N-Triples, in pieces of whole lines."""
    with run.file(RECIPES_FILE).open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            yield block + stream.readline()


def documents(run: RunLike, recipes: bool | None = None) -> Iterator[bytes]:
    """The whole graph, as pieces of Turtle.

    With `recipes` at None, it has the recipes if the run has them. With False, it has neither them nor their totals.
    """
    from kg.graph.derived import TotalsGraph, fact_graph

    opened = open_graph(run)
    missing = why_no_recipes(opened)
    if recipes and missing:
        raise MirepoixError(missing)
    parts: list[Iterable[bytes]] = [[foods_turtle(opened), fact_graph(opened)]]
    if recipes is not False:
        totals = TotalsGraph(opened)
        parts += [totals.foods(), totals.groups(), totals.pairs(), () if missing else recipe_blocks(opened)]
    return chain.from_iterable(parts)


def statements(pieces: Iterable[bytes]) -> Iterator[Quad]:
    return chain.from_iterable(parse(piece, RdfFormat.TURTLE, lenient=True) for piece in pieces)


def pairs_by_predicate(run: RunLike, recipes: bool) -> defaultdict[str, list[tuple[str, str]]]:
    """Each predicate's subjects and objects in the stored files, as plain text."""
    opened, pairs = open_graph(run), defaultdict(list)
    if recipes and (missing := why_no_recipes(opened)):
        raise MirepoixError(missing)
    for quad in statements(chain([foods_turtle(opened)], recipe_blocks(opened) if recipes else ())):
        pairs[quad.predicate.value].append((quad.subject.value, quad.object.value))  # type: ignore[union-attr]
    return pairs


def attribute_triples(run: RunLike) -> Triples:
    """Every ingredient, and every edge whose property is an `mp:AttributeType`."""
    pairs = pairs_by_predicate(run, recipes=False)
    labels = dict(pairs[f"{RDFS}label"])

    def members(class_name: str) -> list[str]:
        return sorted(node for node, kind in pairs[f"{RDF}type"] if kind == MP + class_name)

    relations = {iri: Term(labels[iri], RELATION) for iri in members("AttributeType") if pairs[iri]}
    edges = sorted((head, relation, tail) for relation in relations for head, tail in pairs[relation])
    entities = {tail: Term(labels[tail], labels[relation]) for _, relation, tail in edges}
    entities |= {iri: Term(labels[iri], INGREDIENT) for iri in members("Ingredient")}
    return Triples(tuple(edges), dict(sorted(entities.items())), relations)
