"""FlavorDB's molecules for CulinaryDB's ingredients. The two share their entity ids."""

import gzip
import hashlib
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from kg.errors import MirepoixError
from kg.runs.files import fingerprint
from kg.sources import pins
from kg.sources.download import fetch_members, is_unfinished
from kg.sources.molecules import cas_numbers
from kg.sources.rows import grouped
from kg.tables import Molecule, Source, SourceFile
from kg.text import canonical

SOURCE = Source(
    title="FlavorDB",
    credit="Garg et al. 2018",
    url="https://cosylab.iiitd.edu.in/flavordb",
    licence="CC BY-NC-SA 3.0",
    licence_url="https://creativecommons.org/licenses/by-nc-sa/3.0/",
    commercial_use=False,
)
URL = "https://github.com/Mithaecus/FlavorDB-JSON/archive/22f9dde795da45f5da0bda81a3ad0c2a80d60e45.tar.gz"
LAST_ENTITY = 978  # Higher ids are CulinaryDB's own.


class _Molecule(BaseModel):
    pubchem_id: int
    common_name: str
    cas_id: str | None = None
    flavor_profile: str | None = None


class _Entity(BaseModel):
    entity_id: int
    entity_alias_readable: str = ""
    molecules: list[_Molecule]


@dataclass(frozen=True)
class Flavours:
    links: dict[str, tuple[str, ...]]  # ingredient -> molecules
    molecules: dict[str, Molecule]
    aliases: list[tuple[str, str]]  # an ingredient and FlavorDB's name for it
    files: tuple[SourceFile, ...]  # the folder as a whole, then each file that differs from its pin
    notes: list[str]


def load(data_dir: Path, names: Mapping[int, str]) -> Flavours:
    """Read the entities in `names`, which gives CulinaryDB's name for each id."""
    wanted = sorted(number for number in names if number <= LAST_ENTITY)
    published = [number for number in wanted if _name(number) in pins.pinned()]
    _fetch(data_dir, published)

    links, aliases, files, absent = [], [], [], []
    described: dict[int, _Molecule] = {}  # by PubChem id; the first description stands
    for number in wanted:
        path = _find(data_dir, number)
        if path is None:
            absent.append(number)
            continue
        entity, digest = _read(path, number)
        files.append(pins.compare(_name(number), digest))
        aliases.append((names[number], canonical(entity.entity_alias_readable)))
        for molecule in entity.molecules:
            described.setdefault(molecule.pubchem_id, molecule)
            links.append((names[number], molecule.pubchem_id))

    keys = _distinct_names(described)
    changed = [file for file in files if file.matches_pin is False]
    lost = set(absent).intersection(published)
    whole = SourceFile("flavordb/", fingerprint({file.name: file.sha256 for file in files}), not (changed or lost))
    notes = pins.mismatch_notes(changed)
    if absent:
        listed = pins.some([f"{names[number]} ({number})" for number in absent])
        remedy = f" The mirror has {len(lost):,} of these: delete the flavordb folder to download it." if lost else ""
        notes.append(f"This copy of FlavorDB has no entry, and so no molecules, for {listed}.{remedy}")
    return Flavours(
        links=grouped((ingredient, keys[pubchem]) for ingredient, pubchem in links),
        molecules={keys[pubchem]: _molecule(described[pubchem]) for pubchem in sorted(keys, key=keys.__getitem__)},
        aliases=aliases,
        files=(whole, *changed),
        notes=notes,
    )


def _name(number: int) -> str:
    return f"flavordb/{number}.json"


def _find(data_dir: Path, number: int) -> Path | None:
    return next(filter(Path.exists, (data_dir / f"{_name(number)}{suffix}" for suffix in ("", ".gz"))), None)


def _fetch(data_dir: Path, published: list[int]) -> None:
    """Download unless there is a local copy, which may have gaps."""
    missing = [_name(number) for number in published if _find(data_dir, number) is None]
    if is_unfinished(data_dir / "flavordb") or len(missing) == len(published):
        fetch_members(SOURCE, URL, "flavordb/FlavorDB.tar.gz", data_dir, missing)


def _read(path: Path, number: int) -> tuple[_Entity, str]:
    """An entity, and the checksum of its JSON."""
    remedy = "Restore the file, or delete its folder and run again to download FlavorDB."
    content = path.read_bytes()
    try:
        content = gzip.decompress(content) if path.suffix == ".gz" else content
        entity = _Entity.model_validate_json(content)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError) as error:
        raise MirepoixError(f"{path} is cut off or is not a FlavorDB entity. {remedy}") from error
    if entity.entity_id != number:
        raise MirepoixError(f"{path} holds entity {entity.entity_id}, not {number}. {remedy}")
    return entity, hashlib.sha256(content).hexdigest()


def _distinct_names(described: Mapping[int, _Molecule]) -> dict[int, str]:
    """Stereoisomers can share a common name; their PubChem ids then keep them apart."""
    names = {pubchem: canonical(molecule.common_name) for pubchem, molecule in described.items()}
    uses = Counter(names.values())
    return {
        pubchem: name if name and uses[name] == 1 else f"{name} (pubchem {pubchem})".lstrip()
        for pubchem, name in names.items()
    }


def _molecule(molecule: _Molecule) -> Molecule:
    words = set(map(canonical, (molecule.flavor_profile or "").split("@"))) - {""}
    return Molecule(cas_numbers(molecule.cas_id or ""), molecule.pubchem_id, tuple(sorted(words)))
