"""Atomic writes and checksums."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes the place of `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        yield temporary
        flush(temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def temporaries(path: Path) -> list[Path]:
    """What killed processes left of their attempts to replace `path`."""
    return list(path.parent.glob(f".{path.name}.*.tmp"))


def flush(path: Path) -> None:
    """Wait until the file is on the disk."""
    with path.open("r+b") as stream:
        os.fsync(stream.fileno())


def write_json(path: Path, content: Any, indent: int | None = 2) -> None:
    with replacing(path) as temporary:
        temporary.write_text(json.dumps(content, indent=indent, allow_nan=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def fingerprint(*inputs: Any) -> str:
    """A checksum of values that JSON can hold."""
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()


@cache
def method(*parts: str) -> str:
    """A checksum of some of Mirepoix's own files and folders, such as "kg/embedding" or "mirepoix_data/foods".

    A stage counts the code and tables that it works with among its inputs, so that it is done again when they change.
    """
    checksums = {}
    for part in parts:
        package, _, inside = part.partition("/")
        root = Path(str(files(package)))
        for path in (root / inside).rglob("*") if (root / inside).is_dir() else [root / inside]:
            name = path.relative_to(root)
            # The shipped larder is a result, and Windows may have changed the ends of lines.
            if not path.is_dir() and "__pycache__" not in name.parts and name.parts[0] != "larder":
                content = path.read_bytes().replace(b"\r\n", b"\n")
                checksums[f"{package}/{name.as_posix()}"] = hashlib.sha256(content).hexdigest()
    return fingerprint(checksums)
