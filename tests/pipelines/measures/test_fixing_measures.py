from dataclasses import replace

from pipelines.measures.adapt import adapted_findings, is_kept
from pipelines.measures.swaps import held_out_findings, is_held_out
from recommender import Recommender
from recommender.evaluation.swaps import Swap


def test_the_shares_of_adapted_recipes(starter_run):
    chef = Recommender.load(starter_run)
    findings = adapted_findings(chef, [["2 tbsp honey", "2 apples"], ["2 apples", "1 tsp zorblax"]])
    assert [(each.cases, each.value) for each in findings] == [(2, 1), (2, 0.5), (1, 1), (2, 0.5)]
    recipe = chef.read(["2 tbsp honey", "2 apples"])
    changes = chef.adapt(recipe, diet="vegan")
    changes.recipe = replace(recipe, lines=(chef.read("sugar").lines[0], recipe.lines[1]))
    assert not is_kept(recipe, changes)


def test_two_spellings_of_a_pair_fall_in_one_half(starter_run):
    chef = Recommender.load(starter_run)
    new = next(name for name in chef.kitchen.names if is_held_out(Swap("lemon", name)))
    swaps = [Swap(old, new) for old in ("lemon", "lemons", "ripe lemons", "Lemon")]
    assert {each.cases for each in held_out_findings(chef, swaps)} == {1}
