import pytest

from kg import KnowledgeGraph, MirepoixError
from recommender import Recommender


def test_evidence_is_counted_from_the_data(chef):
    evidence = chef.explain(["apple", "onion"], "pear").evidence
    apple, onion = evidence.pairs
    assert [(item.name, item.ingredients, item.flavours) for item in apple.molecules] == [
        *(("rare", 2, ("green",)), ("ester", 3, ()), ("hexanal", 5, ()))
    ]
    assert (apple.recipes, apple.expected, apple.cuisines, apple.overlap) == (2, 8 * 2 / 20, {"french": 2}, 1)
    assert (onion.recipes, onion.overlap, onion.shared) == (0, 1 / 4, {"foodCategory": (), "season": ("autumn",)})
    assert evidence.recipes == 0
    assert [example.ingredients for example in evidence.examples] == [("apple", "pear")]
    assert chef.explain(["peanut"], "pear").evidence.pairs[0].overlap is None


def test_the_ingredient_that_the_score_depends_on_matters_most(chef):
    influence = chef.explain(["pear", "butter"], "chili").influence
    assert list(influence) == ["butter", "pear"]
    assert influence["butter"] > 3 > 0.1 > influence["pear"]


def test_a_trained_model_explains_its_own_score(starter_run):
    chef = Recommender.load(starter_run)
    explanation = chef.explain(["apple", "butter"], "cinnamon")
    score = chef.score([["apple", "butter"]])[0, chef.ingredients.index("cinnamon")]
    assert sum(explanation.contributions.values()) == pytest.approx(score, abs=1e-5)
    assert sum(explanation.attention.values()) == pytest.approx(1)
    assert [*explanation.contributions] == [*explanation.attention, "co-occurrence", "popularity"]


def test_the_query_shows_the_same_facts(starter_run):
    evidence = Recommender.load(starter_run).explain(["apple", "black pepper", "clove"], "cinnamon").evidence
    expected = set()
    for pair in evidence.pairs:
        expected |= {(pair.ingredient, "flavorMolecule", item.name) for item in pair.molecules}
        expected |= {(pair.ingredient, name, value) for name, values in pair.shared.items() for value in values}
    rows = KnowledgeGraph.load(starter_run).query(evidence.sparql)
    counts = rows["fact"] == "recipes with both"
    shared = rows["fact"].isin({fact for _, fact, _ in expected})
    assert set(rows[shared][["given", "fact", "value"]].itertuples(index=False, name=None)) == expected
    assert dict(rows[counts][["given", "count"]].values) == {p.ingredient: p.recipes for p in evidence.pairs}
    assert any(fact == "flavorMolecule" for _, fact, _ in expected)


def test_an_ingredient_is_not_explained_against_itself(chef):
    with pytest.raises(MirepoixError, match="already has apple"):
        chef.explain(["apple", "butter"], "2 Apples")
