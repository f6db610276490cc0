"""The allergen table for a sheet of dishes that was dropped on the page."""

import io
from typing import Any, NamedTuple

from kg.errors import MirepoixError
from kg.foods.diets import ALLERGEN_ORDER, DISCLAIMER
from kg.inputs.dishes import DishFile, WrittenDish
from kg.text import write_csv
from recommender.advice.allergens.results import Allergens, Presence
from recommender.advice.allergens.sheet import HEADER, sheet_row
from recommender.advice.recommender import Recommender

MAX_DISHES = 1000


class _Judged(NamedTuple):
    title: str
    found: Allergens


def allergen_table(chef: Recommender, file: DishFile) -> dict[str, Any]:
    if len(file.dishes) > MAX_DISHES:
        raise MirepoixError(
            f"This page takes {MAX_DISHES:,} dishes at most, not {len(file.dishes):,}. "
            "Split the sheet, or use `mirepoix allergens --dishes FILE`."
        )
    rows = [_Judged(dish.title, _allergens_of(chef, dish)) for dish in file.dishes]
    dishes = [
        {"title": title, "allergens": dict(found), "notes": [note for note in found.notes if note != DISCLAIMER]}
        for title, found in rows
    ]
    return {"allergens": ALLERGEN_ORDER, "dishes": dishes, "notes": file.notes, "csv": _as_csv(rows)}


def _allergens_of(chef: Recommender, dish: WrittenDish) -> Allergens:
    """A dish that gets no answer keeps its row, in which all is unknown."""
    try:
        return chef.allergens(dish.draft)
    except MirepoixError as error:
        return Allergens(dict.fromkeys(ALLERGEN_ORDER, Presence("unknown")), notes=[f"No answer: {error}", DISCLAIMER])


def _as_csv(rows: list[_Judged]) -> str:
    text = io.StringIO()
    write_csv(text, HEADER, [sheet_row(title, found, found.diets, found.notes) for title, found in rows])
    return text.getvalue()
