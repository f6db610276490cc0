"""What goes with a set of ingredients, and why."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg.collector import collector_paused
from kg.errors import MirepoixError

if TYPE_CHECKING:
    from recommender.advice.recommender import Recommender
    from recommender.rating.rater import Rater

__all__ = ["MirepoixError", "Rater", "Recommender"]

_HOMES = {"Recommender": "recommender.advice.recommender", "Rater": "recommender.rating.rater"}


def __getattr__(name: str) -> Any:
    if name in _HOMES:  # Imported on first use, so that `--help` stays quick.
        with collector_paused():
            return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'recommender' has no attribute {name!r}")
