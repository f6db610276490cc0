"""The stages, their reports and the command line."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pipelines.api import compare, run_pipeline

__all__ = ["compare", "run_pipeline"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'pipelines' has no attribute {name!r}")
    from pipelines import api

    return getattr(api, name)
