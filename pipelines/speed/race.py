"""How soon `explicit` passes the HR@10 on validation that `explicit-paper` ends with."""

from contextlib import suppress
from dataclasses import asdict

from kg.errors import MirepoixError
from kg.runs.files import read_json
from kg.runs.reader import Run
from pipelines.benchmarking.rows import Rows
from pipelines.benchmarking.training import race_rows
from pipelines.config import Config
from recommender.data.experiment import TrainingData
from recommender.models.registry import model_class
from recommender.training.fitting import Epoch, Fitting


class _Passed(Exception):
    pass


def from_benchmark(run: Run) -> Rows:
    """The benchmark's own table, with a row for each seed."""
    if rows := read_json(run.file("results.json"))["tables"]["race"]:
        return rows
    raise MirepoixError(
        f"The benchmark {run.root} lacks explicit or explicit-paper. Repeat it with --models explicit,explicit-paper."
    )


def measure(data: TrainingData, config: Config, seed: int = 0) -> Rows:
    """Train both. `explicit` follows its usual schedule, and is stopped as soon as it is ahead."""
    history: Rows = []

    def fit(model: str, goal: float) -> None:
        def on_epoch(epoch: Epoch) -> None:
            history.append({"fit": model, "seed": seed} | asdict(epoch))
            if history[-1]["hit_rate"] > goal:
                raise _Passed

        with suppress(_Passed):
            model_class(model).fit(config.settings_for(model), data, Fitting(seed, label=model, on_epoch=on_epoch))

    fit("explicit-paper", goal=1.0)
    fit("explicit", goal=max(epoch["hit_rate"] for epoch in history))
    return race_rows(history)
