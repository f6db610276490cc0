"""A worker's folder: the data as models see it, and the best config so far. Workers on one machine may share it."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from kg.embedding.settings import EmbeddingSettings
from kg.errors import MirepoixError
from kg.runs.files import fingerprint
from kg.runs.writer import RunWriter
from pipelines.config import Config
from pipelines.request import Request
from pipelines.stages import chain
from recommender.data.experiment import TrainingData

_PREPARED = "prepared"


class TrialData(NamedTuple):
    data: TrainingData  # It holds no test recipe.
    checksum: str  # of the recipes, their split and the attributes; the same on every machine


class Workspace:
    def __init__(self, request: Request) -> None:
        self._request, self.root = request, request.folder("tune")
        self._prepared: dict[EmbeddingSettings, TrialData] = {}
        held = self.root.is_file() or any(not path.name.startswith(".") for path in self.root.glob("*"))
        if held and not (self.root / _PREPARED).is_dir():
            raise MirepoixError(
                f"{self.root} exists and is not a folder that tune made, so it is left alone. "
                "Give --out a new or empty folder."
            )

    def make(self) -> None:
        (self.root / _PREPARED).mkdir(parents=True, exist_ok=True)

    def trial_data(self, embedding: EmbeddingSettings) -> TrialData:
        if embedding not in self._prepared:
            self._prepared[embedding] = self._prepare(embedding)
        return self._prepared[embedding]

    def config_file(self, study: str) -> Path:
        return self.root / f"{study}.toml"

    def _prepare(self, embedding: EmbeddingSettings) -> TrialData:
        """Build and embed, or wait for the worker that is doing so. All is read before the lock is given up."""
        request = self._request
        key = fingerprint(request.dataset_name, request.split, request.seed, embedding.model_dump(), request.device)
        request = replace(request, out=self.root / _PREPARED / key[:12], config=Config(embedding=embedding))
        with FileLock(request.folder().with_suffix(".lock")), RunWriter(request.folder(), "pipeline") as writer:
            prepared = chain.prepare(writer, request)
            facts = writer.publish(chain.describe(request, prepared)).facts("build")
            return TrialData(prepared.experiment.train, fingerprint(facts["recipes"], facts["edges"]))
