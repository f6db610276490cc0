"""A rating run's `report.html`: its tables and figures."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from kg.runs.files import read_json
from kg.runs.reader import Run
from pipelines.html.page import ACCENT, GREEN, GREY, new_figure, write_page
from pipelines.rating.fit import EVALUATION, PREDICTIONS
from recommender.rating.settings import WELL_RATED

HEADER = (
    "model",
    "validation MSE, weighted",
    "test MSE",
    "÷ the mean's",
    "± (95%)",
    f"÷, {WELL_RATED}+ ratings",
    "MAE",
)
# The poster's training, validation and test loss, on 7,000 Food.com recipes. They are quoted, never used.
_POSTER_LOSSES = {
    "linear-onehot": (0.1958, 0.1893, 0.1719),
    "linear-bert": (0.2114, 0.1998, 0.1840),
    "square-onehot": (0.1181, 0.2028, 0.1866),
    "gaussian-onehot": (0.266, 5.843, 6.962),
    "square-bert": (0.2338, 0.2262, 0.2125),
    "gaussian-bert": (0.0002, 0.3886, 0.3989),
}
_POSTER_MAE = {"linear-onehot": 0.436}


def write_report(run: Run, about: dict[str, Any], out: Path) -> dict[str, Any]:
    evaluation = read_json(run.file(EVALUATION))
    test = pd.read_csv(run.file(PREDICTIONS), usecols=["split", "rating", "prediction"]).query("split == 'test'")
    failure = evaluation["gaussian_failure"]
    write_page(
        out / "report.html",
        "rating/rating.html",
        **about,
        evaluation=evaluation,
        well_rated=WELL_RATED,
        header=HEADER,
        model_rows=model_rows(run),
        poster_rows=_poster_rows(evaluation["models"]),
        coverage_rows=_coverage_rows(evaluation["coverage"]),
        setting_rows=[_settings(model, each) for model, each in evaluation["models"].items() if "penalty" in each],
        failure_rows=failure and _failure_rows(failure["trials"]),
        ratio_figure=ratio_figure(evaluation),
        prediction_figure=prediction_figure(test["rating"].to_numpy(), test["prediction"].to_numpy()),
        failure_figure=failure and failure_figure(failure),
    )
    return {}


def model_rows(run: Run) -> list[tuple[Any, ...]]:
    evaluation, well_rated = read_json(run.file(EVALUATION)), read_json(run.file("metrics.json"))["mse_well_rated"]
    baseline = well_rated["mean"]
    return [
        (
            f"{model} (chosen)" if model == evaluation["best"] else model,
            *(errors[key] for key in ("weighted_validation", "test", "ratio", "ratio_margin")),
            well_rated[model] / baseline if baseline else None,
            errors["mae"],
        )
        for model, errors in evaluation["models"].items()
    ]


def _poster_rows(models: dict[str, Any]) -> list[tuple[Any, ...]]:
    rows = []
    for model in ("mean", *_POSTER_LOSSES):
        ours = models.get(model)
        halves = [ours and ours[part] / 2 for part in ("training", "validation", "test")]
        printed = _POSTER_LOSSES.get(model, (None,) * 3)
        rows.append((model, *halves, ours and ours["mae"], *printed, _POSTER_MAE.get(model)))
    return rows


def _coverage_rows(coverage: dict[str, Any]) -> list[tuple[Any, ...]]:
    return [
        (
            model,
            each["all"],
            "{:.3f} to {:.3f}".format(*each["bounds"]),
            each["well_rated"],
            each["little_rated"],
            each["width"],
        )
        for model, each in coverage.items()
    ]


def _settings(model: str, fitted: dict[str, Any]) -> tuple[str, float, str]:
    kernel, shape = fitted["kernel"], ""
    if kernel and kernel["name"] == "gaussian":
        shape = f"σ = {(kernel['scale'] / kernel['shape'] / 2) ** 0.5:.3g}"
    elif kernel and kernel["name"] == "square":
        shape = f"(x·z / {kernel['scale']:.3g} + {kernel['shape']:g})²"
    return model, fitted["penalty"], shape


def _failure_rows(trials: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
    return [
        (
            f"{raw['sigma']:g}",
            raw["training"],
            raw["test"],
            raw["mean_prediction"],
            centred["training"],
            centred["test"],
        )
        for raw, centred in zip(trials[::2], trials[1::2], strict=True)
    ]


def ratio_figure(evaluation: dict[str, Any]) -> Figure:
    models = {model: errors for model, errors in evaluation["models"].items() if model != "mean"}
    figure = new_figure(height=1 + 0.26 * len(models))
    axes = figure.subplots()
    for row, (model, errors) in enumerate(models.items()):
        colour = ACCENT if model == evaluation["best"] else GREY
        axes.errorbar(errors["ratio"], row, xerr=errors["ratio_margin"], fmt="o", color=colour)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(range(len(models)), list(models))
    axes.set(xlabel="test MSE ÷ that of predicting the mean", ylim=(len(models) - 0.4, -0.6))
    return figure


def prediction_figure(ratings: np.ndarray, predictions: np.ndarray) -> Figure:
    figure = new_figure()
    spread, calibration = figure.subplots(1, 2)
    edges = np.histogram_bin_edges(np.concatenate([ratings, predictions]), 40).tolist()
    spread.hist(ratings, edges, color=GREY, label="ratings")
    spread.hist(predictions, edges, color=ACCENT, histtype="step", label="predictions")
    spread.set(xlabel="rating", ylabel="test recipes")
    spread.legend(frameon=False)
    groups = np.array_split(np.argsort(predictions), min(10, len(ratings) // 2))
    predicted = [predictions[rows].mean() for rows in groups]
    margins = [1.96 * ratings[rows].std(ddof=1) / np.sqrt(len(rows)) for rows in groups]
    calibration.errorbar(predicted, [ratings[rows].mean() for rows in groups], margins, fmt="o", color=ACCENT)
    calibration.plot(predicted, predicted, color=GREY, linewidth=0.8)
    calibration.set(xlabel="mean prediction of a group", ylabel="its mean rating")
    return figure


def failure_figure(failure: dict[str, Any]) -> Figure:
    figure = new_figure()
    axes = figure.subplots()
    for centred, label, colour in (False, "ratings as they are", ACCENT), (True, "ratings less their mean", GREEN):
        sigmas, errors = zip(
            *((t["sigma"], t["test"]) for t in failure["trials"] if t["centred"] == centred), strict=True
        )
        axes.loglog(sigmas, errors, "o-", color=colour, label=label)
    axes.axhline(failure["zero"], color=GREY, linestyle=":", label="predicting 0")
    axes.axhline(failure["mean"], color=GREY, linestyle="--", label="predicting the mean")
    axes.set_xticks(sigmas, [f"{sigma:g}" for sigma in sigmas])
    axes.set_xticks([], minor=True)
    axes.set(xlabel="bandwidth σ", ylabel="test MSE")
    axes.legend(frameon=False)
    return figure
