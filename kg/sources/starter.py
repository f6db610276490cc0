"""The small, model-written data set that ships with Mirepoix."""

import csv
import hashlib
from importlib.resources import files
from itertools import chain

from kg.foods.facts import foods_meant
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
# The set is small, so some of its ingredients also stand for foods that the table tells apart.
_STAND_INS = {
    "bacon": ("pancetta",),
    "biscuit": ("graham cracker", "ladyfinger"),
    "black pepper": ("pepper",),
    "caramel": ("dulce de leche",),
    "chickpea": ("gram flour",),
    "chili": ("cayenne",),
    "corn tortilla": ("tortilla",),
    "cornmeal": ("masa",),
    "palm sugar": ("jaggery",),
    "pita": ("flatbread",),
    "rye": ("rye flour",),
    "sherry": ("marsala",),
    "white fish": ("fish",),
}


def load() -> Dataset:
    """The dishes, with what the table of foods says about their ingredients."""
    content = (files("mirepoix_data") / "starter" / "recipes.csv").read_bytes()
    recipes = tuple(
        RecipeRow(str(number), _values(row["ingredients"]), row["cuisine"], row["title"])
        for number, row in enumerate(csv.DictReader(content.decode().splitlines()), start=1)
    )
    foods = {name: foods_meant(name, "starter")[0] for name in sorted({*chain(*(row.ingredients for row in recipes))})}
    names = {food.name: name for name, food in foods.items()}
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
        synonyms=_STAND_INS,
        parts=grouped((name, names[part]) for name, food in foods.items() for part in food.made_of if part in names),
        sources=(SOURCE,),
        files=(SourceFile("starter/recipes.csv", hashlib.sha256(content).hexdigest(), None),),
        notes=(NOTE,),
    )


def _values(cell: str) -> tuple[str, ...]:
    return tuple(sorted(set(map(str.strip, cell.split(";"))) - {""}))
