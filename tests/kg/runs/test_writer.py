"""Writing a run: what is reused, and what survives a crash."""

import json
import os
import shutil

import pytest

from kg import MirepoixError
from kg.runs import writer as writer_module
from kg.runs.reader import Run
from kg.runs.writer import RunWriter


def writing(files, done):
    def work(out, state):
        done.append(sorted(files))
        for name, text in files.items():
            (out / name).parent.mkdir(exist_ok=True)
            (out / name).write_text(text)
        return {"files": len(files)}

    return work


def write(root, **stages):
    """Publish stages, given as {file: text}, and return the files of those that had to work."""
    done = []
    with RunWriter(root, "pipeline") as writer:
        for name, files in stages.items():
            writer.stage(name, files, writing(files, done))
        writer.publish({})
    return done


def listed(root):
    run = Run.open(root)
    return {name: run.file(name).read_text() for stage in run.manifest["stages"].values() for name in stage["files"]}


def on_disk(root):
    files = {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if name not in ("manifest.json", ".lock")}


def test_only_a_stage_with_new_inputs_or_a_damaged_file_works_again(tmp_path):
    assert write(tmp_path, one={"a": "1"}, two={"b": "1"}) == [["a"], ["b"]]
    assert write(tmp_path, one={"a": "1"}, two={"b": "1"}) == []
    assert write(tmp_path, one={"a": "1"}, two={"b": "2"}) == [["b"]]
    (tmp_path / "a").write_text("changed")
    assert write(tmp_path, one={"a": "1"}, two={"b": "2"}) == [["a"]]
    assert on_disk(tmp_path) == {"a": "1", "b": "2"}
    assert not (tmp_path / "checkpoints").exists()


def test_a_stage_that_is_left_out_goes_and_a_users_file_stays(tmp_path):
    write(tmp_path, one={"a": "1"}, two={"graph/b": "1", "notes/c": "1"})
    (tmp_path / "notes" / "mine").write_text("keep")
    write(tmp_path, one={"a": "1"})
    assert on_disk(tmp_path) == {"a": "1", "notes/mine": "keep"}
    assert not (tmp_path / "graph").exists()


def test_a_kill_at_any_step_leaves_the_old_run_or_the_new(tmp_path, monkeypatch):
    """The folder is copied before every change to it: each copy is what a kill at that moment would leave."""
    root, copies = tmp_path / "run", []
    old = {"one": {"t/a": "old", "t/b": "old"}, "two": {"c": "old"}, "three": {"d": "old"}}
    new = {"one": {"t/a": "new", "t/b": "new"}, "two": {"c": "new"}}
    write(root, **old)

    def copying(change):
        def changed(*arguments, **options):
            copies.append(shutil.copytree(root, tmp_path / str(len(copies))))
            return change(*arguments, **options)

        return changed

    with monkeypatch.context() as patch:
        for name in ("replace", "rename", "unlink", "rmdir", "fsync"):
            patch.setattr(os, name, copying(getattr(os, name)))
        write(root, **new)

    before = {"t/a": "old", "t/b": "old", "c": "old", "d": "old"}
    after = {"t/a": "new", "t/b": "new", "c": "new"}
    seen, repeated = [], []
    for copy in copies:
        seen.append(listed(copy))
        repeated.append(len(write(copy, **new)))
        assert on_disk(copy) == listed(copy) == after
    assert seen == [before] * seen.count(before) + [after] * seen.count(after)
    assert before in seen and after in seen
    assert repeated == sorted(repeated, reverse=True) and set(repeated) == {2, 1, 0}  # Finished work is never lost.


def test_checkpoints_last_until_their_stage_is_finished_or_out_of_date(tmp_path):
    found = []

    def crash(out, state):
        found.append((state / "epoch").exists())
        (state / "epoch").touch()
        raise KeyboardInterrupt

    def start():
        with pytest.raises(KeyboardInterrupt), RunWriter(tmp_path, "pipeline") as writer:
            writer.stage("train", "inputs", crash)

    start()
    with RunWriter(tmp_path, "pipeline") as writer:
        assert not writer.keep("train", writer.key("train", "inputs"))
        writer.publish({})
    start()
    write(tmp_path, train={"a": "other inputs"})
    start()
    assert found == [False, True, False]


def test_a_second_writer_is_refused_until_the_first_is_done(tmp_path):
    with RunWriter(tmp_path, "pipeline") as first:
        first.stage("one", 1, writing({"a": "first"}, []))
        with pytest.raises(MirepoixError, match="Another process is writing"):
            write(tmp_path, one={"a": "second"})
        first.publish({})
    assert listed(tmp_path) == {"a": "first"}
    write(tmp_path, one={"a": "second"})
    assert listed(tmp_path) == {"a": "second"}


@pytest.mark.parametrize(
    ("name", "text"), [("thesis.txt", "years"), (".git", "x"), ("manifest.json", '{"name": "a web app"}')]
)
def test_a_folder_that_is_not_a_run_is_left_alone(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    for target in (tmp_path, tmp_path / name):
        with pytest.raises(MirepoixError, match="not a Mirepoix"):
            write(target, one={"a": "1"})
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, text)]


def test_a_run_of_another_kind_or_a_newer_format_is_left_alone(tmp_path):
    write(tmp_path, one={"a": "1"})
    with pytest.raises(MirepoixError, match="is a pipeline run"), RunWriter(tmp_path, "rating"):
        pass
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 4}))
    with pytest.raises(MirepoixError, match="format version 4"):
        write(tmp_path, one={"a": "2"})
    assert on_disk(tmp_path) == {"a": "1"}


def test_a_stage_keeps_the_versions_that_made_it(tmp_path, monkeypatch):
    installed = {"torch": "1"}
    monkeypatch.setattr(writer_module, "version", lambda library: installed.get(library, "0"))
    write(tmp_path, one={"a": "1"}, two={"b": "1"})
    installed["torch"] = "2"
    assert write(tmp_path, one={"a": "1"}, two={"b": "1"}) == []
    assert Run.open(tmp_path).manifest["versions"]["torch"] == "1"
    write(tmp_path, one={"a": "1"}, two={"b": "2"})
    manifest = Run.open(tmp_path).manifest
    assert [stage["versions"]["torch"] for stage in manifest["stages"].values()] == ["1", "2"]
    assert (manifest["versions"]["torch"], manifest["versions"]["numpy"]) == ("1, 2", "0")


def test_new_tables_for_the_same_model_push_no_older_model_out(tmp_path):
    for model, table in ("a", "1"), ("b", "1"), ("c", "1"), ("c", "2"), ("c", "3"), ("c", "4"):
        write(tmp_path, build={"table": table}, train={"model/m": model})
    kept = [tmp_path / name for name in ("previous", "previous-2", "previous-3")]
    assert [(folder / "model" / "m").read_text() + (folder / "table").read_text() for folder in kept] == [
        "c3",
        "b1",
        "a1",
    ]


def test_the_last_three_models_are_kept(tmp_path):
    for model in "abcdee":
        write(tmp_path, train={"model/m": model})
    kept = {folder.name: (folder / "model" / "m").read_text() for folder in tmp_path.glob("previous*")}
    assert kept == {"previous": "d", "previous-2": "c", "previous-3": "b"}
