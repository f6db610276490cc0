"""The recipes in a file, a folder or a DataFrame."""

from collections.abc import Iterable
from pathlib import Path

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.grids import WORKBOOKS
from kg.inputs.log import Ledger, some
from kg.inputs.options import RECIPE_COLUMNS, UserData
from kg.inputs.recipes.layout import RawRecipe, check_count, table_recipes
from kg.inputs.recipes.nested import json_recipes
from kg.inputs.sheets import read_sheet
from kg.inputs.streams import JSON_SUFFIXES, suffix

_SUFFIXES = (".csv", ".tsv", *WORKBOOKS, *JSON_SUFFIXES)


def read_recipes(user: UserData, ledger: Ledger) -> list[RawRecipe]:
    source = user.recipes
    if not (isinstance(source, Path) and source.is_dir()):
        return list(_read(user, source, None, ledger))
    files, others = folder_files(source, user)
    if others:
        ledger.notes.append(f"Files in {source.resolve().name}/ that are in no format of recipes: {some(others)}.")
    recipes: list[RawRecipe] = []
    for name in files:
        recipes += _read(user, source / name, name, ledger)
        check_count(len(recipes))
    return recipes


def folder_files(folder: Path, user: UserData) -> tuple[list[str], list[str]]:
    """The files to read, and those in other formats. Hidden files and the user's other inputs are in neither."""
    taken = {path.resolve() for path in (user.attributes, user.names) if isinstance(path, Path)}
    files: list[str] = []
    others: list[str] = []
    for count, path in enumerate(folder.rglob("*"), 1):
        if count > limits.FILES:
            raise MirepoixError(f"{folder} holds more than the limit of {limits.FILES:,} files. Use JSON Lines.")
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in name.parts)
        if not (is_hidden or path.is_dir() or path.resolve() in taken):
            (files if suffix(path) in _SUFFIXES else others).append(name.as_posix())
    if not files:
        raise MirepoixError(
            f"{folder} holds no recipes. The files must end in {', '.join(_SUFFIXES)}, or those and .gz."
        )
    return sorted(files), sorted(others)


def _read(user: UserData, source: object, name_in_folder: str | None, ledger: Ledger) -> Iterable[RawRecipe]:
    if not (isinstance(source, Path) and suffix(source) in JSON_SUFFIXES):
        table = read_sheet(
            source,
            RECIPE_COLUMNS,
            required=["ingredients"],
            chosen=user.columns,
            sheet=user.sheet,
            usual_sheet="recipes",
            encoding=user.encoding,
        )
        return table_recipes(name_in_folder or table.name, table, ledger)
    name = name_in_folder or source.name
    recipes = json_recipes(name, source, user.columns, user.encoding, ledger)
    if not recipes and name_in_folder is None:
        key = user.columns.get("ingredients", "ingredients")
        raise MirepoixError(
            f"{name} holds no schema.org Recipe and no object with the key {key!r}. "
            "Name the key that holds the ingredients with --column ingredients=NAME."
        )
    if not recipes:
        ledger.read += 1
        ledger.drop(name, 1, "no recipe in the file")
    return recipes
