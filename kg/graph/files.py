"""Finding and reading a run's RDF files."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse

from kg.errors import MirepoixError
from kg.graph.terms import INGREDIENTS_FILE, MP, RDF, RDFS, RECIPES_FILE
from kg.graph.triples import INGREDIENT, RELATION, Term, Triples
from kg.runs.reader import Run, RunLike


def open_graph(run: RunLike) -> Run:
    """Open a run of a kind that has an RDF graph."""
    opened = Run.open(run, "pipeline", "benchmark")
    if "graph_file" in opened.manifest:
        raise MirepoixError(
            f"{opened.root} was made by `mirepoix embed-graph`, so it holds vectors and no RDF graph. "
            "Name a run that `python -m pipelines.full` made."
        )
    return opened


def graph_files(run: RunLike, recipes: bool = True) -> list[Path]:
    opened = open_graph(run)
    return [opened.file(INGREDIENTS_FILE), *([opened.file(RECIPES_FILE)] if recipes else [])]


def statements(run: RunLike, recipes: bool = True) -> Iterator[Quad]:
    """Every triple, one at a time."""
    paths = graph_files(run, recipes)  # Checked now, before a caller writes anything.
    return chain.from_iterable(
        parse(path=path, format=RdfFormat.from_extension(path.suffix[1:]), lenient=True) for path in paths
    )


def pairs_by_predicate(run: RunLike, recipes: bool) -> defaultdict[str, list[tuple[str, str]]]:
    """Each predicate's subjects and objects, as plain text."""
    pairs = defaultdict(list)
    for quad in statements(run, recipes):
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
    entities = {iri: Term(labels[iri], INGREDIENT) for iri in members("Ingredient")}
    entities |= {tail: Term(labels[tail], labels[relation]) for _, relation, tail in edges}
    return Triples(tuple(edges), dict(sorted(entities.items())), relations)
