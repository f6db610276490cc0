"""Another run's model, tailored to a user's recipes with none of its own at hand.

score = 0.6 * the base model's score  +  a linear correction fitted on the user's recipes  +  their own pairings

The correction is convex and nothing is tuned on the user's recipes, so one more recipe moves the answers only a little.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from kg.tables import Dataset
from recommender.data.experiment import TrainingData
from recommender.data.memory import attribute_links, attribute_types
from recommender.data.queries import MOST_QUERIES, hide_each
from recommender.models.base import POPULARITY, Breakdown, Context, Learner, Model, StoredSettings, Tensors
from recommender.training.fitting import Fitting

OWN = "your recipes"  # the part of the score that the correction makes

_BASE = "base/"
_MIX = ("data", "indices", "indptr")
_TRUST = 0.6  # what is kept of the base model's score
_BIAS, _GIVEN = 2.0, 0.3  # the scale of two kinds of feature, beside 1 for the dish's vector
_PAIRINGS, _PAIRINGS_PENALTY = 4.0, 30.0
_AT_ONCE = 512


@dataclass(frozen=True)
class Placement:
    """The ingredients of a vocabulary, in terms of the smaller one of a base model."""

    mix: csr_array  # ingredients x the base's. A food that the base has is itself.
    is_new: np.ndarray

    @classmethod
    def of(cls, dataset: Dataset, known: tuple[str, ...]) -> Self:
        """A new food is the foods in its name, and the average of those that share an attribute's value with it."""
        column = {name: number for number, name in enumerate(known)}
        is_new = np.array([name not in column for name in dataset.ingredients])
        new, old = np.flatnonzero(is_new), np.flatnonzero(~is_new)
        alike = np.zeros((len(new), len(known)), np.float32)
        for attribute in attribute_types(dataset):
            links = attribute_links(dataset, attribute)[1]
            alike += (links[new] / np.maximum(links[old].sum(axis=0), 1) @ links[old].T).toarray()
        rows = 0.4 * alike / np.maximum(alike.sum(axis=1, keepdims=True), 1e-9)
        for row, name in zip(rows, (dataset.ingredients[number] for number in new), strict=True):
            row[[column[part] for part in dataset.parts.get(name, ()) if part in column]] = 1
        own = csr_array(rows).tocoo()
        places = np.append(old, new[own.row]), np.append(np.arange(len(known)), own.col)
        weights = np.append(np.ones(len(old)), own.data).astype(np.float32)
        return cls(csr_array((weights, places), shape=(len(is_new), len(known))), is_new)

    def spread(self, table: np.ndarray) -> np.ndarray:
        """From a last axis over the base's ingredients to one over all. A food with no place gets the average."""
        sums = self.mix.sum(axis=1)
        mixed = (self.mix @ table.T).T / np.maximum(sums, 1e-9)
        return np.where(sums > 0, mixed, table.mean(axis=-1, keepdims=True)).astype(np.float32)


class Tailored(Learner):
    name = "adapted"  # as runs store it

    def __init__(self, base: Model, own: Tensors) -> None:
        tensors = {_BASE + name: table for name, table in base.tensors.items()}
        super().__init__(StoredSettings(), tensors | own, {"base": base.about()})
        self.base, self._own = base, own

    @classmethod
    def unchanged(cls, base: Model, placement: Placement) -> Self:
        """The base model over the larger vocabulary, before it has seen a recipe of the user's."""
        mix = {f"mix.{part}": getattr(placement.mix, part) for part in _MIX}
        return cls(base, mix | {"is_new": placement.is_new})

    @classmethod
    def restored(cls, base: Model, tensors: Tensors) -> Self:
        return cls(base, {name: table for name, table in tensors.items() if not name.startswith(_BASE)})

    @staticmethod
    def base_tensors(tensors: Tensors) -> Tensors:
        return {name.removeprefix(_BASE): table for name, table in tensors.items() if name.startswith(_BASE)}

    @classmethod
    def fit(cls, settings: Any, data: TrainingData, fitting: Fitting) -> Self:
        raise NotImplementedError("A tailored model starts from another: use `unchanged`, then `refit`.")

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        from recommender.models.baselines.ease import gram_of, regressions  # Answering does without SciPy's solvers.
        from recommender.models.correction import correction, lumped

        plain, used = self.plain, data.warm
        everything = np.ones(data.recipes.shape[1], bool)
        queries = hide_each(data.recipes, np.flatnonzero(np.diff(data.recipes.indptr) > 1), everything, everything)
        queries = queries.take(np.sort(np.random.default_rng(fitting.seed).permutation(len(queries))[:MOST_QUERIES]))
        batches = [queries.given[start : start + _AT_ONCE] for start in range(0, len(queries), _AT_ONCE)]
        offsets = np.concatenate([lumped(_TRUST * plain.score(sets), sets, used) for sets in batches])
        vectors = self._vectors(queries.given)
        centre = vectors.mean(axis=0)
        size = np.sqrt(np.square(vectors - centre).sum(axis=1).mean(keepdims=True)) + 1e-6
        tensors = plain._own | {"used": used, "centre": centre, "size": size}
        dense, sparse = _features(tensors, vectors, queries.given)
        weights = correction(dense, sparse, offsets, np.searchsorted(used, queries.hidden))
        pairings = _PAIRINGS * regressions(gram_of(data, used), _PAIRINGS_PENALTY)
        weights[dense.shape[1] :, :-1] += pairings / _GIVEN
        return type(self)(self.base, tensors | {"correction": weights})

    @cached_property
    def plain(self) -> "Tailored":
        """This model with no correction."""
        return Tailored.unchanged(self.base, self._placement)

    def for_pack(self, without: Collection[str] = ()) -> Self:
        return type(self)(self.base.for_pack(without), self._own)

    def score(self, sets: csr_array) -> np.ndarray:
        return sum(self.breakdown(sets).parts.values())  # type: ignore[return-value]

    def breakdown(self, sets: csr_array) -> Breakdown:
        return self.in_context(sets, Context())

    def in_context(self, sets: csr_array, context: Context) -> Breakdown:
        placement, is_fitted = self._placement, "correction" in self.tensors
        base, trust = self.base.in_context(self._placed(sets), context), _TRUST if is_fitted else 1

        def spread(tables: Mapping[str, np.ndarray], factor: float) -> dict[str, np.ndarray]:
            return {name: factor * placement.spread(table) for name, table in tables.items()}

        found = Breakdown(
            spread(base.parts, trust), spread(base.attention, 1), spread(base.priors, trust), spread(base.pulls, trust)
        )
        if POPULARITY in base.parts:  # A house mayonnaise is like mayonnaise, but not as common.
            found.parts[POPULARITY][:, placement.is_new] = trust * np.median(base.parts[POPULARITY][:1])
        if not is_fitted:
            return found
        (dense, sparse), weights = _features(self.tensors, self._vectors(sets), sets), self.tensors["correction"]
        moved = dense @ weights[: dense.shape[1]] + sparse @ weights[dense.shape[1] :]
        own = np.repeat(moved[:, -1:], sets.shape[1], axis=1)
        own[:, self.tensors["used"]] = moved[:, :-1]
        return replace(found, parts=found.parts | {OWN: own})

    def set_vectors(self, sets: csr_array) -> np.ndarray:
        return self.base.set_vectors(self._placed(sets))

    def context_vectors(self, count: int) -> list[np.ndarray]:
        return [self._placement.spread(table.T).T for table in self.base.context_vectors(self._placement.mix.shape[1])]

    def _placed(self, sets: csr_array) -> csr_array:
        return (sets @ self._placement.mix).minimum(1).astype(np.float32)

    def _vectors(self, sets: csr_array) -> np.ndarray:
        has_them = type(self.base).set_vectors is not Model.set_vectors
        return self.set_vectors(sets) if has_them else np.zeros((sets.shape[0], 1), np.float32)

    @cached_property
    def _placement(self) -> Placement:
        arrays, is_new = [self.tensors[f"mix.{part}"] for part in _MIX], self.tensors["is_new"]
        return Placement(csr_array(tuple(arrays), shape=(len(is_new), int((~is_new).sum()))), is_new)


def _features(tensors: Tensors, vectors: np.ndarray, sets: csr_array) -> tuple[np.ndarray, csr_array]:
    dense = np.column_stack([np.full(len(vectors), _BIAS), (vectors - tensors["centre"]) / tensors["size"]])
    return dense.astype(np.float32), _GIVEN * sets[:, tensors["used"]]
