import json

import pytest
from typer.testing import CliRunner

from kg.errors import MirepoixError
from pipelines.cli import app, studies
from pipelines.speed import answers
from pipelines.speed.measures import MEASURES
from pipelines.speed.runner import pick_measures, take_measures


def test_picking_measures():
    assert pick_measures([], has_run=False) == studies._MEASURES.split(", ")
    assert set(MEASURES) - set(pick_measures([], has_run=True)) == {"pipeline", *studies._ON_REQUEST.split(", ")}
    assert pick_measures(["race,Pipeline", "suggest"], has_run=True) == ["pipeline", "suggest", "race"]
    with pytest.raises(MirepoixError, match="Did you mean 'suggest'"):
        pick_measures(["sugest"], has_run=False)


def test_a_run_on_other_data_is_refused(starter_run):
    with pytest.raises(MirepoixError, match="run on starter, not flavornet"):
        take_measures(["suggest"], "flavornet", run=starter_run)


def test_a_miss_is_reported_and_a_measure_that_fails_costs_no_other(starter_run, tmp_path, monkeypatch):
    monkeypatch.setattr(answers, "_python_seconds", lambda code, *_: 2.0 if code == "import torch" else 4.0)
    options = ["--only", "matching", "suggest", "--run", str(starter_run), "--data-dir", str(tmp_path), "--json"]
    result = CliRunner().invoke(app, ["speed", *options])
    assert isinstance(result.exception, MirepoixError)
    printed = json.loads(result.stdout)
    assert printed["dataset"] == "starter" and "lines.csv.gz is missing" in printed["failures"]["matching"]
    ratio = printed["figures"][-1]
    assert (ratio["measure"], ratio["value"], ratio["at_most"], ratio["met"]) == ("suggest", 2.0, 1.5, False)
