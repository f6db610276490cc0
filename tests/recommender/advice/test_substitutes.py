"""Substitutes and the table of swaps, on the shipped larder."""

import pytest

from kg.errors import MirepoixError
from recommender.advice.fixing.cues import cue_table
from recommender.advice.fixing.swaps import SwapTable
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


def test_in_a_recipe_each_substitute_has_its_line_and_the_first_goes_in(larder):
    lines = ["200 g flour", "100 g butter, melted", "1 tsp baking powder", "50 g sugar", "20 g butter"]
    found = larder.substitute("butter", lines, among=["sunflower oil"])
    assert names(found) == ["sunflower oil"] and found.place == 1
    assert found[0].line == "80 ml sunflower oil"  # ¾ of its 104 ml
    assert [line.text for line in found.recipe.lines] == [lines[0], found[0].line, *lines[2:4], "1 tbsp sunflower oil"]
    assert larder.substitute("20 g butter", lines).place == 4
    assert larder.substitute("butter", ["flour", "sugar"]).recipe is None


def test_the_parts_of_a_swap_are_swapped_in_turn(larder):
    first = larder.substitute("1 cup buttermilk", among=["oat milk", "lime"])[0]
    assert first.line == "1 cup oat milk + 1 tbsp lime juice"


def test_no_note_claims_the_same_taste_without_grounds(larder):
    assert not any("same in taste" in item.note for item in larder.substitute("masa harina"))


def test_a_food_that_the_run_lacks_is_replaced_all_the_same(chef):
    assert "self-rising flour" not in chef.kitchen.names and "gluten-free flour" not in chef.kitchen.names
    assert chef.substitute("self-raising flour", diet="gluten-free")[0].ingredient == "gluten-free flour"
    changes = chef.adapt(["225 g self-raising flour", "2 apples"], diet="gluten-free")
    assert changes.passes and str(changes.recipe).startswith("225 g gluten-free flour + 2¾ tsp baking powder")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("aquafab | 1x", "no food 'aquafab'"),
        ("aquafaba", "needs a ratio"),
        ("aquafaba | a splash", "is no amount"),
        ("flaxseed + water | 1 tbsp for 1", "2 foods and 1 amounts"),
        ("aquafaba | 3 tbsp", "needs a 'for'"),
        ("aquafaba | 3 tbsp for 1 | | up to 2x", "a limit is an amount"),
        ("aquafaba | 3 tbsp for 1 | | !spunge", "no cue 'spunge'"),
    ],
)
def test_a_fault_in_the_table_names_its_file(tmp_path, line, complaint):
    (tmp_path / "eggs.toml").write_text(f'["egg"]\n"binds" = ["{line}"]', encoding="utf-8")
    with pytest.raises(MirepoixError, match=f"swaps/eggs.toml: .*{complaint}"):
        SwapTable(tmp_path, cue_table().names)
