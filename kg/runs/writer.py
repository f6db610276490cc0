"""Writing a run folder.

Stages work under `checkpoints/`, so the results already in the folder stay whole until `publish` replaces the
manifest in one step. A reader looks for a file in its stage's workspace first, so moving the files into place
afterwards can be interrupted at any point.
"""

import shutil
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

from filelock import FileLock, Timeout

from kg.errors import MirepoixError
from kg.progress import say
from kg.runs.files import fingerprint, flush, read_json, sha256, temporaries, write_json
from kg.runs.reader import CHECKPOINTS, FORMAT_VERSION, MANIFEST, Run, read_manifest, shipped_larder, workspace

# Takes the folder to write into, laid out like the run, and a folder for checkpoints that survives a crash.
# Returns facts for the manifest.
Work = Callable[[Path, Path], dict[str, Any]]

PREVIOUS = ("previous", "previous-2", "previous-3")  # the trained runs that were replaced, the latest first

_LOCK = ".lock"
_REPLACED = f"{CHECKPOINTS}/replaced.json"  # the manifest before the last, until its files are removed
_LIBRARIES = ("mirepoix", "torch", "pykeen", "rdflib", "pyoxigraph", "numpy", "scipy", "scikit-learn", "pandas")


class Stage(NamedTuple):
    """The arguments of `RunWriter.stage`."""

    name: str
    inputs: Any  # all that the result depends on, as JSON
    work: Work


class RunWriter:
    """The one process that may change a run folder. Use it in a `with` block."""

    def __init__(self, root: Path, kind: str, *, is_pack: bool = False) -> None:
        self.root, self.kind, self._is_pack = root, kind, is_pack
        self._lock = FileLock(root / _LOCK, timeout=0)
        self._stages: dict[str, Any] = {}
        self._wanted: set[Path] = set()  # workspaces of stages that are still valid, and not finished

    def __enter__(self) -> Self:
        self._refuse_foreign_folder()
        self.root.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise MirepoixError(f"Another process is writing {self.root}. Wait for it, or use another --out.") from None
        try:
            if not (self.root / MANIFEST).exists():
                write_json(self.root / MANIFEST, self.run.manifest)
            self.earlier = Run.open(self.root, self.kind)
            self._settle(self.earlier)
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    @property
    def run(self) -> Run:
        """The run as it will be published, for a stage to read what the stages before it wrote."""
        return Run(self.root, {"format_version": FORMAT_VERSION, "kind": self.kind, "stages": self._stages})

    def stage(self, name: str, inputs: Any, work: Work) -> str:
        """Do `work`, unless it was finished with the same `inputs`. Returns a key for later stages' inputs."""
        key = self.key(name, inputs)
        if self.keep(name, key):
            say(f"{name}: up to date")
            return key
        say(f"{name}: working")
        space = workspace(self.root, name, key)
        out, state = space / "unfinished", space / "state"
        (space / "record.json").unlink(missing_ok=True)
        for leftover in (out, space / "finished"):
            shutil.rmtree(leftover, ignore_errors=True)
        out.mkdir(parents=True)
        state.mkdir(exist_ok=True)
        started = time.perf_counter()
        try:
            facts = work(out, state)
        except BaseException:
            shutil.rmtree(out, ignore_errors=True)  # On a full disk, this gives the space back.
            raise
        files = sorted(path for path in out.rglob("*") if path.is_file())
        for path in files:
            flush(path)
        record = {
            "key": key,
            "seconds": round(time.perf_counter() - started, 2),
            "files": {path.relative_to(out).as_posix(): sha256(path) for path in files},
            "facts": facts,
            "versions": {library: version(library) for library in _LIBRARIES},
        }
        out.rename(space / "finished")
        write_json(space / "record.json", record)
        self._stages[name] = read_json(space / "record.json")
        self._wanted.discard(space)
        say(f"{name}: done in {record['seconds']:.1f} s")
        return key

    def key(self, name: str, inputs: Any) -> str:
        return fingerprint(name, inputs, FORMAT_VERSION, version("mirepoix"))

    def keep(self, name: str, key: str) -> bool:
        """Take over the stage if an earlier start finished it with this key and its files are whole."""
        space = workspace(self.root, name, key)
        self._wanted.add(space)
        try:
            record = read_json(space / "record.json")
        except (FileNotFoundError, ValueError):
            record = self.earlier.manifest["stages"].get(name)
        if record is None or record["key"] != key:
            return False
        self._stages[name] = record
        try:
            for file in record["files"]:
                self.run.file(file)
        except MirepoixError:
            say(f"{name}: {file} is missing or changed, so this stage is not reused")
            del self._stages[name]
            return False
        self._wanted.discard(space)
        return True

    def publish(self, about: dict[str, Any]) -> Run:
        """Make the stages done or kept so far the run's content. The files of any other stage are removed."""
        if self._loses_a_model():
            say(f"The run as it was last trained still opens as {self._set_aside()}.")
        manifest = {
            "format_version": FORMAT_VERSION,
            "kind": self.kind,
            **about,
            "versions": _versions(self._stages.values()),
            "seconds": {name: record["seconds"] for name, record in self._stages.items()},
            "stages": self._stages,
        }
        write_json(self.root / _REPLACED, self.earlier.manifest)
        write_json(self.root / MANIFEST, manifest)
        self.earlier = Run.open(self.root)
        self._settle(self.earlier)
        for space in set((self.root / CHECKPOINTS).iterdir()) - self._wanted:
            shutil.rmtree(space, ignore_errors=True)
        _remove_if_empty(self.root / CHECKPOINTS)
        return self.earlier

    def _loses_a_model(self) -> bool:
        """Whether publishing would replace a trained model, or the tables that it answers with."""
        trained = _model_files(self.earlier.manifest)
        if self._is_pack or not trained:
            return False
        old, new = (stages.get("build", {}).get("files") for stages in (self.earlier.manifest["stages"], self._stages))
        return old != new or not trained.items() <= _model_files(self.run.manifest).items()

    def _set_aside(self) -> Path:
        """Copy the published run to `previous/`. The runs that were kept before it move back, and the last goes."""
        draft, kept = self.root / CHECKPOINTS / PREVIOUS[0], [self.root / name for name in PREVIOUS]
        for folder in kept:
            if folder.exists() and not (folder / MANIFEST).exists():
                raise MirepoixError(f"A trained run would be kept as {folder}, which holds something else. Move that.")
        shutil.rmtree(draft, ignore_errors=True)
        for name in (MANIFEST, *(name for files in self.earlier.checksums for name in files)):
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(self.root / name, draft / name)
        # A copy of the same model gives way first, so that a new diet fact never pushes an older model out.
        trained = _model_files(self.earlier.manifest)
        free = next((at for at, folder in enumerate(kept) if not folder.exists() or _holds(folder, trained)), -1)
        if kept[free].exists():
            shutil.rmtree(gone := draft.with_name("gone"), ignore_errors=True)
            kept[free].rename(gone)
        for newer, older in reversed(list(pairwise(kept[: free % len(kept) + 1]))):
            newer.rename(older)
        return draft.rename(kept[0])

    def _settle(self, run: Run) -> None:
        """Make the folder hold what the manifest lists. This finishes a `publish` that was interrupted."""
        if (self.root / _REPLACED).exists():
            for record in read_manifest(self.root / _REPLACED)["stages"].values():
                for name in record["files"]:
                    if not run.has(name):
                        (self.root / name).unlink(missing_ok=True)
                        _remove_if_empty((self.root / name).parent)
        for leftover in (
            self.root / _REPLACED,
            *temporaries(self.root / _REPLACED),
            *temporaries(self.root / MANIFEST),
        ):
            leftover.unlink(missing_ok=True)
        for stage, record in run.manifest["stages"].items():
            finished = workspace(self.root, stage, record["key"]) / "finished"
            for name, checksum in record["files"].items():
                if (finished / name).exists() and sha256(finished / name) == checksum:
                    (self.root / name).parent.mkdir(parents=True, exist_ok=True)
                    (finished / name).replace(self.root / name)

    def _refuse_foreign_folder(self) -> None:
        if self.root.resolve().is_relative_to(shipped_larder().resolve()):
            raise MirepoixError(f"{self.root} is in the shipped larder, which is never changed. Give another --out.")
        if (self.root / MANIFEST).exists():
            if Run.open(self.root, self.kind).is_pack and not self._is_pack:
                raise MirepoixError(f"{self.root} is a pack, which a run would replace. Give another --out.")
        elif self.root.is_file() or any(
            path.name not in (_LOCK, ".DS_Store") and not path.name.startswith(f".{MANIFEST}")
            for path in self.root.glob("*")
        ):
            raise MirepoixError(
                f"{self.root} exists and is not a Mirepoix run, so it is left alone. Give --out a new or empty folder."
            )


def _model_files(manifest: dict[str, Any]) -> dict[str, str]:
    files = (item for record in manifest["stages"].values() for item in record["files"].items())
    return {name: checksum for name, checksum in files if name.startswith("model/")}


def _holds(folder: Path, model_files: dict[str, str]) -> bool:
    with suppress(MirepoixError):
        return _model_files(read_manifest(folder / MANIFEST)) == model_files
    return False


def _versions(records: Collection[dict[str, Any]]) -> dict[str, str]:
    """The version of each library that made the stages. If they were made with several, it lists them all."""
    return {
        library: ", ".join(dict.fromkeys(record["versions"][library] for record in records)) for library in _LIBRARIES
    }


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
