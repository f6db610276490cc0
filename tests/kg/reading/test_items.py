import random

import pytest

from kg.foods.table import food_table


def everything(line):
    items = [each for item in line.items for each in (item, *item.alternatives)]
    return {food for item in items for food in (item.food, *item.mentions) if food}


def unread(line):
    return [word for item in line.items for word in item.unread]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("50g butter and 2 tbsp olive oil", ["butter", "olive oil"]),
        ("Butter (MILK)", ["butter"]),
        ("juice ½ lemon", ["lemon"]),
        ("zest and juice 1 lemon", ["lemon"]),
        ("200 g maize flour", ["cornmeal"]),
        ("1 head garlic, cloves separated and peeled", ["garlic"]),
        ("12 lasagne sheets", ["lasagna"]),
        ("1 roaster chicken", ["chicken"]),
        ("Rice. Milk. Sugar.", ["rice", "milk", "sugar"]),
        ("cocoa, butter; sugar", ["cocoa", "butter", "sugar"]),
        ("milk, coconut", ["milk", "coconut"]),
        ("oats, milk or water", ["oat", "milk"]),
        ("Base: rice, milk | Topping: cinnamon", ["rice", "milk", "cinnamon"]),
        ("100 g softened but not melted butter", ["butter"]),
        ("3 pounds not-too-lean pork shoulder", ["pork"]),
        ("sugar plus 2 yolks", ["sugar", "egg yolk"]),
        ("beans on toast", ["bean", "bread"]),
        ("Brush with beaten egg", ["egg"]),
        ("4 tbsp ground flaxseed + 180 ml water (for 4 eggs)", ["flaxseed", "water"]),
        ("1 kg brisket of beef", ["brisket"]),
        ("2 squab pigeons", ["pigeon"]),
    ],
)
def test_the_foods_of_a_line(table_reader, text, names):
    assert list(table_reader.line(text).ingredients) == names
    assert [item.name for item in table_reader.foods(text)] == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1 tbsp butter or olive oil", ["butter", "olive oil"]),
        ("2 cups chicken, beef, or vegetable stock", ["chicken stock", "beef stock", "vegetable stock"]),
        ("1 cup coconut, almond, or soy milk", ["coconut milk", "almond milk", "soy milk"]),
        ("2 cups chicken stock (or vegetable)", ["chicken stock", "vegetable stock"]),
        ("1 cup milk (oat or almond)", ["oat milk", "almond milk"]),
    ],
)
def test_alternatives(table_reader, text, names):
    (item,) = table_reader.line(text).items
    assert [each.name for each in (item, *item.alternatives)] == names


def test_each_food_has_its_own_amount(table_reader):
    items = table_reader.line("50g butter and 2 tbsp olive oil").items
    assert [(item.amount.quantities[0].low, item.amount.quantities[0].unit) for item in items] == [
        (50, "g"),
        (2, "tbsp"),
    ]


def test_the_very_food_and_its_details_are_kept(table_reader):
    def first(text):
        return table_reader.line(text).items[0]

    assert (first("2 tbsp lemon juice").name, first("2 tbsp lemon juice").food) == ("lemon", "lemon juice")
    assert first("2 cups cooked rice").states == ("cooked",)
    assert first("2 cups rice, cooked").states == ()
    assert first("1 can chickpeas, drained").states == ("drained", "canned")
    assert first("1 litre oil, for deep-frying").purpose == "deep frying"
    assert first("parsley (optional)").optional


@pytest.mark.parametrize(
    ("text", "claims", "denials"),
    [
        ("1 cup gluten-free oats", ["gluten-free"], []),
        ("gluten and dairy free chocolate", ["gluten-free", "dairy-free"], []),
        ("330 ml alcohol-free beer", ["no-alcohol"], []),
        ("oats (certified gluten-free)", ["gluten-free"], []),
        ("stock (choose a vegan one, without soy)", ["vegan", "soy-free"], []),
        ("2 tbsp non-vegan butter", [], ["vegan"]),
        ("cheddar (not vegetarian)", [], ["vegetarian"]),
        ("rice (not nut free)", [], ["nut-free"]),
        ("soy sauce (gluten-free if needed)", [], []),
        ("regular or gluten-free pasta", [], []),
        ("almost vegan pesto", [], []),
        ("honey (omit for vegan)", [], []),
        ("butter or vegan butter", [], []),
        ("milk, egg-free pasta", [], []),
        ("1 cup lactose-free milk", [], []),
        ("non-dairy creamer", [], []),
        ("butter, no milk", [], []),
    ],
)
def test_only_a_plain_claim_counts(table_reader, text, claims, denials):
    item = table_reader.line(text).items[0]
    assert (list(item.claims), list(item.denials), item.unread) == (claims, denials, ())


def test_an_imitation_is_not_the_food(table_reader):
    item = table_reader.line("100 g vegan prawns").items[0]
    assert (item.name, item.food, item.imitation) == (None, "shrimp", True)


def test_a_trace_is_no_ingredient(table_reader):
    line = table_reader.line("100 g dark chocolate (may contain nuts)")
    assert (everything(line), line.items[0].may_contain) == ({"dark chocolate"}, ("nut",))


@pytest.mark.parametrize(
    "text",
    [
        "1 tbsp vegetable oil, for greasing",
        "icing sugar, to dust",
        "3 bananas, the spottier the better",
        "2 potatoes, about the size of an egg",
        "1 walnut-sized piece of ginger",
        "4 potatoes, such as Nadine, sliced lenghtways",
        "50 g sugar, for the sauce (see Note 2)",
    ],
)
def test_a_remark_is_no_food(table_reader, text):
    line = table_reader.line(text)
    assert (len(everything(line)), unread(line)) == (1, [])


@pytest.mark.parametrize("word", ["zorblax", "花生", "蛋", "🥜"])
@pytest.mark.parametrize("form", ["rice with {}", "rice ({})", "rice, {}", "2 cups {} rice", "2 {} of rice", "{}"])
def test_an_unknown_word_where_a_food_could_stand_is_doubted(table_reader, form, word):
    assert unread(table_reader.line(form.format(word))) == [word]


@pytest.mark.parametrize(
    ("text", "food"),
    [
        *(("2 stuffed peppers", "filling"), ("100 g battered cod", "flour"), ("bread with seeds", "seed")),
        *(("rice with giblets", "meat"), ("rice in no-sodium chicken broth", "chicken stock")),
        *(("1 cup fried chicken", "fried chicken"), ("sugar (colour 120)", "carmine")),
        *(("honey glazed ham", "honey"), ("oil, no-salt cod", "salt cod"), ("2 crab 2 tbsp apple", "crab")),
    ],
)
def test_a_food_that_is_only_implied_is_mentioned(table_reader, text, food):
    assert food in everything(table_reader.line(text))


@pytest.mark.parametrize("text", ["1 cup, chopped", "4 rashers"])
def test_an_amount_of_nothing_known_is_an_unknown_food(table_reader, text):
    assert [item.how for item in table_reader.line(text).items] == ["unknown"]


JOINS = [
    *("{}, {}", "{}; {}", "{}. {}", "{} ({})", "{} [{}]", "{} - {}", "{}: {}", "{} | {}", "{} + {}", "{}, and {}"),
    *("{} with {}", "{} on {}", "{} plus 2 tbsp {}", "{}, mixed with a little {}", "{} (not too much {})"),
    *("{}, served over {}", "{}, if you like with {}", "{}, softened, then rolled in {}", "{}, as well as some {}"),
    *("{} (I use no-name {})", "{}, non-organic {}", "{}, or else {}", "{} for frying; {} to taste"),
]


def test_no_food_is_lost_however_two_are_joined(table_reader):
    """A food may give way to a kind of itself, as "nuts, almonds" does."""
    table, choose = food_table(), random.Random(0).choice
    risky = [food for food in table.foods.values() if food.larder and food.contains and not food.vague]
    plain = [food for food in table.foods.values() if food.larder and not food.vague]
    lost = []
    for _ in range(2000):
        wanted, other = choose(risky), choose(plain)
        names = choose([(wanted.name, other.name), (other.name, wanted.name)])
        text = choose(["", "2 ", "200 g "]) + choose(JOINS).format(*names)
        line = table_reader.line(choose([str, str.title, str.capitalize])(text))
        found = [table.foods[name] for name in everything(line)]
        has = {content for food in found for content in food.contains}
        has |= {content for item in line.items for content in item.contains}
        if not (has >= set(wanted.contains) or unread(line)):
            lost.append(line.text)
    assert not lost
