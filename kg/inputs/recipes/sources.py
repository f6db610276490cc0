"""The recipes in a file, a folder, an archive or a DataFrame."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.grids import PARQUET, WORKBOOKS
from kg.inputs.log import Ledger, some
from kg.inputs.options import RECIPE_COLUMNS, UserData
from kg.inputs.recipes.layout import RawRecipe, check_count, table_recipes
from kg.inputs.recipes.nested import json_recipes, page_documents
from kg.inputs.recipes.texts import TEXTS, is_one_recipe, text_recipes
from kg.inputs.sheets import read_sheet
from kg.inputs.streams import JSON_SUFFIXES, check_size, json_documents, suffix

_PAGES, _ARCHIVES = (".html", ".htm"), (".zip", ".paprikarecipes")
_SUFFIXES = (".csv", ".tsv", PARQUET, *WORKBOOKS, *JSON_SUFFIXES, *_PAGES, *_ARCHIVES, *TEXTS)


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
    taken = {path.resolve() for path in (user.attributes, user.names, user.diets) if isinstance(path, Path)}
    files: list[str] = []
    others: list[str] = []
    for count, path in enumerate(folder.rglob("*"), 1):
        if count > limits.FILES:
            raise MirepoixError(f"{folder} holds more than the limit of {limits.FILES:,} files. Use JSON Lines.")
        name = path.relative_to(folder)
        if not (_is_hidden(name) or path.is_dir() or path.resolve() in taken):
            (files if suffix(path) in _SUFFIXES else others).append(name.as_posix())
    if not files:
        raise MirepoixError(
            f"{folder} holds no recipes. The files must end in {', '.join(_SUFFIXES)}, or those and .gz."
        )
    return sorted(files), sorted(others)


def _read(user: UserData, source: object, name_in_folder: str | None, ledger: Ledger) -> Iterable[RawRecipe]:
    if isinstance(source, Path) and suffix(source) in _ARCHIVES:
        return _read_archive(user, source, name_in_folder or source.name, ledger)
    is_text = isinstance(source, Path) and suffix(source) in TEXTS and "ingredients" not in user.columns
    if is_text and isinstance(source, Path) and is_one_recipe(source, user.encoding):
        return text_recipes(name_in_folder or source.name, source, user.encoding, ledger)
    if not (isinstance(source, Path) and suffix(source) in (*JSON_SUFFIXES, *_PAGES)):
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
    is_page = suffix(source) in _PAGES
    documents = page_documents(source, user.encoding) if is_page else json_documents(source, user.encoding, number=str)
    recipes = json_recipes(name, documents, user.columns, ledger)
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


def _is_hidden(name: Path) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in name.parts)


def _read_archive(user: UserData, path: Path, name: str, ledger: Ledger) -> list[RawRecipe]:
    recipes: list[RawRecipe] = []
    with TemporaryDirectory() as scratch:
        try:
            for member, file in _Unpacker(name, Path(scratch)).files(path, name, may_nest=True):
                recipes += _read(user, file, member, ledger)
                check_count(len(recipes))
        except (BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError):
            raise MirepoixError(f"{name} is damaged, has a password or is not a zip file. Export it again.") from None
    if not recipes:
        raise MirepoixError(
            f"{name} holds no recipes. Export the recipes themselves, and not a backup of the program's database."
        )
    return recipes


class _Unpacker:
    """Takes the recipe files out of an archive one at a time, within one limit for them all. Pictures stay in it."""

    def __init__(self, name: str, scratch: Path) -> None:
        self._name, self._scratch = name, scratch
        self._size = self._count = 0

    def files(self, archive: Path, name: str, may_nest: bool) -> Iterator[tuple[str, Path]]:
        """Tandoor puts an archive for each recipe in its export, so one level of that is opened."""
        with ZipFile(archive) as opened:
            for member in sorted(opened.infolist(), key=lambda member: member.filename):
                inner = Path(member.filename)
                if member.is_dir() or _is_hidden(inner) or suffix(inner) not in _SUFFIXES:
                    continue
                self._count += 1
                if self._count > 2 * limits.FILES or (suffix(inner) in _ARCHIVES and not may_nest):
                    raise MirepoixError(f"{self._name} holds too many files, or archives three deep. Unpack it first.")
                file = self._scratch / str(may_nest) / inner.name[-60:]
                file.parent.mkdir(exist_ok=True)
                with opened.open(member) as packed, file.open("wb") as out:
                    stream = gzip.open(packed) if packed.peek(2).startswith(b"\x1f\x8b") else packed  # type: ignore[attr-defined]  # noqa: SIM115
                    while block := stream.read(limits.MB):
                        self._size += out.write(block)
                        check_size(self._name, self._size, limits.TABLE_BYTES)
                if suffix(inner) in _ARCHIVES:
                    yield from self.files(file, f"{name}/{inner}", may_nest=False)
                else:
                    yield f"{name}/{inner}", file
                file.unlink()
