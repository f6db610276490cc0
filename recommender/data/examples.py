"""What a model learns a cuisine and a course from: recipes with their labels, and on the larder the named dishes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from kg.foods.lore import COURSES, DRINK, SAVOURY, SWEET, named_dishes
from kg.sources.lore import NAMED_DISH, dishes_by_label, has_lore
from kg.tables import Dataset, RecipeRow
from recommender.data.memory import attribute_links

_MOST_RECIPES = 200_000
_SURE = 0.9
# The kinds of dish that a title names, where they leave no doubt of the course.
_COURSE_OF = {
    **dict.fromkeys(("soup", "stew", "pasta", "pizza", "curry", "stir-fry", "casserole", "roast", "taco"), SAVOURY),
    **dict.fromkeys(("cake", "cookie", "candy"), SWEET),
    "drink": DRINK,
}


@dataclass(frozen=True)
class Examples:
    sets: csr_array  # examples x ingredients, each with two foods or more
    cuisines: np.ndarray  # "" where it is unknown
    courses: np.ndarray
    is_dish: np.ndarray  # a named dish, and no recipe

    @classmethod
    def of(cls, dataset: Dataset, recipes: csr_array, rows: np.ndarray) -> Self | None:
        """From these `rows` of the data set's recipes. None if nothing has a label."""
        rows = rows[:: 1 + len(rows) // _MOST_RECIPES]
        chosen, sets = [dataset.recipes[row] for row in rows], recipes[rows]
        cuisines = [recipe.cuisine for recipe in chosen]
        courses = _stated_courses(dataset, chosen)
        if has_lore(dataset):
            (labels, links), known = attribute_links(dataset, NAMED_DISH), dishes_by_label()
            dishes = [known[label] for label in labels if label in known]
            sets = csr_array(vstack([sets, csr_array(links.T)[np.flatnonzero(np.isin(labels, list(known)))]]))
            cuisines += [dish.cuisine for dish in dishes]
            courses += [dish.course for dish in dishes]
        if not any(cuisines) and not any(courses):
            return None
        kept = np.flatnonzero(np.diff(sets.indptr) > 1)
        columns = (np.array(column)[kept] for column in (cuisines, courses))
        return cls(sets[kept], *columns, is_dish=kept >= len(chosen)) if len(kept) else None  # type: ignore[misc]

    def with_courses_guessed(self) -> Self:
        """Most titles name no course, and a whole recipe's foods nearly always show it: naive Bayes fills it in.

        That takes examples of every course. Without them, no course is kept.
        """
        marks = self.courses[:, None] == np.array(COURSES)  # examples x courses
        if not marks.any(axis=0).all():
            return replace(self, courses=np.full(len(marks), ""))
        uses = self.sets.T @ marks.astype(np.float32)
        overall = (uses.sum(axis=1, keepdims=True) + 1) / (uses.sum() + len(uses))
        rates = (uses + 200 * overall) / (uses.sum(axis=0) + 200)
        logits = self.sets @ np.log(rates) + np.log(marks.sum(axis=0))
        best_chance = 1 / np.exp(logits - logits.max(axis=1, keepdims=True)).sum(axis=1)
        guessed = np.where(best_chance > _SURE, np.array(COURSES)[logits.argmax(axis=1)], "")
        return replace(self, courses=np.where(marks.any(axis=1), self.courses, guessed))


def _stated_courses(dataset: Dataset, recipes: Sequence[RecipeRow]) -> list[str]:
    """The starter set's recipes are the named dishes, which state theirs."""
    stated = {(dish.name, dish.cuisine): dish.course for dish in named_dishes()} if dataset.name == "starter" else {}
    return [stated.get((recipe.title, recipe.cuisine)) or _COURSE_OF.get(recipe.dish, "") for recipe in recipes]
