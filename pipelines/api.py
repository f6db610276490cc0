"""The whole pipeline, and the measuring of anyone's model, from Python."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from scipy.sparse import csr_array, issparse

from kg.errors import MirepoixError
from kg.inputs.options import UserData
from kg.runs.reader import Run
from pipelines.config import Config
from pipelines.request import Request
from pipelines.stages.chain import run_stages
from pipelines.stages.evaluate import measure, queries_for, with_baselines
from pipelines.stages.guards import too_few_to_measure
from pipelines.stages.prepared import Prepared
from recommender.data.experiment import SplitMethod
from recommender.models.registry import EVALUATED, load_model

if TYPE_CHECKING:
    from pandas import DataFrame

PathName = str | PathLike[str]


def run_pipeline(
    dataset: str | None = None,
    *,
    data_dir: PathName | None = None,
    out: PathName | None = None,
    seed: int = 0,
    model: str = "explicit",
    split: SplitMethod = "distinct",
    config: PathName | Mapping[str, Any] | None = None,
    device: str = "cpu",
    recipes: "PathName | DataFrame | None" = None,
    add_weight: float | None = None,
    attributes: "PathName | DataFrame | None" = None,
    names: PathName | None = None,
    diets: PathName | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    start_from: PathName | None = None,
    pairings: "PathName | DataFrame | None" = None,
) -> Path:
    """Do what `mirepoix full` does with the same options, and return the run folder.

    `recipes`, `attributes` and `pairings` may be DataFrames, and `config` a dictionary of tables, such as
    `{"explicit": {"epochs": 10}}`.

    Raises:
        kg.MirepoixError: for bad input, with the cause and the remedy.
    """
    settings = Config.load(config) if isinstance(config, str | PathLike) else Config.of(config or {})
    user = UserData(
        _path(recipes),
        _path(attributes),
        _path(names),
        add_weight,
        columns or {},
        sheet,
        encoding,
        _path(diets),
        _path(pairings),
    )
    request = Request(
        dataset, _path(data_dir), _path(out), seed, model, split, settings, device, user, _path(start_from)
    )
    return run_stages(request, "full").root


class Completer(Protocol):
    """What `compare` needs of a model. Both matrices hold zeros and ones, with a column for each ingredient."""

    def fit(self, recipes: csr_array, ingredients: list[str]) -> object: ...

    def score(self, sets: csr_array) -> np.ndarray: ...


def compare(run: PathName, models: Mapping[str, Completer]) -> "DataFrame":
    """Fit each of `models` on the run's training recipes, and measure it on the run's own test queries.

    Returns:
        A row for each of the run's models and each of `models`. The columns are those of `metrics.json`, the 95%
        interval of HR@10 (`hr@10_low`, `hr@10_high`), and the paired difference in HR@10 from the run's own model
        (`difference`, `difference_low`, `difference_high`).

    Raises:
        kg.MirepoixError: if the run is a pack or has too few test recipes, or a model's scores are of no use.
    """
    from pandas import DataFrame

    opened = Run.open(run, "pipeline")
    opened.refuse_pack("Comparing models")
    own = load_model(opened, EVALUATED)
    prepared = Prepared(opened, opened.manifest["seed"])
    if problem := too_few_to_measure(prepared.dataset):
        raise MirepoixError(problem)
    rivals = with_baselines(own, prepared, Config.of(opened.manifest["config"]), "cpu")
    scorers = {name: model.score for name, model in rivals.items()}
    for name, model in models.items():
        if name in scorers:
            raise MirepoixError(f"The run has a model called {name!r} already. Give yours another name.")
        if isinstance(model, type) or not all(callable(getattr(model, call, None)) for call in ("fit", "score")):
            raise MirepoixError(f"{name!r} must be an object with fit(recipes, ingredients) and score(sets).")
    for name, model in models.items():
        model.fit(prepared.experiment.train.recipes.copy(), list(prepared.dataset.ingredients))
        scorers[name] = partial(_checked_scores, name, model)
    found, rows = measure(scorers, prepared.experiment, queries_for(own, prepared.experiment)), {}
    for name, metrics in found["metrics"].items():
        hits, lead = found["intervals"][name]["hr@10"], found["leads"].get(name, {"mean": 0, "low": 0, "high": 0})
        rows[name] = metrics | {"hr@10_low": hits["low"], "hr@10_high": hits["high"], "difference": 0 - lead["mean"]}
        rows[name] |= {"difference_low": 0 - lead["high"], "difference_high": 0 - lead["low"]}
    return DataFrame.from_dict(rows, orient="index").rename_axis("model")


def _checked_scores(name: str, model: Completer, sets: csr_array) -> np.ndarray:
    scores: Any = model.score(sets.copy())
    scores = np.array(scores.toarray() if issparse(scores) else scores, np.float64)
    if scores.shape != sets.shape or not np.isfinite(scores).all():
        raise MirepoixError(
            f"{name!r} must give a finite score for each set and ingredient, in an array of shape {sets.shape}. "
            f"It gave one of shape {scores.shape}, with {np.count_nonzero(~np.isfinite(scores)):,} that are not finite."
        )
    return scores


def _path(source: Any) -> Any:
    return Path(source).expanduser() if isinstance(source, str | PathLike) else source
