"""A picture of the flavour network, small enough to read."""

from collections import Counter

import networkx as nx
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from kg.network.flavor import ALPHA, backbone, flavor_network
from kg.tables import MOLECULE, Dataset
from kg.text import printable
from pipelines.html.page import GREY, new_figure

_SHOWN = 70
_BACKBONE_AMONG = 1400  # the most used; so few that the backbone cannot pass its limit of edges
_LONGEST_LABEL = 22
_WIDTH, _HEIGHT, _FONT_SIZE = 9.0, 6.6, 8.5  # inches, and points
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b4fa3", "#8c5a2b", "#a8b820")

CAPTION = (
    f"The flavour network of up to {_SHOWN} of the most used ingredients. Each is joined to the two whose molecules "
    "overlap most with its own (Jaccard), and the strongest further links hold the picture together. A wider line "
    f"is more shared molecules, and a dark line is in the backbone (disparity filter at {ALPHA}). A larger dot is in "
    "more recipes."
)


def network_figure(dataset: Dataset) -> Figure | None:
    """The picture that `CAPTION` describes. None if no two of the most used ingredients share a molecule."""
    molecules = dataset.attributes.get(MOLECULE, {})
    uses = Counter(name for recipe in dataset.recipes for name in recipe.ingredients if molecules.get(name))
    ranked = sorted(uses, key=lambda name: (-uses[name], name))
    candidates = flavor_network(dataset, ranked[: 2 * _SHOWN])
    graph = _sketch(flavor_network(dataset, [name for name in ranked[: 2 * _SHOWN] if candidates[name]][:_SHOWN]))
    if not graph:
        return None
    labels = {name: _label(name) for name in graph}
    places = _layout(graph, labels)
    strong = backbone(dataset, among=ranked[:_BACKBONE_AMONG])

    figure = new_figure(_WIDTH, _HEIGHT + 0.6)
    axes = figure.add_subplot()
    axes.set_axis_off()
    weights = np.array([weight for _, _, weight in graph.edges(data="weight")])
    lines = [(places[first], places[second]) for first, second in graph.edges]
    shades = ["#6b645a" if strong.has_edge(*edge) else "#d5cec2" for edge in graph.edges]
    axes.add_collection(LineCollection(lines, colors=shades, linewidths=0.6 + 2.4 * weights / weights.max(), zorder=1))
    dots, names = [], []
    for category, colour, members in _by_category(graph):
        sizes = [25 + 150 * uses[name] / uses[ranked[0]] for name in members]
        x, y = np.transpose([places[name] for name in members])
        dots.append(axes.scatter(x, y, s=sizes, color=colour, edgecolors="white", zorder=2))
        names.append(_label(category))
    backing = {"facecolor": "white", "alpha": 0.75, "edgecolor": "none", "pad": 0.5}
    for name, (x, y) in places.items():
        axes.text(x, y + 0.1, labels[name], size=_FONT_SIZE, ha="center", bbox=backing, parse_math=False, zorder=3)
    axes.set(xlim=(0, _WIDTH), ylim=(0, _HEIGHT))
    legend = figure.legend(dots, names, loc="outside lower center", ncols=5, frameon=False, fontsize=_FONT_SIZE)
    for text, dot in zip(legend.get_texts(), legend.legend_handles, strict=True):
        text.set_parse_math(False)
        dot.set(sizes=[45])  # type: ignore[union-attr]
    return figure


def _sketch(network: nx.Graph) -> nx.Graph:
    """Each ingredient's two best edges and a spanning forest, without the ingredients that have no edge."""
    sizes = network.nodes(data="molecules")
    for first, second, edge in network.edges(data=True):
        edge["overlap"] = edge["weight"] / (sizes[first] + sizes[second] - edge["weight"])
    sketch = nx.maximum_spanning_tree(network, weight="overlap")
    for name in network:
        sketch.add_edges_from(sorted(network.edges(name, data=True), key=lambda edge: -edge[2]["overlap"])[:2])
    sketch.remove_nodes_from(list(nx.isolates(sketch)))
    return sketch


def _layout(graph: nx.Graph, labels: dict[str, str]) -> dict[str, np.ndarray]:
    """Places in inches: Kamada-Kawai's, then pushed apart until no dot or label covers another."""
    steps = nx.floyd_warshall_numpy(graph, weight=None)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() / 2 + 2  # keeps separate parts near, but apart
    distances = {name: dict(zip(graph, row**0.8, strict=True)) for name, row in zip(graph, steps, strict=True)}
    points = np.array(list(nx.kamada_kawai_layout(graph, dist=distances).values()))
    halves = np.array([(0.06 + 0.0045 * _FONT_SIZE * len(labels[name]), 0.165) for name in graph])
    low, high = halves + 0.05, np.array([_WIDTH, _HEIGHT]) - halves - 0.1
    points = low + (high - low) * (points - points.min(0)) / np.ptp(points, axis=0).clip(min=1e-6)
    order = np.sign(np.subtract.outer(range(len(points)), range(len(points))))[..., None]  # parts equal places
    for _ in range(300):
        offsets = points[:, None] - points  # dots x dots x 2
        overlaps = halves[:, None] + halves - np.abs(offsets)
        covering = (overlaps > 0).all(2, keepdims=True) & (order != 0)
        if not covering.any():
            break
        shortest = overlaps == overlaps.min(2, keepdims=True)
        pushes = covering * shortest * np.sign(offsets + 1e-9 * order) * (overlaps / 2 + 0.005)
        points = (points + pushes.sum(1)).clip(low, high)
    return dict(zip(graph, points, strict=True))


def _by_category(graph: nx.Graph) -> list[tuple[str, str, list[str]]]:
    """The largest categories, each with its colour and members, and then the rest."""
    categories = dict(graph.nodes(data="category"))
    largest = [category for category, _ in Counter(filter(None, categories.values())).most_common(len(_COLOURS))]
    groups = [
        (category, colour, [name for name in graph if categories[name] == category])
        for category, colour in zip(largest, _COLOURS, strict=False)
    ]
    rest = [name for name in graph if categories[name] not in largest]
    return [*groups, ("other", GREY, rest)] if rest else groups


def _label(name: str) -> str:
    text = printable(name)
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
