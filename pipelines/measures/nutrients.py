"""Whether the figures in the table of nutrients are those of the sources that it names."""

import csv
import gzip
from collections.abc import Iterator
from math import isclose

from kg.foods.nutrients import MODEL_LABELLED, NUTRIENTS, FoodForm, nutrient_table
from pipelines.measures import Result, Setting

# A source's file, and its columns: the id, and then one for each of NUTRIENTS.
_SOURCES = {
    "sr28": ("sr28-foods", "ndb|kcal|protein_g|fat_g|sat_fat_g|carb_g|sugars_g|fibre_g|sodium_mg"),
    "fndds": (
        "fndds-foods",
        "Food code|Energy (kcal)|Protein (g)|Total Fat (g)|Fatty acids, total saturated (g)|Carbohydrate (g)"
        "|Sugars, total (g)|Fiber, total dietary (g)|Sodium (mg)",
    ),
    "ciqual": (
        "ciqual",
        "alim_code|Energie, Règlement UE N° 1169/2011 (kcal/100 g)|Protéines, N x facteur de Jones (g/100 g)"
        "|Lipides (g/100 g)|AG saturés (g/100 g)|Glucides (g/100 g)|Sucres (g/100 g)|Fibres alimentaires (g/100 g)"
        "|Sodium (mg/100 g)",
    ),
    "mext": ("mext", "foodId|enercKcal|prot|fat||chocdf||fib|na"),
}
_EU_KCAL = {"protein": 4, "fat": 9, "carbohydrate": 4}  # in a gram. Fibre has 2.


def measure(setting: Setting) -> Iterator[Result]:
    table = nutrient_table()
    forms = [form for food in table.foods for form in table.forms(food).values()]
    linked = [form for food in table.foods if (form := table.usual(food)) and form.record]
    yield Result(
        "foods with nutrients: the share that are stand-ins", len(linked), _share([f.stand_in for f in linked])
    )

    records = dict(_records(setting))
    same = [_agrees(form, records) for form in forms if form.record]
    yield Result("forms whose nutrients are their source's", len(same), _share(same))

    portions = [portion for form in forms for portion in form.portions]
    usual = [portion.source == MODEL_LABELLED for portion in portions]
    yield Result("weights: the share that are model-labelled", len(usual), _share(usual))
    weights = dict(_weights(setting))
    same = [
        isclose(portion.grams, _looked_up(portion.source, weights), abs_tol=1e-3)
        for portion in portions
        if portion.source != MODEL_LABELLED
    ]
    yield Result("looked-up weights that are their source's", len(same), _share(same))


def _share(marks: list[bool]) -> float:
    return sum(marks) / len(marks)


def _rows(setting: Setting, name: str) -> Iterator[dict[str, str]]:
    with gzip.open(setting.file(f"nutrients/{name}.csv.gz"), "rt", encoding="utf-8") as stream:
        yield from csv.DictReader(stream)


def _records(setting: Setting) -> Iterator[tuple[str, dict[str, float]]]:
    for source, (name, columns) in _SOURCES.items():
        key, *others = columns.split("|")
        for row in _rows(setting, name):
            cells = {nutrient: _number(row.get(column, "")) for nutrient, column in zip(NUTRIENTS, others, strict=True)}
            figures = {nutrient: figure for nutrient, figure in cells.items() if figure is not None}
            yield f"{source}:{row[key]}", _as_usda_has_it(figures) if source == "ciqual" else figures


def _number(cell: str) -> float | None:
    """Ciqual has decimal commas. What it gives only as "< 0,5" is unknown."""
    try:
        return 0.0 if cell.strip() == "traces" else float(cell.replace(",", "."))
    except ValueError:
        return None


def _as_usda_has_it(figures: dict[str, float]) -> dict[str, float]:
    """Ciqual's carbohydrate lacks the fibre. Where it has no energy, the EU's factors give it."""
    fibre = figures.get("fibre", 0)
    if "kcal" not in figures and _EU_KCAL.keys() <= figures.keys():
        figures["kcal"] = round(sum(figures[name] * kcal for name, kcal in _EU_KCAL.items()) + 2 * fibre)
    return figures | ({"carbohydrate": figures["carbohydrate"] + fibre} if "carbohydrate" in figures else {})


def _agrees(form: FoodForm, records: dict[str, dict[str, float]]) -> bool:
    theirs: dict[str, float] = {}
    for record in form.record.split():
        theirs = records.get(record, {}) | theirs
    return theirs.keys() == form.nutrients.keys() and all(
        isclose(theirs[name], figure, abs_tol=1e-3) for name, figure in form.nutrients.items()
    )


def _weights(setting: Setting) -> Iterator[tuple[str, float]]:
    for row in _rows(setting, "sr28-weights"):
        if float(row["amount"]):
            yield f"sr28:{row['ndb']}/{row['seq']}", float(row["grams"]) / float(row["amount"])
    for row in _rows(setting, "fndds-portions"):
        yield f"fndds:{row['Food code']}/{row['Seq num']}", float(row["Portion weight (g)"])


def _looked_up(source: str, weights: dict[str, float]) -> float:
    """Two portions are a can drained and the same can whole."""
    first, *whole = (weights.get(each, float("nan")) for each in source.split())
    return 100 * first / whole[0] if whole else first
