"""A run's graph, for SPARQL, rdflib and networkx."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Self

from kg.graph.files import documents, foods_file, open_graph
from kg.graph.terms import PREFIXES, RECIPES_FILE
from kg.runs.reader import Run, RunLike
from kg.sparql.limits import TIMEOUT_SECONDS
from kg.sparql.named import named_query
from kg.sparql.source import read_query
from kg.sparql.worker import QueryWorker

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    import rdflib


class KnowledgeGraph:
    """Ingredients, their attributes and the recipes of one run.

    The first query starts a process that keeps the graph loaded. It ends on `close`, at the end of a `with` block, or
    with this object.
    """

    def __init__(self, run: Run) -> None:
        self._run = run
        self._worker = QueryWorker(run)

    @classmethod
    def load(cls, run: RunLike = None) -> Self:
        """Open a run or a pack. With no argument, or "larder", that is the shipped larder."""
        opened = open_graph(run)
        foods_file(opened)  # A damaged run is reported now, not at some later query.
        if opened.has(RECIPES_FILE):
            opened.file(RECIPES_FILE)
        return cls(opened)

    def query(
        self,
        sparql: str | os.PathLike[str],
        bindings: Mapping[str, object] | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> "pd.DataFrame":
        """Run a read-only query, given as text or as the `Path` of a UTF-8 file.

        SELECT gives a column for each variable, ASK one row with the column `boolean`, and CONSTRUCT and DESCRIBE the
        columns `subject`, `predicate` and `object`. A term that the graph does not have raises a `UserWarning`.

        Args:
            bindings: values for variables. A `str` is always text; give an IRI as an `rdflib.URIRef`.
            timeout: the seconds after which the query is stopped.
        """
        text = sparql if isinstance(sparql, str) else read_query(Path(sparql))
        return self._frame(text, bindings, timeout)

    def named_query(
        self, name: str, bindings: Mapping[str, str] | None = None, timeout: float = TIMEOUT_SECONDS
    ) -> "pd.DataFrame":
        """Run one of the queries in `mirepoix query --list`, with names in any case for its parameters."""
        return self._frame(named_query(name).sparql(bindings), None, timeout)

    def to_rdflib(self, recipes: bool | None = None) -> "rdflib.Graph":
        """A copy of every triple. Queries on the copy have none of the limits of `query`.

        `recipes=False` leaves out the recipes and their totals. `recipes=True` is an error on a pack, which has none.
        """
        import rdflib

        graph = rdflib.Graph(bind_namespaces="none")
        for prefix, namespace in PREFIXES.items():
            graph.bind(prefix, namespace)
        for piece in documents(self._run, recipes):
            graph.parse(data=piece, format="turtle" if piece.startswith(b"@") else "nt")
        return graph

    def to_networkx(self, recipes: bool = False) -> "nx.MultiDiGraph":
        """Ingredients, attribute values and diets, with their links.

        A node is an IRI with a `label` and a `kind`. An edge has a `relation`, such as "flavorMolecule".
        """
        from kg.graph.property_graph import property_graph

        return property_graph(self._run, recipes)

    def flavor_network(self, alpha: float | None = None, untried: bool = False) -> "nx.Graph":
        """Ingredients by name, joined by edges whose `weight` is the number of molecules that they share.

        With `alpha`, such as 0.04, only the backbone: the edges that pass the disparity filter at that level.
        Ingredients in no recipe (in a pack, in fewer than three) are left out, unless `untried` is set.
        """
        from kg.network.flavor import backbone, cooked, flavor_network
        from kg.tables import Dataset

        dataset = Dataset.load(self._run, recipes=False)
        among = None if untried else cooked(self._run, dataset)
        return flavor_network(dataset, among) if alpha is None else backbone(dataset, alpha, among)

    def close(self) -> None:
        self._worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _frame(self, sparql: str, bindings: Mapping[str, object] | None, timeout: float) -> "pd.DataFrame":
        answer = self._worker.query(sparql, bindings=bindings, timeout=timeout)
        for hint in answer.hints:
            warnings.warn(hint, stacklevel=3)
        return answer.frame()
