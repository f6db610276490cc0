"""A pasted recipe or a pack's label loses no allergen to its layout, and gains none from what stands around it."""

import pytest

COOKED = "Pilaf\nIngredients\n200 g rice\nMethod\nBoil the rice.\n"
LABEL = "Ingredients: Rice, Salt, Colour (E160a). "


def found(chef, text):
    return {allergen: each.status for allergen, each in chef.allergens(text).items() if each.status != "none"}


@pytest.mark.parametrize(
    ("text", "allergen", "status"),
    [
        ("Pilaf\n200 g rice\nbutter, for frying\nIngredients for the sauce:\n2 tomatoes", "dairy", "contains"),
        (COOKED + "For the topping\nwalnuts\nhoney", "nut", "contains"),
        (COOKED + "To serve\nDouble cream", "dairy", "contains"),
        (COOKED + "For the topping\n50 g zorblax", "nut", "unknown"),
        (COOKED + "To serve: parmesan shavings", "dairy", "contains"),
        (COOKED + "Equipment\nbowl\nbutter, for greasing", "dairy", "contains"),
        (COOKED + "Allergens - Sesame, Mustard", "mustard", "contains"),
        (COOKED + "Warning: includes peanuts", "peanut", "contains"),
        (COOKED + "Allergens\nMilk, Celery", "celery", "contains"),
        (COOKED + "This dish contains milk and celery.", "dairy", "contains"),
        (COOKED + "Made in a kitchen that also uses sesame.", "sesame", "may contain"),
        (COOKED + "Notes\nThis recipe is not gluten free as the rice is coated.", "gluten", "may contain"),
        ("Pilaf (contains nuts)\nServes 4\n200 g rice", "nut", "contains"),
        ("Apple tart\n2 apples\nPastry\n50 g sugar\n1 tsp cinnamon", "gluten", "contains"),
        ("rice\nvegetable stock\nchorizo\nMay contain nuts", "gluten", "may contain"),
        ("onions\nstock cube\nsausages\nvinegar 5%", "gluten", "may contain"),
        ("chocolate (cannot guarantee nut free)", "nut", "may contain"),
        ("tea with a splash of semi-skimmed", "dairy", "contains"),
        ("200 g biscuits", "nut", "may contain"),
        (LABEL + "Suitable for vegetarians, but contains egg.", "egg", "contains"),
        (LABEL + "Fairtrade cashew nuts, sugar.", "nut", "contains"),
        (LABEL + "Produce of Spain, packed alongside walnuts.", "nut", "may contain"),
    ],
)
def test_an_allergen_is_found_wherever_it_stands(larder, text, allergen, status):
    assert found(larder, text).get(allergen) == status


@pytest.mark.parametrize(
    ("text", "allergens"),
    [
        ("Pilaf\nBy Jane Smith\n4.8 stars (212 ratings)\nCalories: 120\n200 g rice\nEnjoy!", ""),
        ("Pilaf\n200 g rice\nFree from: gluten, dairy, nuts\nContains no egg.\nMade in a nut-free kitchen.", ""),
        (COOKED + "For the topping\nCream the sugar until pale.", ""),
        ("gluten\u2011free oats", ""),
        ("Ingredients: Apricots (99%), Preservative: Sulphur Dioxide", "sulphite"),
        ("Ingredients: Tomatoes, Salt, Spices, Flavouring", ""),
        ("Ingredients: King Prawns (Penaeus vannamei) (98%), Salt, Water", "crustacean"),
        (LABEL + "Allergy advice: see ingredients in bold. Free from milk, egg and wheat. Net wt 250g.", ""),
        (LABEL + "E102: may have an adverse effect on activity and attention in children.", ""),
        (LABEL + "Excessive consumption may produce laxative effects.\nNutrition per 100g: Fat 1g, Protein 3g", ""),
        (LABEL + "Contains: Coconut. Distributed by Acme Inc., Chicago, IL 60601.", ""),
    ],
)
def test_what_is_no_food_raises_no_alarm(larder, text, allergens):
    assert found(larder, text) == dict.fromkeys(allergens.split(), "contains")


@pytest.mark.parametrize("line", ["vegetarian-fed chicken", "vegetarian raised beef", "veggie and beef lasagne"])
def test_what_an_animal_ate_is_no_claim(larder, line):
    assert "vegetarian" not in larder.allergens([line]).diets
