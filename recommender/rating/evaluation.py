"""Errors and coverage on the test recipes, and two experiments. Errors are unweighted, with no factor 1/2."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.stats import binomtest
from scipy.stats import t as student

from recommender.rating.kernels import Kernel, dots, variance
from recommender.rating.ridge import fit_linear, solve_exactly
from recommender.rating.settings import WELL_RATED
from recommender.rating.study import POSTER_SIZES, Study


def headline_metrics(study: Study) -> dict[str, dict[str, float | None]]:
    """The content of `metrics.json`. A figure is None if no recipe has enough ratings for it."""
    ratings, (training, _, test) = study.corpus.ratings, study.split
    predictions = {"mean": study.predictions["mean"], "best": study.predictions[study.best]}
    predictions |= {model: study.predictions[model] for model in (*study.baselines, *study.members)}
    well_rated, well_trained = _well_rated(study, test), _well_rated(study, training)

    def errors(rows: np.ndarray) -> dict[str, float | None]:
        return {model: _mean(np.square(values[rows] - ratings[rows])) for model, values in predictions.items()}

    well_mean = _mean(ratings[well_trained])
    baseline = None if well_mean is None else _mean(np.square(ratings[well_rated] - well_mean))
    return {"mse": errors(test), "mse_well_rated": errors(well_rated) | {"mean": baseline}}


def model_errors(study: Study, model: str) -> dict[str, Any]:
    ratings, test = study.corpus.ratings, study.split.test
    residuals = study.predictions[model] - ratings
    ratio, margin = error_ratio(np.square(residuals[test]), np.square(ratings[test] - study.mean))
    return {
        **{part: _mean(np.square(residuals[rows])) for part, rows in study.split._asdict().items()},
        "weighted_validation": study.validation_error(model),
        "mae": _mean(np.abs(residuals[test])),
        "ratio": ratio,
        "ratio_margin": margin,
    }


def error_ratio(squares: np.ndarray, baseline: np.ndarray) -> tuple[float, float]:
    """The ratio of two mean errors on the same recipes, and half its 95% confidence interval by the delta method."""
    reference = max(float(baseline.mean()), 1e-12)
    ratio = float(squares.mean()) / reference
    deviation = np.std(squares - ratio * baseline, ddof=1) / reference
    return ratio, float(student.ppf(0.975, len(squares) - 1) * deviation / np.sqrt(len(squares)))


def coverage(study: Study, model: str) -> dict[str, Any]:
    """On test recipes: all of them, and those with many and with few ratings."""
    test, ratings = study.split.test, study.corpus.ratings
    low, high = study.intervals(model)(study.predictions[model], study.corpus.counts)
    covered = (low - 1e-9 <= ratings) & (ratings <= high + 1e-9)
    bounds = binomtest(int(covered[test].sum()), len(test)).proportion_ci(method="wilson")
    return {
        "all": _mean(covered[test]),
        "bounds": [float(bounds.low), float(bounds.high)],
        "well_rated": _mean(covered[_well_rated(study, test)]),
        "little_rated": _mean(covered[test[study.corpus.counts[test] < WELL_RATED]]),
        "width": _mean((high - low)[test]),
    }


def _well_rated(study: Study, rows: np.ndarray) -> np.ndarray:
    return rows[study.corpus.counts[rows] >= WELL_RATED]


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None


SIGMAS = (0.5, 1.0, 1.5, 2.0, 4.0, 8.0)
PENALTY = 0.1  # The poster has none, but stops gradient descent before it fits the training recipes.


def gaussian_failure(study: Study) -> dict[str, Any]:
    """The Gaussian kernel's MSE at fixed bandwidths, with the ratings as they are and less their mean.

    It uses no more recipes than the poster did, and no weights.
    """
    training, _, test = (rows[:most] for rows, most in zip(study.split, POSTER_SIZES, strict=True))
    x, test_x = (study.features["onehot"]([study.corpus.recipes[at] for at in rows]) for rows in (training, test))
    y, test_y = study.corpus.ratings[training], study.corpus.ratings[test]
    offsets = np.array([0, y.mean()])
    products, test_products = dots(x, x), dots(test_x, x)
    trials = []
    for sigma in SIGMAS:
        kernel = Kernel("gaussian", 1, 2 * sigma**2)
        gram, cross = kernel.of_dots(products.copy(), x, x), kernel.of_dots(test_products.copy(), test_x, x)
        betas = solve_exactly(gram, y[:, None] - offsets, np.ones(len(y)), PENALTY)
        fitted, predicted = gram @ betas + offsets, cross @ betas + offsets
        trials += [
            {
                "sigma": sigma,
                "centred": bool(column),
                "training": float(np.mean(np.square(fitted[:, column] - y))),
                "test": float(np.mean(np.square(predicted[:, column] - test_y))),
                "mean_prediction": float(predicted[:, column].mean()),
            }
            for column in (0, 1)
        ]
    return {
        "recipes": len(training),
        "test_recipes": len(test),
        "penalty": PENALTY,
        "distance": float(np.sqrt(2 * variance(x))),
        "mean": float(np.mean(np.square(test_y - y.mean()))),
        "zero": float(np.mean(np.square(test_y))),
        "trials": trials,
    }


def without_weights(study: Study) -> float:
    """The test MSE of `linear-onehot` if every training recipe counts the same."""
    x, (training, _, test) = study.matrices["onehot"], study.split
    regressor = fit_linear(replace(study.problem(x, training), weights=np.ones(len(training))))
    return float(np.mean(np.square(regressor.predict(x[test]).clip(*study.bounds) - study.corpus.ratings[test])))
