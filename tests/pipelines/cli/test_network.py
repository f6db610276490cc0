import json

import networkx as nx
import pytest
from typer.testing import CliRunner

from kg import KnowledgeGraph
from pipelines.cli import app
from tests.kg.kitchen import kitchen_run  # noqa: F401 (a fixture)


@pytest.fixture
def network(kitchen_run):  # noqa: F811
    words = ["network", "--run", str(kitchen_run.root)]
    return lambda *more: CliRunner().invoke(app, [*words, *map(str, more)], catch_exceptions=False)


def test_communities_and_the_file(network, kitchen_run, tmp_path):  # noqa: F811
    groups = json.loads(network("--json", "--out", tmp_path / "network.graphml").stdout)["communities"]
    assert ["ginger", "lemon"] in [sorted(set(group) - {"apple"}) for group in groups] and len(groups) == 2
    read, expected = nx.read_graphml(tmp_path / "network.graphml"), KnowledgeGraph.load(kitchen_run).flavor_network()
    assert nx.to_dict_of_dicts(read) == nx.to_dict_of_dicts(expected)


def test_a_path(network):
    assert network("--path", "Ginger", "lemon").stdout.splitlines()[2:] == ["ginger   lemon        2"]
    result = network("--path", "ginger", "lemon", "--alpha", 0.01)
    assert "No chain" in result.stdout and "larger --alpha" in result.stderr


def test_a_comparison(network, tmp_path):
    """Apple keeps cocoa and lemon, at (2/3)^3. Butter keeps cocoa and ginger keeps lemon, at 1/3."""
    (tmp_path / "edges.csv").write_text("lemon,ginger,2\napple,cocoa,3\n")
    counts = json.loads(network("--compare", tmp_path / "edges.csv", "--alpha", 0.34, "--json").stdout)
    assert counts == {"published": 2, "ours": 4, "in_both": 2, "equal_weights": 1, "unknown_ends": 0}
