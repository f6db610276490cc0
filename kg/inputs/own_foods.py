"""What a food's own name says of it, where a user's files bring one that the run did not have."""

from dataclasses import replace

from kg.foods.contents import MODEL_LABELLED
from kg.foods.diets import DIETS
from kg.foods.table import CONTENTS, food_table
from kg.reading.matcher import Matcher
from kg.reading.reader import Reader
from kg.reading.recipe import Ingredient
from kg.tables import Dataset, DietRow


def with_named_parts(dataset: Dataset, known: Dataset, adapting: bool) -> Dataset:
    """Read each new food's name as `known` would: yuzu kosho mayo has yuzu kosho and mayonnaise, and perhaps more.

    If `adapting`, the ingredients in the name also become its parts, by which the model places it.
    """
    new = sorted(set(dataset.ingredients) - set(known.ingredients))
    if not new:
        return dataset
    reader, parts, rows = Reader(Matcher(known.ingredients, known.synonyms, source=known.name)), dict(dataset.parts), []
    for name in new:
        items = [each for item in reader.line(name).items for each in (item, *item.alternatives)]
        foods = sorted({food for item in items for food in (item.food, *item.mentions) if food})
        if foods and not food_table().named(name):
            rows.append(_row(name, foods, items))
        if adapting:
            named = {item.name for item in items if item.name}.union(*(reader.line(food).ingredients for food in foods))
            parts |= {name: tuple(sorted(named))} if named else {}
    return replace(dataset, parts=parts, diet_rows=(*dataset.diet_rows, *rows))


def _row(name: str, foods: list[str], items: list[Ingredient]) -> DietRow:
    """It only points to the table's foods, so a correction to those reaches it."""
    claimed = {word for item in items for diet in item.claims for word in DIETS[diet]} if len(items) == 1 else set()
    covers = tuple(sorted(CONTENTS)) if all(map(_is_understood, items)) else ()
    return DietRow(name, free_of=tuple(sorted(claimed)), made_of=tuple(foods), covers=covers, origin=MODEL_LABELLED)


def _is_understood(item: Ingredient) -> bool:
    return item.food is not None and item.how not in ("typo", "ambiguous") and not item.unread
