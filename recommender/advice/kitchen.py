"""All that advice is made from: a run's ingredients, their facts, the totals of its recipes, and its model."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kg.foods.contents import with_diets
from kg.foods.facts import filler_molecules, foods_meant, foods_of, non_foods
from kg.foods.table import Food, food_table
from kg.reading.matcher import Matcher
from kg.reading.reader import Reader
from kg.runs.reader import Run
from kg.tables import MOLECULE, Dataset, RecipeRow
from kg.totals import Totals, stored_totals
from recommender.advice.leave_one_out import log_base_rates, log_shares
from recommender.data.memory import attribute_links, attribute_types, jaccard, unit
from recommender.data.vocabulary import Vocabulary, multi_hot
from recommender.models.base import Model
from recommender.models.registry import SERVED, load_model

FEW_RECIPES = 5  # Below this, a count is marked as weak.
_MOST_READ = 500_000  # recipes


class Kitchen:
    """Arrays have an entry for each ingredient, in the order of `names`.

    A run that started from another has that one's counts in `totals`, and those of the user's recipes in `own`.
    """

    def __init__(
        self,
        dataset: Dataset,
        model: Model | None,
        totals: Totals | None = None,
        own: Totals | None = None,
        run: Run | None = None,
    ) -> None:
        self.dataset = dataset
        self.run = run
        self._model = model
        self.totals, self.own = totals or Totals.count(dataset), own
        self.vocabulary = Vocabulary(dataset.ingredients)
        self.names = self.vocabulary.names
        self.attributes = attribute_types(dataset)
        self.counts = self.totals.foods + (own.foods if own else 0)
        self.tried = self.counts > 0
        self.staples = np.isin(self.names, dataset.staples)
        self._read_recipes: Callable[[], Sequence[RecipeRow]] = lambda: dataset.recipes

    @classmethod
    def load(cls, run: Run, model: Model | None = None) -> Self:
        dataset, totals = with_diets(Dataset.load(run, recipes=False)), stored_totals(run)
        kitchen = cls(dataset, model, totals[0], totals[1] if len(totals) > 1 else None, run)
        if totals[-1].recipes <= _MOST_READ:
            kitchen._read_recipes = lambda: Dataset.load(run).recipes
        return kitchen

    @cached_property
    def model(self) -> Model:
        """A run's is opened on first use, since reading a recipe needs none."""
        return self._model or load_model(Run.open(self.run), SERVED)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.matcher)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher.of(self.dataset, {self.names[column] for column in np.flatnonzero(self.tried)})

    @cached_property
    def recipes(self) -> Sequence[RecipeRow]:
        """Only an explanation needs them, for its examples. A pack has none, and a huge run's are not read."""
        return self._read_recipes()

    @cached_property
    def recipe_matrix(self) -> csr_array:
        return self.vocabulary.encode(recipe.ingredients for recipe in self.recipes)

    def rows_with(self, column: int) -> np.ndarray:
        return self._by_ingredient.indices[slice(*self._by_ingredient.indptr[column : column + 2])]

    @cached_property
    def _by_ingredient(self) -> csr_array:
        return self.recipe_matrix.T.tocsr()

    @cached_property
    def edible(self) -> np.ndarray:
        return ~np.isin(self.names, list(non_foods(self.dataset)))

    @cached_property
    def foods(self) -> tuple[Food | None, ...]:
        """The table's record for each ingredient that has one."""
        return tuple(map(foods_of(self.dataset).get, self.names))

    @cached_property
    def cuisines(self) -> tuple[str, ...]:
        return tuple(
            sorted({name for each in (self.totals, self.own) if each for name in each.cuisines.names.tolist()})
        )

    def column_of(self, food: Food) -> int | None:
        """The ingredient that is this food, or that the larder counts it as. Of two, the one in more recipes."""
        return self._columns.get(food.name, self._columns.get(food_table().folded(food).name))

    def values(self, attribute: str, column: int) -> tuple[str, ...]:
        return self.dataset.attributes.get(attribute, {}).get(self.names[column], ())

    def lifts(self, dish: Sequence[int]) -> np.ndarray:
        """The log of how much likelier the model finds each ingredient in this dish than in any dish."""
        shares = log_shares(self.model, multi_hot([dish], len(self.names)), self.tried)[0]
        return shares - log_base_rates(self.counts)

    @cached_property
    def vectors(self) -> np.ndarray:
        """Rows whose inner product is the mean cosine over the model's views of the company that two foods keep."""
        views = self.model.context_vectors(len(self.names))
        return unit(np.hstack([unit(view - view[self.tried].mean(axis=0)) for view in views]))

    @property
    def molecule_names(self) -> list[str]:
        return self._molecules[0]

    @property
    def molecules(self) -> csr_array:
        """ingredients x molecules, without the links that are a source's filler."""
        return self._molecules[1]

    @cached_property
    def holders(self) -> np.ndarray:
        """For each molecule, how many ingredients have it."""
        return np.bincount(self.molecules.indices, minlength=len(self.molecule_names))

    def shared_molecules(self, first: int, second: int) -> np.ndarray:
        """Their columns in `molecules`, rarest first."""
        shared = np.intersect1d(self._molecules_of(first), self._molecules_of(second), assume_unique=True)
        return shared[np.argsort(self.holders[shared], kind="stable")]

    def overlaps(self, column: int) -> np.ndarray:
        """The Jaccard index of its molecules with those of every ingredient."""
        return jaccard(self.molecules[[column]], self.molecules)[0]

    def _molecules_of(self, column: int) -> np.ndarray:
        return self.molecules.indices[slice(*self.molecules.indptr[column : column + 2])]

    @cached_property
    def _molecules(self) -> tuple[list[str], csr_array]:
        names, links = attribute_links(self.dataset, MOLECULE)
        if (filler := np.isin(names, list(filler_molecules(self.dataset)))).any():
            filled = links @ filler >= filler.sum() - 1
            links.data[np.repeat(filled, np.diff(links.indptr)) & filler[links.indices]] = 0
            links.eliminate_zeros()
        return names, links

    @cached_property
    def _columns(self) -> dict[str, int]:
        rarest_first = np.argsort(self.counts, kind="stable").tolist()
        filed = {food.name: at for at in rarest_first for food in foods_meant(self.names[at], self.dataset.name)}
        return filed | {food.name: column for column in rarest_first if (food := self.foods[column])}
