"""What the benchmark fits, and the stage that fits one of them and keeps its score on every case."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from safetensors.numpy import load_file, save
from threadpoolctl import threadpool_limits

from kg.errors import MirepoixError
from kg.progress import say
from kg.runs.files import method, read_json
from kg.runs.reader import Run
from kg.runs.writer import Stage
from pipelines.benchmark import tasks
from pipelines.config import Config
from pipelines.request import Request
from pipelines.stages.prepared import Prepared
from recommender.data.experiment import TrainingData
from recommender.evaluation.pairing import measure_pairing
from recommender.models.base import Model
from recommender.models.neural import torch_threads
from recommender.models.registry import MODELS, load_model, model_class, save_model
from recommender.ranking import coverage, rank_hidden
from recommender.training.fitting import Epoch, Fitting

PAIRING = "pairing"
SAMPLED = ("explicit-paper", "implicit-paper", "no-relation", "wide-deep", "neumf")  # trained as in section 4.5
EXPLICIT = ("explicit-paper", "explicit")  # the models whose attention is over attribute types
_SECONDS_BETWEEN_LINES = 30


@dataclass(frozen=True)
class Entrant:
    model: str
    variant: str = ""
    changes: Mapping[str, Any] = field(default_factory=dict)  # to the model's settings
    graph: Literal["real", "shuffled", "none"] = "real"

    @property
    def name(self) -> str:
        return f"{self.model}.{self.variant}" if self.variant else self.model

    def stage(self, seed: int) -> str:
        return f"{self.name}.seed-{seed}"

    def settings(self, config: Config) -> Any:
        return config.settings_for(self.model).model_copy(update=self.changes)

    def data(self, train: TrainingData, seed: int) -> TrainingData:
        if self.graph == "real":
            return train
        return replace(train, memory=train.memory.shuffled(seed) if self.graph == "shuffled" else train.memory.only())


FITS = (
    *map(Entrant, MODELS),
    Entrant("explicit", "shuffled-graph", graph="shuffled"),
    Entrant("explicit", "no-graph", graph="none"),
    Entrant("explicit-paper", "distance", {"score": "distance"}),  # Figure 2(a)
    Entrant("explicit-paper", "translation", {"score": "translation"}),  # Figure 2(b)
    *(Entrant(model, PAIRING, {"positives": 2}) for model in SAMPLED),  # Appendix A.1 has Pos = 2 for Table 2.
)


def pick_models(typed: Sequence[str]) -> tuple[str, ...]:
    """The models in a list of names that may hold commas and spaces. An empty list picks all."""
    names = " ".join(typed).replace(",", " ").lower().split()
    if typed and not names:
        raise MirepoixError(f"--models names no model. Leave it out, or choose from {', '.join(MODELS)}.")
    for name in names:
        model_class(name)
    return tuple(model for model in MODELS if model in names or not names)


def slowest_first(fit: Entrant) -> int:
    """A sort key, so that no worker is left with a long fit when the others have finished."""
    slow = ("explicit", *SAMPLED[:-1], "mlp", "implicit", SAMPLED[-1])
    return slow.index(fit.model) if fit.model in slow else len(slow)


@dataclass(frozen=True)
class FitResults:
    """A fit's results, with one entry for each of its seeds."""

    fit: Entrant
    seeds: Sequence[int]
    cases: Sequence[dict[str, np.ndarray]]  # each measure, for every test query or pairing set
    facts: Sequence[dict[str, Any]]  # the model's and the stage's

    @classmethod
    def load(cls, run: Run, fit: Entrant, seeds: Sequence[int]) -> "FitResults":
        stages = [fit.stage(seed) for seed in seeds]
        cases = [load_file(run.file(f"fits/{stage}.safetensors")) for stage in stages]
        facts = [read_json(run.file(f"model/{stage}.json"))["facts"] | run.facts(stage) for stage in stages]
        return cls(fit, seeds, cases, facts)

    def mean(self, measure: str) -> np.ndarray:
        """Each case's mean over the seeds."""
        return np.mean([cases[measure] for cases in self.cases], axis=0)

    def first_model(self, run: Run) -> Model:
        return load_model(run, f"model/{self.fit.stage(self.seeds[0])}")


def fit_stage(prepared: Prepared, request: Request, fit: Entrant, seed: int) -> Stage:
    settings, run = fit.settings(request.config), prepared.run
    inputs = [prepared.experiment_key, run.key(tasks.STAGE), settings.model_dump(mode="json"), request.device]
    inputs.append(method("pipelines/benchmark/fits.py"))
    earlier = Run(run.root, run.manifest | {"stages": dict(run.manifest["stages"])})  # as it is now, for a worker
    return Stage(fit.stage(seed), inputs, partial(_work, earlier, prepared.seed, fit, settings, seed, request.device))


def _work(
    run: Run, split_seed: int, fit: Entrant, settings: Any, seed: int, device: str, out: Path, state: Path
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
