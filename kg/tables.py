"""The tidy tables that every source is read into, and their form in a run's `tables/`."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from kg.runs.files import read_json, write_json
from kg.runs.migrations import stored_tables
from kg.runs.reader import Run

MOLECULE = "flavorMolecule"
CATEGORY = "foodCategory"
CUISINE = "cuisine"
PROFILE = "flavorProfile"
BUILT_IN_ATTRIBUTES = (MOLECULE, CATEGORY, CUISINE, PROFILE)
# The larder has these too. On another data set, a user's own attribute type may have one of their names.
TASTE = "taste"
ROLE = "role"
SEASON = "season"
FAMILY = "family"  # what a food is a kind of, and the food itself if it has kinds
MADE_FROM = "madeFrom"
LARDER_ATTRIBUTES = (TASTE, ROLE, SEASON, FAMILY, MADE_FROM)
PART = 250_000  # recipes to a file, since reading JSON takes many times the memory that its recipes keep

Attributes = Mapping[str, Mapping[str, tuple[str, ...]]]


class RecipeRow(NamedTuple):
    id: str  # unique within the data set
    ingredients: tuple[str, ...]  # sorted, distinct, at least one, all in `Dataset.ingredients`
    cuisine: str = ""  # canonical; "" if unknown
    title: str = ""
    weight: float = 1.0  # how much it counts in training
    own: bool = False  # from the user's files
    split: str = ""  # "train", "validation" or "test", once the recipes are split
    dish: str = ""  # the kind of dish that the title names, such as "soup"; "" if it names none


class Molecule(NamedTuple):
    cas: tuple[str, ...] = ()
    pubchem: int | None = None
    flavours: tuple[str, ...] = ()


class DietFacts(NamedTuple):
    contains: tuple[str, ...]  # what diets forbid, such as "gluten" or "dairy"
    made_of: tuple[str, ...]  # the foods that it is made from, followed to the end
    origin: str  # "model-labelled" or "user"
    unstated: tuple[str, ...] = ()  # what it is not known to be free of, as meat is where only allergens were given
    possible: tuple[str, ...] = ()  # those of `contains` that only some products have, or only as a trace


class DietRow(NamedTuple):
    """What the user said of one food. `kg.foods.contents` lays it over the table of foods."""

    food: str  # the table's usual name, or the run's for a food that the table lacks
    contains: tuple[str, ...] = ()
    may_contain: tuple[str, ...] = ()
    free_of: tuple[str, ...] = ()  # It clears what the table says, and never what another row says.
    made_of: tuple[str, ...] = ()
    covers: tuple[str, ...] = ()  # the contents that it speaks for, so that they are known if the table lacks the food
    all_parts: bool = False  # The table's parts and kinds do not count.
    kind_of: tuple[str, ...] = ()
    reaches_kinds: bool = True  # What is said of wine holds for red wine.
    wording: tuple[str, ...] = ()  # statements that are yet to be read, such as "milk and eggs"
    is_unclear: bool = False  # A statement was not understood, so no allergen is ruled out.
    origin: str = "user"  # "model-labelled" if it is only what the food's name says


class OwnPairing(NamedTuple):
    """The user's word for or against two foods together. It holds both ways round."""

    food: str
    partner: str
    liked: bool
    why: str = ""


@dataclass(frozen=True)
class Source:
    """Where data came from, and on what terms."""

    title: str
    credit: str
    url: str  # "" if there is none
    licence: str
    licence_url: str  # "" if there is none
    commercial_use: bool


@dataclass(frozen=True)
class SourceFile:
    """A file that was read."""

    name: str  # relative to the data folder, or the base name of a user's file
    sha256: str
    matches_pin: bool | None  # None if no checksum is pinned for it


@dataclass(frozen=True)
class Dataset:
    """Ingredients, what is known about them, and recipes. Every name is `kg.text.canonical`."""

    name: str
    ingredients: tuple[str, ...]  # sorted and distinct
    # Attribute type -> ingredient -> sorted values. Readers leave out `CUISINE`, which comes from training recipes.
    attributes: Attributes
    recipes: tuple[RecipeRow, ...]
    molecules: Mapping[str, Molecule] = field(default_factory=dict)  # by value of `MOLECULE`
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # ingredient -> its other names
    parts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # compound ingredient -> ingredients
    # Never stored: `kg.foods.contents.with_diets` fills it in. An ingredient that is absent is unknown.
    diets: Mapping[str, DietFacts] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    files: tuple[SourceFile, ...] = ()
    notes: tuple[str, ...] = ()  # caveats that every report repeats
    staples: tuple[str, ...] = ()  # read in a dish, but offered only on request and never a query's answer
    packed: bool = False  # the recipes were left behind, and only their totals remain
    # Numeric attribute type -> ingredient -> its numbers. In `attributes` they are binned.
    numbers: Mapping[str, Mapping[str, tuple[float, ...]]] = field(default_factory=dict)
    own_attributes: Attributes = field(default_factory=dict)  # those of `attributes` that only a user gave
    own_notes: tuple[str, ...] = ()  # those of `notes` that quote a user's files
    diet_rows: tuple[DietRow, ...] = ()
    pairings: tuple[OwnPairing, ...] = ()  # of `ingredients`, each pair once

    def save(self, run_folder: Path) -> None:
        """Write `tables/`. JSON keeps names such as "NA", "007" and "=1" as they are."""
        tables = {
            "dataset": {
                "name": self.name,
                "sources": [asdict(source) for source in self.sources],
                "files": [asdict(file) for file in self.files],
                "notes": self.notes,
                "staples": self.staples,
                "packed": self.packed,
                "numbers": self.numbers,
            },
            "ingredients": self.ingredients,
            "attributes": self.attributes,
            "molecules": {name: molecule._asdict() for name, molecule in self.molecules.items()},
            "synonyms": self.synonyms,
            "parts": self.parts,
            "own": {
                "attributes": self.own_attributes,
                "notes": self.own_notes,
                "diets": [row._asdict() for row in self.diet_rows],
                "pairings": [pairing._asdict() for pairing in self.pairings],
            },
        }
        for name, table in tables.items():
            write_json(run_folder / "tables" / f"{name}.json", table, indent=None)
        for number, part in enumerate(in_parts(self.recipes), 1):
            columns = {column: [recipe[at] for recipe in part] for at, column in enumerate(RecipeRow._fields)}
            write_json(run_folder / _recipes_file(number), columns, indent=None)

    @classmethod
    def load(cls, run: Run, *, recipes: bool = True) -> "Dataset":
        """Read `tables/`. Without `recipes`, the time does not depend on how many there are."""

        def tuples(lists: dict[str, Any]) -> dict[str, Any]:
            return {key: tuple(value) if isinstance(value, list) else value for key, value in lists.items()}

        tables = stored_tables(run)
        about, own = tables["dataset"], tables["own"]
        return cls(
            name=about["name"],
            ingredients=tuple(tables["ingredients"]),
            attributes={attribute: tuples(values) for attribute, values in tables["attributes"].items()},
            recipes=tuple(stored_recipes(run)) if recipes else (),
            molecules={name: Molecule(**tuples(molecule)) for name, molecule in tables["molecules"].items()},
            synonyms=tuples(tables["synonyms"]),
            parts=tuples(tables["parts"]),
            sources=tuple(Source(**source) for source in about["sources"]),
            files=tuple(SourceFile(**file) for file in about["files"]),
            notes=tuple(about["notes"]),
            staples=tuple(about["staples"]),
            packed=about["packed"],
            numbers={attribute: tuples(numbers) for attribute, numbers in about["numbers"].items()},
            own_attributes={attribute: tuples(values) for attribute, values in own["attributes"].items()},
            own_notes=tuple(own["notes"]),
            diet_rows=tuple(DietRow(**tuples(row)) for row in own["diets"]),
            pairings=tuple(OwnPairing(**pairing) for pairing in own["pairings"]),
        )


def in_parts(recipes: Sequence[RecipeRow]) -> Iterator[Sequence[RecipeRow]]:
    """At least one part, which may be empty."""
    return (recipes[start : start + PART] for start in range(0, len(recipes) or 1, PART))


def stored_recipes(run: Run) -> Iterator[RecipeRow]:
    """Only one file is held at a time, and equal names share their memory."""
    for number in count(1):
        if number > 1 and not run.has(_recipes_file(number)):
            return
        columns = read_json(run.file(_recipes_file(number)))
        columns["ingredients"] = (tuple(map(sys.intern, names)) for names in columns["ingredients"])
        columns |= {label: map(sys.intern, columns[label]) for label in ("cuisine", "split")}
        yield from map(RecipeRow, *(columns[column] for column in RecipeRow._fields if column in columns))


def _recipes_file(number: int) -> str:
    return "tables/recipes.json" if number == 1 else f"tables/recipes-{number}.json"
