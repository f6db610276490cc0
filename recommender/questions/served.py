"""The run that answers. When a server's folder is trained again, the server moves to the new run."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING

from kg.errors import MirepoixError
from kg.runs.reader import Run, RunLike, revision
from recommender.advice.kitchen import Kitchen
from recommender.advice.recommender import Recommender

if TYPE_CHECKING:
    from kg.embedding.vectors import Embeddings
    from kg.sparql.worker import QueryWorker
    from recommender.rating.rater import Rater


class NoRatingRun(MirepoixError):
    pass


class Loaded:
    """One revision of a run. Its model is opened on first use, so a run that is only built can read recipes."""

    def __init__(self, run: RunLike, rater: "Rater | None" = None) -> None:
        self.run = Run.open(run, "pipeline")
        self.chef = Recommender(Kitchen.load(self.run))
        self._rater = rater

    @cached_property
    def vectors(self) -> "Embeddings":
        from kg.embedding.vectors import Embeddings

        return Embeddings.load(self.run)

    @property
    def rater(self) -> "Rater":
        if self._rater is None:
            raise NoRatingRun("This server has no rating run. Start it with --rating-run.")
        return self._rater


class Served:
    def __init__(self, run: RunLike, rating_run: RunLike = None) -> None:
        self._root = Run.open(run, "pipeline").root
        self._lock = threading.Lock()
        self._rater = None
        if rating_run is not None:
            from recommender.rating.rater import Rater

            self._rater = Rater.load(rating_run)
        self._load()
        self._start_worker(self._loaded)

    def now(self) -> Loaded:
        """A new run that cannot answer is an error: the old one may have diets that were since corrected."""
        with self._lock:
            if revision(self._root) != self._revision:
                self._load()
            return self._loaded

    def current_worker(self) -> "QueryWorker":
        """Call this only between queries."""
        if (loaded := self.now()) is not self._queried:
            self.worker.close()
            self._start_worker(loaded)
        return self.worker

    def _start_worker(self, loaded: Loaded) -> None:
        from kg.sparql.worker import QueryWorker

        self._queried = loaded
        self.worker: QueryWorker = QueryWorker(loaded.run)

    def _load(self) -> None:
        seen = revision(self._root)
        loaded = Loaded(self._root, self._rater)
        loaded.chef.suggest(loaded.chef.ingredients[:1])  # It fails if the run has no model, and prepares the rest.
        self._loaded = loaded
        self._revision = seen
