"""The whole pipeline, from Python."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.inputs.options import UserData
from pipelines.config import Config
from pipelines.request import Request
from pipelines.stages.chain import run_stages
from recommender.data.experiment import SplitMethod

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
) -> Path:
    """Do what `python -m pipelines.full` does with the same options, and return the run folder.

    `recipes` and `attributes` may be DataFrames, and `config` a dictionary of tables: `{"explicit": {"epochs": 10}}`.

    Raises:
        kg.MirepoixError: for bad input, with the cause and the remedy.
    """
    settings = Config.load(config) if isinstance(config, str | PathLike) else Config.of(config or {})
    user = UserData(_path(recipes), _path(attributes), _path(names), add_weight, columns or {}, sheet, encoding)
    request = Request(dataset, _path(data_dir), _path(out), seed, model, split, settings, device, user, _path(diets))
    return run_stages(request, "full").root


def _path(source: Any) -> Any:
    return Path(source).expanduser() if isinstance(source, str | PathLike) else source
