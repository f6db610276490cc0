"""The small data set that ships with Mirepoix: the model-written named dishes, as recipes."""

from itertools import chain

from kg.foods.lore import named_dishes
from kg.foods.table import food_table
from kg.runs.files import fingerprint
from kg.sources.lore import folded
from kg.sources.molecules import flavour_profiles, table_molecules
from kg.sources.rows import grouped
from kg.tables import CATEGORY, MOLECULE, PROFILE, Dataset, RecipeRow, Source, SourceFile

SOURCE = Source(
    title="Mirepoix starter set",
    credit="Model-written for Mirepoix; molecule links checked against FlavorDB and Flavornet",
    url="",
    licence="Part of Mirepoix, on the same terms",
    licence_url="",
    commercial_use=True,
)
NOTE = (
    "The starter set is small and model-written. It shows how Mirepoix works, and no claim about accuracy rests on it."
)
# No dish has a food of these names, so one of the set's ingredients stands for each.
_STAND_INS = {
    "black tea": ("tea",),
    "black pepper": ("pepper",),
    "cookie": ("biscuit",),
    "corn tortilla": ("tortilla",),
    "nori": ("seaweed",),
    "rye flour": ("rye",),
    "white fish": ("fish",),
}


def load() -> Dataset:
    """The dishes in the larder's names, with what the table of foods says about their ingredients."""
    dishes, table = named_dishes(), food_table()
    recipes = tuple(
        RecipeRow(str(number), tuple(sorted(set(map(folded, dish.foods)))), dish.cuisine, dish.name)
        for number, dish in enumerate(dishes, start=1)
    )
    foods = {name: table.foods[name] for name in sorted({*chain(*(row.ingredients for row in recipes))})}
    links = grouped((name, molecule) for name, food in foods.items() for molecule in food.molecules)
    molecules = table_molecules(links)
    return Dataset(
        name="starter",
        ingredients=tuple(foods),
        attributes={
            MOLECULE: links,
            CATEGORY: {name: (food.category,) for name, food in foods.items()},
            PROFILE: flavour_profiles(links, molecules),
        },
        recipes=recipes,
        molecules=molecules,
        synonyms=grouped((name, other) for name in _STAND_INS for other in _STAND_INS[name] if other not in foods),
        parts=grouped((name, part) for name, food in foods.items() for part in food.made_of if part in foods),
        sources=(SOURCE,),
        files=(SourceFile("dishes", fingerprint(dishes), None),),
        notes=(NOTE,),
    )
