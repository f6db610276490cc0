"""Substitutes and whole-dish adaptation, on the shipped larder."""

import pytest

from recommender.evaluation.swaps import Swap, swap_hits

CAKE = ["flour", "sugar", "butter", "apple", "baking powder"]


def names(advice):
    return [item.ingredient for item in advice]


def test_a_substitute_does_the_job_that_the_food_has_in_this_dish(larder):
    in_cake = larder.substitute("egg", CAKE, diet="vegan")[0]
    in_meatballs = larder.substitute("egg", ["ground beef", "breadcrumbs", "onion"], without="egg")[0]
    assert "bind" in in_meatballs.use and in_cake.use != in_meatballs.use
    assert "flax" in in_cake.ingredient and "water" in in_cake.ratio and in_cake.ingredients[1:] == ("water",)
    assert in_cake.kind == "known swap" and in_cake.score == pytest.approx(sum(in_cake.parts.values()))


def test_a_list_is_not_padded_with_companions(larder):
    offered = names(larder.substitute("butter", CAKE, top=500))
    assert "margarine" in offered[:3] and not {"nutmeg", "vanilla", "cinnamon", "egg", "sugar"} & {*offered}


def test_where_nothing_does_the_job_the_list_is_empty_and_says_so(larder):
    advice = larder.substitute("egg", CAKE, among=["nutmeg", "onion", "salmon"])
    assert not advice and "egg" in advice.notes[0]


def test_every_food_of_a_substitute_passes_the_filters(larder):
    def foods(**filters):
        return {food for item in larder.substitute("buttermilk", top=50, **filters) for food in item.ingredients}

    assert any("lemon" in food for food in foods())
    assert not any("lemon" in food for food in foods(without="citrus"))


def test_what_is_replaced_may_break_the_diet_without_a_warning(larder):
    advice = larder.substitute("butter", recipe=["butter", "apple"], diet="vegan")
    assert advice and not advice.warnings and "ghee" not in names(advice)


def test_adapting_changes_what_breaks_the_diet_and_nothing_else(larder):
    lines = ["200 g plain flour", "2 eggs", "100 g butter", "1 tbsp honey", "3 apples"]
    changes = larder.adapt(lines, diet="vegan")
    assert [change.line for change in changes] == lines[1:4]
    assert all(change.substitutes for change in changes)
    assert not larder.suggest(list(changes.dish), diet="vegan").warnings
    assert not larder.adapt(["apple", "sugar"], diet="vegan")


def test_hits_are_over_distinct_swaps_between_known_names(larder):
    swaps = [Swap("lemon", "lime"), Swap("lemon", "lime"), Swap("lemon", "beef"), Swap("lemon", "gravel")]
    assert swap_hits(larder, swaps)[10] == {"distinct swaps, no recipe given": {"cases": 2, "value": 0.5}}
