"""The one attribute that comes from recipes: the cuisines that an ingredient is typical of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from kg.tables import CUISINE, Dataset, RecipeRow

MIN_RECIPES = 2


def typical_cuisines(recipes: Iterable[RecipeRow]) -> dict[str, tuple[str, ...]]:
    """For each ingredient, the cuisines that use it in two recipes or more, and at its overall rate or above."""
    labelled = [recipe for recipe in recipes if recipe.cuisine]
    sizes = Counter(recipe.cuisine for recipe in labelled)
    overall = Counter(name for recipe in labelled for name in recipe.ingredients)
    uses = Counter((name, recipe.cuisine) for recipe in labelled for name in recipe.ingredients)
    cuisines = defaultdict(list)
    for (name, cuisine), count in sorted(uses.items()):
        if count >= MIN_RECIPES and count * len(labelled) >= overall[name] * sizes[cuisine]:
            cuisines[name].append(cuisine)
    return {name: tuple(values) for name, values in cuisines.items()}


def with_cuisines(dataset: Dataset) -> Dataset:
    """Add cuisine edges from the training recipes alone, beside any that the user stated."""
    derived = typical_cuisines(recipe for recipe in dataset.recipes if recipe.split == "train")
    stated: Mapping[str, tuple[str, ...]] = dataset.attributes.get(CUISINE, {})
    merged = {
        name: tuple(sorted({*derived.get(name, ()), *stated.get(name, ())})) for name in sorted({*derived, *stated})
    }
    return replace(dataset, attributes={**dataset.attributes, CUISINE: merged}) if merged else dataset
