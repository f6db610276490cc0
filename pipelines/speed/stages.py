"""The seconds and peak memory of each stage of a real command, in a process of its own."""

import json
import os
import re
import runpy
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors import safe_open

from kg.errors import MirepoixError
from kg.runs.files import read_json, write_json
from kg.runs.reader import Run
from kg.runs.writer import RunWriter, Work


@dataclass(frozen=True)
class Usage:
    seconds: float
    gigabytes: float  # the most that the process held in RAM, with all that it held from before


@dataclass(frozen=True)
class Watched:
    run: Run
    whole: Usage  # from the start of Python to its exit
    stages: dict[str, Usage]
    epoch_seconds: float | None  # the last epoch of the train stage, with its validation


def measure(command: str, out: Path, options: Sequence[object]) -> Watched:
    """Run `mirepoix COMMAND --out OUT OPTIONS`. `out` must be new, since a stage that is kept costs nothing."""
    if out.is_file() or any(out.glob("*")):
        raise MirepoixError(f"{out} is not empty, and only a new run can be timed. Give --out a new folder.")
    notes = out.with_name(f".{out.name}.{os.getpid()}.json")
    arguments = [sys.executable, "-m", __name__, notes, command, "--out", out, *options]
    started = time.perf_counter()
    try:
        status = subprocess.run(list(map(str, arguments)), stdout=subprocess.DEVNULL).returncode
        seconds = time.perf_counter() - started
        if status:
            cause = "was killed, perhaps for lack of memory" if status < 0 else "failed, for the reason given above"
            raise MirepoixError(f"`mirepoix {command}` {cause}.")
        found = read_json(notes)
    finally:
        notes.unlink(missing_ok=True)
    run = Run.open(out)
    stages = {name: Usage(run.manifest["seconds"][name], peak) for name, peak in found["stages"].items()}
    return Watched(run, Usage(seconds, found["peak"]), stages, found["epoch_seconds"])


def take_peak(process: int | str = "self") -> float:
    """A process's peak resident memory in GB, since the last call. Without /proc, this one's since it started."""
    status = Path(f"/proc/{process}/status")
    if status.exists() and (found := re.search(r"VmHWM:\s*(\d+) kB", status.read_text())):
        with suppress(OSError):
            status.with_name("clear_refs").write_text("5")
        return int(found[1]) * 1024 / 1e9
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def _watch(notes: Path) -> None:
    """Run the command line, taking the peak before and after each stage."""
    found: dict[str, Any] = {"stages": {}, "epoch_seconds": None}
    between, do_stage = [], RunWriter.stage

    def watched_stage(writer: RunWriter, name: str, inputs: Any, work: Work) -> str:
        def watched_work(out: Path, state: Path) -> dict[str, Any]:
            between.append(take_peak())
            facts = work(out, state)
            found["stages"][name] = take_peak()
            if name == "train":
                found["epoch_seconds"] = _last_epoch_seconds(state)
            return facts

        return do_stage(writer, name, inputs, watched_work)

    RunWriter.stage = watched_stage  # type: ignore[method-assign, assignment]
    try:
        runpy.run_module(f"pipelines.{sys.argv.pop(1)}", run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise
    write_json(notes, found | {"peak": max(take_peak(), *between, *found["stages"].values())})


def _last_epoch_seconds(state: Path) -> float | None:
    """From the checkpoint: a saved model has no times."""
    for checkpoint in state.glob("*.safetensors"):
        with safe_open(checkpoint, "np") as stored:
            ends = [0.0, *(epoch["seconds"] for epoch in json.loads(stored.metadata()["progress"])["history"])]
        return ends[-1] - ends[-2]
    return None


if __name__ == "__main__":
    _watch(Path(sys.argv.pop(1)))
