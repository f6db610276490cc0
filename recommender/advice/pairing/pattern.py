"""The pattern behind a run's pairs: which foods might go together, whether or not any recipe has tried them."""

from functools import cached_property

import numpy as np

from kg.totals import Totals

# Its rank, the recipes that smooth a lift, those from which a food counts in full, and the most foods that it has.
_RANK, _SMOOTHING, _AMPLE, _MOST_FOODS = 40, 3, 300, 800


class Pattern:
    def __init__(self, totals: Totals, attested: np.ndarray) -> None:
        self._totals, self._attested = totals, attested

    def liking(self, given: list[int], weights: np.ndarray) -> np.ndarray:
        """For each ingredient, the log lift with these foods that the pattern predicts."""
        vectors, strengths = self._factors
        return vectors @ (weights @ vectors[given] * strengths)

    @cached_property
    def _factors(self) -> tuple[np.ndarray, np.ndarray]:
        """The largest eigenvectors and eigenvalues of the smoothed log lift. A food in few recipes has zeros."""
        totals = self._totals
        commonest = np.argsort(-totals.foods, kind="stable")[:_MOST_FOODS]
        foods = commonest[self._attested[commonest]]
        counts = totals.foods[foods].astype(np.float32)
        together, chance = totals.pairs[foods][:, foods].toarray(), np.outer(counts, counts) / max(totals.recipes, 1)
        lifts, weights = np.log((together + _SMOOTHING) / (chance + _SMOOTHING)), np.sqrt(np.minimum(counts, _AMPLE))
        np.fill_diagonal(lifts, 0)
        strengths, axes = np.linalg.eigh((lifts * np.outer(weights, weights)).astype(np.float32))
        largest = np.argsort(-np.abs(strengths))[: min(_RANK, len(foods) // 10)]
        vectors = np.zeros((len(totals.foods), len(largest)), np.float32)
        vectors[foods] = axes[:, largest] / weights[:, None]
        return vectors, strengths[largest]
