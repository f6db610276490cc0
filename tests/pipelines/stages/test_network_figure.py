from dataclasses import replace
from itertools import combinations

from kg.sources.catalogue import load_dataset
from kg.tables import CATEGORY, MOLECULE, Dataset, RecipeRow
from pipelines.html.page import data_uri
from pipelines.stages.network_figure import network_figure


def dataset(molecules):
    names = tuple(sorted(molecules))
    return Dataset(
        "", names, {MOLECULE: molecules, CATEGORY: dict.fromkeys(names, ("_$^$",))}, (RecipeRow("1", names),)
    )


def test_no_label_covers_another():
    figure = network_figure(load_dataset("starter"))
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) > 60 and not any(first.overlaps(second) for first, second in combinations(boxes, 2))


def test_odd_names_and_separate_parts_are_drawn():
    figure = network_figure(dataset({"$^$": ("m",), "b\x1b": ("m",), "c" * 99: ("n",), "d": ("n",), "alone": ("o",)}))
    assert {text.get_text() for text in figure.axes[0].texts} == {"$^$", "b\\x1b", "c" * 21 + "…", "d"}
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["_$^$"]
    assert data_uri(figure).startswith("data:image/png")


def test_one_edge_is_a_picture_and_none_is_not():
    pair = dataset({"a": ("m",), "b": ("m",)})
    assert len(network_figure(pair).axes[0].texts) == 2
    assert network_figure(replace(pair, attributes={})) is None
