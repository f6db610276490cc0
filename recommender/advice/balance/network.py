"""The network of proportions: each asked food attends to the recipe's other lines, and gives its likely grams.

It is written once, for NumPy's arrays and for torch's tensors. `Operations` has the few steps in which they differ.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

LAYERS = 2
HEADS = 4
PEAKS = 5  # logistic distributions in the mixture over log grams
NARROWEST = 0.06  # the least scale of one, so that no amount is ever taken as certain
_BLUR = 0.35  # in log grams, so that the most usual amount is a broad peak and no narrow spike
_HIDDEN = -1e4  # added to the attention score of what may not be seen
_GRID = np.linspace(-8, 8, 641)  # log grams, around the food's usual amount


class Operations(NamedTuple):
    bag: Callable[[Any, Any], Any]  # the sum of a table's rows for the ids along the last axis
    relu: Callable[[Any], Any]
    normed: Callable[[Any], Any]
    softmax: Callable[[Any], Any]


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


NUMPY = Operations(
    lambda table, ids: table[ids].sum(axis=-2),
    lambda x: np.maximum(x, 0),
    lambda x: (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-5),
    softmax,
)


class Inputs(NamedTuple):
    given_traits: Any  # recipes x given x traits
    given_figures: Any
    asked_traits: Any  # recipes x asked x traits
    asked_figures: Any
    sees: Any  # recipes x asked x given, as 0 or 1
    title: Any  # recipes x words


def forward(weights: Mapping[str, Any], inputs: Inputs, do: Operations = NUMPY) -> tuple[Any, Any]:
    """The mixture for each asked food (recipes x asked x 3 PEAKS), and the scores of the kinds of dish."""

    def linear(name: str, x: Any) -> Any:
        return x @ weights[name] + weights[f"{name}.bias"]

    def refined(name: str, x: Any) -> Any:
        return x + linear(f"{name}.down", do.relu(linear(f"{name}.up", do.normed(x))))

    def heads(x: Any) -> Any:
        return x.reshape(*x.shape[:2], HEADS, -1).swapaxes(1, 2)  # recipes x heads x foods x width

    table = weights["traits"]
    given = do.bag(table, inputs.given_traits) + linear("given.figures", inputs.given_figures)
    given = do.normed(refined("given", given))
    asked = do.bag(table, inputs.asked_traits) + linear("asked.figures", inputs.asked_figures)
    asked = asked + do.bag(table, inputs.title)[:, None]
    hidden = (1 - inputs.sees[:, None]) * _HIDDEN
    for layer in range(LAYERS):
        queries = heads(linear(f"{layer}.query", do.normed(asked)))
        keys, values = heads(linear(f"{layer}.key", given)), heads(linear(f"{layer}.value", given))
        scores = queries @ keys.swapaxes(2, 3) / queries.shape[-1] ** 0.5 + hidden
        attention = do.softmax(scores) * inputs.sees[:, None]  # A food that sees nothing gets nothing.
        asked = asked + linear(f"{layer}.out", (attention @ values).swapaxes(1, 2).reshape(asked.shape))
        asked = refined(str(layer), asked)
    return linear("mixture", do.normed(asked)), linear("kind", do.relu(linear("dish", given.mean(1))))


class Mixtures:
    """A distribution over log grams for each of some foods."""

    def __init__(self, outputs: np.ndarray, origins: np.ndarray) -> None:
        shares, centres, scales = np.split(outputs.astype(float), 3, axis=-1)
        self._shares = softmax(shares)
        self._centres = centres
        self._scales = NARROWEST + np.exp(scales - 1)
        self._origins = origins

    def log_density(self, logs: np.ndarray, blur: float = 0.0) -> np.ndarray:
        """At log grams whose last axis is the foods'. `blur` widens each peak."""
        scales = np.hypot(self._scales, blur)
        distance = np.abs((logs - self._origins)[..., None] - self._centres) / scales
        return np.logaddexp.reduce(np.log(self._shares / scales) - distance - 2 * np.log1p(np.exp(-distance)), axis=-1)

    def below(self, logs: np.ndarray) -> np.ndarray:
        """The chance of less than these log grams."""
        distance = ((logs - self._origins)[..., None] - self._centres) / self._scales
        return (self._shares * (1 + np.tanh(distance / 2)) / 2).sum(axis=-1)

    def ranges(self, tail: float) -> np.ndarray:
        """foods x 3, in grams: the low end, the most usual amount, and the high end. `tail` lies beyond each end.

        Where cooks take either a spoonful or a cup, the most usual amount is one of them, and the median is neither.
        """
        logs = _GRID[:, None] + self._origins
        low, high = np.transpose([np.interp((tail, 1 - tail), curve, _GRID) for curve in self.below(logs).T])
        usual = _GRID[self.log_density(logs, _BLUR).argmax(axis=0)].clip(low, high)
        return np.exp(np.stack([low, usual, high], axis=1) + self._origins[:, None])
