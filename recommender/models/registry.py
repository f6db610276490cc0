"""Models by name, and in files."""

from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save

from kg.errors import MirepoixError, did_you_mean
from kg.runs.files import read_json, write_json
from kg.runs.reader import Run
from recommender.models.base import Model, Tensors

# Imported on demand: most models need torch, and serving the default one does not.
_CLASSES = {
    "explicit": "explicit.model.Explicit",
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
ADAPTED = "adapted"  # what --start-from makes. It cannot be chosen by name.
EVALUATED, SERVED = "model/evaluated", "model/served"  # fitted on the training recipes, and on all


def model_class(name: str) -> type[Model]:
    if name not in _CLASSES:
        raise MirepoixError(f"Unknown model {name!r}.{did_you_mean(name, MODELS)} The models: {', '.join(MODELS)}.")
    module, attribute = _CLASSES[name].rsplit(".", 1)
    return getattr(import_module(f"recommender.models.{module}"), attribute)


def save_model(model: Model, run_folder: Path, stem: str) -> None:
    """Write `<stem>.json` and `<stem>.safetensors`; a stem is such as "model/served"."""
    write_json(run_folder / f"{stem}.json", about_model(model))
    tensors = {name: np.array(tensor, order="C") for name, tensor in model.tensors.items()}
    (run_folder / f"{stem}.safetensors").write_bytes(save(tensors))


def load_model(run: Run, stem: str) -> Model:
    return restore_model(read_json(run.file(f"{stem}.json")), load_file(run.file(f"{stem}.safetensors")))


def about_model(model: Model) -> dict[str, Any]:
    """All but its tensors, as JSON."""
    return {"model": model.name, "settings": model.settings.model_dump(mode="json"), "facts": model.facts}


def restore_model(about: dict[str, Any], tensors: Tensors) -> Model:
    is_adapted = about["model"] == ADAPTED
    kind = import_module("recommender.models.adapted").Adapted if is_adapted else model_class(about["model"])
    return kind(kind.settings_type(**about["settings"]), tensors, about["facts"])
