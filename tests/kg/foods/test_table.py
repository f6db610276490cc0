import re
from importlib.resources import files

import pytest

from kg.foods.contents import Contents, facts_of_food
from kg.foods.diets import ALLERGENS, DIETS, diet_named, suits
from kg.foods.table import food_table, read_table
from kg.sources.catalogue import load_dataset
from tests.kg.kitchen import conflicts

BREAKS = {
    "vegan": "honey, butter, meringue, chocolate, margarine, mayonnaise, pasta, casein, food coloring, nougat",
    "vegetarian": "worcestershite sauce, marshmallow, parmesan cheese, gelatin, lard, bone oil, kimchi, pesto, dashi, "
    "black seabream, abalone, junket, fruit gum, caesar dressing",
    "pescatarian": "beluga whale, cetacea, seal, walrus, steller sea lion, green turtle, gelatin, chicken broth",
    "gluten-free": "soy sauce, soybean sauce, beer, malt, wort, oats, couscous, hoisin sauce, miso, corn flake, spelt, "
    "asafoetida, malt vinegar, imitation crab, sausage, gochujang",
    "dairy-free": "chocolate, ghee, whey, ymer, tandoori paste, toffee, naan, ranch dressing, pesto",
    "egg-free": "mayonnaise, meringue, fettuccine, cake, egg noodle, coleslaw, remoulade, sweet custard, nougat",
    "nut-free": "pesto, marzipan, nougat, peanut oil, filbert, white walnut, chocolate spread, amaretto, mortadella",
    "shellfish-free": "curry paste, trassi, oyster sauce, squid, cuttlefish, conch, nuttall cockle, snail, krill",
    "no-pork": "bacon, lard, chorizo, gelatin, marshmallow, sausage, guanciale, pepperoni",
    "no-alcohol": "mirin, vanilla extract, shaoxing wine, beer, marsala, amaretto",
    "celery-free": "celeriac, celery salt, chicken broth, celery seed",
    "crustacean-free": "shrimp paste, lobster, krill, seafood",
    "fish-free": "worcestershire sauce, dashi, caesar dressing, imitation crab",
    "lupin-free": "lupin",
    "mollusc-free": "oyster sauce, squid, snail, seafood",
    "mustard-free": "dijon mustard, mayonnaise, curry powder, piccalilli",
    "peanut-free": "peanut oil, satay sauce, mixed nuts",
    "sesame-free": "tahini, hummus, halva, za'atar, gomasio",
    "soy-free": "tofu, miso, edamame, tamari, hoisin sauce",
    "sulphite-free": "wine, dried apricot, sherry vinegar",
    "tree-nut-free": "marzipan, pesto, praline",
    "wheat-free": "hoisin sauce, soy sauce, spelt, couscous, seitan, breadcrumb, semolina, gochujang, phyllo",
}
SUITS = {
    "vegan": "eggplant, coconut milk, peanut butter, cocoa butter, cocoa, soy cream, oyster mushroom, honeydew, kelp, "
    "honey fungus, turkey berry, lambsquarters, salmonberry, butternut squash, agar, custard apple, cream of tartar",
    "vegetarian": "egg, honey, cheddar cheese, cheese, paneer, yogurt, vegetable broth",
    "pescatarian": "worcestershire sauce, dolphin fish, salmon, shrimp, egg",
    "gluten-free": "buckwheat, rice flour, corn tortilla, quinoa, rice noodle, breadfruit, ginger ale",
    "dairy-free": "egg, mayonnaise, milkfish, soy yogurt, coconut cream",
    "egg-free": "eggplant, butter, spaghetti",
    "nut-free": "nutmeg, water chestnut, butternut squash, coconut, pineapple, tahini, chestnut mushroom",
    "shellfish-free": "oyster mushroom, salmon, kelp, irish moss",
    "no-pork": "beef, chicken liver, rabbit, agar",
    "no-alcohol": "red wine vinegar, ginger ale, grape",
    "celery-free": "carrot, fennel",
    "crustacean-free": "mussel, salmon, crab apple",
    "fish-free": "shrimp, nori, cuttlefish",
    "lupin-free": "lentil",
    "mollusc-free": "shrimp, oyster mushroom",
    "mustard-free": "horseradish, turmeric",
    "peanut-free": "walnut, pea",
    "sesame-free": "poppy seed, chickpea",
    "soy-free": "coconut aminos, chickpea",
    "sulphite-free": "grape, lemon",
    "tree-nut-free": "peanut, nutmeg",
    "wheat-free": "buckwheat, oats, barley, rye, malt vinegar, rice flour, rice noodle",
}


@pytest.mark.parametrize("diet", DIETS)
def test_hidden_sources_break_a_diet(shipped, diet):
    assert [name for name in BREAKS[diet].split(", ") if not conflicts(shipped(name), diet)] == []


@pytest.mark.parametrize("diet", DIETS)
def test_misleading_names_do_not(shipped, diet):
    assert [name for name in SUITS[diet].split(", ") if conflicts(shipped(name), diet)] == []


def test_the_starter_set_is_covered():
    dataset = load_dataset("starter")
    assert set(dataset.ingredients) == Contents(dataset).keys()


def test_the_shipped_table_passes_its_checks():
    assert read_table(files("mirepoix_data") / "foods").foods.keys() == food_table().foods.keys()


def test_a_food_suits_the_diet_that_any_of_its_names_claims():
    claim = re.compile(r"vegan|vegetarian|(?:dairy|gluten|egg)[ -]free")
    claimed = [
        (name, food, diet_named(found[0]))
        for food in food_table().foods.values()
        for name in (food.name, *food.also)
        if (found := claim.match(name))
    ]
    assert len(claimed) > 50
    assert [name for name, food, diet in claimed if not suits(facts_of_food(food.name), diet)] == []


@pytest.mark.parametrize(
    ("names", "contents"),
    [
        ("e220, e223, e228, sodium metabisulfite", {"sulphite"}),
        ("e120, e904, cochineal", {"insect"}),
        ("e1105", {"egg"}),
        ("e330, e202, e440, sunflower lecithin", set()),
    ],
)
def test_what_additives_bring(shipped, names, contents):
    assert [set(shipped(name).contains) for name in names.split(", ")] == [contents] * len(names.split(", "))


def test_a_vague_name_rules_out_no_allergen_and_its_kinds_do():
    assert set(facts_of_food("sauce").unstated) >= ALLERGENS
    assert facts_of_food("soy sauce").unstated == ()
