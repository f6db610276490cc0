import re
import subprocess
import sys

import pytest

from kg.errors import MirepoixError
from kg.sources import catalogue, culinarydb, flavornet, pins, recipebook
from kg.sources.catalogue import data_folder, load_dataset


def test_the_folder_is_the_argument_then_the_variable_then_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "user_cache_path", lambda name, **_: tmp_path / name)
    monkeypatch.setenv("MIREPOIX_DATA", str(tmp_path / "variable"))
    assert data_folder(tmp_path / "argument") == tmp_path / "argument"
    assert data_folder() == tmp_path / "variable"
    monkeypatch.setenv("MIREPOIX_DATA", "")
    assert data_folder() == tmp_path / "mirepoix"


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(MirepoixError, match="Did you mean 'flavornet'"):
        load_dataset("flavournet")


@pytest.mark.parametrize(
    ("folder", "cause"),
    [("flavornet", "folder above it"), ("flavornet/map.txt", "is a file"), ("flavornet/map.txt/below", "Cannot use")],
)
def test_a_wrong_folder_starts_no_download(folder, cause, data_dir, mirror):
    with pytest.raises(MirepoixError, match=cause):
        load_dataset("flavornet", data_dir / folder)
    assert mirror.asked == []


def test_every_file_that_can_be_downloaded_has_a_pin():
    pinned = pins.pinned()
    entities = {name for name in pinned if re.fullmatch(r"flavordb/\d+\.json", name)}
    assert set(pinned) - entities == {*culinarydb.FILES, *flavornet.FILES, recipebook.FILE}
    assert len(entities) == 935
    assert all(re.fullmatch("[0-9a-f]{64}", digest) for digest in pinned.values())


def test_reading_needs_no_heavy_library():
    code = (
        "import sys, kg.sources.catalogue, kg.sources.culinarydb, kg.sources.flavornet;"
        "kg.sources.catalogue.load_dataset('starter');"
        "print({'torch', 'pandas', 'rdflib', 'pooch', 'requests'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
