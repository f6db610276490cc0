"""Split conformal prediction intervals. Ratings are skewed, so each end has its own distance from the prediction."""

import math
from dataclasses import dataclass

import numpy as np

from recommender.rating.settings import WELL_RATED


@dataclass(frozen=True)
class Interval:
    below: float
    above: float
    scale: float

    @classmethod
    def calibrate(cls, residuals: np.ndarray, level: float, scale: float) -> "Interval":
        """From ratings less predictions on held-out recipes. With too few of them, the interval is the whole scale."""
        ordered = np.sort(residuals)
        outside = _outside(len(ordered), level)
        if outside == 0:
            return cls(scale, scale, scale)
        return cls(max(0.0, -float(ordered[outside - 1])), max(0.0, float(ordered[-outside])), scale)

    def __call__(self, predictions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return (predictions - self.below).clip(0, self.scale), (predictions + self.above).clip(0, self.scale)


@dataclass(frozen=True)
class Intervals:
    """The mean of a few ratings strays further than that of many, so one interval cannot fit both."""

    general: Interval  # holds whatever the number of ratings
    well_rated: Interval | None = None

    @classmethod
    def calibrate(cls, residuals: np.ndarray, counts: np.ndarray, level: float, scale: float) -> "Intervals":
        """`general` has the widest ends of three groups: many ratings, few, and an unknown number.

        A group that is too small for an interval of its own has that of all the recipes.
        """
        many = counts >= WELL_RATED
        groups = [residuals[rows] for rows in (many, counts < WELL_RATED, np.isnan(counts)) if rows.any()]
        parts = [Interval.calibrate(each if _outside(len(each), level) else residuals, level, scale) for each in groups]
        general = Interval(max(part.below for part in parts), max(part.above for part in parts), scale)
        return cls(general, parts[0] if _outside(int(many.sum()), level) and parts[0] != general else None)

    def __call__(self, predictions: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """The low ends and the high ends, each recipe's for its number of ratings."""
        narrow = self.well_rated or self.general
        return np.where(counts >= WELL_RATED, narrow(predictions), self.general(predictions))


def _outside(size: int, level: float) -> int:
    """The place of each end among that many sorted residuals, counted from its own side."""
    return math.floor((size + 1) * (1 - level) / 2 + 1e-9)
