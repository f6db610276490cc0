"""What one of a unit weighs, for a food in one form: a cup, a large one, a clove, a pinch."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.foods.nutrients import MODEL_LABELLED, VOLUMES, FoodForm, Portion
from kg.foods.table import food_table
from kg.reading.cues import Cues
from kg.reading.measures import INCHES, MILLILITRES
from kg.reading.recipe import Measures
from kg.reading.words import singular

# The usual sizes in this module are model-labelled.
_VAGUE_ML = {
    **{"drop": 0.05, "pinch": 0.308, "grinding": 0.308, "dash": 0.616, "grating": 0.616, "sprinkle": 2.5},
    **{"squeeze": 5.0, "pat": 5.0, "splash": 10.0, "drizzle": 10.0, "knob": 15.0, "spoon": 15.0, "glug": 20.0},
    **{"dollop": 30.0, "shot": 44.0, "jigger": 44.0, "scoop": 120.0, "ladle": 120.0, "glass": 200.0, "mug": 300.0},
    **{"bowl": 350.0, "handful": 237.0},
}
_MOST_IN_HAND = 35.0  # g
_USUAL_CAN = 400.0  # g
_PACKS = ("package", "packet", "box", "bag", "pouch", "container", "carton", "tub", "pot")
_WHOLE = ("each", "head", "bulb", "link", "stalk", "fillet", "steak", "ear", "spear", "leaf", "sprig", "sheet", "cube")
# The units whose weights will do for one that a food lacks.
_ALIKE = {
    **dict.fromkeys(_PACKS, _PACKS),
    **dict.fromkeys(("sachet", "envelope"), ("packet", "package")),
    **dict.fromkeys(("head", "bulb", "link", "ball", "roll", "loaf", "ear", "portion"), ("each", "head")),
    **dict.fromkeys(("piece", "chunk"), ("piece", *_WHOLE, "slice")),
    **dict.fromkeys(("stem", "stick", "rib", "branch", "spear"), ("stalk", "sprig", "each")),
    **dict.fromkeys(("rasher", "strip"), ("slice",)),
    **{"stalk": ("sprig", "each"), "sprig": ("stalk",), "bundle": ("bunch",), "leaf": ("sheet", "each")},
    **{"punnet": ("basket",), "basket": ("punnet",), "tube": ("can", "package"), "jar": ("can",), "slab": ("block",)},
    **{"block": ("package",), "recipe": ("each",), "quantity": ("recipe",), "batch": ("recipe", "bunch")},
}
_SIZES = {
    **dict.fromkeys(("large", "big", "lg", "lge", "fat", "plump", "generous"), "large"),
    **dict.fromkeys(("small", "little", "tiny", "sm"), "small"),
    **{"extra": "extra large", "jumbo": "jumbo", "medium": "medium", "med": "medium", "thick": "thick", "thin": "thin"},
}
_BY_SIZE = {"small": 0.7, "large": 1.35, "extra large": 1.6, "jumbo": 1.8, "thick": 1.4, "thin": 0.7}
_SLICED = ("grain", "meat", "dairy and egg", "sweet and baking")  # A piece of ham is a slice, but not so of onion.
_SMALL_KINDS = frozenset({"mini", "miniature", "individual", "bocconcini"})
_OF_A_SMALL_KIND = 0.3
_LARGEST_BABY = 60  # g: a new potato is a baby already
# A count of these is no count of the whole animal. Where the food has no weight for one, this is what it weighs.
_CUTS: dict[str, float | None] = {
    **{"breast": 170.0, "supreme": 170.0, "fillet": 170.0, "filet": 170.0, "steak": 200.0, "chop": 170.0},
    **{"cutlet": 110.0, "escalope": 110.0, "medallion": 60.0, "cheek": 100.0},
    **dict.fromkeys(("leg", "wing", "thigh", "neck", "loin", "saddle", "claw", "foot", "carcass")),
}
_BREAST = 0.16  # the share of a bird that one breast is
_BY_FILLING = {"heaped": 1.35, "heaping": 1.35, "rounded": 1.2, "generous": 1.15, "scant": 0.9}


class UnitWeight(NamedTuple):
    grams: float
    usual: bool = False  # It is model-labelled, and not looked up.
    piece: bool = False  # It is a piece's edible part.


def unit_weight(form: FoodForm, unit: str | None, measures: Measures, size: str, cues: Cues) -> UnitWeight | None:
    """For a unit that is no weight. None if the table cannot tell."""
    word = size.replace("-", " ").partition(" ")[0]
    if unit in MILLILITRES[measures]:
        if not (found := _of_volume(form, MILLILITRES[measures][unit], unit, cues)):
            return None
        filling = _BY_FILLING.get(word, 1.0) ** (0.5 if unit == "cup" else 1)  # A heap adds less to a cup.
        return UnitWeight(found.grams * filling, found.usual or filling != 1)
    if unit in INCHES:
        inch = form.portion("inch")
        return UnitWeight(inch.grams * INCHES[unit], True, True) if inch else None
    if unit in (None, "piece", "recipe") and (cut := _cut_named(form, cues)):
        return _of_cut(form, cut, _SIZES.get(word), cues)
    if unit == "piece" and not form.portion(unit) and form.portion("slice") and _category(form.food) in _SLICED:
        unit = "slice"
    for name in (unit, *_ALIKE.get(unit, ())) if unit else _WHOLE:
        if found := _of_piece(form, name, _SIZES.get(word), cues):
            return found._replace(piece=name not in (*_PACKS, "can", "jar", "bottle"))
    if unit in _VAGUE_ML and (found := _of_volume(form, _VAGUE_ML[unit], "tsp", cues)):
        grams = min(found.grams, _MOST_IN_HAND) if unit == "handful" else found.grams
        return UnitWeight(grams * _BY_SIZE.get(_SIZES.get(word, ""), 1.0), True)
    return UnitWeight(_USUAL_CAN, True) if unit == "can" else None


def _of_volume(form: FoodForm, millilitres: float, unit: str, cues: Cues) -> UnitWeight | None:
    portions = [portion for portion in form.portions if portion.unit in VOLUMES]
    if not portions:
        return None
    details = {portion.detail for portion in portions}
    detail = next(each for each in (*cues.cuts, "", portions[0].detail) if each in details)
    fitting = [portion for portion in portions if portion.detail == detail]
    portion = _nearest(fitting, ("tsp", "tbsp", "fl oz", "cup") if unit in ("tsp", "tbsp") else VOLUMES, unit)
    grams = portion.grams * millilitres / MILLILITRES["us"][portion.unit]
    return UnitWeight(grams, portion.source == MODEL_LABELLED)


def _nearest(portions: Sequence[Portion], order: Sequence[str], unit: str) -> Portion:
    return min(portions, key=lambda portion: (portion.unit != unit, order.index(portion.unit)))


def _cut_named(form: FoodForm, cues: Cues) -> str | None:
    """The unit that stands in the food's name: the fillet of "2 salmon fillets"."""
    units = {portion.unit for portion in form.portions} - {*VOLUMES, "each", "drained", "edible", "inch"}
    cuts = _CUTS.keys() - form.food.split()
    words = [singular(word) for word in reversed(cues.words)]
    known = next((word for word in words if word in units), None)
    return known or next((word for word in words if word in cuts and is_animal(form.food)), None)


def is_animal(food: str) -> bool:
    return _category(food) in ("meat", "seafood")


def _category(food: str) -> str:
    record = food_table().foods.get(food)
    return record.category if record else ""


def _of_cut(form: FoodForm, cut: str, size: str | None, cues: Cues) -> UnitWeight | None:
    if own := _of_piece(form, cut, size, cues):
        return own._replace(piece=True)
    if not (grams := _CUTS[cut]):
        return None
    whole = form.portion("each")
    is_whole_animal = " " not in form.food or form.food.endswith(("fowl", "hen"))
    if whole and cut == "breast" and is_whole_animal:
        grams = whole.grams * _BREAST
    return UnitWeight(min(grams, whole.grams if whole else grams) * _BY_SIZE.get(size or "", 1.0), True, True)


def _of_piece(form: FoodForm, unit: str, size: str | None, cues: Cues) -> UnitWeight | None:
    by_size = {portion.detail: portion for portion in form.portions if portion.unit == unit}
    if not by_size:
        return None
    across = next((detail for detail in by_size if detail.endswith(" inch")), None)
    if across and cues.inches:  # A flat, round food goes by its area.
        return UnitWeight(by_size[across].grams * (cues.inches / float(across.split()[0])) ** 2, True)
    portion = by_size.get(size or "") or by_size.get("") or by_size.get("medium") or next(iter(by_size.values()))
    factor = 1.0 if portion.detail == size else _BY_SIZE.get(size or "", 1.0) / _BY_SIZE.get(portion.detail, 1.0)
    words = set(cues.words).difference(form.food.split())  # A rack of baby back ribs is no baby rack.
    is_baby = "baby" in words and form.form != "baby" and portion.grams > _LARGEST_BABY
    if is_baby or _SMALL_KINDS & words:
        factor = _OF_A_SMALL_KIND
    return UnitWeight(portion.grams * factor, portion.source == MODEL_LABELLED or factor != 1)
