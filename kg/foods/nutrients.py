"""The foods' nutrients and weights, read from `data/nutrients`. `docs/amounts.md` explains its three files."""

import csv
import re
from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from kg.errors import MirepoixError

NUTRIENTS = ("kcal", "protein", "fat", "saturated_fat", "carbohydrate", "sugars", "fibre", "sodium")
MODEL_LABELLED = "model-labelled"
SOURCES = {
    "sr28": "USDA National Nutrient Database for Standard Reference, release 28",
    "fndds": "USDA Food and Nutrient Database for Dietary Studies 2019-2020",
    "ciqual": "ANSES Ciqual 2020",
    "mext": "MEXT Standard Tables of Food Composition in Japan 2020",
}
# What a line may say of a food that changes its figures. Of two that it says, the earlier counts.
FORMS = (
    *("oil", "drained", "canned crushed", "canned", "cooked", "concentrate", "frozen", "cube", "dried", "fresh"),
    *("crushed", "ground", "instant", "unpopped", "back", "rasher", "boneless", "country", "skinless", "bone", "skin"),
    *("deli", "extralean", "lean", "nonfat", "light", "double", "lowsalt", "condensed", "unsalted", "salted"),
    *("unsweetened", "sweetened", "flaked", "wholegrain", "liquid", "kosher", "coarse", "baby", "medjool", "whole"),
)
EUROPEAN = "European"  # The form that a metric recipe means, where a food is leaner or of another size there.
VOLUMES = ("cup", "fl oz", "tbsp", "tsp")  # in US measures

_COLUMNS = {
    "links": ["food", "form", "record", "stand_in", "with_refuse"],
    "records": ["record", *NUTRIENTS, "refuse"],
    "weights": ["food", "form", "unit", "detail", "grams", "source"],
}
_RECORD = rf"(?:{'|'.join(SOURCES)}):\d+"
_WEIGHT_SOURCE = re.compile(rf"{MODEL_LABELLED}|{_RECORD}/\d+(?: {_RECORD}/\d+)?")
_MOST = {"kcal": 930.0, "sodium": 40_000.0}  # in 100 g. Of the others there are 100 g at most.
_MOST_GRAMS = 10_000


class Portion(NamedTuple):
    """What one of a unit weighs. Of a piece, it is the part that is eaten."""

    unit: str  # of VOLUMES, "each", or the food's own. "drained" and "edible" give what is left of 100 g.
    detail: str  # a cut, a packing or a size
    grams: float
    source: str  # such as "sr28:01077/1", a record and its portion; or MODEL_LABELLED


@dataclass(frozen=True)
class FoodForm:
    """A food in one form, such as cooked rice."""

    food: str
    form: str  # of FORMS, EUROPEAN or ""
    record: str  # such as "sr28:01077". A second one fills the gaps of the first. It is "" if only weights are known.
    nutrients: Mapping[str, float]  # in 100 g, with sodium in mg. What is unknown is absent.
    stand_in: bool = False  # The record is of a similar food.
    refuse: float | None = None  # the share that is not eaten, of the food as it is bought
    with_refuse: bool = False  # A recipe weighs it with its bones, shell or skin.
    portions: tuple[Portion, ...] = ()  # the usual one first

    def portion(self, unit: str) -> Portion | None:
        return next((portion for portion in self.portions if portion.unit == unit), None)


class NutrientTable:
    """A food's rows are parsed and checked when it is first asked for."""

    def __init__(self, folder: Traversable) -> None:
        self._links, self._records, self._weights = (_grouped(folder, name) for name in _COLUMNS)
        self._forms: dict[str, dict[str, FoodForm]] = {}

    @property
    def foods(self) -> list[str]:
        return sorted(self._links.keys() | self._weights.keys())

    def forms(self, food: str) -> Mapping[str, FoodForm]:
        """By the food's usual name. The first is the one that is meant if a line names none.

        >>> rice = nutrient_table().forms("rice")
        >>> rice[""].nutrients["kcal"], rice["cooked"].nutrients["kcal"], rice["cooked"].record
        (365.0, 130.0, 'sr28:20045')
        """
        if food not in self._forms:
            if food not in self._links and food not in self._weights:
                return {}
            try:
                self._forms[food] = {form.form: form for form in self._parsed(food)}
            except ValueError as fault:
                raise MirepoixError(f"The table of nutrients has a fault at {food!r}: {fault}.") from None
        return self._forms[food]

    def usual(self, food: str) -> FoodForm | None:
        return next(iter(self.forms(food).values()), None)

    def _parsed(self, food: str) -> Iterator[FoodForm]:
        portions = defaultdict(list)
        for form, unit, detail, grams, source in csv.reader(self._weights.get(food, ())):
            _require(_WEIGHT_SOURCE.fullmatch(source), f"{source!r} is no source of a weight")
            _require(0 < float(grams) <= _MOST_GRAMS, f"a {unit} cannot weigh {grams} g")
            portions[form].append(Portion(unit, detail, float(grams), source))
        links = list(csv.reader(self._links.get(food, [",,,"])))
        _require(portions.keys() <= {link[0] for link in links}, "it has the weight of a form that links.csv lacks")
        for form, record, stand_in, with_refuse in links:
            _require(form in ("", EUROPEAN, *FORMS), f"there is no form {form!r}")
            _require({stand_in, with_refuse} <= {"", "yes"}, "stand_in and with_refuse are 'yes' or empty")
            figures = dict(ChainMap(*map(self._figures, record.split())))
            edible = next((portion.grams for portion in portions[form] if portion.unit == "edible"), None)
            refuse = figures.pop("refuse", None)
            refuse = 100 - edible if edible else refuse
            share = refuse / 100 if refuse else None
            yield FoodForm(food, form, record, figures, bool(stand_in), share, bool(with_refuse), tuple(portions[form]))

    def _figures(self, record: str) -> dict[str, float]:
        _require(re.fullmatch(_RECORD, record) and record in self._records, f"records.csv has no {record!r}")
        cells = zip(_COLUMNS["records"][1:], self._records[record][0].split(","), strict=True)
        figures = {name: float(cell) for name, cell in cells if cell}
        for name, figure in figures.items():
            _require(0 <= figure <= _MOST.get(name, 100), f"{record} cannot have {figure:g} of {name}")
        return figures


@cache
def nutrient_table() -> NutrientTable:
    """The shipped table."""
    return NutrientTable(files("mirepoix_data") / "nutrients")


def _grouped(folder: Traversable, name: str) -> dict[str, list[str]]:
    """The rest of each row, by its first cell."""
    header, *rows = (folder / f"{name}.csv").read_text(encoding="utf-8-sig").splitlines()
    if header.split(",") != _COLUMNS[name]:
        raise MirepoixError(f"nutrients/{name}.csv must have the columns {', '.join(_COLUMNS[name])}.")
    groups: dict[str, list[str]] = {}
    for row in rows:
        key, _, rest = row.partition(",")
        groups.setdefault(key, []).append(rest)
    return groups


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
