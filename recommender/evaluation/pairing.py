"""The paper's artificial food pairing task: which of 100 candidates share a recipe with a given set?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from recommender.data.vocabulary import multi_hot
from recommender.ranking import Scorer

PAIRS = 100
POSITIVES = (20, 50, 80)
KINDS = ("H-H", "H-L", "L-H", "L-L")  # whether the set, and then the positives, are of high or low frequency
SETS_PER_KIND = 378  # With four kinds and three ratios, that makes the paper's 4,536 tasks.
_TRIES_PER_SET = 4


@dataclass(frozen=True)
class PairingTasks:
    """Each set has one task for each ratio. A task's pairs are in a random order."""

    sets: csr_array  # sets x ingredients
    kinds: np.ndarray  # for each set, a place in `KINDS`
    candidates: np.ndarray  # sets x ratios x pairs: columns
    positive: np.ndarray  # sets x ratios x pairs


class PairingSampler:
    """Draws tasks from all the recipes, whose rows `train` and `test` are given."""

    def __init__(self, recipes: csr_array, train: np.ndarray, test: np.ndarray) -> None:
        self._recipes, self._holders = recipes, recipes.tocsc().sorted_indices()
        self._train, self._test = (np.isin(np.arange(recipes.shape[0]), rows) for rows in (train, test))
        counts = np.diff(self._holders.indptr)
        self._used = counts > 0
        self.threshold = float(np.median(counts[self._used]))  # An ingredient in more recipes than this is frequent.
        self._members = {"H": counts > self.threshold, "L": self._used & (counts <= self.threshold)}

    def draw(self, size: int, unseen: bool, seed: int, sets_per_kind: int = SETS_PER_KIND) -> PairingTasks:
        """Tasks for sets of `size`. If `unseen`, a positive pair is in a test recipe and in no training recipe.

        Where there are too few sets or pairs, those that exist are repeated evenly. A kind that has none is left out.
        """
        rng = np.random.default_rng([seed, 5, size, unseen])
        sets, kinds, candidates, labels = [], [], [], []
        for number, kind in enumerate(KINDS):
            proposed = islice(self._propose(size, kind, unseen, rng), _TRIES_PER_SET * sets_per_kind)
            judged = ((given, *self._pools(given, kind, unseen)) for given in proposed)
            found = list(islice((row for row in judged if len(row[1]) and len(row[2])), sets_per_kind))
            for place in range(sets_per_kind if found else 0):
                given, good, bad = found[place % len(found)]
                sets.append(given.tolist())
                kinds.append(number)
                for count in POSITIVES:
                    order = rng.permutation(PAIRS)
                    drawn = np.resize(rng.permutation(good), count), np.resize(rng.permutation(bad), PAIRS - count)
                    candidates.append(np.concatenate(drawn)[order])
                    labels.append(order < count)
        shape = (len(sets), len(POSITIVES), PAIRS)
        return PairingTasks(
            multi_hot(sets, len(self._used)),
            np.array(kinds, np.int64),
            np.array(candidates, np.int32).reshape(shape),
            np.array(labels, bool).reshape(shape),
        )

    def _propose(self, size: int, kind: str, unseen: bool, rng: np.random.Generator) -> Iterator[np.ndarray]:
        """Sets from recipes that also hold a positive of the kind. A set is frequent if all of its members are.

        The first member is drawn uniformly from its class, so that the commonest ingredients do not take over.
        """
        frequent, rare = (self._recipes @ self._members[name] for name in "HL")
        enough = (frequent >= size * (kind[0] == "H") + (kind[2] == "H")) & (rare >= kind.count("L"))
        enough &= (frequent + rare > size) & (self._test | (not unseen))
        sources = self._recipes[np.flatnonzero(enough)]
        holders = sources.tocsc()
        firsts = np.flatnonzero(self._members[kind[0]] & (np.diff(holders.indptr) > 0))
        while len(firsts):
            first = rng.choice(firsts)
            others = rng.permutation(_entries(sources, rng.choice(_entries(holders, first))))
            others = others[others != first]
            others = np.delete(others, self._members[kind[2]][others].argmax())  # One positive stays outside.
            if kind[0] == "H":
                others = others[self._members["H"][others]]
            yield np.append(first, others[: size - 1])

    def _pools(self, given: np.ndarray, kind: str, unseen: bool) -> tuple[np.ndarray, np.ndarray]:
        """The possible positives of the kind, and the negatives: those that are with the set in no recipe at all."""
        rows = reduce(_shared, sorted((_entries(self._holders, column) for column in given), key=len))
        block = self._recipes[rows]
        together = np.bincount(block.indices, minlength=len(self._used)) > 0
        good = together & self._members[kind[2]]
        if unseen:
            good &= (block.T @ self._test[rows] > 0) & (block.T @ self._train[rows] == 0)
        good[given] = False
        return np.flatnonzero(good), np.flatnonzero(self._used & ~together)


def _entries(matrix: csr_array, line: int) -> np.ndarray:
    """Where a row of a CSR matrix, or a column of a CSC matrix, is not zero."""
    return matrix.indices[matrix.indptr[line] : matrix.indptr[line + 1]]


def _shared(few: np.ndarray, many: np.ndarray) -> np.ndarray:
    return few[many[np.searchsorted(many, few).clip(max=len(many) - 1)] == few]


TOP = 10
FALSE_POSITIVE_RATES = np.linspace(0, 1, 51)
_SETS_AT_ONCE = 128


@dataclass(frozen=True)
class PairingScores:
    precision: np.ndarray  # for each set, the average precision at 10, averaged over its tasks
    auc: np.ndarray  # likewise
    roc: np.ndarray  # kinds x `FALSE_POSITIVE_RATES`: the tasks' mean true positive rate; zeros if there is no task


def measure_pairing(score: Scorer, tasks: PairingTasks) -> PairingScores:
    scores, beaten = np.empty(tasks.candidates.shape), np.empty(tasks.candidates.shape)
    for start in range(0, len(tasks.kinds), _SETS_AT_ONCE):
        rows = slice(start, start + _SETS_AT_ONCE)
        scores[rows] = np.take_along_axis(score(tasks.sets[rows])[:, None], tasks.candidates[rows], axis=2)
        beaten[rows] = _negatives_above(scores[rows], tasks.positive[rows])
    # A task's pairs are shuffled, so a stable sort breaks ties at random.
    hits = np.take_along_axis(tasks.positive, np.argsort(-scores, kind="stable")[..., :TOP], axis=2)
    positives = tasks.positive.sum(2)
    precision = (hits * hits.cumsum(2) / np.arange(1, hits.shape[2] + 1)).sum(2) / np.minimum(positives, TOP)
    weights = tasks.positive / positives[..., None]
    roc = np.zeros((len(KINDS), len(FALSE_POSITIVE_RATES)))
    for kind in np.unique(tasks.kinds):
        chosen = tasks.kinds == kind
        places = np.searchsorted(FALSE_POSITIVE_RATES + 1e-9, beaten[chosen].ravel())
        roc[kind] = np.bincount(places, weights[chosen].ravel(), roc.shape[1]).cumsum() / weights[chosen].sum()
    return PairingScores(precision.mean(1), 1 - (weights * beaten).sum(2).mean(1), roc)


def _negatives_above(scores: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """For each pair, the share of its task's negatives that score higher. A tie counts as half."""
    rivals, own = np.where(positive, -np.inf, scores)[..., None, :], scores[..., None]
    return ((rivals > own).sum(-1) + (rivals == own).sum(-1) / 2) / (~positive).sum(-1, keepdims=True)
