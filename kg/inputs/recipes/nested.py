"""Recipes in JSON, JSON Lines and schema.org data. JSON-LD is read as plain JSON, so no context is fetched."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from kg.errors import MirepoixError
from kg.inputs.columns import RECIPE_COLUMNS
from kg.inputs.items import Written, is_linked, plain_number, texts, written_lines
from kg.inputs.log import Ledger
from kg.inputs.recipes.about import AboutColumns
from kg.inputs.recipes.layout import Beside, Columns, RawRecipe, Record, assemble
from kg.inputs.recipes.tabular import is_product, is_singular, numbered_line, numbered_with
from kg.inputs.sheets import column_key, find_columns
from kg.reading.words import unescaped

_GROUPS = re.compile(r"(recipe|ingredients?)?(steps|stages|sections|groups|components|parts|instructions)")
_SCHEMA = re.compile(r"^(https?://(www\.)?schema\.org/|\w+:(?=\w+$))")


def json_recipes(
    file: str, documents: Iterator[tuple[int, Any]], chosen: Mapping[str, str], ledger: Ledger
) -> list[RawRecipe]:
    """A recipe's row is its line in JSON Lines, and otherwise its position among the file's recipes."""
    names = {role: [chosen[role]] if role in chosen else usual for role, usual in RECIPE_COLUMNS.items()}
    finder = _Finder(file, names)
    head = list(islice(documents, 2))
    records: list[Record] = []
    is_line = len(head) > 1
    for line, document in chain(head, documents):
        for found in finder.objects(document, is_line) or ([document] if is_line and not _types(document) else []):
            records.append(finder.record(line if is_line else len(records) + 1, found))
    if not finder.seen:
        return []
    if absent := [role for role in names if role in chosen and role not in finder.seen]:
        raise MirepoixError(f"No recipe in {file} has the key {chosen[absent[0]]!r}. Check --column {absent[0]}=.")
    ledger.read += len(records)
    seen = finder.seen
    columns = Columns(is_singular(seen["ingredients"]), "quantity" in seen, is_product(seen.values()))
    return list(assemble(file, records, columns, ledger))


class _Finder:
    def __init__(self, file: str, names: Mapping[str, Sequence[str]]) -> None:
        self.file, self.names = file, names
        self.seen: dict[str, str] = {}  # role -> a key that has played it in a recipe
        self.roles = lru_cache(1024)(self._roles)
        self.about = lru_cache(1024)(self._about)

    def _about(self, keys: tuple[str, ...]) -> AboutColumns:
        return AboutColumns(keys, {role: keys.index(key) for role, key in self.roles(keys).items()})

    def _roles(self, keys: tuple[str, ...]) -> dict[str, str]:
        columns = find_columns([_SCHEMA.sub("", key) for key in keys], self.names)
        return {role: keys[position] for role, position in columns.items()}

    def objects(self, value: Any, in_list: bool) -> list[Any]:
        """The recipes at or under `value`, with the things that stand among them and have no ingredients."""
        if isinstance(value, list):
            if in_list and value and all(isinstance(item, str) for item in value):
                return [value]
            groups = [(item, self.objects(item, in_list=True)) for item in value]
            if not any(found for _, found in groups):
                return []
            return [recipe for item, found in groups for recipe in found or ([] if _types(item) else [item])]
        if not isinstance(value, dict):
            return []
        if "Recipe" in _types(value) or self._lists(value):
            return [value]
        inside = [recipe for item in value.values() for recipe in self.objects(item, in_list=False)]
        return [recipe for recipe in inside if isinstance(recipe, dict)]

    def _lists(self, recipe: dict[str, Any]) -> list[Any]:
        """What holds its ingredients: its own key, numbered keys, or else the same in each of its steps or groups."""
        keys = list(recipe)
        while key := self.roles(tuple(keys)).get("ingredients"):
            numbered = [keys[at] for at in numbered_with(keys.index(key), keys)]
            if filled := [each for each in numbered or [key] if recipe[each]]:
                return [[_numbered(each, recipe) for each in filled]] if numbered else [recipe[key]]
            keys.remove(key)
        groups = (
            value for key, value in recipe.items() if isinstance(value, list) and _GROUPS.fullmatch(column_key(key))
        )
        steps = [found for group in groups for step in group if isinstance(step, dict) for found in self._steps(step)]
        return [steps] if steps else [None] * (len(keys) < len(recipe))

    def _steps(self, step: dict[str, Any]) -> list[Any]:
        """The step with its ingredients under the usual key. It may have a name, and link to a recipe."""
        lists = self._lists(step)
        return [step | {"ingredients": next(iter(lists), None)}] if lists or is_linked(step) else []

    def record(self, row: int, found: Any) -> Record:
        if isinstance(found, list):
            self.seen.setdefault("ingredients", "ingredients")
            return Record(row, "", "", "", _cell(found))
        roles = self.roles(tuple(found)) if isinstance(found, dict) else {}
        fields = {role: found[key] for role, key in roles.items()}
        lists = self._lists(found) if isinstance(found, dict) else []
        ingredients = next(iter(lists), None)
        if lists or _types(found):
            self.seen = {"ingredients": "ingredients", **self.seen, **roles}
        if _is_column(ingredients, fields):
            raise MirepoixError(
                f"{self.file} is stored column by column. Write one object for each recipe "
                '(in pandas, to_json(orient="records")).'
            )
        name, title, cuisine = (_first(fields.get(role)) for role in ("id", "title", "cuisine"))
        if not isinstance(found, dict):
            return Record(row, name, title, cuisine, "")
        columns, values = self.about(tuple(found)), list(found.values())
        about = columns.read({at: _said(values[at]) for at in columns.used})
        if not isinstance(ingredients, str):
            return Record(row, name, title, cuisine, _cell(ingredients), about)
        quantity, *others = (_first(fields.get(role)) for role in Beside._fields)
        return Record(row, name, title, cuisine, _cell(ingredients), about, Beside(plain_number(quantity), *others))


def _types(value: Any) -> list[str]:
    kinds = value.get("@type", []) if isinstance(value, dict) else []
    return [_SCHEMA.sub("", str(kind)) for kind in (kinds if isinstance(kinds, list) else [kinds])]


def _is_column(ingredients: Any, fields: dict[str, Any]) -> bool:
    if isinstance(ingredients, dict):
        return bool(ingredients) and all(key.isdigit() for key in ingredients)
    others = [fields.get("id"), fields.get("title")]
    return isinstance(ingredients, list) and any(isinstance(o, list) and len(o) == len(ingredients) > 1 for o in others)


def _numbered(key: str, recipe: dict[str, Any]) -> Any:
    if not isinstance(recipe[key], str):
        return recipe[key]
    return numbered_line(key, {name: value for name, value in recipe.items() if isinstance(value, str)})


def _cell(value: Any) -> str | tuple[Written, ...]:
    if value is None or isinstance(value, str):
        return unescaped(value or "").strip()
    try:
        return tuple(written_lines(value))
    except MirepoixError:
        return json.dumps([value])  # `assemble` meets the same fault, and notes it with the row.


def _said(value: Any) -> str:
    """A field as a table's cell would have it. Of {"milk": true, "egg": false}, that is "milk"."""
    if isinstance(value, dict) and all(isinstance(item, bool) for item in value.values()):
        value = [key for key, item in value.items() if item]
    try:
        return unescaped("\n".join(texts(value))).strip()
    except MirepoixError:
        return json.dumps(value)


def _first(value: Any) -> str:
    try:
        return unescaped(next(texts(value), "")).strip()
    except MirepoixError:
        return ""
