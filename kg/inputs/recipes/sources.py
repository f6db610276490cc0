"""The recipes in a file, a folder, an archive or a DataFrame."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from kg.errors import MirepoixError
from kg.inputs import limits
from kg.inputs.columns import RECIPE_COLUMNS
from kg.inputs.grids import PARQUET, WORKBOOKS
from kg.inputs.log import Ledger, some
from kg.inputs.options import UserData
from kg.inputs.recipes.layout import RawRecipe, check_count
from kg.inputs.recipes.links import follow_links
from kg.inputs.recipes.nested import json_recipes
from kg.inputs.recipes.pages import page_documents
from kg.inputs.recipes.tabular import table_recipes
from kg.inputs.recipes.texts import TEXTS, is_one_recipe, text_recipes
from kg.inputs.sheets import read_sheet
from kg.inputs.streams import JSON_SUFFIXES, check_size, json_documents, suffix

_PAGES = (".html", ".htm")
_ARCHIVES = (".zip", ".paprikarecipes", ".melarecipes")
_NO_RECIPES = ("readme", "license", "licence", "changelog", "notes")  # text files that stand among recipes
_SUFFIXES = (".csv", ".tsv", PARQUET, *WORKBOOKS, *JSON_SUFFIXES, *_PAGES, *_ARCHIVES, *TEXTS)


def read_recipes(user: UserData, ledger: Ledger) -> list[RawRecipe]:
    """Each recipe as it was written, followed by the lines of any that it links to."""
    source = user.recipes
    if isinstance(source, Path) and source.is_dir():
        recipes = _read_folder(user, source, ledger)
    else:
        recipes = list(_read(user, source, None, ledger))
    follow_links(recipes, ledger)
    return recipes


def _read_folder(user: UserData, folder: Path, ledger: Ledger) -> list[RawRecipe]:
    files, others = folder_files(folder, user)
    if others:
        ledger.notes.append(f"Files in {folder.resolve().name}/ that were not read as recipes: {some(others)}.")
    recipes: list[RawRecipe] = []
    for name in files:
        recipes += _read(user, folder / name, name, ledger)
        check_count(len(recipes))
    return recipes


def folder_files(folder: Path, user: UserData) -> tuple[list[str], list[str]]:
    """The files to read, and those in other formats. Hidden files and the user's other inputs are in neither."""
    taken = {path.resolve() for path in user.given.values() if isinstance(path, Path)}
    files: list[str] = []
    others: list[str] = []
    for count, path in enumerate(folder.rglob("*"), 1):
        if count > limits.FILES:
            raise MirepoixError(f"{folder} holds more than the limit of {limits.FILES:,} files. Use JSON Lines.")
        name = path.relative_to(folder)
        if not (_is_hidden(name) or path.is_dir() or path.resolve() in taken):
            (files if _holds_recipes(path) else others).append(name.as_posix())
    if not files:
        raise MirepoixError(
            f"{folder} holds no recipes. The files must end in {', '.join(_SUFFIXES)}, or those and .gz."
        )
    return sorted(files), sorted(others)


def _holds_recipes(path: Path) -> bool:
    return suffix(path) in _SUFFIXES and not (suffix(path) in TEXTS and path.stem.lower() in _NO_RECIPES)


def _read(user: UserData, source: object, name_in_folder: str | None, ledger: Ledger) -> Iterable[RawRecipe]:
    if isinstance(source, Path):
        name, kind = name_in_folder or source.name, suffix(source)
        if kind in _ARCHIVES:
            return _read_archive(user, source, name, ledger)
        if kind in (*JSON_SUFFIXES, *_PAGES):
            return _read_document(user, source, name_in_folder, ledger)
        if kind in TEXTS and is_one_recipe(source, user.columns, user.encoding):
            return text_recipes(name, source, user.encoding, ledger)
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


def _read_document(user: UserData, path: Path, name_in_folder: str | None, ledger: Ledger) -> list[RawRecipe]:
    name, is_page = name_in_folder or path.name, suffix(path) in _PAGES
    documents = page_documents(path, user.encoding) if is_page else json_documents(path, user.encoding, number=str)
    if recipes := json_recipes(name, documents, user.columns, ledger):
        return recipes
    if name_in_folder:
        ledger.read += 1
        ledger.drop(name, 1, "no recipe in the file")
        return []
    if is_page:
        raise MirepoixError(f"{name} holds no schema.org Recipe that can be read. Copy the recipe into a text file.")
    raise MirepoixError(
        f"{name} holds no schema.org Recipe and no object with the key "
        f"{user.columns.get('ingredients', 'ingredients')!r}. "
        "Name the key that holds the ingredients with --column ingredients=NAME."
    )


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
            f"{name} holds no file with a recipe that can be read. Export the recipes as JSON or text; "
            "a backup of a program's database is not read."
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
                if member.is_dir() or _is_hidden(inner) or not _holds_recipes(inner):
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
