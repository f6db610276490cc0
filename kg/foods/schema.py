"""What a record in `data/foods` may say. `docs/foods.md` explains each key."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from kg.errors import did_you_mean
from kg.text import canonical


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


CATEGORIES = _words(
    "vegetable, fruit, herb, spice, legume, nut and seed, grain, meat, seafood, dairy and egg, oil, condiment, "
    "sweet and baking, drink, prepared"
)
CONTENTS = _words(
    "meat, pork, gelatin, rennet, insect, fish, crustacean, mollusc, shellfish, dairy, egg, honey, gluten, wheat, "
    "nut, peanut, soy, sesame, celery, mustard, lupin, sulphite, alcohol"
)
ROLES = _words(
    "protein, starch, flour, binder, leavener, thickener, gelling agent, emulsifier, acid, sweetener, cooking fat, "
    "solid fat, finishing oil, cooking liquid, stock, milk, cream, soured dairy, melting cheese, grating cheese, "
    "crumbling cheese, fresh curd, aromatic, soft herb, hardy herb, sweet spice, earthy spice, spice blend, heat, "
    "salty seasoning, savoury depth, flavouring, colouring, crunch, coating, wrapper, base, salad leaf, "
    "cooking green, root vegetable, main vegetable, fresh fruit, dried fruit, pickle, spread, sauce, dressing, "
    "garnish, confection, spirit, liqueur, wine, mixer, brew"
)
TASTES = _words("sweet, sour, salty, bitter, umami, fat, hot")
AROMAS = _words(
    "citrus, floral, green, herbal, minty, anise, piney, woody, earthy, mushroom, nutty, almond, toasty, roasted, "
    "caramel, vanilla, chocolate, malty, honey, buttery, creamy, cheesy, meaty, gamey, smoky, briny, fishy, onion, "
    "garlic, mustard, cabbage, peppery, warm spice, berry, apple, stone fruit, tropical, melon, dried fruit, coconut, "
    "winey, fermented, beany"
)
SEASONS = _words("spring, summer, autumn, winter")
CUISINES = _words(
    "north american, mexican, caribbean, south american, british and irish, french, italian, iberian, greek, "
    "central european, eastern european, nordic, middle eastern, north african, west african, east african, "
    "southern african, indian, chinese, japanese, korean, thai, vietnamese, indonesian and malaysian, filipino, "
    "australian"
)
CLEAR_TASTE = 2  # the strength from which a taste shapes a dish
MAX_MOLECULES = 8

Record = Mapping[str, Any]

_FOOD_KEYS: Mapping[str, type] = {
    **dict.fromkeys(("variety_of", "category", "wikidata", "before", "after"), str),
    **dict.fromkeys(("also", "kind_of", "contains", "free_of", "made_of", "may_have", "roles", "aromas"), list),
    **dict.fromkeys(("seasons", "cuisines", "molecules", "counts_as", "near", "is_not"), list),
    **dict.fromkeys(("group", "larder", "folds", "vague"), bool),
    "tastes": dict,
}
_MOLECULE_KEYS: Mapping[str, type] = {"cas": str, "pubchem": int, "odours": list, "aromas": list}
_SHAPES = {
    str: "text in quotes",
    list: 'a list of words, such as ["a", "b"]',
    bool: "true or false",
    int: "a whole number",
    dict: "a table, such as { sweet = 2 }",
}
_CLOSED = {
    "category": frozenset(CATEGORIES),
    "contains": frozenset(CONTENTS),
    "free_of": frozenset(CONTENTS),
    "roles": frozenset(ROLES),
    "tastes": frozenset(TASTES),
    "aromas": frozenset(AROMAS),
    "seasons": frozenset(SEASONS),
    "cuisines": frozenset(CUISINES),
}
_WIKIDATA = re.compile(r"Q[1-9]\d*")


class Schema:
    """Finds the faults of a record, given the foods, molecules and groups of words that it may refer to."""

    def __init__(self, foods: Collection[str], molecules: Collection[str], word_groups: Collection[str]):
        self._word_groups = word_groups
        self._allowed: dict[str, frozenset[str]] = {
            **_CLOSED,
            **dict.fromkeys(("variety_of", "kind_of", "made_of", "counts_as", "near"), frozenset(foods)),
            "may_have": frozenset({*foods, *CONTENTS}),
            "molecules": frozenset(molecules),
        }

    def molecule_faults(self, record: Any) -> list[str]:
        return list(self._key_faults(record, _MOLECULE_KEYS))

    def meaning_faults(self, names: Any) -> list[str]:
        if not isinstance(names, dict):
            return ["it is not a record. Put it below a data set's name in square brackets."]
        return [
            f"{name!r} must list one or more foods by their usual names."
            for name, foods in names.items()
            if not foods or any(self._key_faults({"made_of": foods}, _FOOD_KEYS))
        ]

    def food_faults(self, name: str, record: Any) -> list[str]:
        return list(self._key_faults(record, _FOOD_KEYS)) or list(self._rule_faults(name, record))

    def _key_faults(self, record: Any, keys: Mapping[str, type]) -> Iterator[str]:
        if not isinstance(record, dict):
            yield "it is not a record. Put it below a name in square brackets."
            return
        for key, value in record.items():
            shape: Any = keys.get(key)
            if shape is None:
                yield f"there is no key {key!r}.{did_you_mean(key, keys)}"
            elif type(value) is not shape or (shape is list and {*map(type, value)} - {str}):
                yield f"{key} must be {_SHAPES[shape]}."
            elif (allowed := self._allowed.get(key)) is not None:
                for word in (value,) if shape is str else value:
                    if word not in allowed:
                        hint = did_you_mean(word, sorted(allowed)) or " See docs/foods.md for what it takes."
                        yield f"{key} cannot be {word!r}.{hint}"

    def _rule_faults(self, name: str, record: Record) -> Iterator[str]:
        for text in (name, *record.get("also", ())):
            if not text or text != canonical(text):
                yield f"write the name {text!r} in lower case, with single spaces."
        if "variety_of" not in record:
            if "contains" not in record:
                yield "it needs contains. Write contains = [] if no diet forbids it."
            if "category" not in record and record.get("larder", True):
                yield "it needs a category."
            if "folds" in record:
                yield "only a variety folds. Add variety_of, or drop folds."
        for strength in record.get("tastes", {}).values():
            if type(strength) is not int or not 1 <= strength <= 3:
                yield f"a taste's strength is 1, 2 or 3, not {strength!r}."
        if len(record.get("molecules", ())) > MAX_MOLECULES:
            yield f"it has more than {MAX_MOLECULES} molecules. Keep those that shape its smell."
        if "wikidata" in record and not _WIKIDATA.fullmatch(record["wikidata"]):
            yield f"wikidata must be an id such as 'Q89', not {record['wikidata']!r}."
        for word in f"{record.get('before', '')} {record.get('after', '')}".split():
            if word[0] == "@" and word[1:] not in self._word_groups:
                yield f"words.toml has no group {word[1:]!r}."
