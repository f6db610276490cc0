"""Grams, nutrition and cost. The right values are worked out from USDA's table, and not from our own."""

import io
from types import SimpleNamespace

import pytest
from pytest import approx

from kg.errors import MirepoixError
from kg.reading.grams import Scales, grams_in
from recommender.advice.amounts.nutrition import nutrition_of
from recommender.questions.amounts import CostQuestion

GRAMS = {
    **dict.fromkeys(("1 1/2 cups milk", "1½ cups milk", "1-1/2 cups milk"), 366),
    **dict.fromkeys(("1,25 kg leeks", "1,250 g leeks"), 1250),
    **{"1½–2 tbsp honey": 31.5, "2 (14 oz) cans tomatoes": 794, "14 ounce can tomatoes": 397},
    **{"2 x 400g tins tomatoes": 800, "1 3 lb chicken": 1361, "2 cups (260 g) flour": 260, "200g/7oz feta": 200},
    **{"1 lb 6 oz potatoes": 624, "2 tbsp plus 1 tsp olive oil": 31.5, "50 g butter, plus more for the tin": 50},
    **{"1 T sugar": 12.6, "1 t sugar": 4.2, "2 TBS sugar": 25.2, "250g sugar": 250},
    **{"juice of 2 limes": 60, "zest of one orange": 6, "8 fl oz honey": 339, "8 oz honey": 227, "2 oz gin": 55.6},
    **{"1 cup flour": 125, "1 cup spinach": 30, "1 cup chopped onion": 160, "1 cup sliced onion": 115},
    **{"1 cup packed brown sugar": 220, "3 large eggs": 150, "1½ sticks butter": 170, "2 sticks celery": 80},
    **{"2 cloves garlic": 6, "1 dozen eggs": 600, "2 cups cooked rice": 316, "2 cups rice, cooked": 370},
    **{"1 litre vegetable oil, for deep frying": 921, "1 tsp table salt": 6, "100 g zzyzx": 100},
    **{"1 pc onion": 110, "2 pieces ham": 56},
    **{"6 (300 g) shallots": 300, "4 (8 oz) potatoes": 907, "1 cup heavy cream, whipped": 238},
    **{"2 eggs, yolks only": 34, "1 cup heavy cream": 238, "1 cup walnuts, chopped": 117},
}
PRICES = """ingredient,price,unit,yield
milk,1.60,2 l,
eggs,3.00,dozen,
rice,1.20,kg,
limes,0.30,each,
"Onions, red",1.50,kg,
onions,1.00,kg,80%
chickpeas,0.60,400 g can,
dried chickpeas,3.00,kg,
bananas,1.00,kg,
vegetable oil,2.00,l,
lemon juice,4.00,l,
zzyzx,5.00,kg,
"""


@pytest.mark.parametrize("line", GRAMS)
def test_grams(larder, line):
    assert larder.read([line]).lines[0].grams == approx(GRAMS[line], rel=0.005)


@pytest.mark.parametrize("line", ["salt, to taste", "1 cup zzyzx", "2 zzyzx", "3 turkey necks", "1 cup beef bones"])
def test_what_is_not_known_has_no_grams(larder, line):
    assert larder.read([line]).lines[0].grams is None


@pytest.mark.parametrize(
    ("line", "measures", "kcal"),
    [
        ("100 g pork belly", "metric", 253),  # Ciqual 28002
        ("100 g pork belly", "us", 518),  # USDA 10005
        ("1 sheet puff pastry", "metric", 3.2 * 377),  # Ciqual 23420
        ("2 salmon fillets", "metric", 2.8 * 208),
        ("1 cup diced aubergine", "metric", 0.82 * 250 / 236.6 * 25),
        ("100 g semi-skimmed milk", "metric", 50),
        ("100 g lean beef mince (5% fat)", "metric", 137),
        ("2 racks baby back ribs", "us", 13 * 224),
        ("4 chipolata sausages", "metric", 1.2 * 288),
        ("100 g chicken, minced", "metric", 119),
        ("448 g can chickpeas, rinsed", "metric", 2.53 * 139),
        ("448 g can chickpeas or black beans, drained", "metric", 2.53 * 139),
    ],
)
def test_energy_is_that_of_the_food_as_it_is_sold_and_eaten(larder, line, measures, kcal):
    assert larder.nutrition(larder.read([line], measures=measures)).total["kcal"] == approx(kcal, rel=0.005)


def test_coriander_by_the_bunch_is_the_herb(larder):
    prices = [{"ingredient": "coriander", "price": 0.8, "unit": "bunch"}]
    cost = larder.cost(["2 bunches coriander", "1 tsp ground coriander"], prices)
    assert (cost.total, cost.missing) == (approx(1.6), ("1 tsp ground coriander",))


def test_the_bones_for_a_stock_are_not_eaten(larder):
    lines = ["500 g duck bones and trimmings", "1 chicken carcass", "500 g duck, bones removed"]
    assert larder.nutrition(lines).missing == tuple(lines[:2])


def test_a_piece_is_not_weighed_as_a_larger_one(larder):
    lines = [
        "1 tomato",
        "1 cherry tomato",
        "1 guinea fowl",
        "1 guinea fowl breast",
        "1 pie crust",
        "1 (3 inch) pie crust",
    ]
    grams = [line.grams for line in larder.read(lines).lines]
    assert all(small < large / 4 for large, small in zip(grams[::2], grams[1::2], strict=True))


@pytest.mark.parametrize(
    ("unit", "measures", "millilitres"),
    [("tbsp", "us", 14.79), ("tbsp", "metric", 15), ("tbsp", "australian", 20), ("cup", "metric", 250),
     ("pint", "us", 473), ("pint", "metric", 568)],
)  # fmt: skip
def test_whose_cup_spoon_or_pint(unit, measures, millilitres):
    assert grams_in("water", unit, measures) == approx(millilitres, rel=0.002)


@pytest.mark.parametrize(
    ("line", "grams", "kcal", "assumed"),
    [
        ("1½–2 tbsp honey", 36.75, 112, "the middle of the range"),
        ("1 (15 oz) can chickpeas, drained", 240, 334, "the liquid is drained off"),
        ("500 g bananas, weighed in their skins", 320, 285, "36% is bone, shell or peel"),
        ("1 litre vegetable oil, for deep frying", 92.1, 815, "10% of the frying fat is counted as absorbed"),
        ("juice of 2 limes", 60, 15, "a usual weight"),
        ("a pinch of nutmeg", 0.14, 0.72, "the amount is a guess"),
        ("2 cups cooked rice", 316, 411, None),
        ("2 cups rice, cooked", 370, 1351, None),
        ("1 cup skim milk", 245, 83, None),
        ("2 tbsp olive oil, for frying", 27, 239, None),
        ("1 lb black beans", 453.6, 1547, "taken as dried"),
        ("1 kg whole sea bass", 520, 504, "48% is bone, shell or peel"),
        ("1 lb chicken thighs, cut into cubes", 453.6, 549, None),
        ("2 cups frozen corn, thawed and drained", 272, 239, None),
    ],
)
def test_what_is_eaten(larder, line, grams, kcal, assumed):
    answer = larder.nutrition([line])
    assert (answer.lines[0].grams, answer.total["kcal"]) == approx((grams, kcal), rel=0.01)
    assert answer.lines[0].assumed == ((assumed,) if assumed else ()) and not answer.missing


def test_a_whole_recipe(larder):
    answer = larder.nutrition("Crêpes\nServes 4\n0.8 cup flour\n2 large eggs\n1 cup milk\n1 tsp table salt")
    assert answer.total["kcal"] == approx(364 + 143 + 148.84)
    assert answer.per_serving["sodium"] == approx((2 + 142 + 104.92 + 2325.48) / 4, abs=0.01)
    assert [line.share for line in answer.lines] == approx([0.555, 0.218, 0.227, 0], abs=0.001)
    assert [line.source for line in answer.lines] == ["sr28:20081", "sr28:01123", "sr28:01077", "sr28:02047"]
    assert not answer.incomplete and "no legal label" in answer.notes[-1] and "American" in answer.notes[0]


def test_a_gap_is_never_a_zero(larder):
    gaps = ("salt, to taste", "100 g zzyzx", "50 g butter, plus more for the tin", "1 tbsp salt, for the pasta water")
    answer = larder.nutrition(["100 g flour", *gaps])
    assert answer.missing == gaps and "sodium" in answer.incomplete
    assert answer.total["kcal"] == approx(364 + 358.5) and answer.per_serving is None
    assert set(larder.nutrition(["salt", "zzyzx"]).total.values()) == {None}
    mirin = larder.nutrition(["1 tbsp mirin"])  # Its source has no sugars.
    assert mirin.total["sugars"] is None and "sugars" in mirin.incomplete and "kcal" not in mirin.incomplete


def test_a_doubt_is_stated(larder):
    assert larder.nutrition(["1.250 g leeks"]).lines[0].assumed


def test_a_serving_stays_the_same_when_a_recipe_is_scaled(larder):
    recipe = "Serves 6\n600 g sugar"
    before, after = larder.nutrition(recipe), larder.nutrition(larder.scale(recipe, servings=9))
    assert before.per_serving["kcal"] == after.per_serving["kcal"] == 387 and after.total["kcal"] == 3483
    assert larder.nutrition("Makes 2 dozen\n600 g sugar").servings == 24
    assert larder.nutrition("Makes 1 loaf\n600 g flour").per_serving is None


@pytest.mark.parametrize("servings", [0, -2, 1e9, float("nan"), "4"])
def test_absurd_servings(larder, servings):
    for ask in (larder.nutrition, larder.scale, lambda *dish, servings: larder.cost(*dish, [], servings)):
        with pytest.raises(MirepoixError, match="servings must be"):
            ask(["Serves 4", "2 eggs"], servings=servings)


def test_a_users_figures_override_the_tables(larder):
    scales = Scales({"kcal": {"lemon": (100,), "rice": (300,), "zzyzx": (50,)}, "pieceWeight": {"lemon": (200,)}})
    recipe = larder.read(["1 lemon", "100 g lemon juice", "100 g rice", "100 g cooked rice", "200 g zzyzx"])
    lines = nutrition_of(recipe, scales).lines
    assert [line.nutrients["kcal"] for line in lines] == [200, 22, 300, 130, 100]
    assert (lines[0].source, lines[-1].source, lines[-1].nutrients["fat"]) == ("own sr28:09150", "own", None)


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("250 ml milk", 0.20),
        ("3 eggs", 0.75),
        ("75 g rice", 0.09),
        ("100 g egg", 0.50),
        ("2 egg yolks", 0.50),
        ("juice of 2 limes", 0.60),
        ("500 g onions", 0.625),
        ("200 g red onion", 0.30),
        ("1 (15 oz) can chickpeas, drained", 0.60 * 425.24 / 400),
        ("2 cans chickpeas", 1.20),
        ("200 g dried chickpeas", 0.60),
        ("365 g cooked rice", 0.13 * 1.20),
        ("2 medium bananas", 0.236 / 0.64),
        ("1 litre vegetable oil, for deep frying", 2.00),
        ("100 g zzyzx", 0.50),
    ],
)
def test_cost(larder, line, cost):
    assert larder.cost([line], io.StringIO(PRICES)).total == approx(cost, rel=0.001)


def test_with_no_price_or_no_conversion_there_is_no_cost(larder):
    gaps = ("1 cup coconut milk", "1 lemon", "1 cup zzyzx", "rice")
    answer = larder.cost(["Serves 2", "3 eggs", *gaps], io.StringIO(PRICES))
    assert (answer.total, answer.per_serving, answer.missing) == (0.75, 0.375, gaps)
    assert "lower bound" in answer.notes[0]
    assert larder.cost(["1 lemon"], io.StringIO(PRICES)).total is None


def test_a_route_or_a_tool_never_takes_a_path(larder, tmp_path):
    (path := tmp_path / "prices.csv").write_text(PRICES)
    run = SimpleNamespace(chef=larder)
    assert larder.cost(["3 eggs"], path).total == 0.75
    for prices in (PRICES, [{"ingredient": "egg", "price": 3, "unit": "dozen"}]):
        assert CostQuestion(ingredients=["3 eggs"], prices=prices).answer(run).total == 0.75
    with pytest.raises(MirepoixError, match="has no column"):
        CostQuestion(ingredients=["3 eggs"], prices=str(path)).answer(run)
