"""The public face of a trained run. Each kind of question has its methods in a room of its own."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kg.collector import collector_paused
from kg.errors import MirepoixError
from kg.reading.matcher import Match
from kg.runs.reader import Run, RunLike
from kg.tables import Dataset
from recommender.advice.allergens.room import AllergensRoom
from recommender.advice.amounts.room import AmountsRoom
from recommender.advice.balance.room import BalanceRoom
from recommender.advice.dish import given_in
from recommender.advice.fixing.room import FixingRoom
from recommender.advice.kitchen import Kitchen
from recommender.advice.pairing.room import PairingRoom
from recommender.data.vocabulary import multi_hot
from recommender.models.base import Model
from recommender.models.registry import SERVED, load_model

_CELLS_PER_BATCH = 500_000


class Recommender(PairingRoom, FixingRoom, AllergensRoom, AmountsRoom, BalanceRoom):
    """Answers a cook's questions. `ingredients` is a pasted text, a list of names or lines, or a `Recipe`.

    >>> chef = Recommender.load()
    >>> chef.substitute("egg", ["flour", "sugar", "baking powder"], diet="vegan")[0].ingredients
    ('flaxseed', 'water')
    """

    def __init__(self, dataset: Dataset | Kitchen, model: Model | None = None) -> None:
        self.kitchen = dataset if isinstance(dataset, Kitchen) else Kitchen(dataset, model)

    @classmethod
    @collector_paused()
    def load(cls, run: RunLike = None) -> Self:
        """Open the served model of a run or a pack. "larder" is the shipped one.

        With no argument, it is the run that `MIREPOIX_RUN` names, or else the larder.
        """
        opened = Run.open(run, "pipeline")
        return cls(Kitchen.load(opened, load_model(opened, SERVED)))

    @property
    def ingredients(self) -> list[str]:
        """Every name that can be scored, in the order of the columns of `score`."""
        return list(self.kitchen.names)

    def match(self, line: str) -> Match:
        """The ingredient that a recipe's line stands for, or candidates. `.ingredients` has every food in the line."""
        return self.kitchen.matcher.match(line)

    def score(self, sets: Iterable[Iterable[str]]) -> np.ndarray:
        """Logits, sets x `ingredients`. Nothing is masked."""
        matrix = self._encode(sets)
        scores, size = np.empty(matrix.shape, np.float32), max(1, _CELLS_PER_BATCH // matrix.shape[1])
        for start in range(0, len(scores), size):
            scores[start : start + size] = self.kitchen.model.score(matrix[start : start + size])
        return scores

    def dish_vectors(self, sets: Iterable[Iterable[str]]) -> np.ndarray:
        """The model's vector for each set."""
        return self.kitchen.model.set_vectors(self._encode(sets))

    def _encode(self, sets: Iterable[Iterable[str]]) -> csr_array:
        kitchen, rows = self.kitchen, []
        for names in sets:
            if isinstance(names, str):
                raise MirepoixError(f"Give a list of sets, each a list of names: [[{names!r}, ...], ...].")
            rows.append([column for name in names for column in self._columns(name)])
        return multi_hot(rows, len(kitchen.names))

    def _columns(self, text: str) -> list[int]:
        """One of the run's own names is taken as it stands."""
        if isinstance(text, str) and text in self.kitchen.vocabulary:
            return [self.kitchen.vocabulary[text]]
        return given_in(self.kitchen, self.read([text])).columns
