"""The figures in the docs that no run's report gives. Each module here is one measure of `mirepoix measure`.

A module has `def measure(setting: Setting) -> Iterator[Result]`, and asks through the public methods.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import NamedTuple

from kg.errors import MirepoixError, did_you_mean


@dataclass(frozen=True)
class Setting:
    run: Path
    data_dir: Path

    def file(self, name: str) -> Path:
        """A file of other people's data, such as "community/indian.jsonl.gz". None of them is shipped."""
        if not (path := self.data_dir / name).exists():
            raise MirepoixError(f"This measure needs {path}. docs/data.md says where it comes from.")
        return path


class Result(NamedTuple):
    what: str
    cases: int
    value: float


def measure_names() -> list[str]:
    return [module.name.replace("_", "-") for module in iter_modules(__path__) if not module.name.startswith("_")]


def findings(name: str, setting: Setting) -> Iterator[Result]:
    if name not in (names := measure_names()):
        raise MirepoixError(f"There is no measure {name!r}.{did_you_mean(name, names)} They are: {', '.join(names)}.")
    return import_module(f"{__name__}.{name.replace('-', '_')}").measure(setting)
