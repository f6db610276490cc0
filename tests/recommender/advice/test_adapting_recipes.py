"""Whole recipes adapted on the shipped larder. The amounts are worked out separately, from the table's ratios."""

import json
import random

import pytest

from kg.inputs.dishes import read_dishes
from recommender.advice.fixing.schema_org import as_schema_org
from tests.kg.sponge import SPONGE

QUICHE = """Quiche Lorraine
For the pastry:
175g plain flour
100g cold butter, cut into pieces
For the filling:
15g butter
1 onion
200g bacon
300ml double cream
3 eggs, beaten"""


def texts(adaptation):
    return [line.text for line in adaptation.recipe.lines]


@pytest.mark.parametrize(
    ("line", "diet", "new"),
    [
        ("2 bacon rashers", "vegetarian", "2 rashers vegetarian bacon"),
        ("2 beef stock cubes", "vegetarian", "2 vegetable bouillon cubes"),
        ("1 chicken bouillon cube", "pescatarian", "1 vegetable bouillon cube"),
        ("8 Cumberland sausages", "vegetarian", "8 vegetarian sausages"),
        ("1 lb chicken breast halves - cut into strips", "vegetarian", "1 lb firm tofu - cut into strips"),
        ("1 lb pork belly", "no-pork", "1 lb beef chuck"),
        ("1 cup pasta cooking water", "gluten-free", "1 cup gluten-free pasta cooking water"),
    ],
)
def test_a_new_line_says_what_to_take(larder, line, diet, new):
    assert texts(larder.adapt([line], diet=diet)) == [new]


def test_the_egg_of_a_dumpling_binds_and_does_not_glaze(larder):
    dumplings = ["1 lb ground pork", "1 egg", "2 tbsp soy sauce", "1 package dumpling wrappers"]
    assert texts(larder.adapt(dumplings, diet="egg-free"))[1] == "1 tbsp cornstarch + 2 tbsp water (for 1 egg)"


def test_oil_does_for_a_cakes_butter_but_not_for_its_fillings(larder):
    lines = texts(larder.substitute("butter", recipe=SPONGE, among=["sunflower oil"]))
    assert (lines[2], lines[9]) == ("175 ml sunflower oil, plus extra for greasing", "100g butter")


def test_a_sponge_keeps_its_lines_and_gets_amounts_that_can_be_baked(larder):
    changes = larder.adapt(SPONGE, diet=["vegan", "gluten-free"])
    recipe, lines, old = changes.recipe, texts(changes), SPONGE.splitlines()
    assert (recipe.title, recipe.servings, changes.passes) == ("Victoria sponge", 8, True)
    assert [change.place for change in changes] == [2, 4, 5, 7, 9]
    assert [place for place in range(12) if lines[place] != old[place]] == [2, 4, 5, 7, 9]
    assert lines[2] == "225g vegan butter, softened, plus extra for greasing"
    assert lines[9] == "100g vegan butter" and recipe.lines[9].part == larder.read(SPONGE).lines[9].part
    assert [(item.food, item.amount.quantities[0].low) for item in recipe.lines[5].items] == [
        ("gluten-free flour", 225),
        ("baking powder", 2.75),  # 1½ tsp for each 120 g
        ("xanthan gum", 0.5),
    ]
    assert not any("flax" in each.line for each in changes[1].substitutes) and lines[4].endswith("(for 4 eggs)")
    assert not larder.adapt(str(recipe), diet=["vegan", "gluten-free"])


@pytest.mark.parametrize(
    ("lines", "diet", "first"),
    [
        (["4 eggs", "1 kg minced beef", "50 g oats"], "egg-free", "4 tbsp ground flaxseed + 180 ml water (for 4 eggs)"),
        (["2 cups buttermilk", "2 cups flour"], "dairy-free", "2 cups soy milk + 2 tbsp lemon juice"),
        (["1½–2 tbsp honey"], "vegan", "1½–2 tbsp maple syrup"),
        (["2 to 4 egg whites", "100 g sugar"], "vegan", "4 to 8 tbsp aquafaba (for 2 to 4 egg whites)"),
        (["butter, to serve", "2 apples"], "dairy-free", "vegan butter, to serve"),
        (["2 tbsp butter or olive oil, for frying"], "vegan", "2 tbsp olive oil, for frying"),
        (["300 g prawns, peeled and deveined"], "shellfish-free", "300 g monkfish"),
        (["1 (8 ounce) package cream cheese, softened"], "vegan", "1 (8 ounce) package vegan cream cheese, softened"),
        (["200 g spaghetti"], "gluten-free", "200 g gluten-free spaghetti"),
        (["200 g gluten-free pasta"], "vegan", "200 g gluten-free pasta (choose one without egg)"),
        (["100 g dark chocolate (may contain nuts)"], "nut-free", "100 g dark chocolate (choose one without nuts)"),
        (["1 cup rice, cooked in chicken broth"], "vegetarian", "1 cup rice, cooked in vegetable stock"),
        (["rice (cooked in chicken broth)"], "vegetarian", "rice (cooked in vegetable stock)"),
        (["cheddar (not vegetarian)"], "vegetarian", "vegetarian cheddar"),
        (["3 eggs", "10 g butter", "salt"], "egg-free", "180 g crumbled firm tofu (for 3 eggs)"),
        (["2 sausages"], "vegetarian", "2 vegetarian sausages"),
        (["1 tsp chicken bouillon powder"], "vegetarian", "1 tsp vegetable bouillon"),
        (["Butter - 100 g", "200 g flour"], "vegan", "100 g vegan butter"),
    ],
)
def test_a_replacement_stands_in_its_place_with_its_amount(larder, lines, diet, first):
    changes = larder.adapt(lines, diet=diet)
    assert texts(changes) == [first, *lines[1:]]
    assert changes.passes and [change.substitutes[0].line for change in changes] == [first]


def test_a_job_comes_from_the_part_and_the_amount(larder):
    uses = {change.line: change.substitutes[0].use for change in larder.adapt(QUICHE, diet="vegan")}
    assert uses["100g cold butter, cut into pieces"] == "makes the dough short"
    assert uses["15g butter"] == "fries and enriches" and uses["3 eggs, beaten"] == "sets the filling"
    unheaded = [line for line in QUICHE.splitlines()[1:] if not line.endswith(":")]
    assert larder.adapt(unheaded, diet="dairy-free")[0].substitutes[0].use == "makes the dough short"

    icing = larder.adapt(["200 g cream cheese", "400 g icing sugar", "30 g parmesan"], diet="vegan")
    assert texts(icing)[0] == "200 g vegan cream cheese"
    korma = larder.adapt(["500 g chicken", "50 g cashews", "1 onion", "150 ml cream", "1 tsp garam masala"], "nut-free")
    assert korma[0].substitutes[0].use.startswith("thickens")


@pytest.mark.parametrize(
    "lines",
    [
        ["6 eggs", "150 g sugar", "150 g flour"],
        ["1 cup rice", "2 tbsp zorblax"],
        ["1 (14 lb) turkey", "1 onion"],
        ["100 g butter (花生)", "200 g flour"],
    ],
)
def test_what_is_unknown_or_cannot_be_replaced_stays_and_nothing_says_that_the_dish_passes(larder, lines):
    changes = larder.adapt(lines, diet="vegan")
    (stuck,) = (change for change in changes if not change.substitutes)
    assert not changes.passes and not any("passes as it is" in note for note in changes.notes)
    assert stuck.note and texts(changes)[stuck.place].endswith(lines[stuck.place][-4:])


def test_a_title_that_names_the_replaced_food_is_still_a_title_in_the_text(larder):
    changes = larder.adapt("Beef and beans\n500 g beef\n400 g cooked beans\n1 tsp salt", diet="vegan")
    assert changes.passes and larder.read(str(changes.recipe)).title == changes.recipe.title == "Beef and beans"


def test_another_nut_comes_last_and_with_a_warning(larder):
    offered = larder.substitute("walnut", without="walnut")
    assert offered[0].ingredient.endswith("seed") and "Warning" not in offered[0].note
    assert all("another nut" in each.note for each in offered if each.ingredient in ("pecan", "almond", "peanut"))
    assert "pecan" in [each.ingredient for each in offered]
    assert not any("Warning" in each.note for each in larder.substitute("walnut", diet="vegan"))


def test_the_importer_reads_back_the_json_ld(larder, tmp_path):
    changes = larder.adapt(SPONGE, diet="vegan")
    (tmp_path / "sponge.json").write_text(json.dumps(as_schema_org(changes.recipe, changes)), encoding="utf-8")
    again = larder.read(read_dishes(tmp_path / "sponge.json").dishes[0].draft)
    assert (again.title, again.servings) == ("Victoria sponge", 8)
    assert [(line.text, line.kind) for line in again.lines[2:]] == [
        (line.text, line.kind) for line in changes.recipe.lines[2:]
    ]


def test_a_recipe_that_is_said_to_pass_passes_when_its_text_is_read(larder):
    foods = "butter,eggs,milk,plain flour,honey,bacon,walnuts,soy sauce,cheddar,chicken stock,pasta,prawns,sugar"
    amounts, remarks = ["", "2 ", "100 g ", "1½ cups ", "1-2 tbsp "], ["", ", chopped", " (optional)", " or butter"]
    diets, draw, passed = ["vegan", "gluten-free", "nut-free", "soy-free", "vegetarian"], random.Random(0), 0
    for _ in range(40):
        lines = [draw.choice(amounts) + food + draw.choice(remarks) for food in draw.sample(foods.split(","), 4)]
        rules = draw.sample(diets, 2)
        changes = larder.adapt(lines, diet=rules, top=1)
        had = [line.amount is not None for line in larder.read(lines).lines]
        assert [line.amount is not None for line in changes.recipe.lines] == had, texts(changes)
        assert changes.passes == (not larder.adapt(str(changes.recipe), diet=rules)), texts(changes)
        passed += changes.passes
    assert passed > 30
