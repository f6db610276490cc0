import json
import subprocess
import sys
from dataclasses import asdict

import pytest
from typer.testing import CliRunner

from kg import MirepoixError
from pipelines.cli import app
from recommender import Recommender


@pytest.fixture
def ask(starter_run):
    return lambda *words: CliRunner().invoke(app, [*words, "--run", str(starter_run)], catch_exceptions=False)


def test_suggest_prints_what_the_library_computes(ask, starter_run):
    flags = "--json --top 3 --diet vegan --without nut --cuisine Indian --weight habit=0.5 --only category=spice"
    result = ask("suggest", "2 Apples", "butter", *flags.split())
    expected = Recommender.load(starter_run).suggest(
        ["apple", "butter"], 3, "vegan", "nut", cuisine="indian", weights={"habit": 0.5}, only_category="spice"
    )
    assert json.loads(result.stdout)["suggestions"] == json.loads(json.dumps(expected, default=asdict))
    assert len(expected) == 3
    for told in ("Read '2 Apples' as apple", "butter, which is not vegan", "no allergy guarantee"):
        assert told in result.stderr


def test_explain_keeps_the_model_apart_from_the_evidence(ask):
    evidence, view = ask("explain", "clove", "cinnamon").stdout.split("THE MODEL'S VIEW")
    view, query = view.split("SELECT", 1)
    assert "co-occurrence" in view and "eugenol" not in view
    assert "eugenol" in evidence and "co-occurrence" not in evidence and "WHERE" in query
    explanation = json.loads(ask("explain", "clove", "cinnamon", "--json").stdout)
    assert sum(explanation["contributions"].values()) == pytest.approx(explanation["score"])


def test_substitute_and_odd_one_out(ask):
    first = json.loads(ask("substitute", "butter", "--diet", "vegan", "--json").stdout)["substitutes"][0]
    assert first["ingredient"] == "margarine"
    assert ask("odd-one-out", "flour", "sugar", "butter", "egg", "fish sauce").stdout.startswith(
        "Fits least: fish sauce"
    )


def test_audit_measures_swaps_and_cold_start(ask, tmp_path):
    (tmp_path / "swaps.csv").write_text("Ingredient;Substitute\nLemon;lime\nlemon;beef\nlemon;gravel\n")
    results = json.loads(ask("audit", "--cold-start", "--swaps", str(tmp_path / "swaps.csv"), "--json").stdout)
    assert results["substitutes, hits@10"] == {"distinct swaps, no recipe given": {"cases": 2, "value": 0.5}}
    cold = results["cold start, mean AUC"]
    assert len(cold) == 6
    assert cold["true graph"]["value"] > cold["shuffled graph"]["value"] + 0.03


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("explain apple", "Name the ingredients"),
        ("suggest apple --weight habit", "PART=FACTOR"),
        ("suggest apple --only fruit", "ATTRIBUTE=VALUE"),
        ("odd-one-out apple pear", "three different"),
    ],
)
def test_a_mistake_names_the_remedy(ask, words, message):
    with pytest.raises(MirepoixError, match=message):
        ask(*words.split())


def test_advice_needs_neither_torch_nor_pykeen(starter_run):
    program = (
        "import sys; from recommender import Recommender; chef = Recommender.load(sys.argv[1]);"
        "chef.suggest('apple'); chef.explain('apple', 'pear'); chef.substitute('apple');"
        "print({'torch', 'pykeen'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, starter_run], text=True).strip() == "set()"
