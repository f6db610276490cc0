"""A data set, indexed for quick counts."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from operator import and_

import numpy as np
from scipy.sparse import csr_array

from kg.errors import MirepoixError, did_you_mean
from kg.names.matcher import Matcher
from kg.tables import MOLECULE, Dataset
from kg.text import canonical
from recommender.advice.results import Reading
from recommender.data.memory import attribute_links, attribute_types
from recommender.data.vocabulary import Vocabulary

FEW_RECIPES = 5  # Below this, a count is marked as weak.
_CLOSE_QUANTILE = 0.8
_CLOSE_SAMPLE = 400


class Cookbook:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.vocabulary = Vocabulary(dataset.ingredients)
        self.names = self.vocabulary.names
        self.attributes = attribute_types(dataset)
        self.recipes = self.vocabulary.encode(recipe.ingredients for recipe in dataset.recipes)
        self._by_ingredient = self.recipes.tocsc()
        self.counts = np.diff(self._by_ingredient.indptr)
        self.tried = self.counts > 0
        self.molecule_names, self.molecules = attribute_links(dataset, MOLECULE)
        self.molecule_counts = np.diff(self.molecules.indptr)  # for each ingredient
        self.holders = np.bincount(self.molecules.indices, minlength=len(self.molecule_names))  # for each molecule
        self._recipe_bits = lru_cache(maxsize=1024)(self._pack_recipes)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher.of(self.dataset)

    @cached_property
    def cuisines(self) -> tuple[str, ...]:
        return tuple(sorted({recipe.cuisine for recipe in self.dataset.recipes} - {""}))

    def read(self, text: str) -> Reading:
        """The ingredient that a name or a recipe's line stands for."""
        if not isinstance(text, str):
            raise MirepoixError(f"An ingredient is given by its name, not as {text!r}.")
        name, how = canonical(text), "exact"
        if name not in self.vocabulary:
            match = self.matcher.match(text)
            if match.ingredient is None:
                offers = " or ".join(map(repr, match.candidates[:5]))
                hint = f" Did you mean {offers}?" if offers else did_you_mean(match.name or name, self.names)
                if match.how == "ambiguous":
                    raise MirepoixError(f"{text!r} is not one known ingredient.{hint} Give each on its own.")
                raise MirepoixError(
                    f"Unknown ingredient {text!r}.{hint or ' Try another name for it, or leave it out.'}"
                )
            name, how = match.ingredient, match.how
        return Reading(text, name, how, not self.tried[self.vocabulary[name]])

    def columns(self, readings: Iterable[Reading]) -> list[int]:
        return list(dict.fromkeys(self.vocabulary[reading.ingredient] for reading in readings))

    def values(self, attribute: str, column: int) -> tuple[str, ...]:
        return self.dataset.attributes.get(attribute, {}).get(self.names[column], ())

    def rows_with(self, column: int) -> np.ndarray:
        return _row(self._by_ingredient, column)

    def together(self, *columns: int) -> int:
        """The number of recipes with all of these."""
        return reduce(and_, map(self._recipe_bits, columns)).bit_count()

    def expected(self, recipes: int, column: int) -> float:
        """How many of so many recipes would have the ingredient by chance."""
        return recipes * float(self.counts[column]) / self.recipes.shape[0]

    def shared_molecules(self, first: int, second: int) -> np.ndarray:
        """Their columns in `molecules`, rarest first."""
        shared = np.intersect1d(_row(self.molecules, first), _row(self.molecules, second), assume_unique=True)
        return shared[np.argsort(self.holders[shared], kind="stable")]

    def overlaps(self, column: int) -> np.ndarray:
        """The Jaccard index of its molecules with those of every ingredient."""
        own = np.zeros(self.molecules.shape[1], np.float32)
        own[_row(self.molecules, column)] = 1
        shared = self.molecules @ own
        return shared / np.maximum(self.molecule_counts + self.molecule_counts[column] - shared, 1)

    @cached_property
    def close_overlap(self) -> float:
        """An overlap above this is chemistry: four in five pairs of the commonest ingredients do not exceed it."""
        known = np.flatnonzero(self.molecule_counts * self.tried)
        sample = known[np.argsort(-self.counts[known], kind="stable")[:_CLOSE_SAMPLE]]
        first, second = np.triu_indices(len(sample), 1)
        shared = (self.molecules[sample] @ self.molecules[sample].T).toarray()[first, second]
        sizes = self.molecule_counts[sample]
        overlaps = shared / (sizes[first] + sizes[second] - shared)
        return float(np.quantile(overlaps, _CLOSE_QUANTILE)) if len(overlaps) else 0.0

    def _pack_recipes(self, column: int) -> int:
        marks = np.zeros(self.recipes.shape[0], bool)
        marks[self.rows_with(column)] = True
        return int.from_bytes(np.packbits(marks).tobytes())


def _row(matrix: csr_array, row: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
