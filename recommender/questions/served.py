"""The run that a server answers from. When its folder is trained again, the server moves to the new run."""

import threading
from functools import cached_property

from kg.embedding.vectors import Embeddings
from kg.runs.reader import Run, RunLike, revision
from kg.sparql.worker import QueryWorker
from recommender.advice.recommender import Recommender


class Loaded:
    """One revision of a run."""

    def __init__(self, run: Run) -> None:
        self.run, self.chef = run, Recommender.load(run)

    @cached_property
    def vectors(self) -> Embeddings:
        return Embeddings.load(self.run)


class Served:
    def __init__(self, run: RunLike) -> None:
        self._root, self._lock = Run.open(run, "pipeline").root, threading.Lock()
        self._load()
        self._queried = self._loaded
        self.worker = QueryWorker(self._loaded.run)

    def now(self) -> Loaded:
        """A new run that cannot answer is an error: the old one may have diets that were since corrected."""
        with self._lock:
            if revision(self._root) != self._revision:
                self._load()
            return self._loaded

    def current_worker(self) -> QueryWorker:
        """Call this only between queries."""
        if (loaded := self.now()) is not self._queried:
            self.worker.close()
            self._queried, self.worker = loaded, QueryWorker(loaded.run)
        return self.worker

    def _load(self) -> None:
        seen = revision(self._root)
        self._loaded, self._revision = Loaded(Run.open(self._root, "pipeline")), seen
