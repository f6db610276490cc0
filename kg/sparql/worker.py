"""Running queries in a child process, because nothing short of killing it stops pyoxigraph."""

import json
import math
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from kg.graph.files import open_graph
from kg.runs.reader import RunLike
from kg.sparql import limits
from kg.sparql.binding import bind
from kg.sparql.limits import QueryError, QuerySyntaxError, QueryTimeoutError, QueryTooLargeError
from kg.sparql.results import DECODABLE, Answer

# Not multiprocessing: that would import the user's script again, or fork a process that has threads.
_START = "import sys; sys.path[:] = sys.argv[2:]; from kg.sparql.engine import serve; serve(int(sys.argv[1]))"
WORTH_KEEPING = 1.0  # After so many seconds of loading, each query runs in a copy of the process.


class QueryWorker:
    """Answers guarded queries on a run's graph, one at a time, for any number of threads.

    The process starts with the first query, loads recipes and totals only when a query can see them, and is replaced
    after it has been killed. It ends on `close`, or with this object or its process.
    """

    def __init__(
        self, run: RunLike, max_bytes: int = limits.MAX_RESULT_BYTES, max_memory: int = limits.MAX_MEMORY_BYTES
    ) -> None:
        self._run, self._max_bytes, self._max_memory = open_graph(run), max_bytes, max_memory
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._loading = 0.0  # seconds that the process has spent on recipes and totals
        self._stopped = threading.Event()

    def query(
        self,
        sparql: str,
        formats: Sequence[str] = DECODABLE,
        bindings: Mapping[str, object] | None = None,
        timeout: float = limits.TIMEOUT_SECONDS,
    ) -> Answer:
        """Answer in the first of `formats` (keys of `results.MEDIA_TYPES`) that suits the query's form.

        `timeout` covers parsing, evaluation and writing the result, but not loading the graph. A query also waits at
        most that long for its turn. Raises one of `kg.sparql.limits`.
        """
        if not 0 < timeout <= threading.TIMEOUT_MAX:
            raise QueryError(f"The timeout must be a positive number of seconds, not {timeout}.")
        sparql = _checked_text(sparql.removeprefix("\ufeff"))
        if bindings:
            sparql = _checked_text(bind(sparql, bindings))
        if not self._turn.acquire(timeout=timeout):
            raise QueryTimeoutError(f"Other queries kept the engine busy for {timeout:g} s. Try again.")
        try:
            self._stopped.clear()
            self._start()
            started = time.monotonic()
            plan, _ = self._request({"do": "check", "query": sparql}, timeout)
            spent = time.monotonic() - started
            self._request({"do": "load"})
            self._loading += time.monotonic() - started - spent
            request = {
                "do": "run",
                "formats": [formats] if isinstance(formats, str) else list(formats),
                "max_bytes": self._max_bytes,
                "max_memory": self._max_memory,
                "copy": self._loading > WORTH_KEEPING and sys.platform == "linux",
            }
            reply, body = self._request(request, timeout, spent)
        finally:
            self._turn.release()
        return Answer(plan["form"], reply["format"], body, tuple(reply["hints"]))

    @property
    def pid(self) -> int | None:
        """The id of the child process, if there is one now."""
        process = self._process
        return process.pid if process else None

    def interrupt(self) -> None:
        """Stop the query that is running, if there is one."""
        self._stopped.set()

    def close(self) -> None:
        """End the process, and any query that it is running. A later query starts a new one."""
        if process := self._process:
            process.kill()
        with self._turn:
            self._discard()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _start(self) -> None:
        if self._process is None or self._process.poll() is not None:
            self._discard()
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, str(os.getpid()), *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the parent's to handle.
            )
            self._end = weakref.finalize(self, _end, self._process)
            try:
                self._request({"do": "open", "root": str(self._run.root.resolve()), "manifest": self._run.manifest})
            except QueryError:
                self._discard()
                raise

    def _discard(self) -> None:
        if self._process:
            self._end()
        self._process, self._loading = None, 0.0

    def _request(
        self, request: dict[str, Any], timeout: float = math.inf, spent: float = 0.0
    ) -> tuple[dict[str, Any], bytes]:
        process = self._process
        assert process and process.stdin and process.stdout
        deadline = time.monotonic() + timeout - spent
        done = threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                if time.monotonic() >= deadline or (self._stopped.is_set() and request["do"] in ("check", "run")):
                    process.send_signal(signal.SIGUSR1) if request.get("copy") else process.kill()

        alarm = threading.Thread(target=watch, daemon=True)
        alarm.start()
        reply, body = None, b""
        try:
            with suppress(OSError, ValueError):  # A process that has died leaves a broken pipe or half a reply.
                process.stdin.write(json.dumps(request).encode() + b"\n")
                process.stdin.flush()
                header = json.loads(process.stdout.readline())
                body = process.stdout.read(header["size"])
                reply = header if len(body) == header["size"] else None
        finally:
            done.set()
            alarm.join()
            late = time.monotonic() >= deadline
            if reply is None or (late and not request.get("copy")):
                self._discard()
        if late:
            raise QueryTimeoutError(
                f"The query was stopped at its time limit of {timeout:g} s. Narrow it, or allow a longer timeout."
            )
        if reply is None or "died" in reply:
            raise self._cause_of_death(reply["died"] if reply else process.returncode)
        if "error" in reply:
            raise getattr(limits, reply["error"])(reply["message"])
        return reply, body

    def _cause_of_death(self, code: int) -> QueryError:
        if self._stopped.is_set():
            return QueryError("The query was stopped.")
        if code == -signal.SIGABRT:
            return QueryTooLargeError(
                f"The query was stopped at its memory limit of {self._max_memory / 1e6:g} MB. "
                "Look for patterns that share no variable, and sort or group fewer rows."
            )
        if code == -signal.SIGSEGV:
            return QueryTooLargeError("The query has too many parts for the engine. Split it, or use VALUES.")
        return QueryError(f"The query engine ended unexpectedly (status {code}). Check free memory, and try again.")


def _checked_text(sparql: str) -> str:
    if len(sparql) > limits.MAX_QUERY_CHARACTERS:
        raise QueryTooLargeError(f"The query is longer than {limits.MAX_QUERY_CHARACTERS:,} characters. Split it.")
    try:
        sparql.encode()
    except UnicodeEncodeError:
        raise QuerySyntaxError("The query holds bytes that are not text. Write it in UTF-8.") from None
    return sparql


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # Closes the pipes and waits.
        pass
    process.wait()
