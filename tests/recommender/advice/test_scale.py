import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import MirepoixError
from kg.reading.measures import convert
from recommender.advice.amounts.wording import measurable

DOUBLED = {
    "1 1/2 cups milk": "3 cups milk",
    "1-1/2 cups milk": "3 cups milk",
    "1½–2 tbsp honey": "3–4 tbsp honey",
    "2 (14 oz) cans tomatoes": "4 (14 oz) cans tomatoes",
    "14 ounce can tomatoes": "two 14 ounce cans tomatoes",
    "2 x 400g tins tomatoes": "4 x 400g tins tomatoes",
    "1 3 lb chicken": "two 3 lb chickens",
    "2 cups (260 g) flour": "4 cups (520 g) flour",
    "200g/7oz feta": "400g/14oz feta",
    "1 lb 6 oz potatoes": "2¾ lb potatoes",
    "2 tbsp plus 1 tsp olive oil": "4 tbsp plus 2 tsp olive oil",
    "salt, to taste": "salt, to taste",
    "a pinch of nutmeg": "a pinch of nutmeg",
    "1 cup 2% milk": "2 cups 2% milk",
    "2-inch piece of ginger": "two 2-inch pieces of ginger",
    "half a lemon": "1 lemon",
    "1 onion, cut into 8 wedges": "2 onions, cut into 8 wedges",
    "1 salmon fillet": "2 salmon fillets",
    "1 tablespoon lemon juice (from 1 lemon)": "2 tablespoons lemon juice (from 2 lemons)",
    "1 lb shrimp (21-25 count)": "2 lb shrimp (21-25 count)",
    "4 chicken thighs (150 g each)": "8 chicken thighs (150 g each)",
    "1 tbsp fresh thyme, or 1 tsp dried": "2 tbsp fresh thyme, or 2 tsp dried",
    "2 cups zzyzx": "4 cups zzyzx",
}


@pytest.mark.parametrize("line", DOUBLED)
def test_doubled(larder, line):
    assert str(larder.scale([line], factor=2)) == DOUBLED[line]


@pytest.mark.parametrize(
    ("line", "factor", "units", "expected"),
    [
        ("3 eggs", 0.5, None, "1½ eggs"),
        ("2 eggs", 0.5, None, "1 egg"),
        ("1 egg", 1.1, None, "about 1 egg"),
        ("1 tsp cumin", 12, None, "¼ cup cumin"),
        ("1/4 tsp olive oil", 0.2, None, "5 drops olive oil"),
        ("40 oz plums", None, "metric", "1.13 kg plums"),
        ("1 cup flour", None, "metric", "125 g flour"),
        ("2 cups milk", None, "metric", "475 ml milk"),
        ("1 stick butter", None, "metric", "113 g butter"),
        ("2 oz gin", None, "metric", "60 ml gin"),
        ("2 cups (260 g) flour", None, "metric", "260 g (2 cups) flour"),
        ("1 (14 oz) can tomatoes", 2, "metric", "2 (14 oz) cans tomatoes"),
        ("250g flour", None, "us", "2 cups flour"),
        ("680 g beef", None, "us", "1½ lb beef"),
    ],
)
def test_amounts_can_be_measured(larder, line, factor, units, expected):
    assert str(larder.scale([line], factor=factor, units=units)) == expected


def test_a_whole_recipe_keeps_its_lines(larder):
    text = "Sponge\nServes 8\n225g butter, softened\n4 large eggs\nFor the filling:\n170g jam\nsugar, to dust"
    recipe = larder.scale(text, servings=4)
    assert str(recipe) == (
        "Sponge\nServes 4\n112g butter, softened\n2 large eggs\nFor the filling:\n85g jam\nsugar, to dust"
    )
    assert (recipe.title, recipe.servings, recipe.yields) == ("Sponge", 4, "Serves 4")
    assert [line.grams for line in recipe.lines] == [None, None, 112, 100, None, 85, None]
    assert recipe.lines[5].part == larder.read(text).lines[5].part != ""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Serves 4-6", "Serves 8-12"),
        ("Makes 1 loaf", "Makes 2 loaves"),
        ("Makes 24 (2-inch) cookies", "Makes 48 (2-inch) cookies"),
    ],
)
def test_the_yield_scales_and_its_size_does_not(larder, old, new):
    assert larder.scale([old, "2 eggs"], factor=2).lines[0].text == new


def test_an_australian_tablespoon_is_converted(larder):
    recipe = larder.read(["1 tbsp oil"], measures="australian")
    assert str(larder.scale(recipe, units="us")) == "4 tsp oil"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Say what to change"),
        ({"servings": 3}, "does not say how many it serves"),
        ({"servings": 2, "factor": 2}, "one of the two"),
        ({"units": "imperial"}, "'metric' or 'us'"),
        *(({"factor": factor}, "factor must be") for factor in (0, -1, 1e9, float("inf"), float("nan"), "2", True)),
    ],
)
def test_a_bad_request_is_refused(larder, arguments, message):
    with pytest.raises(MirepoixError, match=message):
        larder.scale(["2 eggs"], **arguments)


def test_the_cut_takes_the_plural_and_not_the_animal(larder):
    assert str(larder.scale(["1 rack of lamb", "1 leg of lamb"], factor=2)) == "2 racks of lamb\n2 legs of lamb"
    assert str(larder.scale(["2 racks of lamb"], factor=0.5)) == "1 rack of lamb"


@given(
    st.floats(1, 500),
    st.sampled_from(["g", "kg", "ml", "l", "oz", "lb", "tsp", "tbsp", "cup", "fl oz", "pint"]),
    st.sampled_from(["us", "metric", "australian"]),
)
def test_rounding_stays_near(number, unit, measures):
    total = sum(convert(each.low, each.unit, unit, measures) for each in measurable(number, unit, measures))
    assert total == pytest.approx(number, rel=0.12)


def test_what_a_swap_stands_for_scales_with_it(larder):
    lines = ["2 tbsp ground flax + 90 ml water (for 2 eggs)", "200 g flour (for 9 inch tins)"]
    doubled = "¼ cup ground flax + 180 ml water (for 4 eggs)\n400 g flour (for 9 inch tins)"
    assert str(larder.scale(larder.read(lines, measures="us"), factor=2)) == doubled
