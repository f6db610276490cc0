"""The names in a user's lines, as the one `Reader` finds them. With very many lines, this runs in other processes."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from kg.foods.table import food_table
from kg.inputs.corrections import Corrections
from kg.inputs.log import AMBIGUOUS, IGNORED, MATCHED, UNMATCHED
from kg.reading.lexicon import lexicon
from kg.reading.lines import is_bare_name
from kg.reading.matcher import Matcher
from kg.reading.reader import Reader
from kg.reading.recipe import Draft, Ingredient
from kg.reading.words import name_key, word_list
from kg.text import canonical

Passage = str | Draft  # a line, or a text or a declaration, which is read as a whole

_BULLET = re.compile(r"^[-*+•·] (?:\[.\] )?")
_E_NUMBER = re.compile(r"\be ?[1-9]\d{2,3}[a-f]?\b")
_CHEMICAL = re.compile(
    r"\b(?:(?:mono|di|tri|tetra)?(?:sodium|potassium|calcium|magnesium|ammonium)|ferrous|ferric|zinc|vitamins?|acids?"
    r"|gums?|esters?|lake|\w+(?:phate|[lrnmtc]ate|phite|ide|ase|itol|amine?|flavin))\b"
)


class Name(NamedTuple):
    """A row of `tables/names.csv`."""

    name: str
    ingredients: tuple[str, ...]
    status: str
    candidates: tuple[str, ...] = ()
    may_be_new: bool = False  # It may become an ingredient, if enough recipes have it.


class NameFinder:
    """Gives the names on each ingredient's line of a passage. A heading, a step or a statement is no such line."""

    def __init__(
        self, ingredients: Collection[str], synonyms: Mapping[str, tuple[str, ...]], corrections: Corrections
    ) -> None:
        matcher = Matcher(ingredients, synonyms)
        self._reader = Reader(matcher)
        self._alone = cache(matcher.match)
        self._corrections = corrections

    def __call__(self, passage: Passage) -> tuple[tuple[Name, ...], ...]:
        if isinstance(passage, str):
            lines = [self._names(passage, self._reader.foods(passage), on_a_label=False)]
        else:
            recipe = self._reader.read(passage)
            lines = [self._names(line.text, line.items, recipe.declaration) for line in recipe.lines]
        return tuple(filter(None, lines))

    def _names(self, line: str, items: Sequence[Ingredient], on_a_label: bool) -> tuple[Name, ...]:
        text = _BULLET.sub("", canonical(line))
        if not items and text.isdigit() and is_bare_name(text):  # a code that stands for a food
            items = [Ingredient(text, None, "unknown")]
        items = [_first_known(item) for item in items]
        if self._corrections.has(text) and [item.written for item in items] != [text]:
            known = tuple(dict.fromkeys(item.name for item in items if item.name))
            return (Name(text, known, MATCHED if known else UNMATCHED, may_be_new=not known),)
        if _keeps_its_name(text, items):
            items = [replace(items[0], written=text)]
        return tuple(dict.fromkeys(self._name(item, text, on_a_label) for item in items))

    def _name(self, item: Ingredient, text: str, on_a_label: bool) -> Name:
        name = canonical(item.written)
        is_its_own = bool(name) and item.name == self._alone(name).ingredient  # If not, the rest of the line decided.
        if not is_its_own:
            name = f"{name} ({item.name or 'unclear'})" if name else text
        if item.name:
            return Name(name, (item.name,), MATCHED)
        if _is_additive(item, on_a_label):
            return Name(name, (), IGNORED)
        status = AMBIGUOUS if item.how == "ambiguous" else UNMATCHED
        is_prose = on_a_label and not (item.food or item.mentions or item.unread)  # "Some bones may remain."
        may_be_new = is_its_own and not (item.compound or is_prose or _is_vague(item))
        return Name(name, (), status, item.candidates, may_be_new)


def _first_known(item: Ingredient) -> Ingredient:
    if item.name or item.food:
        return item
    return next((other for other in item.alternatives if other.name), item)


def _keeps_its_name(text: str, items: Sequence[Ingredient]) -> bool:
    """An unknown name stays as it was written, so that "house sauce (hot)" and "house sauce (mild)" stay two."""
    if len(items) != 1 or items[0].name or not is_bare_name(text) or ". " in text:
        return False
    key = name_key(items[0].written)
    return key == name_key(text) or key not in lexicon().foods


def _is_additive(item: Ingredient, on_a_label: bool) -> bool:
    """Whether it is an additive, or the name of a class of them."""
    food = food_table().foods.get(item.food or "")
    if food and not food.larder and (on_a_label or any(map(_E_NUMBER.match, food.also))):
        return True
    name = item.written.lower()
    if _E_NUMBER.search(name) or name_key(name.partition("(")[0]) in word_list("class"):
        return True
    return on_a_label and not item.food and bool(_CHEMICAL.search(name))


def _is_vague(item: Ingredient) -> bool:
    """Whether it is only a word such as "spices", which is no ingredient to suggest."""
    food = food_table().foods.get(item.food or "")
    return bool(food and (food.vague or food.group) and food_table().named(item.written) is food)
