"""How long one answer takes: a suggestion, and a query beside rdflib."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from kg import KnowledgeGraph
from kg.errors import MirepoixError
from kg.runs.reader import Run, RunLike
from kg.tables import Dataset
from recommender import Recommender

if TYPE_CHECKING:
    import rdflib


_MIREPOIX = "from pipelines.cli import main; main()"
_FIRST_ANSWER = "import sys; from recommender import Recommender; Recommender.load(sys.argv[1]).suggest(sys.argv[2:])"
FOODS_IN_A_CHECK = 12


def time_suggestions(run: Run, calls: int = 300, commands: int = 5) -> dict[str, float]:
    """Each call has a different set, of one ingredient up to a whole recipe. The two commands take turns."""
    chef, recipes, rng = Recommender.load(run), Dataset.load(run).recipes, np.random.default_rng(0)
    chosen = [recipes[index].ingredients for index in rng.permutation(len(recipes))[: calls + 1]]
    first, *sets = (rng.permutation(names)[: rng.integers(len(names)) + 1].tolist() for names in chosen)
    chef.suggest(first)  # What is built on first use is part of loading, which the whole command pays for.
    seconds = []
    for names in sets:
        started = time.perf_counter()
        chef.suggest(names)
        seconds.append(time.perf_counter() - started)

    suggest = (_MIREPOIX, "suggest", "--run", str(run.root), "--", *first)
    turns = [(_python_seconds(*suggest), _python_seconds("import torch")) for _ in range(commands)]
    our_seconds, torch_seconds = map(median, zip(*turns, strict=True))
    return {
        "calls": len(seconds),
        "median_seconds": median(seconds),
        "p95_seconds": float(np.percentile(seconds, 95)),
        "first_answer_seconds": median(_python_seconds(_FIRST_ANSWER, str(run.root), *first) for _ in range(commands)),
        "command_seconds": our_seconds,
        "torch_seconds": torch_seconds,
    }


def time_checks(run: Run, dishes: int = 5) -> float:
    """The slowest of the queries that check the first suggestion for some large dishes, on a loaded graph."""
    chef, seconds = Recommender.load(run), []
    large = [row.ingredients for row in Dataset.load(run).recipes if len(row.ingredients) == FOODS_IN_A_CHECK]
    if not large:
        raise MirepoixError(f"The run has no recipe of {FOODS_IN_A_CHECK} foods. Time a run of the larder.")
    with KnowledgeGraph.load(run) as graph:
        for dish in large[: dishes + 1]:
            sparql = chef.explain(dish, chef.suggest(dish)[0].ingredient).evidence.sparql
            seconds.append(_timed(partial(graph.query, sparql), 1)[0])
    return max(seconds[1:] or seconds)  # The first also loads the graph.


def command_seconds(*arguments: object, repeats: int = 5) -> float:
    """The median time of a `mirepoix` command, from start to exit."""
    return median(_python_seconds(_MIREPOIX, *map(str, arguments)) for _ in range(repeats))


def _python_seconds(*arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


T = TypeVar("T")

# Over the whole graph: from each ingredient to its molecules, and on to their flavour words.
WIDE = """SELECT ?flavor (COUNT(?ingredient) AS ?paths) {
  ?ingredient mp:flavorMolecule ?molecule .
  ?molecule mp:moleculeFlavor ?flavor .
} GROUP BY ?flavor ORDER BY DESC(?paths) ?flavor"""
# From one ingredient to its molecules, and on to the others that have them. Fixed costs weigh more here.
NARROW = """SELECT ?other (COUNT(?molecule) AS ?shared) {
  ?ingredient rdfs:label "apple" ; mp:flavorMolecule ?molecule .
  ?other mp:flavorMolecule ?molecule .
} GROUP BY ?other ORDER BY DESC(?shared) ?other"""


def time_queries(run: RunLike, repeats: int = 3) -> dict[str, float]:
    """Seconds to load the graph, and to answer `WIDE` and `NARROW` (keys `narrow_*`), as the median of `repeats`.

    Both sides load the same file, without the recipes, and must give the same rows. Our time includes the check of
    the query, the trip to the engine's process and the DataFrame. `command_seconds` is the whole of `mirepoix query`
    on `WIDE`, in a new process.
    """
    opened, results = Run.open(run), dict[str, float]()
    with KnowledgeGraph.load(opened) as graph:
        results["load_seconds"], _ = _timed(lambda: graph.query("ASK {}"), 1)
        results["rdflib_load_seconds"], copy = _timed(lambda: graph.to_rdflib(recipes=False), 1)
        for prefix, query in ("", WIDE), ("narrow_", NARROW):
            results |= {prefix + name: value for name, value in _side_by_side(graph, copy, query, repeats).items()}
    results["command_seconds"] = command_seconds("query", WIDE, "--run", opened.root, repeats=repeats)
    return {"triples": len(copy), **results}


def _side_by_side(graph: KnowledgeGraph, copy: "rdflib.Graph", query: str, repeats: int) -> dict[str, float]:
    ours, frame = _timed(lambda: graph.query(query), repeats)
    if frame.empty:
        raise MirepoixError("The timed queries need flavour words and apple's molecules. Time a run of CulinaryDB.")
    theirs, rows = _timed(lambda: list(copy.query(query)), repeats)
    if frame.to_numpy().tolist() != [[str(name), int(count)] for name, count in rows]:  # type: ignore[misc]
        raise RuntimeError("rdflib and Mirepoix gave different rows, so their times cannot be compared.")
    return {"rows": len(frame), "query_seconds": ours, "rdflib_query_seconds": theirs, "speed_up": theirs / ours}


def _timed(work: Callable[[], T], repeats: int) -> tuple[float, T]:
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - started)
    return median(seconds), result
