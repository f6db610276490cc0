import os

import pytest

from kg.errors import MirepoixError
from kg.sources import culinarydb, download
from kg.sources.catalogue import load_dataset

ZIP = "culinarydb/CulinaryDB.zip"
TAR = "flavordb/FlavorDB.tar.gz"


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def kept(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(("name", "licence"), [("culinarydb", "CC BY-NC-SA 3.0, for non"), ("flavornet", "CC BY 4.0")])
def test_an_empty_cache_is_filled_once_after_the_licence(name, licence, cache, data_dir, mirror, capsys):
    dataset = load_dataset(name, cache)
    printed = capsys.readouterr()
    assert licence in printed.err.splitlines()[0]
    assert printed.out == ""
    assert dataset == load_dataset(name, data_dir)
    assert len(mirror.asked) == len(set(mirror.asked))

    mirror.asked.clear()
    assert load_dataset(name, cache) == dataset
    assert mirror.asked == []
    assert not list(cache.glob("*/.*"))


@pytest.mark.parametrize("name", ["flavornet", "culinarydb"])
def test_downloads_get_the_usual_mode(name, cache, mirror):
    before = os.umask(0o022)
    try:
        load_dataset(name, cache)
    finally:
        os.umask(before)
    assert {(path.is_dir(), path.stat().st_mode & 0o777) for path in cache.rglob("*")} == {
        (True, 0o755),
        (False, 0o644),
    }


@pytest.mark.parametrize("fault", ["page", "cut", "cut unannounced", "busy", "hang up"])
@pytest.mark.parametrize(
    ("name", "file"), [("flavornet", "flavornet/map.txt"), ("culinarydb", ZIP), ("culinarydb", TAR)]
)
def test_a_bad_answer_is_not_kept_and_the_next_run_mends_it(name, file, fault, cache, data_dir, mirror, published):
    mirror.faults[file] = [fault]
    with pytest.raises(MirepoixError, match=f"{mirror.url}/{file}"):
        load_dataset(name, cache)
    for path in cache.glob("*/*"):
        assert path.read_bytes() == published[path.relative_to(cache).as_posix()]
    assert load_dataset(name, cache) == load_dataset(name, data_dir)
    assert [asked for asked in mirror.asked if mirror.asked.count(asked) > 1] == [file, file]


@pytest.mark.parametrize("file", [ZIP, TAR])
def test_passing_faults_are_retried(file, cache, data_dir, mirror, monkeypatch):
    monkeypatch.setattr(download, "RETRIES", 2)
    monkeypatch.setattr("time.sleep", lambda _: None)
    mirror.faults[file] = ["busy", "page"]
    assert load_dataset("culinarydb", cache) == load_dataset("culinarydb", data_dir)
    assert mirror.asked.count(file) == 3


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda files: files.update({culinarydb.CONTENTS: b"Recipe ID"}), "Aliases.csv in the zip does not match"),
        (lambda files: files.pop(culinarydb.COMPOUND), "holds no 03_Compound"),
    ],
)
def test_a_zip_with_other_contents_leaves_nothing(spoil, cause, cache, mirror):
    spoil(mirror.files)
    mirror.pack()
    with pytest.raises(MirepoixError, match=cause):
        load_dataset("culinarydb", cache)
    assert kept(cache / "culinarydb") == []


def test_a_corrupt_zip_is_refused(cache, mirror):
    mirror.files[ZIP] = mirror.files[ZIP].replace(b"Jelly", b"Jolly")
    with pytest.raises(MirepoixError, match="zip cannot be read"):
        load_dataset("culinarydb", cache)


def test_a_download_never_replaces_the_users_files(data_dir, mirror, published):
    own = published[culinarydb.CONTENTS] + b"2,egg,egg ,0\n"
    (data_dir / culinarydb.CONTENTS).write_bytes(own)
    (data_dir / culinarydb.DETAILS).unlink()
    assert len(load_dataset("culinarydb", data_dir).recipes) == 3
    assert (data_dir / culinarydb.CONTENTS).read_bytes() == own
    assert mirror.asked == [ZIP]


def test_offline_the_error_names_files_urls_and_folder(cache, mirror, published):
    names = [name for name in published if name.startswith("flavornet/")]
    mirror.faults = {name: ["hang up"] for name in names}
    with pytest.raises(MirepoixError, match="no answer") as raised:
        load_dataset("flavornet", cache)
    assert f"put these files in {cache / 'flavornet'}" in str(raised.value)
    assert all(f"{mirror.url}/{name}" in str(raised.value) for name in names)
    assert len(mirror.asked) == 1


def test_files_put_in_place_after_a_failure_end_the_download(cache, mirror, published):
    mirror.faults[TAR] = ["hang up"]
    with pytest.raises(MirepoixError):
        load_dataset("culinarydb", cache)
    for name, content in published.items():
        if name.startswith("flavordb/"):
            (cache / name).write_bytes(content)
    mirror.asked.clear()
    assert all(file.matches_pin for file in load_dataset("culinarydb", cache).files)
    assert mirror.asked == []


def test_flavordb_takes_one_request(cache, mirror):
    load_dataset("culinarydb", cache)
    assert mirror.asked == [ZIP, TAR]


def test_an_interrupted_unpacking_is_resumed(cache, data_dir, mirror):
    whole = load_dataset("culinarydb", cache)
    (cache / "flavordb" / "9.json").unlink()
    (cache / "flavordb" / ".downloading").touch()
    assert load_dataset("culinarydb", cache) == whole
    assert not list(cache.glob("*/.*"))


@pytest.mark.parametrize(("header", "waits"), [("42", [42]), ("Wed, 21 Oct 2015 07:28:00 GMT", []), ("soon", [])])
def test_retry_after_is_honoured(header, waits, cache, mirror, monkeypatch):
    slept = []
    monkeypatch.setattr(download, "RETRIES", 1)
    monkeypatch.setattr("time.sleep", slept.append)
    mirror.faults[TAR] = [f"wait {header}"]
    load_dataset("culinarydb", cache)
    assert slept == [1, *waits]  # the first is pooch's own pause
    assert mirror.asked.count(TAR) == 2


@pytest.mark.parametrize("header", ["3600", "Fri, 01 Jan 2200 00:00:00 GMT"])
def test_a_server_that_wants_a_long_pause_is_not_asked_again(header, cache, mirror, monkeypatch):
    monkeypatch.setattr(download, "RETRIES", 2)
    mirror.faults[TAR] = [f"wait {header}"]
    with pytest.raises(MirepoixError, match=r"not to be tried again for \d+ minutes"):
        load_dataset("culinarydb", cache)
    assert mirror.asked.count(TAR) == 1
