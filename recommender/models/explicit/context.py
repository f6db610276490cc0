"""What a cuisine and a course change. Both are counted from the labelled recipes and the named dishes.

With n foods given, a cuisine keeps t = n / (n + 5) of the score, and adds its own word:

cuisine lean = 1.4 (1 - t) log share(c | the given foods, cuisine)  +  t/2 log of c's lift in the cuisine
course lean  = log share(c | course)  -  log share(c | the courses that the given foods suggest)

A few foods say little that the cuisine's own pairs do not, and a whole recipe says more. The constants were chosen on
the larder's validation recipes.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from recommender.data.examples import Examples
from recommender.models.base import Tensors
from recommender.models.explicit.reading import add_rows, rows_of

CONTEXT = "context/"

_HALF_TRUSTED, _PAIRS, _LIFT = 5, 1.4, 0.5
_SMOOTHING = 10  # A share starts from the wider one, as if from so many recipes.
_DISH_WEIGHT = 2  # A named dish counts as so many recipes.
_FLOOR = 3  # As in a pack's totals, no count of fewer recipes is kept.
_MOST_CUISINES = 100
_COURSE_SMOOTHING = 1  # in recipes with the food
_UNSURE = 0.5  # so much of what the given foods suggest of the course is doubted


def count_context(examples: Examples | None, kinds: csr_array | None) -> tuple[Tensors, dict[str, list[str]]]:
    """The tables, and the cuisines and courses that they have. `kinds` marks what each food is a kind of."""
    if examples is None:
        return {}, {"cuisines": [], "courses": []}
    examples, width = examples.with_courses_guessed(), examples.sets.shape[1]
    cuisines, courses = _labels(examples.cuisines)[:_MOST_CUISINES], _labels(examples.courses)
    given = examples.sets if kinds is None else (examples.sets @ (kinds + eye_array(width, dtype=np.float32))).sign()
    anything = csr_array(np.ones((len(examples.is_dish), 1), np.float32))

    def together(first: csr_array, second: csr_array, marks: np.ndarray) -> csr_array:
        recipes, dishes = np.flatnonzero(marks & ~examples.is_dish), np.flatnonzero(marks & examples.is_dish)
        counts = csr_array(first[recipes].T @ second[recipes])
        counts.data[counts.data < _FLOOR] = 0
        return csr_array(counts + _DISH_WEIGHT * (first[dishes].T @ second[dishes]))

    def uses(sets: csr_array, labels: np.ndarray, names: list[str]) -> np.ndarray:
        return np.vstack([together(anything, sets, labels == name).toarray() for name in names])

    everything = np.ones(len(examples.is_dish), bool)
    usual = (together(anything, examples.sets, everything).toarray()[0] + 1) / (len(everything) + 1)
    tensors = {"usual": usual}
    if cuisines:
        pairs = csr_array(vstack([together(given, examples.sets, examples.cuisines == name) for name in cuisines]))
        shares = uses(examples.sets, examples.cuisines, cuisines) + _SMOOTHING * usual
        tensors |= {
            "shares": shares / (uses(anything, examples.cuisines, cuisines) + _SMOOTHING),
            "given": uses(given, examples.cuisines, cuisines),
            "pairs": pairs.data,
            "to": pairs.indices.astype(np.min_scalar_type(width)),
            "starts": pairs.indptr.astype(np.int32),
        }
    if courses:
        sizes, counts = uses(anything, examples.courses, courses), uses(examples.sets, examples.courses, courses)
        sizes /= sizes.sum()
        lifts = (counts + _COURSE_SMOOTHING * sizes) / (counts.sum(axis=0) + _COURSE_SMOOTHING) / sizes
        tensors |= {"course_lifts": lifts, "course_sizes": sizes[:, 0]}
    tensors = {name: table.astype(np.float32) if table.dtype.kind == "f" else table for name, table in tensors.items()}
    return {CONTEXT + name: table for name, table in tensors.items()}, {"cuisines": cuisines, "courses": courses}


def _labels(labels: np.ndarray) -> list[str]:
    """Those that enough examples have, commonest first. One label alone says nothing."""
    names, counts = np.unique(labels[labels != ""], return_counts=True)
    kept = [str(names[at]) for at in np.argsort(-counts, kind="stable") if counts[at] >= _FLOOR]
    return kept if len(kept) > 1 else []


@dataclass(frozen=True)
class Leans:
    """It reads the tables of `count_context`. Each lean is sets x foods."""

    tensors: Tensors

    def of_cuisine(self, sets: csr_array, cuisine: int) -> tuple[np.ndarray, np.ndarray]:
        """The share of the score that is kept, sets x 1, and the lean."""
        shares, width = self._table("shares")[cuisine], sets.shape[1]
        starts = self._table("starts")[cuisine * width : (cuisine + 1) * width + 1]
        weights = sets.data / (self._table("given")[cuisine, sets.indices] + _SMOOTHING)
        sizes, weight = (
            np.bincount(rows_of(sets), each, sets.shape[0]).astype(np.float32)[:, None] for each in (sets.data, weights)
        )
        summed = add_rows(sets, weights, self._table("pairs"), self._table("to"), starts) + _SMOOTHING * weight * shares
        mean = np.where(sizes > 0, summed / np.maximum(sizes, 1e-9), shares)
        trust = sizes / (sizes + _HALF_TRUSTED)
        return trust, _PAIRS * (1 - trust) * np.log(mean) + _LIFT * trust * np.log(shares / self._table("usual"))

    def of_course(self, sets: csr_array, course: int) -> np.ndarray:
        """By Bayes' rule, so a course that the given foods already make plain changes less."""
        lifts, sizes = self._table("course_lifts"), self._table("course_sizes")
        evidence = sets @ np.log(lifts.T) / np.sqrt(np.maximum(np.diff(sets.indptr), 1), dtype=np.float32)[:, None]
        suggested = sizes * np.exp(evidence - evidence.max(axis=1, keepdims=True))
        expected = _UNSURE * sizes + (1 - _UNSURE) * suggested / suggested.sum(axis=1, keepdims=True)
        return np.log(lifts[course] / (expected @ lifts))

    def _table(self, name: str) -> np.ndarray:
        return self.tensors[CONTEXT + name]
