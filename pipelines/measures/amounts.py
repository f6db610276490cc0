"""How well lines are weighed, and how near the energy of a serving comes to what recipe sites publish."""

import csv
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from kg.foods.nutrients import nutrient_table
from kg.reading.recipe import Measures
from kg.sources import recipebook
from pipelines.measures import Result, Setting
from recommender import Recommender

_EVERY = 20  # One of so many recipebook recipes is read.
_WEIGHT = re.compile(r"[\d.,/¼-¾ ]*[\d¼-¾] ?(?:g|grams?|kg|oz|ounces?|lbs?|pounds?)\b\.?", re.IGNORECASE)
_SERVINGS = re.compile(r"([1-9]\d*)(?: ?[-–] ?(\d+))?(?: people)?")
_SITES = ("allrecipes", "recipetineats")
_COMPARED = {"kcal": "kcal", "protein": "protein_g", "fat": "fat_g", "carbohydrate": "carb_g"}


def measure(setting: Setting) -> Iterator[Result]:
    chef = Recommender.load(setting.run)
    yield from _coverage(chef, setting)
    yield from volume_findings(chef, setting.file("amounts/volume-and-grams.csv.gz"))
    for site in _SITES:
        yield from serving_findings(chef, site, setting.file(f"amounts/{site}.jsonl.gz"))


def is_reported(name: str) -> bool:
    """The table was corrected by looking at half of the cases. The other half is reported."""
    return zlib.crc32(name.encode()) % 2 == 1


def _coverage(chef: Recommender, setting: Setting) -> Iterator[Result]:
    setting.file(recipebook.FILE)
    pages = recipebook.load(setting.data_dir)[0][::_EVERY]
    lines = [line for page in pages if page.lines for line in chef.read(page.lines).lines if line.items]
    foods = [line.items[0].food for line in lines if line.items[0].food]
    known = [bool((form := nutrient_table().usual(food)) and form.nutrients) for food in foods]
    yield Result("recipebook: lines of a known food that have nutrients", len(known), sum(known) / len(known))
    weighed = [line.grams is not None for line in lines if line.quantity is not None]
    yield Result("recipebook: lines with a quantity that get grams", len(weighed), sum(weighed) / len(weighed))


def volume_findings(chef: Recommender, path: Path) -> Iterator[Result]:
    """A line that gets no grams counts as wholly wrong."""
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if is_reported(row["line"])]
    errors = []
    for row in rows:
        measures: Measures = "metric" if row["source"] == "recipetineats" else "us"
        grams = chef.read([without_weights(row["line"])], measures=measures).lines[0].grams
        errors.append(_error(grams, float(row["grams"])))
    yield Result("cups and spoons to grams: median error", len(errors), median(errors))


def without_weights(line: str) -> str:
    """
    >>> without_weights("520g/ 1 lb (4 cups) cooked rice"), without_weights("2 cups (260 g) flour")
    ('4 cups cooked rice', '2 cups flour')
    """
    text = re.sub(r"\((?:[\s/,;~]|about|approx\.?)*\)", "", _WEIGHT.sub("", line))
    text = re.sub(r"^[\s/]*\((?:about|approx\.?|[\s/,~])*([^()]*)\)", r"\1", text)
    return " ".join(text.strip(" /").split())


def serving_findings(chef: Recommender, site: str, path: Path) -> Iterator[Result]:
    """Every recipe with a published figure counts, whatever is missing. A range of servings is taken at its middle."""
    errors: dict[str, list[float]] = {nutrient: [] for nutrient in _COMPARED}
    for recipe in published(path):
        if is_reported(recipe["title"]):
            ours = chef.nutrition(recipe["ingredients"], recipe["servings"]).per_serving or {}
            for nutrient, key in _COMPARED.items():
                if theirs := recipe["nutrition"].get(key):
                    errors[nutrient].append(_error(ours[nutrient], theirs))
    for nutrient, found in errors.items():
        if found:
            name = "energy" if nutrient == "kcal" else nutrient
            yield Result(f"{site}: {name} of a serving, median error", len(found), median(found))


def published(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as stream:
        for recipe in map(json.loads, stream):
            servings = _SERVINGS.fullmatch(str(recipe.get("servings", "")).strip())
            if servings and recipe["ingredients"] and (recipe.get("nutrition") or {}).get("kcal"):
                yield recipe | {"servings": (int(servings[1]) + int(servings[2] or servings[1])) / 2}


def _error(ours: float | None, theirs: float) -> float:
    return abs((ours or 0) - theirs) / theirs
