"""From a set of foods to its vector p, and from p to what the memory says of each candidate. All in NumPy."""

from itertools import count, takewhile

import numpy as np
from scipy.sparse import csr_array

from recommender.models.base import Tensors

SMALLEST_SIZE = 1e-5
TABLES = ("inputs", "outputs", "popularity")  # the network's weights that have a row for each ingredient


def _gelu(rows: np.ndarray) -> np.ndarray:
    """Its tanh form, which is within 0.0005 of the exact one that training has."""
    return rows * (1 + np.tanh(0.7978846 * rows * (1 + 0.044715 * rows * rows))) / 2


def encode(tensors: Tensors, sets: csr_array) -> np.ndarray:
    """p, sets x d. A block may have a gate, and the network a head that changes the width."""

    def linear(layer: str, rows: np.ndarray) -> np.ndarray:
        return rows @ tensors[f"{layer}.weight"].T + tensors[f"{layer}.bias"]

    def norm(layer: str, rows: np.ndarray) -> np.ndarray:
        centred = rows - rows.sum(axis=1, keepdims=True) / rows.shape[1]
        variance = (centred * centred).sum(axis=1, keepdims=True) / rows.shape[1]
        return centred / np.sqrt(variance + 1e-5) * tensors[f"{layer}.weight"] + tensors[f"{layer}.bias"]

    state = sets @ tensors["inputs"] + tensors["start"]
    for block in takewhile(lambda name: f"{name}.up.bias" in tensors, map("blocks.{}".format, count())):
        normed = norm(f"{block}.norm", state)
        inner = linear(f"{block}.up", normed)
        if f"{block}.gate.bias" in tensors:
            gate = linear(f"{block}.gate", normed)
            inner *= gate * (1 + np.tanh(gate / 2)) / 2
        else:
            inner = _gelu(inner)
        state = state + linear(f"{block}.down", inner)
    state = norm("norm", state)
    return linear("head", state) if "head.bias" in tensors else state


def add_rows(sets: csr_array, weights: np.ndarray, cells: np.ndarray, to: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """For each set, the weighted sum of its foods' rows of a square sparse table: sets x foods.

    It is `weighted sets @ csr_array((cells, to, starts))`, which for one set spends its time on checks.
    """
    first = starts[sets.indices].astype(np.int64)
    lengths = starts[sets.indices + 1] - first
    places = np.arange(lengths.sum()) + np.repeat(first - (np.cumsum(lengths) - lengths), lengths)
    count, width = sets.shape
    flat = np.repeat(rows_of(sets) * width, lengths) + to[places]
    sums = np.bincount(flat, np.repeat(weights, lengths) * cells[places], count * width)
    return sums.astype(np.float32).reshape(count, width)


def rows_of(sets: csr_array) -> np.ndarray:
    """The set of each stored food."""
    return np.repeat(np.arange(sets.shape[0]), np.diff(sets.indptr))


class MemoryReader:
    """Each type's predictions f_a lie along a few `axes` of its own, so a read is a small product.

    The softmax of a set's term plus a candidate's is a product of two, and the candidate's is worked out once.
    """

    def __init__(self, tensors: Tensors) -> None:
        self._axes = tensors["axes"]  # slots x rank x d
        self._set_keys = tensors["keys"] @ tensors["set_query.weight"]  # slots x d
        self._tensors = tensors
        if "logits" in tensors:  # They may be given outright.
            logits, values = tensors["logits"], tensors["values"]
        else:
            sizes, values = tensors["sizes"], tensors["directions"] * tensors["sizes"].sum(axis=0)[:, None]
            along = self._axes @ (tensors["keys"] @ tensors["candidate_query.weight"]).T  # slots x rank x slots
            logits = (sizes[..., None] * (tensors["directions"] @ along)).sum(axis=0).T
            logits = logits + np.log(np.maximum(sizes, SMALLEST_SIZE))
        self._of_candidate = np.exp(logits - logits.max(axis=0))  # slots x foods
        self._values = np.ascontiguousarray(values.transpose(0, 2, 1))  # slots x rank x foods
        self._values *= self._of_candidate[:, None]

    def read(self, p: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """read_a and attention_a, each slots x sets x foods."""
        of_set = self._of_set(p)
        share = of_set[:, :, None] / (of_set.T @ self._of_candidate)
        return share * (p @ self._axes.transpose(0, 2, 1) @ self._values), share * self._of_candidate[:, None]

    def total(self, p: np.ndarray) -> np.ndarray:
        """The sum of read_a, sets x foods, in one product."""
        of_set, (slots, rank, foods) = self._of_set(p), self._values.shape
        asked = (of_set[:, :, None] * (p @ self._axes.transpose(0, 2, 1))).transpose(1, 0, 2)
        flat = asked.reshape(len(p), slots * rank) @ self._values.reshape(slots * rank, foods)
        return flat / (of_set.T @ self._of_candidate)

    def placed(self) -> np.ndarray:
        """The sum of f_a, foods x d: where the memory alone puts each food."""
        parts = self._tensors["sizes"][..., None] * self._tensors["directions"]
        return np.tensordot(parts, self._axes, ((0, 2), (0, 1)))

    def _of_set(self, p: np.ndarray) -> np.ndarray:
        logits = self._set_keys @ p.T
        return np.exp(logits - logits.max(axis=0))
