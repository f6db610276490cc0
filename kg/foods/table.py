"""The table of foods: one model-labelled record for each, read from `data/foods`, and its checks."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import rtoml

from kg.collector import collector_paused
from kg.errors import MirepoixError
from kg.foods.schema import AROMAS, CATEGORIES, CONTENTS, CUISINES, ROLES, SEASONS, TASTES, Record, Schema
from kg.text import canonical

__all__ = [
    "AROMAS",
    "CATEGORIES",
    "CONTENTS",
    "CUISINES",
    "ROLES",
    "SEASONS",
    "TASTES",
    "Food",
    "FoodTable",
    "Odorant",
    "food_table",
    "read_table",
]

_MOLECULES, _WORDS, _MEANINGS = "molecules.toml", "words.toml", "meanings.toml"  # every other file holds foods
_SHOWN = 10  # faults in one message
# What a variety takes from its parent: it adds to the first, and may replace the rest. Molecules are not among them,
# since each link rests on a source for that very food.
_ADDED = ("kind_of", "contains", "made_of", "before", "after")
_INHERITED = (*_ADDED, "category", "free_of", "roles", "tastes", "aromas", "seasons", "cuisines")
_NOT_LETTERS = re.compile(r"[\W\u0300-\u036f]")
_ENDING = re.compile(r"(?:ies|ie|y|es|e|s)$")


@dataclass(frozen=True, eq=False, slots=True)
class Food:
    """One record, with what a variety inherits filled in. Links hold usual names and are not followed further."""

    name: str
    also: tuple[str, ...] = ()  # its other names
    variety_of: str | None = None  # a food that could stand for it: cheddar, cheese
    kind_of: tuple[str, ...] = ()  # yuzu: citrus
    category: str = ""  # "" only outside the larder
    contains: tuple[str, ...] = ()  # of CONTENTS, as stated. `kg.foods.contents` adds what its parts contain.
    free_of: tuple[str, ...] = ()  # of CONTENTS: what its parts contain and it does not, as vinegar has no alcohol
    made_of: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()  # foods or CONTENTS in some versions. Its kinds and varieties do not inherit it.
    roles: tuple[str, ...] = ()  # its main job first
    tastes: Mapping[str, int] = field(default_factory=dict)  # 1 noticeable, 2 clear, 3 dominant
    aromas: tuple[str, ...] = ()  # the most typical first
    seasons: tuple[str, ...] = ()
    cuisines: tuple[str, ...] = ()  # where it is at home
    molecules: tuple[str, ...] = ()
    wikidata: str | None = None
    before: frozenset[str] = frozenset()  # words that leave it the same food: "gala" apple
    after: frozenset[str] = frozenset()  # basil "leaf"
    counts_as: tuple[str, ...] = ()  # stand-ins in a vocabulary that lacks it. No fact is inherited from them.
    near: tuple[str, ...] = ()  # offered as candidates, never chosen
    is_not: tuple[str, ...] = ()  # ingredients of which a source wrongly calls it a synonym
    group: bool = False  # only a heading, such as "allium": never suggested
    vague: bool = False  # It says too little to rule out any allergen, as "sauce" does. Its kinds are not vague.
    larder: bool = True  # False for a name that is kept only for its facts, such as Flavornet's "castoreum"
    folds: bool = False  # the larder counts it as the food that it is a variety of


class Odorant(NamedTuple):
    """A molecule that shapes the smell of some food."""

    cas: str | None
    pubchem: int | None
    odours: tuple[str, ...]  # in free words
    aromas: tuple[str, ...]  # of AROMAS


@dataclass(frozen=True, eq=False)
class FoodTable:
    foods: Mapping[str, Food]  # by usual name
    molecules: Mapping[str, Odorant]
    # Data set -> its name for an ingredient -> the foods that it files there, the main one first.
    meanings: Mapping[str, Mapping[str, tuple[str, ...]]]

    def named(self, name: str) -> Food | None:
        """The food with this usual or other name, whatever its case, accents, hyphens and number.

        >>> food_table().named("Aubergines").name
        'eggplant'
        """
        name = canonical(name)
        found = self.foods.get(name) or self._by_other_name.get(name) or self._by_letters.get(_letters(name))
        return found or (self.foods.get(name[:-1]) if name.endswith("es") else None)  # a short name, as in "apples"

    def ancestors(self, food: Food) -> tuple[Food, ...]:
        """All that it is a variety or a kind of, nearest first.

        >>> table = food_table()
        >>> [food.name for food in table.ancestors(table.foods["red onion"])]
        ['onion', 'allium', 'vegetable']
        """
        line = [food]
        for each in line:
            for name in (each.variety_of, *each.kind_of):
                if name and self.foods[name] not in line:
                    line.append(self.foods[name])
        return tuple(line[1:])

    def folded(self, food: Food) -> Food:
        """The food that the larder counts it as: onion for red onion, but cheddar for cheddar."""
        while food.variety_of and (food.folds or not food.larder):
            food = self.foods[food.variety_of]
        return food

    @cached_property
    def _by_other_name(self) -> dict[str, Food]:
        return {name: food for food in self.foods.values() for name in food.also}

    @cached_property
    def _by_letters(self) -> dict[str, Food | None]:
        found: dict[str, Food | None] = {}
        for name, food in (*self.foods.items(), *self._by_other_name.items()):
            key = _letters(name)
            found[key] = food if found.get(key, food) is food else None  # two foods: neither is guessed
        return found


def _letters(name: str) -> str:
    """Equal for the singular and the plural. A short word keeps its accents and ending: "pâté" is not "pat"."""
    letters = _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", name))
    return _ENDING.sub("", letters) if len(letters) > 5 else name.removesuffix("s")


@cache
@collector_paused()
def food_table() -> FoodTable:
    """The shipped table. The tests check it, so that no answer waits for that."""
    return read_table(files("mirepoix_data") / "foods", check=False)


def read_table(folder: Traversable, check: bool = True) -> FoodTable:
    """Read a folder laid out as `data/foods`. A fault raises a `MirepoixError` that names the file and the record."""
    contents = {
        file.name: _parse(file)
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }
    molecules, words, meanings = (contents.pop(name, {}) for name in (_MOLECULES, _WORDS, _MEANINGS))
    records = {name: record for content in contents.values() for name, record in content.items()}
    if check and (faults := _faults(contents, records, molecules, words, meanings)):
        more = [f"There are {len(faults) - _SHOWN} more."] if len(faults) > _SHOWN else []
        raise MirepoixError("\n".join(["The table of foods has faults.", *faults[:_SHOWN], *more]))

    foods: dict[str, Food] = {}

    def resolve(name: str) -> Food:
        if name not in foods:
            parent = records[name].get("variety_of")
            foods[name] = _food(name, records[name], resolve(parent) if parent else None, words)
        return foods[name]

    return FoodTable(
        {name: resolve(name) for name in sorted(records)},
        {
            name: Odorant(each.get("cas"), each.get("pubchem"), *(tuple(each.get(k, ())) for k in ("odours", "aromas")))
            for name, each in molecules.items()
        },
        {source: {name: tuple(meant) for name, meant in names.items()} for source, names in meanings.items()},
    )


def _parse(file: Traversable) -> dict[str, Any]:
    try:
        return rtoml.loads(file.read_text(encoding="utf-8-sig"))
    except (rtoml.TomlParsingError, UnicodeDecodeError) as error:
        raise MirepoixError(f"foods/{file.name} is not TOML in UTF-8: {error}") from error


def _faults(
    contents: Mapping[str, Record], records: Record, molecules: Record, words: Record, meanings: Record
) -> list[str]:
    schema = Schema(records, molecules, words)
    found = [(_MOLECULES, name, fault) for name in molecules for fault in schema.molecule_faults(molecules[name])]
    found += [(_WORDS, name, "it must be text in quotes.") for name in words if not isinstance(words[name], str)]
    found += [(_MEANINGS, source, fault) for source in meanings for fault in schema.meaning_faults(meanings[source])]
    owners: dict[str, tuple[str, str]] = {}
    for file, content in contents.items():
        for name, record in content.items():
            faults = schema.food_faults(name, record)
            for other in () if faults else (name, *record.get("also", ())):
                if (owner := owners.setdefault(other, (file, name))) != (file, name):
                    faults.append(f"{other!r} is also a name of {owner[1]!r} in {owner[0]}. Keep one.")
            found += [(file, name, fault) for fault in faults]
    if not found:
        circle = "its variety_of leads back to itself."
        found = [(*owners[name], circle) for name in records if _in_circle(name, records)]
    return [f"foods/{file}, [{name}]: {fault}" for file, name, fault in found]


def _in_circle(name: str, records: Record) -> bool:
    line = [name]
    while (parent := records[line[-1]].get("variety_of")) and parent not in line:
        line.append(parent)
    return parent == name


def _food(name: str, record: Record, parent: Food | None, word_groups: Record) -> Food:
    facts = {key: getattr(parent, key) for key in _INHERITED} if parent else {}
    for key, value in record.items():
        if key in ("before", "after"):
            groups = (word_groups[word[1:]].split() if word[0] == "@" else [word] for word in value.split())
            facts[key] = facts.get(key, frozenset()).union(*groups)
        elif key in _ADDED and key in facts:
            facts[key] = tuple(dict.fromkeys((*value, *facts[key])))
        else:
            facts[key] = tuple(value) if isinstance(value, list) else value
    return Food(name, **facts)
