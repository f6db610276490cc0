"""The recipes of dpapathanasiou/recipes, read as a stream from one archive of the repository."""

import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kg.sources import pins
from kg.sources.archives import ArchiveFault, tar_members
from kg.sources.download import fetch_tar
from kg.sources.rows import damaged
from kg.tables import Source, SourceFile

SOURCE = Source(
    title="recipebook",
    credit="dpapathanasiou/recipes, whose owner collected it from Allrecipes, Epicurious, Food Network and "
    "Williams-Sonoma",
    url="https://github.com/dpapathanasiou/recipes",
    licence="MIT",
    licence_url="https://opensource.org/license/mit",
    commercial_use=True,
)
URL = "https://github.com/dpapathanasiou/recipes/archive/312b3ad7e17f25689a31ae52f555e542befe8304.tar.gz"
FILE = "recipebook/recipes.tar.gz"


class Page(NamedTuple):
    """All that is read of a recipe."""

    title: str
    lines: list[str]
    tags: list[str]


def load(data_dir: Path) -> tuple[list[Page], SourceFile]:
    """The recipes, in the order of their paths, and how they compare with the pin."""
    path = data_dir / FILE
    if not path.exists():
        fetch_tar(SOURCE, URL, data_dir, FILE, _check_download)
    try:
        pages = _read(path)
    except ArchiveFault as fault:
        raise damaged(path, str(fault)) from fault
    return pages, pins.compare(FILE, checksum(pages))


def checksum(pages: list[Page]) -> str:
    """Of the fields that are read, since GitHub's archives of one commit differ from one another in their bytes."""
    return hashlib.sha256(json.dumps(pages).encode()).hexdigest()


def _check_download(archive: Path) -> None:
    if checksum(_read(archive)) != pins.pinned()[FILE]:
        raise ArchiveFault("its recipes do not match the pinned checksum")


def _read(archive: Path) -> list[Page]:
    def is_recipe(path: PurePosixPath) -> bool:
        return path.suffix == ".json" and "index" in path.parts[:2] and not path.name.startswith("._")

    pages = {path.parts[-2:]: _page(path, content) for path, content in tar_members(archive, is_recipe)}
    if not pages:
        raise ArchiveFault("it holds no recipe under index/")
    return [pages[path] for path in sorted(pages)]


def _page(path: PurePosixPath, content: bytes) -> Page:
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ArchiveFault(f"{path} in it is not JSON") from error
    match fields:
        case {"title": str(title), "ingredients": list(lines)}:
            tags = fields.get("tags") or []
            if isinstance(tags, list) and all(isinstance(text, str) for text in (*lines, *tags)):
                return Page(" ".join(title.split()), lines, tags)
    raise ArchiveFault(f"{path} in it is not a recipe with a title and lists of ingredients and tags")
