"""What each attribute type predicts of a food's learned vector, from the other foods alone.

It is a Gaussian process with a kernel for each type. Two foods are alike in a type if they share values, and the more
so the closer their values lie in the frozen TransE memory. Likeness in the memory alone will not do: TransE puts a
value that few foods have next to those foods, so a random label would pass on what their real attributes say.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, optimize
from scipy.sparse import diags_array

from recommender.data.memory import Memory, unit

MOST_ANCHORS = 1200  # the foods that the regression learns from
_FEWEST_ANCHORS, _ANCHOR_RECIPES = 200, 8  # Beyond the first 200, a food needs this many recipes to be one.
_LEVEL = 10.0  # the kernel of what all foods share. It is large, so that no type takes credit for that.
_EVIDENCE = 2.0  # A type stays if it lowers the leave-one-out error by this many standard errors.


def memory_values(memory: Memory, warm: np.ndarray) -> np.ndarray:
    """m_a(i), slots x ingredients x d: centred over the warm ingredients that have values, at unit length."""
    present = np.asarray(memory.values.any(axis=2, keepdims=True))
    centres = memory.values[:, warm].sum(1, keepdims=True) / np.maximum(present[:, warm].sum(1, keepdims=True), 1)
    centred = unit((memory.values - centres) * present)
    return np.where(centred.any(axis=2, keepdims=True), centred, unit(memory.values))  # A type may have one value.


@dataclass(frozen=True)
class Kernels:
    memory: Memory
    values: np.ndarray
    anchors: np.ndarray

    @classmethod
    def of(cls, memory: Memory, counts: np.ndarray) -> "Kernels":
        warm = np.flatnonzero(counts)
        size = np.clip((counts >= _ANCHOR_RECIPES).sum(), _FEWEST_ANCHORS, MOST_ANCHORS)
        return cls(memory, memory_values(memory, warm), np.sort(warm[np.argsort(-counts[warm], kind="stable")[:size]]))

    def rows(self, slot: int, foods: np.ndarray | slice) -> np.ndarray:
        """foods x anchors. A value counts for more the fewer foods have it."""
        links = self.memory.links[slot]
        links = links @ diags_array(0.3 + np.log((links.shape[0] + 1) / (links.sum(axis=0) + 1)))
        links = (diags_array(1 / np.maximum(np.sqrt(links.power(2).sum(axis=1)), 1e-9)) @ links).astype(np.float32)
        shared, values = (links[foods] @ links[self.anchors].T).toarray(), self.values[slot]
        return shared * np.exp(values[foods] @ values[self.anchors].T - 1)


@dataclass(frozen=True)
class Regression:
    kernels: Kernels
    weights: np.ndarray  # of each type's kernel; zero for one that predicts nothing
    inverse: np.ndarray  # of the anchors' covariance

    @classmethod
    def fit(cls, kernels: Kernels, targets: np.ndarray, counts: np.ndarray) -> "Regression":
        """Weigh the types by marginal likelihood, and drop those that do not help to predict a food left out."""
        anchors, slots = kernels.anchors, len(kernels.values)
        wanted = targets[anchors] / max(float(targets[anchors].std()), 1e-9)
        noises = np.eye(len(anchors), dtype=np.float32), np.diag(10 / counts[anchors]).astype(np.float32)
        pieces = np.stack([*(kernels.rows(slot, anchors) for slot in range(slots)), *noises])

        def inverse(weights: np.ndarray) -> tuple[np.ndarray, float]:
            factor = linalg.cholesky(np.tensordot(weights.astype(np.float32), pieces, 1).astype(np.float64) + _LEVEL)
            upper = linalg.lapack.dpotri(factor)[0]
            return upper + np.triu(upper, 1).T, 2 * np.log(np.diag(factor)).sum()

        def misfit(weights: np.ndarray) -> tuple[float, np.ndarray]:
            precision, log_size = inverse(weights)
            solved = precision @ wanted
            slope = np.tensordot(pieces, (precision - solved @ solved.T / wanted.shape[1]).astype(np.float32), 2)
            return ((wanted * solved).mean(axis=1).sum() + log_size) / len(anchors), slope.astype(float) / len(anchors)

        def errors(weights: np.ndarray) -> np.ndarray:
            precision = inverse(weights)[0]
            return ((precision @ wanted / np.diag(precision)[:, None]) ** 2).sum(axis=1)

        bounds = [*[(0, 10)] * slots, (0.01, 10), (0, 10)]
        start = np.full(len(pieces), 0.1)
        weights = optimize.minimize(misfit, start, jac=True, bounds=bounds, tol=1e-4, options={"maxiter": 20}).x
        while len(kept := np.flatnonzero(weights[:slots])):
            whole = errors(weights)
            gains = np.array([errors(weights * (np.arange(len(weights)) != slot)) - whole for slot in kept])
            evidence = gains.mean(axis=1) * np.sqrt(len(anchors)) / np.maximum(gains.std(axis=1), 1e-12)
            if evidence.min() >= _EVIDENCE:
                break
            weights[kept[evidence.argmin()]] = 0
        return cls(kernels, weights[:slots], inverse(weights)[0])

    def predict(self, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each type's part of each food's row, slots x foods x d, and the level that they add to, foods x d.

        No food's own row has a say in its parts: for an anchor, they come from the fit without it.
        """
        anchors = self.kernels.anchors
        solved = self.inverse @ table[anchors]
        own = solved / np.diag(self.inverse)[:, None]

        def piece(kernel: np.ndarray) -> np.ndarray:
            rows = kernel @ solved
            rows[anchors] -= (kernel[anchors] * self.inverse).sum(axis=1)[:, None] * own
            return rows

        parts = np.zeros((len(self.weights), *table.shape), np.float32)
        for slot in np.flatnonzero(self.weights).tolist():
            parts[slot] = self.weights[slot] * piece(self.kernels.rows(slot, slice(None)))
        return parts, piece(np.full((len(table), len(anchors)), _LEVEL)).astype(np.float32)


def shares_explained(parts: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The share of the variance that each type predicts. The shares add up to the leave-one-out R²."""
    return (parts * (2 * wanted - parts.sum(axis=0))).sum(axis=(1, 2)) / max(float((wanted**2).sum()), 1e-12)
