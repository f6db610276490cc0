"""All that a run has learned about amounts, as it is stored and asked."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np
from safetensors.numpy import load_file, save

from kg.runs.reader import LARDER
from recommender.advice.balance.encoding import Scene, Traits, batch_size, figures, log_grams, makeups
from recommender.advice.balance.network import Inputs, Mixtures, forward, softmax
from recommender.advice.balance.portions import WeighedFood
from recommender.advice.kitchen import Kitchen

PROPORTIONS_FILE = "extras/proportions.safetensors"

_LOADED: "WeakKeyDictionary[Kitchen, Proportions]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Customs:
    """What was counted in the recipes, and set on some that the network did not learn from."""

    usual: dict[str, float]  # trait -> the log of its median grams
    words: list[str]  # of titles
    kinds: list[str]  # of dish, in the network's order. "" is any other.
    lines: dict[str, int]  # food -> the weighed lines that call for it
    measures: dict[str, tuple[str, list[str | None]]]  # trait -> its usual form, and its units from the commonest
    levels: dict[str, dict[str, list[float]]]  # group of dishes -> salt, sugar, fat or acid -> its percentiles
    spoons: dict[str, float]  # a number -> the log of how much more readily it is written before tsp than tbsp
    tail: float = 0.1  # the chance, by the network, that leaves a tenth of real amounts beyond each end of a range
    suspicion: float = 0.0  # the evidence from which an amount is called a slip


class Proportions:
    def __init__(self, weights: dict[str, np.ndarray], customs: Customs) -> None:
        self.weights, self.customs = weights, customs
        self.lexicon = Traits(customs.usual, customs.words)

    @classmethod
    def read(cls, path: Path) -> Self:
        weights = load_file(path)
        customs = Customs(**json.loads(weights.pop("customs").tobytes()))
        return cls(weights, customs)

    def save(self, path: Path) -> None:
        customs = json.dumps(asdict(self.customs), separators=(",", ":")).encode()
        path.write_bytes(save({**self.weights, "customs": np.frombuffer(customs, np.uint8)}))

    def for_more(self, asked: Sequence[WeighedFood], given: Sequence[WeighedFood], title: str) -> Mixtures:
        """The likely grams of each asked food, were it added to the given ones."""
        return self._asked(asked, given, np.ones((len(asked), len(given)), bool), title)[0]

    def for_each(self, given: Sequence[WeighedFood], title: str) -> Mixtures:
        """The likely grams of each food, from all the others."""
        return self._asked(given, given, ~np.eye(len(given), dtype=bool), title)[0]

    def for_each_anew(self, asked: Sequence[WeighedFood], given: Sequence[WeighedFood], title: str) -> Mixtures:
        """`for_more` for many at once, where each asked food does not see the given lines of that food."""
        sees = np.array([[one.food != other.food for other in given] for one in asked]) & ~np.eye(
            len(given), dtype=bool
        )
        return self._asked(asked, given, sees, title)[0]

    def kinds(self, given: Sequence[WeighedFood]) -> dict[str, float]:
        """The chance that these foods make each kind of dish."""
        scores = self._asked(given[:1], given, np.ones((1, len(given)), bool), "")[1]
        return dict(zip(self.customs.kinds, softmax(scores).tolist(), strict=True))

    def _asked(
        self, asked: Sequence[WeighedFood], given: Sequence[WeighedFood], sees: np.ndarray, title: str
    ) -> tuple[Mixtures, np.ndarray]:
        wanted, foods = self.lexicon.foods(asked, title), self.lexicon.foods(given, title)
        grams = log_grams(given)[None]
        size = batch_size(grams, foods.usual)
        words = np.array([self.lexicon.title(title)])
        known, unknown, origins = figures(Scene(wanted, foods, grams - size, makeups(given)[None], sees[None], words))
        inputs = Inputs(foods.traits, known, wanted.traits, unknown, sees[None].astype(np.float32), words)
        outputs, scores = forward(self._exact_weights, inputs)
        return Mixtures(outputs[0], origins[0] + size), scores[0]

    @cached_property
    def _exact_weights(self) -> dict[str, np.ndarray]:
        return {name: weight.astype(np.float32) for name, weight in self.weights.items()}


def proportions_of(kitchen: Kitchen) -> Proportions | None:
    """None if the run has learned no amounts."""
    if kitchen not in _LOADED and kitchen.run and kitchen.run.has(PROPORTIONS_FILE):
        _LOADED[kitchen] = Proportions.read(kitchen.run.file(PROPORTIONS_FILE))
    return _LOADED.get(kitchen)


def why_none(kitchen: Kitchen) -> str:
    if kitchen.dataset.name == LARDER:
        return f"This run has learned no amounts: the shipped {LARDER} has, and so has a run newly started from it."
    return f"The recipes of this run gave it no amounts to learn from: the shipped {LARDER} has them."
