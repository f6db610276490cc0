"""The stage that draws the pairing tasks, once for all the models."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors.numpy import load_file, save

from kg.runs.files import method
from kg.runs.writer import Stage
from pipelines.stages.prepared import Prepared, built
from recommender.data.vocabulary import multi_hot
from recommender.evaluation import pairing
from recommender.evaluation.pairing import PairingSampler, PairingTasks

STAGE = "pairing-tasks"
_FILE = "fits/pairing-tasks.safetensors"


class TaskGroup(NamedTuple):
    size: int  # of the given set
    pairs: str  # "all", or "unseen": those that no training recipe has

    def key(self, array: str) -> str:
        return f"{self.size}/{self.pairs}/{array}"


GROUPS = tuple(TaskGroup(size, pairs) for pairs in ("all", "unseen") for size in (1, 2, 3))


def tasks_stage(prepared: Prepared) -> Stage:
    sets_per_kind = pairing.SETS_PER_KIND

    def work(out: Path, _: Path) -> dict[str, Any]:
        experiment = prepared.experiment
        sampler = PairingSampler(experiment.recipes, experiment.rows["train"], experiment.rows["test"])
        arrays: dict[str, np.ndarray] = {}
        for group in GROUPS:
            tasks = sampler.draw(group.size, group.pairs == "unseen", prepared.seed, sets_per_kind)
            parts = vars(tasks) | {"sets": tasks.sets.indices.reshape(-1, group.size)}
            arrays |= {group.key(name): np.ascontiguousarray(array) for name, array in parts.items()}
        (out / _FILE).parent.mkdir()
        (out / _FILE).write_bytes(save(arrays))
        return {"frequent_above": sampler.threshold}

    code = method("recommender/data", "recommender/evaluation/pairing.py", "pipelines/benchmark/tasks.py")
    recipes = built(prepared.run)["recipes"]
    return Stage(STAGE, [recipes, prepared.dataset.ingredients, prepared.seed, sets_per_kind, code], work)


def load_tasks(prepared: Prepared) -> dict[TaskGroup, PairingTasks]:
    """The groups that have a task. A small data set may have no unseen pair of some size."""
    arrays, width = load_file(prepared.run.file(_FILE)), len(prepared.dataset.ingredients)
    return {
        group: PairingTasks(
            multi_hot(arrays[group.key("sets")].tolist(), width),
            *(arrays[group.key(name)] for name in ("kinds", "candidates", "positive")),
        )
        for group in GROUPS
        if len(arrays[group.key("kinds")])
    }
