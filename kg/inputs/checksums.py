"""Checksums of what a user brought."""

import hashlib
import json
from pathlib import Path

from kg.inputs import limits
from kg.inputs.grids import frame_grid
from kg.inputs.options import UserData
from kg.inputs.recipes.sources import folder_files
from kg.inputs.streams import check_size
from kg.runs.files import fingerprint, sha256
from kg.tables import SourceFile


def user_files(user: UserData) -> tuple[SourceFile, ...]:
    """An entry for each input. A folder has one for all its recipes, and a DataFrame one for its cells."""
    files = []
    for role, source in user.given.items():
        if not isinstance(source, Path):
            digest = hashlib.sha256()
            for cells in frame_grid(source).rows():
                digest.update(json.dumps(cells).encode())
            files.append(SourceFile(f"{role} (a DataFrame)", digest.hexdigest(), None))
        elif source.is_dir():
            checksums = {name: _checksum(source / name) for name in folder_files(source, user)[0]}
            files.append(SourceFile(f"{source.resolve().name}/", fingerprint(checksums), None))
        else:
            files.append(SourceFile(source.name, _checksum(source), None))
    return tuple(files)


def _checksum(path: Path) -> str:
    """A file too large for any format is refused before time is spent on it."""
    check_size(path.name, path.stat().st_size, limits.TABLE_BYTES)
    return sha256(path)
