"""The child process of `QueryWorker`. It holds the store, and answers one request at a time.

A request is a line of JSON. A reply is a line of JSON, then as many bytes as its "size" says.
"""

import io
import json
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode, RdfFormat, Store

from kg.errors import MirepoixError
from kg.graph.derived import TotalsGraph, fact_graph, nutrient_graph
from kg.graph.files import foods_turtle, recipe_blocks, why_no_recipes
from kg.graph.terms import BASE, GRAPH, MOST_PAIRS, PREFIXES
from kg.runs.reader import Run
from kg.sparql.hints import unknown_terms
from kg.sparql.limits import QueryError, QueryFormatError, QuerySyntaxError, QueryTooLargeError
from kg.sparql.results import GRAPH_FORMATS, TABLE_FORMATS, is_empty
from kg.sparql.syntax import locate_mistake
from kg.text import for_xml

_GRAPH = NamedNode(GRAPH)  # It is the default graph too.


class Engine:
    """Each public method is a request. `run` runs the query that `check` last passed, and no other."""

    def __init__(self) -> None:
        self._store = Store()
        self._loaded: set[str] = set()  # names of parts, and the ingredients whose pairs are there

    def open(self, root: str, manifest: dict[str, Any]) -> dict[str, Any]:
        self._run = Run(Path(root), manifest)
        self._totals = TotalsGraph(self._run)
        self._add("foods", lambda: [foods_turtle(self._run), fact_graph(self._run, nutrients=False)])
        return {}

    def check(self, query: str) -> dict[str, Any]:
        from kg.sparql.guard import inspect

        self._query, self._inspection = query, inspect(query)
        return {"form": self._inspection.form}

    def load(self) -> dict[str, Any]:
        """Load what the checked query can see."""
        needs, totals = self._inspection.needs, self._totals
        if not (missing := why_no_recipes(self._run)):
            self._add("recipes", lambda: recipe_blocks(self._run), needs.recipes, RdfFormat.N_TRIPLES)
        elif self._inspection.names_recipes:
            raise QueryError(f"This query needs recipes. {missing}")
        self._add("nutrients", lambda: [nutrient_graph(self._run)], needs.nutrients)
        self._add("counts", totals.foods, needs.counts)
        self._add("groups", totals.groups, needs.groups)
        if needs.all_pairs and totals.pair_count > MOST_PAIRS:
            raise QueryTooLargeError(
                f"This run has over {MOST_PAIRS:,} pairs. Name one food of the pairs that you want."
            )
        self._add("pairs", lambda: totals.pairs(without=self._loaded), needs.all_pairs)
        for food in sorted(needs.pairs_of) if "pairs" not in self._loaded else ():
            self._add(food, partial(totals.pairs, food, self._loaded))
        return {}

    def _add(
        self, part: str, pieces: Callable[[], Iterable[bytes]], needed: bool = True, syntax: Any = RdfFormat.TURTLE
    ) -> None:
        if needed and part not in self._loaded:
            for piece in pieces():
                self._store.load(piece, syntax, to_graph=_GRAPH, lenient=True)
            self._loaded.add(part)

    def run(self, formats: list[str], max_bytes: int, max_memory: int) -> dict[str, Any]:
        form = self._inspection.form
        fitting = TABLE_FORMATS if form in ("select", "ask") else GRAPH_FORMATS
        chosen = next((name for name in formats if name in fitting), None)
        if chosen is None:
            raise QueryFormatError(f"The result of {form.upper()} needs one of the formats {', '.join(fitting)}.")
        output = _BoundedBuffer(max_bytes)
        self._evaluate(max_memory, output, fitting[chosen])
        body, terms = output.getvalue(), list(self._inspection.matched)
        if chosen in ("xml", "rdfxml"):
            body = for_xml(body.decode()).encode()
        if empty := is_empty(body, chosen):
            # A constant in VALUES or a comparison need not be in the graph, so it is mentioned only now.
            terms += [(None, term) for term in self._inspection.compared]
        return {"format": chosen, "hints": unknown_terms(self._store, terms, unused=empty), "body": body}

    def _evaluate(self, max_memory: int, output: io.BytesIO, syntax: Any) -> None:
        try:
            with confined(max_memory):
                default = None if self._inspection.names_graph else _GRAPH
                found = self._store.query(self._query, prefixes=PREFIXES, base_iri=BASE, default_graph=default)
                found.serialize(output, syntax)
        except SyntaxError as error:
            raise locate_mistake(self._query) or _broken_rule(str(error)) from None
        except (RuntimeError, OSError) as error:
            raise QueryError(f"The query could not be evaluated: {error}.") from None


class _BoundedBuffer(io.BytesIO):
    def __init__(self, limit: int) -> None:
        self.limit = limit

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self.limit:
            raise QueryTooLargeError(
                f"The result is larger than the limit of {self.limit / 1e6:g} MB. "
                "Add a LIMIT, or use `mirepoix export` for the whole graph."
            )
        return super().write(data)


def _broken_rule(message: str) -> QuerySyntaxError:
    rule = re.search(r"(?:of|,|expected) ([A-Z][\w*]* [a-zA-Z*][\w *]+)", message)
    return QuerySyntaxError(
        f"The query is not valid{f' ({rule[1]})' if rule else ''}. With an aggregate, every other selected variable "
        "belongs in GROUP BY; and AS needs a variable that is not yet in use."
    )


@contextmanager
def confined(max_memory: int) -> Iterator[None]:
    """Let the system forbid new files and sockets, in case the guard and the engine read a query differently.

    On Linux, also end the process if it takes `max_memory` bytes more than it has now.
    """
    if sys.platform == "win32":
        yield
        return
    import resource

    limits = {resource.RLIMIT_NOFILE: 0, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":
        data_pages = int(Path("/proc/self/statm").read_bytes().split()[5])
        limits[resource.RLIMIT_DATA] = data_pages * resource.getpagesize() + max_memory
    before = {kind: resource.getrlimit(kind) for kind in limits}
    for kind, (soft, hard) in before.items():
        resource.setrlimit(kind, (limits[kind] if soft == resource.RLIM_INFINITY else min(limits[kind], soft), hard))
    try:
        yield
    finally:
        for kind, limit in before.items():
            resource.setrlimit(kind, limit)


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(0)


def _answer(engine: Engine, request: dict[str, Any]) -> bytes:
    try:
        reply = getattr(engine, request.pop("do"))(**request)
    except MirepoixError as error:
        reply = {
            "error": type(error).__name__ if isinstance(error, QueryError) else "QueryError",
            "message": str(error),
        }
    except MemoryError:
        os.abort()  # as the engine itself does
    except Exception as error:
        reply = {"error": "QueryError", "message": f"The query engine failed: {error!r}"}
    body = reply.pop("body", b"")
    return b"".join([json.dumps({**reply, "size": len(body)}).encode(), b"\n", body])


def _answer_in_a_copy(engine: Engine, request: dict[str, Any]) -> bytes:
    """Answer in a fork, which SIGUSR1 ends. The loaded graph then outlives a query that has to be stopped."""
    (reading, writing), parent = os.pipe(), os.getpid()
    if not (child := os.fork()):
        threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
        with os.fdopen(writing, "wb") as stream:
            stream.write(_answer(engine, request))
        os._exit(0)
    os.close(writing)
    signal.signal(signal.SIGUSR1, lambda *_: os.kill(child, signal.SIGKILL))
    with os.fdopen(reading, "rb") as stream:
        reply = stream.read()
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return json.dumps({"died": code, "size": 0}).encode() + b"\n" if code else reply


def serve(parent: int) -> None:
    if sys.platform != "win32":
        threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    sys.setrecursionlimit(20_000)  # rdflib's parser goes a dozen calls deeper for each triple pattern.
    engine = Engine()
    for line in sys.stdin.buffer:
        request = json.loads(line)
        sys.stdout.buffer.write((_answer_in_a_copy if request.pop("copy", False) else _answer)(engine, request))
        sys.stdout.buffer.flush()
    os._exit(0)  # Freeing the store would only take time.
