"""What a pipeline is asked to do, checked before any work starts."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import get_args

from kg.devices import check_device
from kg.errors import MirepoixError, did_you_mean
from kg.inputs import limits
from kg.inputs.options import UserData
from kg.inputs.streams import check_size
from kg.sources.catalogue import DATASETS
from pipelines.base import Base
from pipelines.config import Config
from recommender.data.experiment import SplitMethod
from recommender.models.registry import ADAPTED, model_class


@dataclass(frozen=True)
class Request:
    dataset: str | None = None  # None is the starter set, unless the run folder holds other data
    data_dir: Path | None = None
    out: Path | None = None
    seed: int = 0
    model: str = "explicit"
    split: SplitMethod = "distinct"
    config: Config = field(default_factory=Config)
    device: str = "cpu"
    user: UserData = field(default_factory=UserData)
    start_from: Path | None = None  # a run or a pack whose model is adapted to the user's recipes

    def __post_init__(self) -> None:
        if not isinstance(self.model, str):
            raise MirepoixError("model takes a name. To measure a model of your own, use pipelines.compare.")
        if self.base:
            self._check_start(self.base)
        _check_choice("data set", self.dataset_name, DATASETS)
        _check_choice("split", self.split, get_args(SplitMethod))
        if type(self.seed) is not int or not 0 <= self.seed < 2**31:
            raise MirepoixError(f"The seed must be a whole number from 0 to {2**31 - 1}, not {self.seed!r}.")
        for option, source in self.user.given.items():
            if isinstance(source, Path):
                _check_input(option, source)
        recipes = self.user.recipes
        if isinstance(recipes, Path) and self.folder().resolve().is_relative_to(recipes.resolve()):
            raise MirepoixError(
                f"The run {self.folder()} is inside {recipes}, so its files would be read as recipes. "
                "Give --out a folder outside it."
            )
        model_class(self.model)
        check_device(self.device)

    def _check_start(self, base: Base) -> None:
        if not self.user.given:
            raise MirepoixError(
                "--start-from adapts a model to your own data. Give --recipes, --pairings, --attributes or --diets."
            )
        if self.dataset is not None or self.user.add_weight is not None or self.model != "explicit":
            raise MirepoixError(
                "--start-from takes the foods and the model from that run. "
                "Leave out --dataset, --add-weight and --model."
            )
        if self.folder().resolve() == base.run.root.resolve():
            raise MirepoixError(f"This would replace {base.run.root}, which it starts from. Give another --out.")

    @cached_property
    def base(self) -> Base | None:
        return None if self.start_from is None else Base.open(self.start_from)

    @property
    def model_name(self) -> str:
        return ADAPTED if self.base else self.model

    @property
    def dataset_name(self) -> str:
        if self.base:
            return self.base.run.manifest["dataset"]
        return "starter" if self.dataset is None else self.dataset

    def folder(self, suffix: str = "") -> Path:
        """`out` if it was given, otherwise `runs/<dataset>` or `runs/<dataset>-<suffix>`."""
        if self.out is not None:
            return self.out.expanduser()
        suffix = ADAPTED if self.base else suffix
        return Path("runs", f"{self.dataset_name}-{suffix}" if suffix else self.dataset_name)


def _check_choice(what: str, name: str, choices: tuple[str, ...]) -> None:
    if name not in choices:
        hint = did_you_mean(str(name), choices)
        raise MirepoixError(f"There is no {what} {name!r}.{hint} Choose from {', '.join(choices)}.")


def _check_input(option: str, path: Path) -> None:
    """A file is read twice, first for its checksum, so a pipe will not do and the size is checked here."""
    if not path.exists():
        raise MirepoixError(f"{path} does not exist. Check the path given as --{option}.")
    if path.is_file():
        check_size(path.name, path.stat().st_size, limits.TABLE_BYTES)
    elif not (path.is_dir() and option == "recipes"):
        raise MirepoixError(f"{path} is a {'folder' if path.is_dir() else 'pipe or device'}. Give --{option} a file.")
