import shutil
import sys
from typing import NamedTuple

import pytest

from pipelines.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run_command(monkeypatch, capsys):
    """Run the command line in this process, through the entry point that turns errors into messages."""

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["mirepoix", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Outcome(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def copied_run(starter_run, tmp_path):
    """The starter run, in a place where a test may change it."""
    return shutil.copytree(starter_run, tmp_path / "moved run")


@pytest.fixture
def quick_map(monkeypatch):
    """Packs get a map without t-SNE, which takes seconds."""
    monkeypatch.setattr("recommender.advice.food_map._laid_out", lambda rows: (rows[:, :2].astype(float) + 1) / 2)
