import json

import pytest
from typer.testing import CliRunner

from kg.errors import MirepoixError
from kg.runs.writer import RunWriter
from kg.tables import Dataset
from kg.totals import Totals
from pipelines.cli import app


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    run = tmp_path_factory.mktemp("match") / "run"
    dataset = Dataset("kitchen", ("black pepper", "butter", "jalapeno", "salt", "tomato"), {}, ())
    with RunWriter(run, "pipeline") as writer:
        writer.stage("build", [], lambda folder, _: dataset.save(folder) or Totals.count(dataset).save(folder) or {})
        writer.publish({})

    def invoke(*arguments, piped=None):
        return CliRunner().invoke(app, ["match", *arguments, "--run", str(run)], piped, catch_exceptions=False).stdout

    return invoke


def test_a_row_for_each_food(match):
    rows = json.loads(match("2 ripe tomatoes, diced", "salt and pepper", "peanut butter", "--json"))["matches"]
    assert [row["ingredient"] for row in rows] == ["tomato", "salt", "black pepper", None]
    assert rows[3]["candidates"] == ["butter"]


def test_the_table_keeps_text_as_text(match):
    printed = match("[bold]\x1b[2Jtomato")
    assert "[bold]\\x1b[2Jtomato" in printed


def test_piped_lines(match):
    piped = "2 jalapeños\r\n\r\n".encode("cp1252")
    assert match("--encoding", "cp1252", piped=piped).splitlines()[-1].split()[-2:] == ["jalapeno", "exact"]
    with pytest.raises(MirepoixError, match="--encoding"):
        match(piped=piped)
    with pytest.raises(MirepoixError, match="no line to read"):
        match(piped=b"")
