"""A rating run's `model/`: the chosen models and all that they need to read a recipe, as JSON and safetensors."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save
from scipy.sparse import csr_array

from kg.runs.files import read_json, write_json
from kg.runs.reader import Run
from recommender.rating.encoder import Encoder
from recommender.rating.features import Embedder, Features, TermFeatures, VectorFeatures
from recommender.rating.intervals import Interval
from recommender.rating.kernels import Kernel
from recommender.rating.ridge import Regressor
from recommender.rating.settings import ENCODERS

_INDEX, _TENSORS = "model/rater.json", "model/rater.safetensors"
_INTERVALS = ("interval", "well_rated")
_CSR = ("data", "indices", "indptr")


@dataclass(frozen=True)
class ChosenModel:
    """A model that was chosen on validation, with its record on the test recipes."""

    model: str
    members: list[str]
    interval: Interval
    coverage: float
    ratio: float
    ratio_margin: float
    well_rated: Interval | None = None


@dataclass(frozen=True)
class CorpusFacts:
    average: float
    bounds: tuple[float, float]  # of the training ratings
    level: float
    test_recipes: int
    foods: list[str]  # of the training recipes


@dataclass(frozen=True)
class SavedRater:
    facts: CorpusFacts
    choices: Mapping[str, ChosenModel]  # for "lines" with amounts, and for "names" unless every model reads amounts
    regressors: Mapping[str, Regressor]
    features: Mapping[str, Features]

    def save(self, run_folder: Path) -> None:
        tensors, vocabularies, regressors = {}, {}, {}
        for kind, features in self.features.items():
            if isinstance(features, TermFeatures):
                vocabularies[kind] = features.vocabulary
            else:
                tensors[f"{kind}/centre"] = features.centre
                features.embedder.save(run_folder / "model" / kind)
        for name, regressor in self.regressors.items():
            kernel, basis = regressor.kernel, regressor.basis
            regressors[name] = {
                "intercept": regressor.intercept,
                "penalty": regressor.penalty,
                "kernel": kernel and asdict(kernel),
            }
            tensors[f"{name}/coefficients"] = regressor.coefficients
            if isinstance(basis, np.ndarray):
                tensors[f"{name}/basis"] = basis
            elif basis is not None:
                tensors |= {f"{name}/{part}": getattr(basis, part) for part in (*_CSR, "shape")}
        index = {
            "facts": asdict(self.facts),
            "choices": {given: asdict(choice) for given, choice in self.choices.items()},
            "regressors": regressors,
            "features": {kind: vocabularies.get(kind) for kind in self.features},
        }
        write_json(run_folder / _INDEX, index, indent=None)
        (run_folder / _TENSORS).write_bytes(save({key: np.ascontiguousarray(each) for key, each in tensors.items()}))

    @classmethod
    def load(cls, run: Run) -> "SavedRater":
        index, tensors = read_json(run.file(_INDEX)), load_file(run.file(_TENSORS))
        regressors = {}
        for name, about in index["regressors"].items():
            basis = tensors.get(f"{name}/basis")
            if f"{name}/shape" in tensors:
                basis = csr_array(tuple(tensors[f"{name}/{part}"] for part in _CSR), tuple(tensors[f"{name}/shape"]))
            kernel = about["kernel"] and Kernel(**about["kernel"])
            coefficients = tensors[f"{name}/coefficients"]
            regressors[name] = Regressor(coefficients, about["intercept"], about["penalty"], kernel, basis)
        features: dict[str, Features] = {
            kind: TermFeatures(kind, terms)
            if terms
            else VectorFeatures(_embedder(run, kind), tensors[f"{kind}/centre"])
            for kind, terms in index["features"].items()
        }
        choices = {
            given: ChosenModel(**about | {key: Interval(**about[key]) for key in _INTERVALS if about.get(key)})
            for given, about in index["choices"].items()
        }
        return cls(CorpusFacts(**index["facts"]), choices, regressors, features)


def _embedder(run: Run, kind: str) -> Embedder:
    names = [name for stage in run.manifest["stages"].values() for name in stage["files"]]
    paths = [run.file(name) for name in names if name.startswith(f"model/{kind}/")]
    folder = min(paths, key=lambda path: len(path.parts)).parent
    if kind in ENCODERS:
        return Encoder(str(folder))
    from recommender.rating.graph_vectors import GraphVectors

    return GraphVectors(kind, Run.open(folder))
