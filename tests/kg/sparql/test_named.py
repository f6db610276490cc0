"""Each named query, against rows worked out by hand from `KITCHEN`."""

import pytest

from kg import KnowledgeGraph, MirepoixError
from kg.sparql.named import named_queries, named_query

RECIPE, CID = "https://mirepoix.example/recipe/", "http://rdf.ncbi.nlm.nih.gov/pubchem/compound/CID"
CASES = [
    ("bridge", {"first": "ginger", "second": "butter"}, [["apple", 1, 1]]),
    ("bridge", {"first": "lemon", "second": "cocoa"}, [["apple", 2, 2], ["linalool", 1, 1]]),
    ("cooked-with", {"ingredient": "Apple"}, [["butter", 2], ["ginger", 1], ["lemon", 1]]),
    (
        "cuisine-signature",
        {"cuisine": "french"},
        [["french", "butter", 1, 0], ["french", "cocoa", 0.333, 0], ["french", "apple", 0.667, 0.5]],
    ),
    (
        "cuisine-signature",
        {},
        [
            ["french", "butter", 1, 0],
            ["thai", "water", 1, 0],
            ["thai", "ginger", 1, 0.25],
            ["thai", "lemon", 1, 0.25],
            ["french", "cocoa", 0.333, 0],
            ["french", "apple", 0.667, 0.5],
        ],
    ),
    ("cuisines", {}, [["french", 3], ["thai", 1]]),
    ("flavor-neighbours", {"ingredient": "lemon"}, [["apple", 2], ["ginger", 2], ["cocoa", 1], ["linalool", 1]]),
    (
        "least-sugar",
        {"taste": "sour", "category": "fruit"},
        [["lemon", 2.5, 29, "sr28:09150"], ["apple", 10.39, 52, "sr28:09003"]],
    ),
    ("licences", {}, [["Notebook", "CC BY-NC", False, "A. Cook"]]),
    ("made-with", {"ingredient": "ginger"}, [["mix"], ["paste"]]),
    (
        "molecule-identifiers",
        {"ingredient": "lemon"},
        [
            ["citral", "5392-40-5", f"{CID}638011"],
            ["limonene", "138-86-3", None],
            ["limonene", "5989-27-5", None],
            ["linalool", None, f"{CID}6549"],
        ],
    ),
    (
        "molecule-sources",
        {"molecule": "linalool"},
        [["apple", "fruit"], ["cocoa", None], ["lemon", "fruit"], ["linalool", None]],
    ),
    (
        "recipes-with-without",
        {"with": "apple", "without": "lemon"},
        [[f"{RECIPE}a_b", None, None], [f"{RECIPE}1", "Tarte", "french"]],
    ),
    ("shared-molecules", {"first": "apple", "second": "cocoa"}, [["hexanal", 3], ["linalool", 4]]),
    (
        "signature-molecules",
        {"ingredient": "cocoa"},
        [["pyrazine", 1], ["diacetyl", 2], ["hexanal", 3], ["linalool", 4]],
    ),
    ("smells-like", {"flavor": "citrus", "outside": "fruit"}, [["ginger", 2]]),
    ("suits-diet", {"diet": "vegan", "category": "fruit"}, [["apple", "model-labelled"]]),
    ("tastes-like", {"taste": "sour", "aroma": "citrus"}, [["lemon", 2]]),
    ("untried-pairings", {"ingredient": "cocoa"}, [["apple", 2], ["lemon", 1], ["linalool", 1]]),
]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("name", "arguments", "rows"), CASES, ids=[case[0] for case in CASES])
def test_rows(kitchen_graph, name, arguments, rows):
    frame = kitchen_graph.named_query(name, arguments).round(3).astype(object)
    assert frame.where(frame.notna(), None).to_numpy().tolist() == rows


def test_every_query_has_a_case():
    assert {name for name, _, _ in CASES} == named_queries().keys()


def test_every_query_finds_something_in_the_starter_set_as_it_comes(starter_graph_run):
    with KnowledgeGraph.load(starter_graph_run) as graph:
        assert [name for name in named_queries() if graph.named_query(name).empty] == []


def test_mistakes_are_named():
    with pytest.raises(MirepoixError, match="Did you mean 'bridge'"):
        named_query("brige")
    with pytest.raises(MirepoixError, match="It takes first, second"):
        named_query("Shared_Molecules").sparql({"third": "apple"})
