"""Opening a run folder. The manifest lists every file with its checksum, under the stage that wrote it."""

import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from kg.errors import MirepoixError
from kg.runs.files import read_json, sha256

FORMAT_VERSION = 3  # docs/pipeline.md says what each version added
MANIFEST = "manifest.json"
CHECKPOINTS = "checkpoints"
LARDER = "larder"
PACK = "pack"  # the first stage of a pack

_MAKERS = {"pipeline": "full", "benchmark": "benchmark", "rating": "rating"}


def find_run(run: str | os.PathLike[str] | None) -> Path:
    """The folder that `run` means.

    None is `MIREPOIX_RUN` if that is set, and else the shipped larder. So is "larder", unless that folder exists.
    """
    if run is None:
        run = os.environ.get("MIREPOIX_RUN") or None
    if run is None or (Path(run) == Path(LARDER) and not Path(LARDER).is_dir()):
        return shipped_larder()
    return Path(run).expanduser()


def shipped_larder() -> Path:
    return Path(str(files("mirepoix_data") / LARDER))


def revision(root: Path) -> tuple[int, int, int] | None:
    """A value that changes whenever the run is published again. It costs one `stat`, so a server may poll it."""
    try:
        status = (root / MANIFEST).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def workspace(root: Path, stage: str, key: str) -> Path:
    """Where a stage works, and where its files wait (in `finished/`) until they are moved into place."""
    return root / CHECKPOINTS / f"{stage}-{key[:16]}"


@dataclass(frozen=True)
class Run:
    """A run folder and its manifest."""

    root: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, run: "RunLike", *kinds: str) -> "Run":
        """Open a run, which must be of one of `kinds` if any are given."""
        if isinstance(run, Run):
            return run
        root = find_run(run)
        if not (root / MANIFEST).is_file():
            problem = f"is not a Mirepoix run: it has no {MANIFEST}" if root.exists() else "does not exist"
            maker = _MAKERS[kinds[0] if kinds else "pipeline"]
            raise MirepoixError(f"{root} {problem}. Name another run, or make one with `mirepoix {maker}`.")
        manifest = read_manifest(root / MANIFEST)
        if kinds and manifest["kind"] not in kinds:
            raise MirepoixError(
                f"{root} is a {manifest['kind']} run, and this needs a {kinds[0]} run, "
                f"as `mirepoix {_MAKERS[kinds[0]]}` makes. Name another folder."
            )
        return cls(root, manifest)

    @property
    def name(self) -> str:
        """What answers call it. It tells nothing of where the folder lies."""
        return self.root.resolve().name

    @property
    def is_pack(self) -> bool:
        return PACK in self.manifest["stages"]

    @property
    def checksums(self) -> list[dict[str, str]]:
        """Of each stage's files, for the key of what is made from this run."""
        return [stage["files"] for stage in self.manifest["stages"].values()]

    def refuse_pack(self, task: str) -> None:
        if self.is_pack:
            raise MirepoixError(
                f"{task} needs the recipes, and {self.root} is a pack, which has none. Name the run that it was packed "
                f"from. For the larder, `mirepoix full --dataset {LARDER}` makes that run."
            )

    def has(self, name: str) -> bool:
        return any(name in stage["files"] for stage in self.manifest["stages"].values())

    def file(self, name: str) -> Path:
        """The path of a file such as "graph/recipes.nt", after checking that it is whole."""
        command = f"`mirepoix {_MAKERS[self.manifest['kind']]} --out {self.root}`"
        for stage, record in self.manifest["stages"].items():
            if name in record["files"]:
                waiting = workspace(self.root, stage, record["key"]) / "finished" / name
                path = waiting if waiting.exists() else self.root / name
                if not path.is_file() or sha256(path) != record["files"][name]:
                    remedy = "pack or install it again" if self.is_pack else f"repeat {command} with the run's options"
                    raise MirepoixError(
                        f"The run {self.root} is damaged: {name} is missing or is not the file that was written. "
                        f"Restore it, or {remedy}."
                    )
                return path
        if self.is_pack:
            self.refuse_pack(f"Reading {name}")
        raise MirepoixError(f"The run {self.root} has no {name} yet. Finish it: {command}, with the run's options.")

    def facts(self, stage: str) -> dict[str, Any]:
        """What a finished stage recorded about its work."""
        return self.manifest["stages"][stage]["facts"]

    def key(self, stage: str) -> str:
        """A checksum of a finished stage's inputs."""
        return self.manifest["stages"][stage]["key"]


RunLike = str | os.PathLike[str] | Run | None


def read_manifest(path: Path) -> dict[str, Any]:
    try:
        manifest = read_json(path)
        if manifest["format_version"] > FORMAT_VERSION:
            raise MirepoixError(
                f"The run {path.parent} has format version {manifest['format_version']}, and this Mirepoix reads "
                f"up to {FORMAT_VERSION}. Upgrade Mirepoix to open it."
            )
        if manifest["kind"] in _MAKERS and all(_is_stage(*item) for item in manifest["stages"].items()):
            return manifest
    except MirepoixError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise MirepoixError(f"{path} is damaged, or is not a Mirepoix manifest. Restore it, or name another folder.")


def _is_stage(name: str, record: dict[str, Any]) -> bool:
    """Whether the record is complete, and names only paths inside the run."""
    paths = [Path(f"{name}-{record['key']}"), *map(Path, record["files"].keys())]
    inside = not any(path.anchor or ".." in path.parts for path in paths)
    return inside and isinstance(record["key"], str) and {"seconds", "facts"} <= record.keys()
