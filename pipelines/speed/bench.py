"""What every measure works with, and what it gives."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli_w

from kg.runs.reader import Run
from kg.sources.catalogue import data_folder, load_dataset
from kg.tables import Dataset
from pipelines.speed import stages
from pipelines.stages.prepared import Prepared


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None  # None if it was never reached
    unit: str = ""  # "%" for a share
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool | None:
        """None if there is no target."""
        if self.at_most is None and self.at_least is None:
            return None
        if self.value is None:
            return False
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"met": self.met}

    def as_row(self) -> tuple[str, str, str, str]:
        limits = {"at most": self.at_most, "at least": self.at_least}
        target = ", ".join(f"{words} {self._shown(limit)}" for words, limit in limits.items() if limit is not None)
        value = "never" if self.value is None else self._shown(self.value)
        return self.name, value, target, {None: "", True: "met", False: "missed"}[self.met]

    def _shown(self, number: float) -> str:
        if self.unit == "%":
            return f"{100 * number:.3g}%"
        return f"{number:{',.0f' if abs(number) >= 100 else '.3g'}} {self.unit}".rstrip()


@dataclass(frozen=True)
class Bench:
    dataset_name: str
    data_dir: Path | None
    scratch: Path
    given_run: Run | None = None
    benchmark: Run | None = None
    out: Path | None = None  # where the timed pipeline's run is kept
    size: int | None = None  # of free-text, in recipes

    @cached_property
    def dataset(self) -> Dataset:
        return load_dataset(self.dataset_name, self.data_dir)

    @cached_property
    def pipeline(self) -> stages.Watched:
        """The whole pipeline with its default settings."""
        return stages.measure("full", self.out or self.scratch / "pipeline", self.options())

    @property
    def run(self) -> Run:
        return self.given_run or self.pipeline.run

    @cached_property
    def prepared(self) -> Prepared:
        """For measures that need no trained model, and so need not wait for one."""
        if self.given_run or "pipeline" in vars(self):
            return Prepared(self.run, self.run.manifest["seed"])
        return Prepared(stages.measure("embed", self.scratch / "embedded", self.options()).run, 0)

    def options(self, dataset: str | None = None) -> list[object]:
        return ["--dataset", dataset or self.dataset_name, "--data-dir", data_folder(self.data_dir)]

    def on_files(
        self, name: str, config: Mapping[str, Any], *files: object, dataset: str | None = None
    ) -> stages.Watched:
        """The whole pipeline on generated files. `config` may cut its training short."""
        path = self.scratch / f"{name}.toml"
        path.write_text(tomli_w.dumps(config), encoding="utf-8")
        return stages.measure("full", self.scratch / name, [*self.options(dataset), "--config", path, *files])


Figures = Iterator[Figure]


def by_stage(watched: stages.Watched, prefix: str = "") -> Figures:
    for name, cost in watched.stages.items():
        yield Figure(f"{prefix}{name}: time", cost.seconds, "s")
        yield Figure(f"{prefix}{name}: peak memory", cost.gigabytes, "GB")
