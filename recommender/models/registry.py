"""Models by name, and in files."""

from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save

from kg.errors import MirepoixError, did_you_mean
from kg.runs.files import read_json, write_json
from kg.runs.reader import Run
from recommender.models.base import Learner, Model, StoredSettings, Tensors
from recommender.models.explicit.model import Explicit
from recommender.models.tailored import Tailored

# Imported on demand: most models need torch, and serving the default one does not.
_CLASSES = {
    "explicit": "explicit.learner.ExplicitLearner",
    "implicit": "paper.models.Implicit",
    "explicit-paper": "paper.models.ExplicitPaper",
    "implicit-paper": "paper.models.ImplicitPaper",
    "no-relation": "paper.models.NoRelation",
    "freq": "baselines.counting.Freq",
    "pmi": "baselines.counting.Pmi",
    "tfidf": "baselines.counting.Tfidf",
    "nmf": "baselines.nmf.Nmf",
    "neumf": "baselines.neumf.NeuMf",
    "wide-deep": "baselines.wide_deep.WideDeep",
    "ease": "baselines.ease.Ease",
    "mlp": "baselines.mlp.Mlp",
}
MODELS = tuple(_CLASSES)
ADAPTED = Tailored.name  # what --start-from makes. It cannot be chosen by name.
EVALUATED, SERVED = "model/evaluated", "model/served"  # fitted on the training recipes, and on all


def model_class(name: str) -> type[Learner]:
    if name not in _CLASSES:
        raise MirepoixError(f"Unknown model {name!r}.{did_you_mean(name, MODELS)} The models: {', '.join(MODELS)}.")
    module, attribute = _CLASSES[name].rsplit(".", 1)
    return getattr(import_module(f"recommender.models.{module}"), attribute)


def save_model(model: Model, run_folder: Path, stem: str) -> None:
    """Write `<stem>.json` and `<stem>.safetensors`; a stem is such as "model/served"."""
    write_json(run_folder / f"{stem}.json", model.about())
    tensors = {name: np.array(tensor, order="C") for name, tensor in model.tensors.items()}
    (run_folder / f"{stem}.safetensors").write_bytes(save(tensors))


def load_model(run: Run, stem: str) -> Model:
    """A stored model, to answer with."""
    return _restored(read_json(run.file(f"{stem}.json")), load_file(run.file(f"{stem}.safetensors")))


def learner(model: Model) -> Learner:
    """The same model, with the means to fit it again."""
    if isinstance(model, Learner):
        return model
    return _fittable(model.about(), model.tensors)


def _restored(about: dict[str, Any], tensors: Tensors) -> Model:
    if about["model"] == ADAPTED:
        return Tailored.restored(_restored(about["facts"]["base"], Tailored.base_tensors(tensors)), tensors)
    if about["model"] == Explicit.name:
        return Explicit(StoredSettings(**about["settings"]), tensors, about["facts"])
    return _fittable(about, tensors)


def _fittable(about: dict[str, Any], tensors: Tensors) -> Learner:
    kind = model_class(about["model"])
    return kind(kind.settings_type(**about["settings"]), tensors, about["facts"])
