"""Suggestions over HTTP: under load, and during a runaway SPARQL query."""

import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from kg.errors import MirepoixError
from kg.runs.reader import Run, RunLike
from kg.tables import Dataset, RecipeRow

CLIENTS = 8
RUNAWAY = "SELECT (COUNT(*) AS ?n) { " + " ".join(f"?i{step} rdfs:label ?name{step} ." for step in range(12)) + " }"
_QUICK = "ASK { ?i a mp:Ingredient }"
_ON_RECIPES = "ASK { ?recipe a schema:Recipe }"
_MOST_RUNAWAY_SECONDS = 5


def measure(run: RunLike, seconds: float = 30) -> dict[str, float]:
    """Start `mirepoix serve` on loopback, and let 8 clients ask for suggestions as fast as they are answered.

    Each request gives 1 to 5 ingredients of a random recipe. The clients share the machine with the server. The
    figures named `runaway_` are for the same load during a query that cannot finish. `runaway_stopped` is 1 if that
    query was refused at its time limit, and `worker_reclaimed` if the next query was answered and the runaway's
    process was gone. That takes /proc, so elsewhere the figure is left out.
    """
    run = Run.open(run, "pipeline")
    recipes = Dataset.load(run).recipes
    with _serving(run) as (pid, port), ThreadPoolExecutor(1) as pool:
        deadline = time.perf_counter() + seconds
        figures = _load(port, recipes, lambda: time.perf_counter() >= deadline)

        _query(port, _QUICK)
        workers = _children(pid)
        runaway = pool.submit(_query, port, RUNAWAY, timeout=min(seconds, _MOST_RUNAWAY_SECONDS))
        figures |= {f"runaway_{name}": figure for name, figure in _load(port, recipes, runaway.done).items()}
        figures["runaway_stopped"] = float(runaway.result() == 503)
        if workers:
            figures["worker_reclaimed"] = float(workers.isdisjoint(_children(pid)) and _query(port, _QUICK) == 200)
    return figures


def after_a_client_leaves(run: Run) -> tuple[float, float]:
    """The seconds of a first query that needs the recipes, and of the same after a client has left a runaway query."""

    def timed(port: int) -> float:
        started = time.perf_counter()
        if _query(port, _ON_RECIPES) != 200:
            raise MirepoixError(f"The server refused a query on the recipes of {run.root}.")
        return time.perf_counter() - started

    with _serving(run) as (_, port):
        first = timed(port)
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", f"/sparql?{urlencode({'query': RUNAWAY})}")
            time.sleep(1)
        return first, timed(port)


@contextmanager
def _serving(run: Run) -> Iterator[tuple[int, int]]:
    """The server's process id and port."""
    command = [sys.executable, "-c", "from pipelines.cli import main; main('serve')", "--port", "0", "--run"]
    with subprocess.Popen([*command, os.fspath(run.root)], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            if not (found := re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())):
                raise MirepoixError(f"The server did not start. Try `mirepoix serve --run {run.root}`.")
            yield server.pid, int(found[1])
        finally:
            server.terminate()


def _load(port: int, recipes: tuple[RecipeRow, ...], done: Callable[[], bool]) -> dict[str, float]:
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = list(pool.map(partial(_client, port, recipes, done), range(CLIENTS)))
    waits, answered = np.concatenate(clients).T
    return {
        "requests": len(waits),
        "errors": int(len(waits) - answered.sum()),
        "requests_per_second": float(answered.sum() / (time.perf_counter() - started)),
        "p95_ms": float(np.quantile(waits, 0.95) * 1000),
    }


def _client(port: int, recipes: tuple[RecipeRow, ...], done: Callable[[], bool], seed: int) -> list[tuple[float, bool]]:
    """For each request, how long it took and whether it brought suggestions."""
    draw = random.Random(seed)
    outcomes: list[tuple[float, bool]] = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while not outcomes or not done():
            names = draw.choice(recipes).ingredients
            given = draw.sample(names, draw.randint(1, min(5, len(names))))
            started = time.perf_counter()
            try:
                connection.request("GET", f"/api/suggest?{urlencode({'ingredients': given}, doseq=True)}")
                answered = bool(json.load(connection.getresponse()).get("suggestions"))
            except (OSError, HTTPException, ValueError):
                connection.close()
                answered = False
            outcomes.append((time.perf_counter() - started, answered))
    return outcomes


def _query(port: int, query: str, **parameters: float) -> int:
    """The status of the answer."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET", f"/sparql?{urlencode({'query': query, **parameters})}")
        return connection.getresponse().status


def _children(pid: int) -> set[int]:
    children = set()
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # A process may end while it is being read.
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == pid:
                children.add(int(stat.parent.name))
    return children
