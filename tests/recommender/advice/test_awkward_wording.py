"""Denials, double negatives, brackets and a label's own words."""

import pytest


def warned(larder, line, diet):
    return bool(larder.adapt(["1 tsp salt", line, "2 carrots"], diet).warnings)


@pytest.mark.parametrize(
    ("line", "diet"),
    [
        ("rice, never without butter", "dairy-free"),
        ("beans (don't make it without bacon)", "vegetarian"),
        ("rice, with or without peanuts", "peanut-free"),
        ("rice (don't make it without eggs)", "egg-free"),
        ("rice with/without egg", "egg-free"),
        ("rice (not vegan or gluten-free)", "gluten-free"),
        ("neither vegan nor gluten-free custard", "dairy-free"),
        ("cheese (dairy-free: no)", "dairy-free"),
        ("rice (vegan? no)", "vegan"),
        ("rice, not OK for vegans", "vegan"),
        ("rice (non-veg)", "vegetarian"),
        ("butter rather than vegan butter", "vegan"),
        *((f"rice{mark}milk", "dairy-free") for mark in ("\t", " > ", " -> ", " = ", "\\", " ● ", " ▪ ", " → ")),
        ("[butter]", "dairy-free"),
        ("garnish", "nut-free"),
        ("white coffee", "dairy-free"),
        ("coffee, white", "dairy-free"),
        ("beans for toast", "gluten-free"),
        ("4.0% lager", "no-alcohol"),
        ("10% wine", "no-alcohol"),
        ("0% lager", "gluten-free"),
    ],
)
def test_a_forbidden_line_is_flagged(larder, line, diet):
    assert warned(larder, line, diet)


@pytest.mark.parametrize(
    ("line", "diet"),
    [
        ("rice, cooked without butter", "dairy-free"),
        ("rice, not rinsed, without butter", "dairy-free"),
        ("sausages (vegan, no nuts)", "vegan"),
        ("vegan or gluten-free rice", "gluten-free"),
        ("● 200 ml rice milk", "dairy-free"),
        ("G/F flour", "gluten-free"),
        ("coeliac-friendly sausages", "gluten-free"),
        ("0% lager", "no-alcohol"),
        ("0.0% beer", "no-alcohol"),
        ("de-alcoholised red wine", "no-alcohol"),
        ("parsley, for garnish", "nut-free"),
        ("onions, for curry", "nut-free"),
    ],
)
def test_an_allowed_line_passes(larder, line, diet):
    assert not warned(larder, line, diet)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Salted Butter\n\n200 g flour\n100 g sugar", "ingredient"),
        ("Salted Butter\n\n1 litre double cream\n1 tsp salt", "other"),
        ("Roast Chicken\n\n1 chicken\n1 lemon", "other"),
        ("[Meringue]\n3 egg whites\n100 g sugar\n[Sauce]\n100 g raspberries", "heading"),
        ("Garnish\n1 lemon\n1 sprig mint\nSauce\n100 g raspberries\n1 tbsp sugar", "heading"),
    ],
)
def test_a_first_line_is_a_food_unless_the_rest_makes_it(larder, text, kind):
    assert larder.read(text).lines[0].kind == kind


@pytest.mark.parametrize(
    ("label", "present"),
    [
        ("Potatoes, Sunflower Oil, Salt, Flavouring", set()),
        ("Sugar, Salt, Acidity Regulator: Tripotassium Phosphate, Calcium Acetate", set()),
        ("Yogurt (MILK), Sugar, Cultures: S. Thermophilus, L. Bulgaricus", {"dairy"}),
        ("Mussels (80%), Water, Salt. Caution: may contain shell fragments.", {"mollusc"}),
        ("Flour (Rice), Water, Salt, Stabiliser: Xanthan Gum", set()),
        ("Flour (Calcium), Water, Salt, Stabiliser: Xanthan Gum", {"gluten", "wheat"}),
        ("Peppers (40%), Onions, Sugar. Handmade in small batches in Devon. Naturally lactose free.", set()),
        ("Peppers (40%), Onions, Sugar. Matured in butter in Devon.", {"dairy"}),
        ("Oat base (water, OATS 10%), rapeseed oil, salt", {"gluten"}),
    ],
)
def test_a_label_leaves_its_other_cells_clear(larder, label, present):
    assert {name for name, each in larder.allergens([label]).items() if each.status != "none"} == present


def test_a_label_still_doubts_what_it_cannot_read(larder):
    assert larder.allergens(["Sugar, Salt, Preservative: Sodium Zorbate"])["sulphite"].status == "unknown"
    assert larder.allergens(["Rice (90%), Sugar, Salt. Made in Devon with zorblax."])["nut"].status == "unknown"
    assert "vegan" not in larder.allergens(["Sugar, Salt, Anti-caking Agent: Calcium Stearate"]).diets


def test_a_cooks_remark_makes_no_label(larder):
    assert not larder.read(["orange juice, not from concentrate", "vanilla, flavouring", "sauce"]).declaration


def test_what_is_enclosed_in_a_pack_counts(larder):
    label = "Rice (80%), Salt, Preservative: E202. Serve with {}."
    assert larder.allergens([label.format("the enclosed PEANUT sachet")])["peanut"].status == "contains"
    assert larder.allergens([label.format("cold milk")])["dairy"].status == "none"


def test_a_food_is_not_warned_of_again_under_its_longer_name(larder):
    warnings = larder.suggest(["225g unsalted butter"], diet="vegan").warnings
    assert warnings == ("You gave butter, which is not vegan: it contains dairy.",)
