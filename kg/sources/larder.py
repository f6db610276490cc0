"""The larder: the table of foods, with the recipes of `recipebook` read into its names."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from kg.foods.schema import CLEAR_TASTE
from kg.foods.table import Food, food_table
from kg.reading.matcher import Matcher
from kg.reading.parallel import read_distinct
from kg.reading.reader import Reader
from kg.sources import pins, recipebook
from kg.sources.lore import lore_attributes
from kg.sources.molecules import table_molecules
from kg.sources.rows import grouped
from kg.sources.titles import cuisine_of, dish_of
from kg.tables import (
    CATEGORY,
    CUISINE,
    FAMILY,
    MADE_FROM,
    MOLECULE,
    PROFILE,
    ROLE,
    SEASON,
    TASTE,
    Dataset,
    RecipeRow,
    Source,
)

SOURCE = Source(
    title="Mirepoix table of foods",
    credit="Model-written and model-labelled for Mirepoix; molecule links checked against FlavorDB and Flavornet",
    url="",
    licence="Part of Mirepoix, on the same terms",
    licence_url="",
    commercial_use=True,
)
NOTE = "The larder's facts, pairings and dishes are model-labelled. Its recipes are real, and mostly American."
STAPLES = ("ice", "salt", "water")  # and their varieties
FEWEST_FOODS = 2  # in a recipe: one food goes with nothing

# How much there is of a food never changes what it is, so lines that differ only in that are read once.
_AMOUNT = re.compile(r"^\d[\d/. ]*? (cup|tablespoon|teaspoon|ounce|pound(?! cake))s? ")


def load(data_dir: Path) -> Dataset:
    pages, file = recipebook.load(data_dir)
    larder = foods_only()
    recipes, note = _recipes(pages)
    return replace(
        larder,
        attributes={**larder.attributes, **lore_attributes(set(larder.ingredients))},
        recipes=recipes,
        sources=(recipebook.SOURCE, SOURCE),
        files=(file,),
        notes=(NOTE, note, *pins.mismatch_notes([file])),
    )


def foods_only() -> Dataset:
    """The larder without its recipes, pairings and dishes."""
    table = food_table()
    listed = [food for food in table.foods.values() if food.larder and not food.group]
    foods = {food.name: food for food in listed if not food.folds}

    def column(values: Callable[[Food], Iterable[str]]) -> dict[str, tuple[str, ...]]:
        return grouped((name, value) for name, food in foods.items() for value in values(food))

    def folded(names: Iterable[str]) -> list[str]:
        return [each.name for name in names if (each := table.folded(table.foods[name])).larder]

    families = {name: folded(each.name for each in table.ancestors(food)) for name, food in foods.items()}
    heads = set().union(*families.values())
    made_from = column(lambda food: set(folded(food.made_of)) - {food.name})
    links = column(lambda food: food.molecules)
    return Dataset(
        name="larder",
        ingredients=tuple(foods),
        attributes={
            MOLECULE: links,
            CATEGORY: column(lambda food: [food.category]),
            CUISINE: column(lambda food: food.cuisines),
            PROFILE: column(lambda food: food.aromas),
            TASTE: column(lambda food: [taste for taste, strength in food.tastes.items() if strength >= CLEAR_TASTE]),
            ROLE: column(lambda food: food.roles),
            SEASON: column(lambda food: food.seasons),
            FAMILY: column(lambda food: [*families[food.name], *heads.intersection([food.name])]),
            MADE_FROM: made_from,
        },
        recipes=(),
        molecules=table_molecules(links),
        synonyms=grouped(
            (table.folded(food).name, name) for food in listed for name in (food.name, *food.also) if name not in foods
        ),
        parts=grouped((name, part) for name, parts in made_from.items() for part in parts if part in foods),
        sources=(SOURCE,),
        staples=tuple(name for name in foods if _is_staple(foods[name], table.foods)),
    )


def _is_staple(food: Food, foods: Mapping[str, Food]) -> bool:
    return food.name in STAPLES or (food.variety_of is not None and _is_staple(foods[food.variety_of], foods))


def _recipes(pages: Sequence[recipebook.Page]) -> tuple[tuple[RecipeRow, ...], str]:
    """The recipes, and a note of what could not be read."""
    texts = [[_AMOUNT.sub(r"2 \1s ", line) for line in page.lines] for page in pages]
    read = read_distinct(chain.from_iterable(texts), _line_reader)
    recipes, lines = [], Counter[bool]()
    for number, (page, own) in enumerate(zip(pages, texts, strict=True), start=1):
        found = [read[line] for line in own]
        lines.update(map(bool, found))
        names = tuple(sorted(set().union(*found)))
        if len(names) >= FEWEST_FOODS:
            cuisine = cuisine_of(page.title, page.tags)
            recipes.append(RecipeRow(str(number), names, cuisine, page.title, dish=dish_of(page.title)))
    note = (
        f"{lines[True]:,} of the {lines.total():,} ingredient lines gave a food; the rest include headings and "
        f"equipment. Recipes left out for having fewer than {FEWEST_FOODS} foods: {len(pages) - len(recipes):,}."
    )
    return tuple(recipes), note


def _line_reader() -> Callable[[str], tuple[str, ...]]:
    """From a line to the larder's names for its foods."""
    reader = Reader(Matcher.of(foods_only()))
    return lambda line: tuple(item.name for item in reader.foods(line) if item.name)
