"""Reading very many lines on all cores, or on whatever joblib's backend has, such as a Dask cluster."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

from kg.progress import track

PARALLEL_FROM = 50_000  # distinct lines. Fewer are read before the workers would have started.
CHUNK = 20_000  # lines to a task, each of which makes a reader of its own

L = TypeVar("L", bound=Hashable)
R = TypeVar("R", bound=Hashable)


def read_distinct(lines: Iterable[L], make_reader: Callable[[], Callable[[L], R]]) -> dict[L, R]:
    """The reading of each distinct line, in the order in which they first come.

    `make_reader` is sent to the workers, so it should hold little, such as a vocabulary. A reading travels back, so it
    should hold only what is needed. Equal readings become one object.
    """
    distinct = list(dict.fromkeys(lines))
    readings: Iterable[R]
    if len(distinct) < PARALLEL_FROM:
        readings = map(make_reader(), distinct)
    else:
        from joblib import Parallel, delayed

        starts = range(0, len(distinct), CHUNK)
        tasks = (delayed(_read_chunk)(distinct[start : start + CHUNK], make_reader) for start in starts)
        chunks = Parallel(n_jobs=-1, batch_size=1, return_as="generator")(tasks)
        readings = chain.from_iterable(track(chunks, "Reading lines", total=len(starts)))
    shared: dict[R, R] = {}
    return {line: shared.setdefault(found, found) for line, found in zip(distinct, readings, strict=True)}


def _read_chunk(lines: Sequence[L], make_reader: Callable[[], Callable[[L], R]]) -> list[R]:
    shared: dict[R, R] = {}
    return [shared.setdefault(found, found) for found in map(make_reader(), lines)]
