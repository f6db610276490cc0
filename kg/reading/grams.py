"""From an amount of a food to grams."""

from collections.abc import Collection

from kg.reading.measures import GRAMS
from kg.reading.recipe import Measures


def grams_in(
    food: str, unit: str | None, measures: Measures = "us", *, size: str = "", states: Collection[str] = ()
) -> float | None:
    """What one of a unit of a food weighs, or None if that is not known. A piece has no unit."""
    return GRAMS.get(unit or "")
