"""Triples as integers, and the tables that say what each row of a matrix stands for."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kg.graph.triples import Triples
from kg.text import quote_cell, unquote_cell


class RowLabel(NamedTuple):
    """What one row of an embedding matrix stands for."""

    iri: str
    label: str
    kind: str


@dataclass(frozen=True, eq=False)
class NumberedGraph:
    entities: tuple[RowLabel, ...]
    relations: tuple[RowLabel, ...]
    edges: np.ndarray  # triples x 3: the rows of head, relation and tail

    @classmethod
    def of(cls, triples: Triples) -> "NumberedGraph":
        entity = {iri: row for row, iri in enumerate(triples.entities)}
        relation = {iri: row for row, iri in enumerate(triples.relations)}
        edges = [(entity[head], relation[link], entity[tail]) for head, link, tail in triples.edges]
        return cls(
            tuple(RowLabel(iri, *term) for iri, term in triples.entities.items()),
            tuple(RowLabel(iri, *term) for iri, term in triples.relations.items()),
            np.array(edges, dtype=np.int64).reshape(-1, 3),
        )


class EdgeGroups:
    """Edges grouped by their (head, relation) pair."""

    def __init__(self, edges: np.ndarray) -> None:
        edges = edges[np.lexsort(edges.T[::-1])]
        self._starts = np.flatnonzero(np.diff(edges[:, :2], axis=0, prepend=-1).any(axis=1))
        self._counts = np.diff(self._starts, append=len(edges))
        self._tails = edges[:, 2]
        self.pairs = edges[self._starts, :2]  # sorted and distinct

    def tails(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For every edge of `pairs[chosen]`: its pair's place in `chosen`, and its tail."""
        counts = self._counts[chosen]
        places = np.repeat(np.arange(len(chosen)), counts)
        offsets = self._starts[chosen] - (np.cumsum(counts) - counts)
        return places, self._tails[np.arange(len(places)) + offsets[places]]


def write_entries(path: Path, entries: Iterable[RowLabel]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        plain = csv.writer(stream, delimiter="\t", lineterminator="\n")
        quoted = csv.writer(stream, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
        plain.writerow(("row", *RowLabel._fields))
        for row, entry in enumerate(entries):
            # A lone CR may be left unquoted, though the reader ends a row there.
            (quoted if "\r" in "".join(entry) else plain).writerow((row, *map(quote_cell, entry)))


def read_entries(path: Path) -> tuple[RowLabel, ...]:
    with path.open(encoding="utf-8", newline="") as stream:
        _, *rows = csv.reader(stream, delimiter="\t")
    return tuple(RowLabel(*map(unquote_cell, cells)) for _, *cells in rows)
