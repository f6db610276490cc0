"""What `Rater.rate` returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effect:
    ingredient: str  # the line as it was given
    effect: float  # the prediction with this line, less the prediction without it
    known: bool  # whether a training recipe has its food


@dataclass(frozen=True)
class Rating:
    rating: float
    low: float  # the prediction interval, however few people rate the recipe
    high: float
    level: float  # the share of recipes that such an interval is meant to cover
    coverage: float  # the share of test recipes that were inside the interval for their number of ratings
    average: float  # the average training recipe's rating
    scale: float  # the highest possible rating
    effects: tuple[Effect, ...]  # largest first
    model: str
    error_ratio: float  # the model's test MSE over that of always predicting the average
    caveat: str  # how far to trust the prediction, in a sentence or two
    well_rated: tuple[float, float] | None = None  # the narrower interval for a mean of five ratings or more
