"""Opening a run."""

import hashlib
import json
import re

import pytest

from kg import MirepoixError
from kg.runs.reader import Run


def manifest(file="a.txt", **changes):
    stage = {"key": "k", "seconds": 0, "facts": {"n": 1}, "files": {file: hashlib.sha256(b"whole").hexdigest()}}
    return json.dumps({"format_version": 1, "kind": "pipeline", "stages": {"build": stage}} | changes)


def test_a_file_is_given_only_if_it_is_listed_and_whole(tmp_path):
    (tmp_path / "manifest.json").write_text(manifest())
    run = Run.open(str(tmp_path), "pipeline")
    assert run.facts("build") == {"n": 1} and run.key("build") == "k"
    with pytest.raises(MirepoixError, match=r"damaged: a\.txt"):
        run.file("a.txt")
    (tmp_path / "a.txt").write_text("whole")
    assert run.file("a.txt") == tmp_path / "a.txt"
    (tmp_path / "a.txt").write_text("whol")
    with pytest.raises(MirepoixError, match=r"damaged: a\.txt"):
        run.file("a.txt")
    (tmp_path / "stray.txt").touch()
    with pytest.raises(MirepoixError, match=r"no stray\.txt yet.*mirepoix full"):
        run.file("stray.txt")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        manifest()[:40],
        manifest(kind="other"),
        manifest(format_version="1"),
        manifest(stages={"build": {}}),
        manifest(file="../outside.txt"),
        manifest(file="/outside.txt"),
    ],
)
def test_a_damaged_manifest_is_refused_by_name(tmp_path, text):
    (tmp_path / "manifest.json").write_text(text)
    with pytest.raises(MirepoixError, match=re.escape(f"{tmp_path / 'manifest.json'} is damaged")):
        Run.open(tmp_path)


def test_what_is_no_run_or_a_newer_one_is_refused_by_name(tmp_path):
    with pytest.raises(MirepoixError, match="absent does not exist"):
        Run.open(tmp_path / "absent")
    with pytest.raises(MirepoixError, match=re.escape(f"{tmp_path} is not a Mirepoix run")):
        Run.open(tmp_path)
    (tmp_path / "manifest.json").write_text('{"format_version": 4}')
    with pytest.raises(MirepoixError, match=re.escape(f"{tmp_path} has format version 4")):
        Run.open(tmp_path)
