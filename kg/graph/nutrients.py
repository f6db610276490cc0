"""The foods' nutrients and weights as facts of the graph. `nutrients.ttl` defines the terms."""

from collections.abc import Iterator

from kg.foods.facts import foods_of
from kg.foods.nutrients import VOLUMES, FoodForm, nutrient_table
from kg.foods.own_figures import overridden, own_figures
from kg.graph.terms import food_node, literal
from kg.reading.measures import MILLILITRES
from kg.tables import Dataset

_TERMS = {"fat": "totalFat", "saturated_fat": "saturatedFat"}  # `fact:fat` is the taste.


def nutrient_facts(dataset: Dataset) -> Iterator[tuple[str, str, str]]:
    """Statements as Turtle spells them. A figure that is not known has none."""
    foods, own = foods_of(dataset), own_figures(dataset.numbers)
    for name in dataset.ingredients:
        form = nutrient_table().usual(foods[name].name) if name in foods else None
        form = overridden(form or FoodForm(name, "", "", {}), own.get(name, {}))
        yield from ((food_node(name), f"fact:{term}", value) for term, value in _facts(form))


def _facts(form: FoodForm) -> Iterator[tuple[str, str]]:
    for nutrient, figure in form.nutrients.items():
        yield _TERMS.get(nutrient, nutrient), _decimal(figure)
    if form.nutrients:
        yield "nutrientSource", literal(form.record)
        yield "nutrientStandIn", str(form.stand_in).lower()
    if form.form:
        yield "nutrientForm", literal(form.form)
    volumes = [portion for portion in form.portions if portion.unit in VOLUMES]
    if volume := min(volumes, key=lambda portion: bool(portion.detail), default=None):
        yield "density", _decimal(volume.grams / MILLILITRES["us"][volume.unit])
        yield "densitySource", literal(volume.source)
    pieces = {portion.detail: portion for portion in form.portions if portion.unit == "each"}
    if piece := pieces.get("") or pieces.get("medium"):
        yield "pieceWeight", _decimal(piece.grams)
        yield "pieceWeightSource", literal(piece.source)


def _decimal(number: float) -> str:
    digits = f"{number:.3f}".rstrip("0")
    return f"{digits}0" if digits.endswith(".") else digits
