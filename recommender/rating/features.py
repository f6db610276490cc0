"""From a recipe's lines to a matrix, by a rule that was fitted on training recipes alone."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Protocol, TypeAlias

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.reading.lines import food_names
from kg.text import canonical


@dataclass(frozen=True, slots=True)
class RecipeText:
    """A recipe as the rating models see it: its ingredient lines, and no title."""

    lines: tuple[str, ...]  # distinct, in lower case, with their amounts
    names: tuple[str, ...]  # the foods, sorted; recipes with the same names are duplicates

    @classmethod
    def of(cls, lines: Iterable[str]) -> "RecipeText":
        read = dict(map(_read, lines))
        return cls(tuple(read), tuple(sorted({name for names in read.values() for name in names})))

    @property
    def sentence(self) -> str:
        """What a text encoder is given."""
        return ", ".join(self.names)

    @property
    def has_amounts(self) -> bool:
        """Whether at least half of the lines hold a number."""
        return 2 * sum(any(map(str.isnumeric, line)) for line in self.lines) >= len(self.lines)


def checked_lines(lines: list[str], whole: bool = False) -> list[str]:
    """`lines`, if they are within the limits for one recipe. With `whole`, one of them may hold the whole recipe."""
    most, longest = limits.RECIPE_LINES, limits.NAME_CHARACTERS
    too_long = sum(map(len, lines)) > most * longest if whole else any(len(line) > longest for line in lines)
    if too_long or len(lines) > most:
        raise MirepoixError(f"a recipe may have {most} lines of up to {longest:,} characters each")
    return lines


@lru_cache(maxsize=2**17)
def _read(line: str) -> tuple[str, tuple[str, ...]]:
    line = canonical(line)
    return line, tuple(food_names(line))


_WORD = re.compile(r"\w+(?:[/.]\d+)?")


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def learn_vocabulary(kind: str, training: Sequence[RecipeText]) -> list[str]:
    """Every food, or the terms that two recipes have."""
    counts = Counter(term for recipe in training for term in set(_terms(kind, recipe)))
    shared = [term for term, count in counts.items() if count > 1]
    return sorted(counts if kind == "onehot" or not shared else shared)


def count_terms(kind: str, vocabulary: Sequence[str], recipes: Sequence[RecipeText]) -> csr_array:
    """Ones for `onehot`, as on the poster. Otherwise 1 + log(count), each row at unit length."""
    counter = CountVectorizer(analyzer=lambda recipe: _terms(kind, recipe), vocabulary=vocabulary, dtype=np.float32)
    counts = counter.transform(recipes)
    if kind != "onehot":
        counts.data = 1 + np.log(counts.data)
        counts = normalize(counts)
    return csr_array(counts)


def _terms(kind: str, recipe: RecipeText) -> Sequence[str]:
    if kind == "onehot":
        return recipe.names
    return [term for text in (recipe.lines if kind == "lines" else recipe.names) for term in _words_and_pairs(text)]


@lru_cache(maxsize=2**16)
def _words_and_pairs(text: str) -> tuple[str, ...]:
    single = words(text)
    return (*single, *map(" ".join, pairwise(single)))


Matrix: TypeAlias = np.ndarray | csr_array  # recipes x features, float32


class Embedder(Protocol):
    """A source of dense vectors that never saw a rating."""

    def __call__(self, recipes: Sequence[RecipeText]) -> np.ndarray: ...

    def save(self, folder: Path) -> None: ...


@dataclass(frozen=True)
class TermFeatures:
    kind: str
    vocabulary: list[str]

    def __call__(self, recipes: Sequence[RecipeText]) -> Matrix:
        return count_terms(self.kind, self.vocabulary, recipes)


@dataclass(frozen=True)
class VectorFeatures:
    """Vectors less their training mean. A recipe that has no vector gets that mean."""

    embedder: Embedder
    centre: np.ndarray

    def __call__(self, recipes: Sequence[RecipeText]) -> Matrix:
        return np.nan_to_num(self.embedder(recipes) - self.centre, copy=False)


Features = TermFeatures | VectorFeatures


def fit_features(
    kind: str, embedder: Embedder | None, recipes: Sequence[RecipeText], training: np.ndarray
) -> tuple[Features, Matrix]:
    """The rule, from the recipes at the positions `training`, and the matrix of all `recipes`."""
    if embedder is None:
        features = TermFeatures(kind, learn_vocabulary(kind, [recipes[at] for at in training]))
        return features, features(recipes)
    vectors = embedder(recipes)
    present = training[~np.isnan(vectors[training, 0])]
    centre = (vectors[present].sum(axis=0, dtype=np.float64) / max(len(present), 1)).astype(np.float32)
    return VectorFeatures(embedder, centre), np.nan_to_num(vectors - centre, copy=False)
