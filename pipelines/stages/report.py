"""A pipeline run's `report.html`. It holds no time or path, so the same run gives the same page."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from kg.runs.files import read_json
from kg.tables import Dataset
from pipelines.html.page import ACCENT, GREEN, GREY, new_figure, write_page
from pipelines.stages.evaluate import METRICS, WITHHELD
from pipelines.stages.network_figure import CAPTION, network_figure
from pipelines.stages.prepared import Embedded, Prepared, built, embedded, evaluated, example_dish
from recommender.advice.recommender import Recommender
from recommender.data.memory import attribute_types
from recommender.models.registry import EVALUATED

_EXAMPLE_CUISINES = 3


def write_report(path: Path, prepared: Prepared, split: str) -> None:
    run, dataset = prepared.run, prepared.dataset
    model, chef = read_json(run.file(f"{EVALUATED}.json")), Recommender.load(run)
    write_page(
        path,
        "stages/pipeline.html",
        dataset=dataset,
        seed=prepared.seed,
        split=split,
        model=model,
        build=built(run),
        embed=embedded(run),
        evaluation=evaluated(run),
        faithfulness=evaluated(run)["faithfulness"],
        metric_titles=METRICS,
        withheld=WITHHELD,
        attributes=_attribute_rows(dataset),
        curves=_learning_curves(embedded(run), model) if embedded(run)["loss"] else None,
        network=network_figure(dataset),
        network_caption=CAPTION,
        examples=[(dish, chef.suggest(dish, top=5)) for dish in _example_dishes(dataset)],
    )


def _attribute_rows(dataset: Dataset) -> list[tuple[str, int, int, int]]:
    """For each attribute type: the ingredients that have it, its values and its edges."""
    tables = {name: [row for row in dataset.attributes[name].values() if row] for name in attribute_types(dataset)}
    return [(name, len(rows), len(set().union(*rows)), sum(map(len, rows))) for name, rows in tables.items()]


def _example_dishes(dataset: Dataset) -> list[tuple[str, ...]]:
    """The usual example, and for each of the largest cuisines the two ingredients that it uses most beyond the rest."""
    recipes = [recipe for recipe in dataset.recipes if recipe.own] or dataset.recipes
    overall = Counter(name for recipe in recipes for name in recipe.ingredients)
    dishes = [example_dish(dataset)]
    for cuisine, size in Counter(recipe.cuisine for recipe in recipes if recipe.cuisine).most_common(_EXAMPLE_CUISINES):
        uses = Counter(name for recipe in recipes if recipe.cuisine == cuisine for name in recipe.ingredients)
        excess = {name: count / size - overall[name] / len(recipes) for name, count in uses.items()}
        dishes.append(tuple(sorted(excess, key=excess.__getitem__, reverse=True)[:2]))
    return list(dict.fromkeys(dishes))


def _learning_curves(embed: Embedded, model: dict[str, Any]) -> Figure:
    history = model["facts"].get("history")
    figure = new_figure(9.0 if history else 4.0, 2.8)
    panels = figure.subplots(1, 3 if history else 1, squeeze=False)[0]
    _curve(panels[0], f"{embed['model']}: loss", embed["loss"], GREEN)
    if history:
        _curve(panels[1], f"{model['model']}: loss", [epoch["loss"] for epoch in history], ACCENT)
        _curve(panels[2], f"{model['model']}: validation HR@10", [epoch["hit_rate"] for epoch in history], ACCENT)
        panels[2].axvline(model["facts"]["best_epoch"], color=GREY, linestyle="--", linewidth=1)
    return figure


def _curve(axes: Axes, title: str, values: Sequence[float], colour: str) -> None:
    axes.plot(range(1, len(values) + 1), values, color=colour, marker=".", markersize=4)
    axes.set_title(title, fontsize=10)
    axes.set_xlabel("epoch")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, nbins=6))
    axes.spines[["top", "right"]].set_visible(False)
