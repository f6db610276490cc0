"""What can stand in for an ingredient: something used in the same company, and not something used with it."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from kg.roles import culinary_roles
from kg.tables import CATEGORY
from recommender.advice.cookbook import Cookbook
from recommender.advice.leave_one_out import log_base_rates, log_shares
from recommender.advice.reasons import counted
from recommender.data.memory import attribute_links, unit
from recommender.data.vocabulary import multi_hot
from recommender.models.base import POPULARITY, Model

ROLE, CONTEXT, SAME_CATEGORY, MOLECULES, RECIPE = "role", "context", "category", "molecules", "recipe"

# Chosen for hits@10 on the validation rows of Recipe1MSubs. Nothing else is taken from those swaps.
WEIGHTS = {ROLE: 6.4, CONTEXT: 10.0, SAME_CATEGORY: 4.7, POPULARITY: 1.3, MOLECULES: 1.8, RECIPE: 1.0}

_SIMILAR_CONTEXT = 0.2


class Substitutes:
    def __init__(self, cookbook: Cookbook, model: Model) -> None:
        self._book, self._model = cookbook, model

    def signs(self, column: int, recipe: list[int]) -> dict[str, np.ndarray]:
        """What speaks for each ingredient as a stand-in, before weighting. `recipe` is the rest of the dish."""
        book = self._book
        signs = {
            ROLE: _any_shared(self._role_links, column),
            CONTEXT: self._contexts @ self._contexts[column],
            SAME_CATEGORY: _any_shared(self._categories, column),
            POPULARITY: np.log1p(book.counts),
            MOLECULES: book.overlaps(column),
        }
        if recipe:
            shares = log_shares(self._model, multi_hot([recipe], len(book.names)), book.tried)[0]
            signs[RECIPE] = shares - log_base_rates(book.counts)
        return signs

    def parts(self, column: int, recipe: list[int]) -> dict[str, np.ndarray]:
        return {name: WEIGHTS[name] * sign for name, sign in self.signs(column, recipe).items()}

    def line(self, column: int, candidate: int, parts: dict[str, float]) -> str:
        book = self._book
        clauses = [f"same role ({role})" for role in self._roles[column] if role in self._roles[candidate]][:1]
        if book.tried[candidate] and book.tried[column] and parts[CONTEXT] >= _SIMILAR_CONTEXT * WEIGHTS[CONTEXT]:
            clauses.append("used in similar dishes")
        if shared := sorted({*book.values(CATEGORY, column)} & {*book.values(CATEGORY, candidate)}):
            clauses.append(f"same category ({shared[0]})")
        if parts[MOLECULES] > book.close_overlap * WEIGHTS[MOLECULES]:
            clauses.append(f"shares {counted(len(book.shared_molecules(column, candidate)), 'molecule')}")
        if parts.get(RECIPE, 0) > WEIGHTS[RECIPE]:
            clauses.append("suits the rest of the dish")
        return f"{'; '.join(clauses) or 'only a loose likeness'}.".capitalize()

    @cached_property
    def _contexts(self) -> np.ndarray:
        """Vectors whose inner product is the mean cosine over the model's views of an ingredient."""
        views = self._model.context_vectors(len(self._book.names))
        return unit(np.hstack([unit(view - view[self._book.tried].mean(axis=0)) for view in views]))

    @cached_property
    def _categories(self) -> csr_array:
        return attribute_links(self._book.dataset, CATEGORY)[1]

    @cached_property
    def _roles(self) -> list[list[str]]:
        roles = culinary_roles()
        return [roles.get(name, []) for name in self._book.names]

    @cached_property
    def _role_links(self) -> csr_array:
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(role, len(numbers)) for role in roles] for roles in self._roles]
        return multi_hot(rows, len(numbers))


def _any_shared(links: csr_array, column: int) -> np.ndarray:
    return np.minimum(links @ links[[column]].toarray()[0], 1)
