"""A benchmark run's `report.html`."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from kg.tables import Dataset
from pipelines.benchmark import printed
from pipelines.benchmark.fits import EXPLICIT
from pipelines.benchmark.tables import Rows
from pipelines.html.page import ACCENT, GREEN, GREY, new_figure, write_page


def write_report(path: Path, dataset: Dataset, about: Mapping[str, Any], tables: Mapping[str, Rows]) -> None:
    figures = {
        "completion": _completion_figure(tables["completion"]),
        "roc": _roc_figure(tables["roc"]),
        "attention": _attention_figure(tables["attention"]),
        "history": _history_figure(tables["history"], about["seed"]),
    }
    content = {"about": about, "tables": tables, "figures": figures, "printed": printed, "grouped": grouped}
    write_page(path, "benchmark/benchmark.html", dataset=dataset, **content)


def grouped(rows: Rows, key: str) -> dict[Any, Rows]:
    """The rows by their value of `key`, in the order of first appearance."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return dict(groups)


def _completion_figure(rows: Rows) -> Figure:
    figure = new_figure(height=1 + 0.24 * len(rows))
    axes = figure.subplots()
    for row in sorted(rows, key=lambda row: row["hr@10"]):
        axes.barh(row["model"], row["hr@10"], color=ACCENT if row["model"] == "explicit" else GREY)
        axes.hlines(row["model"], row["hr@10_low"], row["hr@10_high"], color="black")
    if beside := [row for row in rows if row["printed_hr@10"] is not None]:
        points = [row["printed_hr@10"] for row in beside], [row["model"] for row in beside]
        axes.scatter(*points, marker="D", color="white", edgecolor=GREEN, linewidth=2, zorder=3, label="printed")
        axes.legend(loc="lower right")
    axes.set_xlabel("HR@10")
    return figure


def _roc_figure(rows: Rows) -> Figure | None:
    """The paper draws its explicit model. If neither of ours was fitted, the first model that was takes its place."""
    by_model = grouped(rows, "model")
    models = [model for model in EXPLICIT if model in by_model] or list(by_model)[:1]
    if not models:
        return None
    figure = new_figure(3.8 * len(models), 3.6)
    for axes, model in zip(figure.subplots(1, len(models), squeeze=False)[0], models, strict=True):
        for kind, points in grouped(by_model[model], "kind").items():
            x, y = ([0, *(point[f"{side}_positive_rate"] for point in points)] for side in ("false", "true"))
            axes.plot(x, y, label=f"{kind}, AUC {points[0]['auc']:.3f}")
        axes.plot([0, 1], [0, 1], ":", color=GREY)
        axes.set(title=model, xlabel="false positive rate", ylabel="true positive rate")
        axes.legend(loc="lower right", fontsize="small")
    return figure


def _attention_figure(rows: Rows) -> Figure | None:
    by_model = grouped(rows, "model")
    if not by_model:
        return None
    figure = new_figure(4.2 * len(by_model), 4)
    for axes, model in zip(figure.subplots(1, len(by_model), squeeze=False)[0], by_model, strict=True):
        pairs = grouped(by_model[model], "candidate")
        weights = [[cell["attention"] for cell in cells] for cells in pairs.values()]
        axes.imshow(weights, cmap="Oranges", vmin=0, vmax=1, aspect="auto")
        for y, line in enumerate(weights):
            for x, weight in enumerate(line):
                axes.text(x, y, f"{weight:.2f}", ha="center", va="center", color="white" if weight > 0.6 else "black")
        attributes = list(grouped(by_model[model], "attribute"))
        axes.set_xticks(range(len(attributes)), attributes, rotation=25, ha="right", parse_math=False)
        axes.set_yticks(range(len(pairs)), [f"{rows[0]['given']} + {candidate}" for candidate in pairs])
        axes.set_title(model)
    return figure


def _history_figure(rows: Rows, seed: int) -> Figure | None:
    curves = grouped([row for row in rows if row["seed"] == seed and "." not in row["fit"]], "fit")
    if not curves:
        return None
    figure = new_figure(height=3.6)
    axes = figure.subplots()
    for name, epochs in curves.items():
        axes.plot(*([epoch[key] for epoch in epochs] for key in ("seconds", "hit_rate")), ".-", label=name)
    axes.set(xscale="log", xlabel="seconds of training on one thread", ylabel="validation HR@10")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    figure.legend(loc="outside right center", fontsize="small", frameon=False)
    return figure
