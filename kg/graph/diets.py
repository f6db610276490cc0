"""The graph's diet triples. A stored graph has those of the day when it was built, so they are replaced on opening."""

import re
from collections.abc import Iterator
from functools import cache

from kg.foods.contents import Contents
from kg.foods.diets import DIETS
from kg.graph.terms import diet_iri, food_node, literal, shorten
from kg.tables import Dataset

_OBJECT = rb'(?:"(?:[^"\\]|\\.)*+"|diet:[\w-]++)'
# Turtle lets the semicolon that is left stand alone.
_STORED = re.compile(rb"\n    mp:(?:dietContains|dietMadeOf|dietOrigin|suitsDiet) %s(?:,\s++%s)*+" % (_OBJECT, _OBJECT))
_DIET = re.compile(rb'\ndiet:[\w-]++ a mp:Diet ;\n    rdfs:label "[\w-]++" \.\n')


def diet_statements(dataset: Dataset) -> Iterator[tuple[str, str, str]]:
    nodes, text = {diet: shorten(diet_iri(diet)) for diet in DIETS}, cache(literal)
    for diet, node in nodes.items():
        yield node, "a", "mp:Diet"
        yield node, "rdfs:label", text(diet)
    for name, facts in Contents(dataset).items():
        node, doubtful = food_node(name), {*facts.contains, *facts.unstated}
        yield node, "mp:dietOrigin", text(facts.origin)
        yield from ((node, "mp:dietContains", text(word)) for word in facts.contains)
        yield from ((node, "mp:dietMadeOf", text(food)) for food in facts.made_of)
        yield from ((node, "mp:suitsDiet", nodes[diet]) for diet in DIETS if DIETS[diet].isdisjoint(doubtful))


def without_diets(turtle: bytes) -> bytes:
    """A stored graph, less what `diet_statements` gave."""
    return _DIET.sub(b"", _STORED.sub(b"", turtle))
