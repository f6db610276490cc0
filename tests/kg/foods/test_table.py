import pytest

from kg.foods.contents import Contents
from kg.foods.diets import DIETS, conflicts
from kg.sources.catalogue import load_dataset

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
