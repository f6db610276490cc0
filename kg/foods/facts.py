"""What the table of foods says about the ingredients of any data set."""

from collections import Counter

from kg.foods.table import Food, food_table
from kg.tables import MOLECULE, Dataset

# A block of filler is this many molecules or more, and is all that this many ingredients have.
_FILLER_MOLECULES, _FILLER_INGREDIENTS = 50, 40


def foods_meant(name: str, source: str) -> tuple[Food, ...]:
    """The foods that the data set `source` files under an ingredient's name, the main one first.

    >>> [food.name for food in foods_meant("biscuit", "starter")]
    ['cookie']
    """
    table = food_table()
    if meant := table.meanings.get(source, {}).get(name):
        return tuple(table.foods[each] for each in meant)
    return (food,) if (food := table.named(name)) else ()


def foods_of(dataset: Dataset) -> dict[str, Food]:
    """The table's record for each ingredient that has one."""
    return {name: meant[0] for name in dataset.ingredients if (meant := foods_meant(name, dataset.name))}


def non_foods(dataset: Dataset) -> set[str]:
    """What a chemical source lists and a cook would not ask for: Flavornet has castoreum, tobacco and worse."""
    if dataset.name not in ("flavornet", "culinarydb"):
        return set()
    foods, table = foods_of(dataset), food_table()
    listed = (name for name, molecules in dataset.attributes.get(MOLECULE, {}).items() if molecules)
    return {name for name in listed if name not in foods or not table.folded(foods[name]).larder}


def filler_molecules(dataset: Dataset) -> frozenset[str]:
    """The block of molecules that a source gives to unrelated foods for want of data, or none.

    FlavorDB has one, which is all that it lists for herring, acorn and agar. An ingredient that carries the whole
    block, or all but one molecule of it, is not known to have any of them.
    """
    lists = Counter(names for names in dataset.attributes.get(MOLECULE, {}).values() if len(names) >= _FILLER_MOLECULES)
    return next((frozenset(names) for names, n in lists.most_common(1) if n >= _FILLER_INGREDIENTS), frozenset())
