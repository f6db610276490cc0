"""Choosing measures, and taking them one after another."""

import os
import platform
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kg.errors import MirepoixError, did_you_mean
from kg.progress import say
from kg.runs.reader import Run
from pipelines.request import Request
from pipelines.speed.bench import Bench, Figure
from pipelines.speed.measures import MEASURES, ON_REQUEST


@dataclass(frozen=True)
class Findings:
    setting: dict[str, Any]  # the data set and the machine
    figures: dict[str, list[Figure]] = field(default_factory=dict)  # by measure
    failures: dict[str, str] = field(default_factory=dict)  # why a measure could not be taken


def pick_measures(typed: Sequence[str], has_run: bool) -> list[str]:
    """With no names, all but those `ON_REQUEST`. A finished run then stands in for `pipeline`."""
    names = " ".join(typed).replace(",", " ").lower().split()
    for name in names or typed:
        if name not in MEASURES:
            hint = did_you_mean(name, MEASURES)
            raise MirepoixError(f"There is no measure {name!r}.{hint} Choose from {', '.join(MEASURES)}.")
    left_out = (*ON_REQUEST, "pipeline") if has_run else ON_REQUEST
    return [name for name in MEASURES if (name in names if names else name not in left_out)]


def take_measures(
    names: Sequence[str],
    dataset: str | None = None,
    data_dir: Path | None = None,
    run: Path | None = None,
    benchmark: Path | None = None,
    out: Path | None = None,
    size: int | None = None,
) -> Findings:
    """A measure that lacks something is recorded as failed, so that it does not cost the others."""
    pipeline_run = None if run is None else Run.open(run, "pipeline")
    if pipeline_run:
        pipeline_run.refuse_pack("Measuring speed")
    benchmark_run = None if benchmark is None else Run.open(benchmark, "benchmark")
    dataset = _one_dataset(dataset, pipeline_run, benchmark_run)
    findings = Findings({"dataset": dataset} | _machine())
    with TemporaryDirectory(prefix="mirepoix-speed-") as scratch:
        kept = out and out.expanduser().resolve()
        bench = Bench(dataset, data_dir, Path(scratch), pipeline_run, benchmark_run, kept, size)
        for name in names:
            say(f"Measuring {name}")
            try:
                findings.figures[name] = list(MEASURES[name](bench))
            except MirepoixError as error:
                findings.failures[name] = str(error)
                say(f"{name} was not measured. {error}")
    return findings


def _one_dataset(named: str | None, *runs: Run | None) -> str:
    for run in filter(None, runs):
        held = run.manifest.get("dataset")
        if held is None:
            raise MirepoixError(f"The run {run.root} is not finished. Finish it, or leave it out.")
        if named not in (None, held):
            raise MirepoixError(f"{run.root} is a run on {held}, not {named}. Give runs of one data set.")
        named = held
    return Request("flavornet" if named is None else named).dataset_name


def _machine() -> dict[str, Any]:
    """The load shows whether the machine was quiet: near zero, it was."""
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "cores": len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        "load": round(os.getloadavg()[0], 1) if hasattr(os, "getloadavg") else None,
        "python": platform.python_version(),
        "torch": version("torch"),
    }
