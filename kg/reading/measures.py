"""The sizes of units. Cups, spoons and pints depend on whose measures a recipe uses."""

from kg.reading.recipe import Measures

GRAMS = {"mg": 0.001, "g": 1.0, "kg": 1000.0, "oz": 28.3495, "lb": 453.592}
INCHES = {"inch": 1.0, "cm": 1 / 2.54, "mm": 1 / 25.4}

_METRIC = {"ml": 1.0, "cl": 10.0, "dl": 100.0, "l": 1000.0}
_IMPERIAL = {"fl oz": 28.4131, "pint": 568.261, "quart": 1136.52, "gallon": 4546.09}
_US = {"fl oz": 29.5735, "pint": 473.176, "quart": 946.353, "gallon": 3785.41}
MILLILITRES: dict[Measures, dict[str, float]] = {
    "us": {**_METRIC, **_US, "tsp": 4.92892, "dsp": 9.85784, "tbsp": 14.78676, "cup": 236.588},
    "metric": {**_METRIC, **_IMPERIAL, "tsp": 5.0, "dsp": 10.0, "tbsp": 15.0, "cup": 250.0},
    "australian": {**_METRIC, **_IMPERIAL, "tsp": 5.0, "dsp": 10.0, "tbsp": 20.0, "cup": 250.0},
}


def convert(number: float, unit: str | None, to: str | None, measures: Measures = "us") -> float | None:
    """None unless both are weights, both are volumes, or they are the same.

    >>> convert(3, "tbsp", "ml", "australian"), convert(1, "cup", "g")
    (60.0, None)
    """
    if unit == to:
        return number
    for sizes in (GRAMS, MILLILITRES[measures]):
        if unit in sizes and to in sizes:
            return number * sizes[unit] / sizes[to]
    return None
