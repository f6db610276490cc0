"""The command line as a whole."""

import subprocess
import sys

import pytest

from kg.inputs import limits

HELP = """
import runpy, sys
for name in ("full", "build", "embed", "train", "evaluate"):
    sys.argv = [name, "--help"]
    try:
        runpy.run_module(f"pipelines.{name}", run_name="__main__")
    except SystemExit as ended:
        assert ended.code == 0
assert not {"torch", "pykeen", "pandas", "scipy", "matplotlib", "rdflib"} & sys.modules.keys()
import pipelines.config
assert "torch" not in sys.modules
"""
SUGGEST = """
import sys
from recommender import Recommender
assert Recommender.load(sys.argv[1]).suggest(["apple"])
assert "pykeen" not in sys.modules
"""


def python(script, *arguments):
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_stage_is_a_module_whose_help_imports_nothing_heavy():
    assert python(HELP).count("ROLE=NAME") == 5


def test_loading_a_recommender_imports_no_pykeen(starter_run):
    python(SUGGEST, starter_run)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--dataset", "flavournet"], "Did you mean 'flavornet'"),
        (["--model", "explict"], "Did you mean 'explicit'"),
        (["--split", "paper"], "Choose from distinct, random"),
        (["--device", "abacus"], "--device cpu"),
        (["--config", "absent.toml"], "Cannot read the config absent.toml"),
        (["--recipes", "absent.csv"], "absent.csv does not exist"),
        (["--diets", "."], "is a folder"),
        (["--recipes", "."], "would be read as recipes"),
        (["--add-weight", "2"], "--recipes"),
        (["--column", "ingredients"], "ROLE=NAME"),
        (["--column", "id=a", "--column", "id=b"], "two columns"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(run_command, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    outcome = run_command("full", *options)
    assert (outcome.code, outcome.out) == (1, "") and message in outcome.err
    assert not any(tmp_path.iterdir())


def test_a_file_past_the_limit_is_refused_unread(run_command, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 10)
    (tmp_path / "large.csv").write_text("ingredients\napple\n")
    outcome = run_command("full", "--recipes", tmp_path / "large.csv", "--out", tmp_path / "run")
    assert outcome.code == 1 and "large.csv holds more than" in outcome.err and not (tmp_path / "run").exists()


def test_the_run_folder_is_named_for_the_data_set(run_command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_command("build").code == 0
    assert (tmp_path / "runs" / "starter" / "graph" / "ingredients.ttl").is_file()


def test_a_letter_that_the_terminal_lacks_is_escaped(starter_run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    query = 'SELECT ("crème" AS ?name) {}'
    assert r"cr\xe8me" in python("from pipelines.cli import main; main()", "query", query, "--run", starter_run)


def test_with_no_run_it_is_the_variable_or_the_larder(run_command, starter_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs" / "starter").symlink_to(starter_run)
    assert '"run": "larder"' in run_command("suggest", "apple", "--json").out
    monkeypatch.setenv("MIREPOIX_RUN", str(starter_run))
    assert '"run": "starter-run"' in run_command("suggest", "apple", "--json").out


def test_a_dish_with_no_answer_shows_in_the_exit_status(run_command, tmp_path):
    (tmp_path / "dishes.csv").write_text("title,ingredients\nPie,apple; butter\nOdd,apple; zzyzx\n")
    outcome = run_command("suggest", "--dishes", tmp_path / "dishes.csv")
    assert outcome.code == 1 and "PIE" in outcome.out and "add --skip-unknown" in outcome.out
    assert "1 of 2 dishes got no answer" in outcome.err


def test_a_price_list_is_read_in_the_encoding_that_is_named(run_command, tmp_path):
    (tmp_path / "prices.csv").write_bytes("ingredient,price,unit\negg,£3.00,dozen\n".encode("cp1252"))
    words = ("cost", "3 eggs", "--prices", tmp_path / "prices.csv")
    assert "--encoding" in run_command(*words).err
    assert "0.75" in run_command(*words, "--encoding", "cp1252").out
