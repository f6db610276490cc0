"""Our models beside slower forms: the race to the paper's HR@10, and scoring all candidates."""

import math
import time
from contextlib import suppress
from dataclasses import asdict

import numpy as np

from kg.errors import MirepoixError
from kg.runs.files import read_json
from kg.runs.reader import Run
from pipelines.benchmark.tables import Rows, race_rows
from pipelines.config import Config
from recommender.data.experiment import Experiment, TrainingData
from recommender.models.paper.models import ExplicitPaper
from recommender.models.paper.settings import PaperSettings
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


def time_race(data: TrainingData, config: Config, seed: int = 0) -> Rows:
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


def time_scoring(experiment: Experiment, sets: int = 1000, repeats: int = 3) -> dict[str, float]:
    """Score every ingredient for the first `sets` test queries. Each form has the best of its `repeats` turns.

    The network is `explicit-paper` with the paper's settings. It is not trained: that changes no timing.
    """
    model = ExplicitPaper.fit(PaperSettings.model_construct(epochs=0), experiment.train, Fitting())
    given, forms = experiment.test.given[:sets], {"plain": model.plain_score, "fast": model.score}
    scores, seconds = {}, dict.fromkeys(forms, math.inf)
    for _ in range(repeats):
        for name, form in forms.items():
            started = time.perf_counter()
            scores[name] = form(given)
            seconds[name] = min(seconds[name], time.perf_counter() - started)
    return {
        "sets": given.shape[0],
        "candidates": given.shape[1],
        "plain_seconds": seconds["plain"],
        "fast_seconds": seconds["fast"],
        "speed_up": seconds["plain"] / seconds["fast"],
        "largest_difference": float(np.abs(scores["plain"] - scores["fast"]).max()),
    }
