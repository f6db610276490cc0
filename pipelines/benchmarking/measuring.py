"""One stage of the benchmark: fit a model with one seed, and keep what it scored on every case."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save
from threadpoolctl import threadpool_limits

from kg.progress import say
from kg.runs.files import read_json
from kg.runs.reader import Run
from kg.runs.writer import Stage
from pipelines.benchmarking import tasks
from pipelines.benchmarking.fits import Fit
from pipelines.request import Request
from pipelines.stages.prepared import Prepared
from recommender.evaluation.pairing import measure_pairing
from recommender.models.base import Model
from recommender.models.neural import torch_threads
from recommender.models.registry import load_model, model_class, save_model
from recommender.ranking import coverage, rank_hidden
from recommender.training.fitting import Epoch, Fitting

_SECONDS_BETWEEN_LINES = 30


@dataclass(frozen=True)
class Outcome:
    """A fit's results, with one entry for each of its seeds."""

    fit: Fit
    seeds: Sequence[int]
    cases: Sequence[dict[str, np.ndarray]]  # each measure, for every test query or pairing set
    facts: Sequence[dict[str, Any]]  # the model's and the stage's

    @classmethod
    def load(cls, run: Run, fit: Fit, seeds: Sequence[int]) -> "Outcome":
        stages = [fit.stage(seed) for seed in seeds]
        cases = [load_file(run.file(f"fits/{stage}.safetensors")) for stage in stages]
        facts = [read_json(run.file(f"model/{stage}.json"))["facts"] | run.facts(stage) for stage in stages]
        return cls(fit, seeds, cases, facts)

    def mean(self, measure: str) -> np.ndarray:
        """Each case's mean over the seeds."""
        return np.mean([cases[measure] for cases in self.cases], axis=0)

    def first_model(self, run: Run) -> Model:
        return load_model(run, f"model/{self.fit.stage(self.seeds[0])}")


def fit_stage(prepared: Prepared, request: Request, fit: Fit, seed: int) -> Stage:
    settings, run = fit.settings(request.config), prepared.run
    inputs = [prepared.experiment_key, run.key(tasks.STAGE), settings.model_dump(mode="json"), request.device]
    earlier = Run(run.root, run.manifest | {"stages": dict(run.manifest["stages"])})  # as it is now, for a worker
    return Stage(fit.stage(seed), inputs, partial(_work, earlier, prepared.seed, fit, settings, seed, request.device))


def _work(
    run: Run, split_seed: int, fit: Fit, settings: Any, seed: int, device: str, out: Path, state: Path
) -> dict[str, Any]:
    prepared, stage = Prepared(run, split_seed), fit.stage(seed)
    experiment, kind = prepared.experiment, model_class(fit.model)
    fitting = Fitting(seed, device, state / "epoch.safetensors", stage, _reporter(stage))
    with threadpool_limits(1), torch_threads(1):  # The results do not depend on --jobs, and the times compare.
        model = kind.fit(settings, fit.data(experiment.train, seed), fitting)
        cases = rank_hidden(model.score, experiment.test).per_query()
        for group, drawn in tasks.load_tasks(prepared).items():
            cases |= {group.key(name): array for name, array in vars(measure_pairing(model.score, drawn)).items()}
        facts = {
            "coverage": coverage(model.score, experiment.test),
            "validation_hr@10": rank_hidden(model.score, experiment.validation).metrics()["hr@10"],
        }
    save_model(model, out, f"model/{stage}")
    (out / "fits").mkdir()
    (out / "fits" / f"{stage}.safetensors").write_bytes(save(cases))
    return facts


def _reporter(stage: str) -> Callable[[Epoch], None]:
    last = time.monotonic()

    def report(epoch: Epoch) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{stage}: epoch {epoch.epoch}, validation HR@10 {epoch.hit_rate:.3f}")

    return report
