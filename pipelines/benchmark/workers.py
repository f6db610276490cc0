"""Doing several stages at once. The fits' steps are so small that a process per core beats threads within a fit."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import Any

import torch

from kg.errors import MirepoixError
from kg.runs.writer import RunWriter, Stage

_MOST_BY_DEFAULT = 4


def do_stages(writer: RunWriter, stages: Sequence[Stage], jobs: int | None) -> None:
    """Do `jobs` stages at a time, in their order. Each one's `work` is sent to another process, so it is no closure."""
    jobs = min(jobs or min(torch.get_num_threads(), _MOST_BY_DEFAULT), len(stages))
    if jobs <= 1:
        for stage in stages:
            writer.stage(*stage)
        return
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with ProcessPoolExecutor(jobs, context, _start_worker, (lifeline,)) as pool, ThreadPoolExecutor(jobs) as threads:
        try:
            started = [threads.submit(writer.stage, name, inputs, _in(pool, work)) for name, inputs, work in stages]
            for future in as_completed(started):
                future.result()
        except BaseException as error:
            threads.shutdown(wait=False, cancel_futures=True)
            held.close()
            if isinstance(error, BrokenProcessPool):
                raise MirepoixError(
                    "A worker process was killed, perhaps for lack of memory. Repeat the command with --jobs 1: "
                    "it resumes."
                ) from None
            raise


def _in(pool: Executor, work: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *folders: pool.submit(work, *folders).result()


def _start_worker(lifeline: Connection) -> None:
    """End as soon as the parent closes the pipe or dies, so that no orphan writes into a run that is being resumed."""

    def watch() -> None:
        wait([lifeline])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    os.environ["TERM"] = "dumb"  # Several animated progress bars would overwrite each other.
