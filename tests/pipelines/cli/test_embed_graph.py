"""`embed-graph`, and `similar` on what it writes."""

import json

import pytest
from typer.testing import CliRunner

from kg import Embeddings, MirepoixError
from kg.runs.writer import RunWriter
from pipelines.cli import app

# Four groups of 20 people. Each person likes all four things of the group, but "NA" does not yet like "007".
PEOPLE = ["NA", *(f"p{number}" for number in range(1, 80))]
THINGS = ["007", *map(str, range(1, 16))]
ROWS = [(person, THINGS[at // 20 * 4 + step]) for at, person in enumerate(PEOPLE) for step in range(4)][1:]


def mirepoix(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "likes.tsv"
    path.write_text("".join(f"{head}\tlikes_inverse\t{tail}\n" for head, tail in ROWS))
    return path


@pytest.mark.parametrize("model", ["transe", "rotate"])
def test_a_table_is_embedded_scored_and_asked(table, tmp_path, model):
    run = tmp_path / "run"
    arguments = ("embed-graph", table, "--out", run, "--model", model, "--dimension", 8, "--epochs", 60)
    first = mirepoix(*arguments).stdout
    assert "319 triples, 96 entities, 1 relations" in first
    scores = json.loads((run / "metrics.json").read_text())["link_prediction"]
    assert scores[model]["mrr"] > 0.8 and scores["frequency"]["mrr"] < 0.3
    again = mirepoix(*arguments)
    assert again.stdout == first and "up to date" in again.stderr

    _, factory = Embeddings.load(run).to_pykeen()
    assert (factory.num_triples, factory.num_entities, factory.num_relations) == (319, 96, 1)
    links = json.loads(mirepoix("similar", "NA", "--run", run, "--predict", "likes_inverse", "--json").stdout)["links"]
    assert {link["label"]: link["known"] for link in links[:4]} == {"007": False, "1": True, "2": True, "3": True}
    new = mirepoix("similar", "NA", "--run", run, "--predict", "likes_inverse", "--new", "--top", 1).stdout
    assert new.splitlines()[-1].split()[::2] == ["007", "predicted"]
    assert mirepoix("similar", "p25", "--run", run, "--top", 1).stdout.split()[-2] in PEOPLE[20:40]


def test_a_changed_small_file_is_embedded_again_and_not_scored(tmp_path):
    for tail in "bc":
        (tmp_path / "small.csv").write_text(f"a,r,{tail}\n")
        output = mirepoix("embed-graph", tmp_path / "small.csv", "--out", tmp_path / "run", "--epochs", 1).stdout
        assert "not scored" in output
        assert [entry.label for entry in Embeddings.load(tmp_path / "run").graph.entities] == ["a", tail]


@pytest.mark.parametrize("finished", [True, False])
def test_a_run_on_recipes_is_left_alone(table, tmp_path, finished):
    with RunWriter(tmp_path, "pipeline") as writer:
        writer.stage("build", [], lambda out, state: {})
        if finished:
            writer.publish({})
    with pytest.raises(MirepoixError, match="run on recipes"):
        mirepoix("embed-graph", table, "--out", tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--model", "TranzE"], "Did you mean 'TransE'"),
        (["--learning-rate", "nan"], "above 0"),
        (["--column", "head"], "ROLE=NAME"),
        (["--column", "foot=x"], "no role 'foot'"),
    ],
)
def test_a_mistake_writes_nothing(table, tmp_path, options, message):
    with pytest.raises(MirepoixError, match=message):
        mirepoix("embed-graph", table, "--out", tmp_path / "run", *options)
    assert not (tmp_path / "run").exists()
