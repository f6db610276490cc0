"""From the network's tables for the foods of its recipes to a model of all foods, which reads the graph's memory.

A food in many recipes keeps its own vector, and the memory only says how much of it each attribute type accounts for.
The fewer recipes a food is in, the more it borrows from the memory. One in none has nothing else.
"""

from itertools import product
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.special import logsumexp

from kg.tables import MOLECULE
from recommender.data.experiment import TrainingData
from recommender.data.memory import unit
from recommender.models.base import Tensors
from recommender.models.explicit.attention import train_attention
from recommender.models.explicit.given import as_given
from recommender.models.explicit.model import LEARNED, stored
from recommender.models.explicit.reading import TABLES, MemoryReader, encode
from recommender.models.explicit.regression import Kernels, Regression, shares_explained
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.batches import masked_batches

_RARE = 30.0  # A food in so many recipes borrows half as much as one in none.
_CHOICES = tuple(product((0.0, 0.3), (0.0, 0.4, 0.8, 1.2)))  # how much it gives up of its own, and how much it takes
_UNTRIED_RECIPES = 0.5  # A food in no recipe is as popular as if it were in so many.
_SETS = 1000, 4000  # As many as there are recipes, within these bounds, show how often each food is offered.
_MOST_CELLS = 10_000_000
_RANK = 32  # the axes that are kept of each type's predictions


def complete(
    settings: ExplicitSettings, learned: Tensors, data: TrainingData, seed: int, choice: list[float] | None = None
) -> tuple[Tensors, dict[str, Any]]:
    """All of a model's tensors but the linear term, and facts about them.

    Args:
        learned: the network's weights, with a row for each of `data.warm`.
        choice: how much rare foods borrow. If None, validation chooses.
    """
    counts, memory, width = data.counts, data.memory, len(data.counts)
    inputs, outputs, popularity = (_spread(learned[name], data.warm, width) for name in TABLES)
    encoder = {name: table for name, table in learned.items() if name not in TABLES}
    size = int(np.clip(data.weights.sum(), *_SETS))
    masked = _masked_sample(data, settings.hide, min(size, 2 * _MOST_CELLS // width), seed)
    given = (masked > 0).astype(np.float32)
    p = encode(encoder | {"inputs": inputs}, given)
    centre = p.mean(axis=0)  # What every set has in common is popularity, and no attribute's doing.
    p, popularity = p - centre, popularity + outputs @ centre
    last = "head.bias" if "head.bias" in encoder else "norm.bias"
    encoder[last] = encoder[last] - centre

    sizes, axes = np.linalg.eigh(p.T @ p / len(p))
    spreads = np.sqrt(sizes.clip(min=1e-6 * sizes.max() + 1e-12))
    effects = outputs @ (axes * spreads)  # Their distances are those of the scores that they give.
    kernels = Kernels.of(memory, counts)
    regression = Regression.fit(kernels, effects, counts)
    (parts, level), anchors, keys = regression.predict(effects), kernels.anchors, unit(memory.relations)
    coordinates, along = _main_axes(parts, anchors)
    explained = shares_explained(coordinates[:, anchors] @ along, (effects - level)[anchors])
    along, level = along @ (axes / spreads).T, level @ (axes / spreads).T  # from effects back to vectors
    queries = train_attention(
        keys, coordinates[:, anchors], along, p, masked[:, anchors], counts[anchors], settings.balance
    )
    lengths = np.linalg.norm(coordinates, axis=2)
    reading = queries | {"keys": keys, "axes": along, "directions": unit(coordinates), "sizes": lengths}
    reader = MemoryReader(reading)

    def views(vectors: np.ndarray) -> np.ndarray:
        """What each food scores by its own vector, and by the memory: 2 x sets x foods."""
        return np.stack([vectors @ outputs.T, reader.total(vectors) + vectors @ level.T])

    rates = _Rates(views(p), given, popularity, counts)
    if choice is None and data.validation is not None:
        asked = data.validation.take(np.flatnonzero(counts[data.validation.hidden])[: _MOST_CELLS // width])
        scores = views(encode(encoder | {"inputs": inputs}, asked.given)) if len(asked) else None
        if scores is not None:
            choice = list(max(_CHOICES, key=lambda each: rates.likelihood(each, scores, asked.given, asked.hidden)))
    choice = choice or [0.0, 0.0]
    own, borrowed = _shares(choice, counts)
    molecules = kernels.values[memory.attributes.index(MOLECULE)] if MOLECULE in memory.attributes else outputs[:, :0]
    placed_parts, placed_level = regression.predict(inputs)
    tables = {
        "inputs": as_given(inputs, placed_parts.sum(axis=0) + placed_level, borrowed, data),
        "rest": own[:, None] * outputs + borrowed[:, None] * level,
        "own": own,
        "borrowed": borrowed,
        "popularity": rates.popularity(choice),
        "molecules": molecules,
    }
    facts = {
        "attributes": list(memory.attributes),
        "borrowing": choice,
        "explained": dict(zip(memory.attributes, explained.astype(float).round(4).tolist(), strict=True)),
    }
    kept = {LEARNED + name: table for name, table in learned.items()}
    return stored(encoder | reading | tables) | kept | {"warm": data.warm}, facts


def _main_axes(parts: np.ndarray, anchors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each type's predictions along the axes that they vary most in: slots x foods x rank, and slots x rank x d."""
    known = parts[:, anchors]
    axes = np.linalg.eigh(known.transpose(0, 2, 1) @ known)[1][..., -_RANK:]
    return parts @ axes, np.ascontiguousarray(axes.transpose(0, 2, 1))


class _Rates:
    """Biases under which each food is offered as often as the network offered it, however much it borrows."""

    def __init__(self, views: np.ndarray, given: csr_array, popularity: np.ndarray, counts: np.ndarray) -> None:
        self._views, self._counts, self._given = views, counts, given.nonzero()
        scores = np.where(counts > 0, views[0] + popularity.astype(np.float32), -np.inf)
        scores[self._given] = -np.inf
        self._totals = logsumexp(scores, axis=1, keepdims=True)
        untried = np.log(_UNTRIED_RECIPES * len(scores) / counts.sum())
        self._wanted = np.where(counts > 0, popularity + self._rates(views[0].copy()), untried)

    def popularity(self, choice: Any) -> np.ndarray:
        return (self._wanted - self._rates(self._blend(choice, self._views))).astype(np.float32)

    def likelihood(self, choice: Any, views: np.ndarray, given: csr_array, hidden: np.ndarray) -> float:
        scores = self._blend(choice, views) + np.where(self._counts > 0, self.popularity(choice), -60)
        scores[given.nonzero()] = -60
        return float((scores[np.arange(len(hidden)), hidden] - np.log(np.exp(scores).sum(axis=1))).mean())

    def _blend(self, choice: Any, views: np.ndarray) -> np.ndarray:
        own, borrowed = _shares(choice, self._counts)
        return own * views[0] + borrowed * views[1]

    def _rates(self, scores: np.ndarray) -> np.ndarray:
        scores -= self._totals
        scores[self._given] = -60
        return np.log(np.exp(scores.clip(-60, 60)).sum(axis=0))


def _shares(choice: Any, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each food, the weights of its own vector and of the memory's."""
    rarity = (_RARE / (counts + _RARE)).astype(np.float32)
    return np.where(counts > 0, 1 - choice[0] * rarity, 0), np.where(counts > 0, choice[1] * rarity, 1)


def _masked_sample(data: TrainingData, hide: float, size: int, seed: int) -> csr_array:
    weights = data.weights * (size / data.weights.sum(dtype=np.float64))
    return csr_array(vstack(masked_batches(data.recipes, weights, size, hide, np.random.default_rng([seed, 8]))))


def _spread(table: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    whole = np.zeros((count, *table.shape[1:]), np.float32)
    whole[rows] = table
    return whole
