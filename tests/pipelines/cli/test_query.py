import json
from contextlib import nullcontext

import pytest
from typer.testing import CliRunner

from kg import MirepoixError
from kg.sparql.worker import QueryWorker
from pipelines.cli import app
from pipelines.cli import graph_query as module
from tests.kg.kitchen import kitchen_run  # noqa: F401 (a fixture)

SYNONYMS = "SELECT ?i ?other { ?i skos:altLabel ?other }"


@pytest.fixture(scope="module")
def query(kitchen_run):  # noqa: F811
    """The command. Its calls share one engine, which saves starting a process for each."""

    def ask(*arguments, **options):
        words = ["query", *map(str, arguments), "--run", str(kitchen_run.root)]
        result = CliRunner().invoke(app, words, catch_exceptions=False, **options)
        assert result.exit_code == 0
        return result

    with QueryWorker(kitchen_run) as worker, pytest.MonkeyPatch.context() as patch:
        patch.setattr("kg.sparql.worker.QueryWorker", lambda run: nullcontext(worker))
        yield ask


def test_a_string_a_file_and_stdin_give_the_same_table(query, tmp_path):
    (tmp_path / "q.rq").write_text(SYNONYMS, encoding="utf-8-sig")
    (tmp_path / "wide").write_text(SYNONYMS, encoding="utf-16")
    table = query(SYNONYMS).stdout
    assert table.splitlines()[2].split() == ["ingredient:apple", "pomme"]
    assert query(tmp_path / "q.rq").stdout == query("--file", tmp_path / "wide", "--encoding", "utf-16").stdout == table
    assert query("-", input=SYNONYMS).stdout == query(input=SYNONYMS).stdout == table
    with pytest.raises(MirepoixError, match="--encoding"):
        query(tmp_path / "wide")


def test_json_is_the_w3c_format(query):
    assert json.loads(query("SELECT ?n ?none { BIND (2 AS ?n) }", "--format", "json").stdout) == {
        "head": {"vars": ["n", "none"]},
        "results": {
            "bindings": [
                {"n": {"type": "literal", "value": "2", "datatype": "http://www.w3.org/2001/XMLSchema#integer"}}
            ]
        },
    }
    assert json.loads(query("ASK { FILTER (false) }", "--format", "json").stdout) == {"head": {}, "boolean": False}


def test_text_stays_text(query):
    printed = query("SELECT ?name (-1 AS ?n) { ?i rdfs:label ?name }", "--bind", "name==sum", "--format", "csv").stdout
    assert printed.splitlines() == ["name,n", "'=sum,-1"]
    assert 'Compote "maison"\\n\\x1b[31m' in query("SELECT ?title { recipe:2 schema:name ?title }").stdout


def test_an_empty_result_succeeds_with_its_hint_on_stderr(query):
    result = query("--named", "cooked-with", "--bind", "ingredient=aple", "--format", "csv")
    assert result.stdout.split() == ["partner,recipes"] and "Did you mean 'apple'" in result.stderr


def test_a_long_table_says_that_it_is_cut(query, monkeypatch):
    monkeypatch.setattr(module, "TABLE_ROWS", 2)
    result = query("SELECT ?r { ?r a schema:Recipe }")
    assert len(result.stdout.splitlines()) == 4 and "first 2 of 5 rows" in result.stderr


def test_a_named_query_can_be_listed_shown_and_run_as_shown(query):
    assert "first=lemon second=cocoa" in query("--list").stdout
    shown = query("--named", "bridge", "--show").stdout
    assert query(shown).stdout == query("--named", "bridge").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([SYNONYMS, "--named", "bridge"], "only one"),
        ([SYNONYMS, "--bind", "other"], "NAME=TEXT"),
        (["DROP ALL"], "read-only"),
    ],
)
def test_mistakes_are_named(query, arguments, message):
    with pytest.raises(MirepoixError, match=message):
        query(*arguments)
