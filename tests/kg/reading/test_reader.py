import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import MirepoixError
from kg.reading.recipe import Draft, DraftLine
from tests.kg.sponge import SPONGE

TOAST = "# Toast\n\n## Ingredients\n\n- 2 slices bread\n- 10 g butter\n\n## Method\n\nToast the bread. Serve with ham."


def names(recipe):
    return [item.name for item in recipe.items]


def test_a_pasted_recipe_comes_back_whole(table_reader):
    recipe = table_reader.read(SPONGE + "\n")
    assert (str(recipe), recipe.title, recipe.servings, recipe.measures) == (SPONGE, "Victoria sponge", 8, "metric")
    assert [line.kind[0] for line in recipe.lines] == list("ooiiiiiihiii")
    assert [line.quantity for line in recipe.lines if line.items] == [225, 225, 4, 225, 1, 2, 100, 140, 170]
    assert [line.part for line in recipe.lines[-4:]] == ["For the filling"] * 4
    assert not [word for item in recipe.items for word in item.unread]
    assert table_reader.read([SPONGE]) == table_reader.read(SPONGE.replace("\n", "\r\n")) == recipe


def test_a_method_adds_no_food(table_reader):
    recipe = table_reader.read(TOAST)
    assert (recipe.title, names(recipe), str(recipe)) == ("Toast", ["bread", "butter"], TOAST)
    unheaded = table_reader.read("Toast\n2 slices bread\n10 g butter\nToast the bread.\nServe with ham, if you like.")
    assert names(unheaded) == ["bread", "butter"]


@pytest.mark.parametrize(
    ("dish", "foods"),
    [
        ("butter\nflour\nsugar", ["butter", "flour", "sugar"]),
        ("Prawns\nrice", ["shrimp", "rice"]),
        ("Peanut Butter\n2 slices bread", ["peanut butter", "bread"]),
        ("Zorblax\nrice", [None, "rice"]),
        ("Potatoes:\nButter:\nsalt", ["potato", "butter", "salt"]),
        ("Butter:\n200 g flour\n1 egg", ["butter", "flour", "egg"]),
        (["Victoria sponge", "2 eggs"], [None, "egg"]),
        (["200 g flour", "Brush with the melted butter.", "1 egg"], ["flour", "butter", "egg"]),
        ("2 eggs\n100 g flour\nServe with cream", ["egg", "flour", "cream"]),
        ("1 cup milk\nEquipment\nkettle\n1 tsp honey", ["milk", "honey"]),
        (["potato straws", "1 egg"], [None, "egg"]),
    ],
)
def test_no_food_is_lost_as_a_title_a_heading_a_step_or_equipment(table_reader, dish, foods):
    assert names(table_reader.read(dish)) == foods


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        *((text, "heading") for text in ("## Meringue", "For the sauce", "To serve:", "**Buttercream**")),
        *((text, "other") for text in ("Serves 8", "baking parchment", "8 wooden skewers, soaked in water", "", "--")),
        *((text, "other") for text in ("Preheat the oven to 180C", "Prep time: 10 min", "20 cm cake tin", "Note 3")),
    ],
)
def test_a_line_that_is_no_ingredient(table_reader, text, kind):
    line = table_reader.line(text)
    assert (line.kind, line.items, table_reader.foods(text)) == (kind, (), ())


def test_a_food_is_a_heading_over_what_makes_it(table_reader):
    recipe = table_reader.read(["Meringue:", "3 egg whites", "150 g sugar"])
    assert (names(recipe), recipe.lines[2].part) == (["egg white", "sugar"], "Meringue")


@pytest.mark.parametrize(
    ("text", "servings"),
    [
        *(("Serves 4-6", 4), ("4 servings", 4), ("Yield: 6 servings", 6), ("makes 2 dozen", 24)),
        *(("Makes 1 loaf", None), ("Makes 2 cups", None), ("Makes one 9-inch cake, serves 10", 10)),
    ],
)
def test_yields(table_reader, text, servings):
    recipe = table_reader.read([text, "1 egg"])
    assert (recipe.servings, recipe.yields, names(recipe)) == (servings, text, ["egg"])


@pytest.mark.parametrize(
    ("lines", "measures"),
    [
        (["2 cups flour", "8 oz butter"], "us"),
        (["200g/7oz flour", "1 pint milk"], "metric"),
        (["1 cup (240 ml) milk", "200 g flour"], "us"),
        (["1 tbsp (20 ml) oil", "1 cup rice"], "australian"),
    ],
)
def test_measures_are_judged_from_the_lines(table_reader, lines, measures):
    assert table_reader.read(lines).measures == measures


def test_what_the_caller_says_wins(table_reader):
    recipe = table_reader.read(table_reader.read(SPONGE), servings=12, measures="australian")
    assert (recipe.servings, recipe.measures, str(recipe)) == (12, "australian", SPONGE)


@pytest.mark.parametrize(
    ("dish", "options", "message"),
    [
        *((["egg"], {"servings": bad}, "servings must") for bad in (0, -1, 1e9, float("nan"), "4", True)),
        (["egg"], {"measures": "metrik"}, "Did you mean 'metric'"),
        ([], {}, "from 1 to 500"),
        (["egg"] * 501, {}, "not 501"),
        ([3], {}, "not as 3"),
    ],
)
def test_bad_input_is_refused(table_reader, dish, options, message):
    with pytest.raises(MirepoixError, match=message):
        table_reader.read(dish, **options)


def test_a_draft_keeps_what_its_file_says(table_reader):
    lines = (DraftLine("2 apples"), DraftLine("1 Custard", missing=True), DraftLine("50 g walnuts", sub_recipe="Crust"))
    recipe = table_reader.read(Draft(lines, "Butter tart", "4", contains="milk and eggs", may_contain="sesame"))
    assert (recipe.title, recipe.servings, names(recipe)) == ("Butter tart", 4, ["apple", None, "walnut"])
    assert [line.text for line in recipe.lines[:2]] == ["Butter tart", "Serves 4"]
    assert recipe.lines[4].part == "Crust"
    assert [(line.contains, line.may_contain) for line in recipe.lines[5:]] == [
        (("dairy", "egg"), ()),
        ((), ("sesame",)),
    ]


def test_a_declaration_gives_every_part_and_what_it_declares(table_reader):
    recipe = table_reader.read(
        "OAT Flakes (41%), Butter (MILK), Dark Chocolate (12%) (Sugar, Emulsifier: SOYA Lecithin), "
        "Zorb Filling (Water, Preservative (220)), Salt. May contain nuts and sesame. Store in a cool, dry place."
    )
    assert recipe.declaration
    assert [(item.food, item.contains) for item in recipe.items] == [
        *(("oat", ("gluten",)), ("butter", ("dairy",)), ("dark chocolate", ()), ("sugar", ())),
        *(("soy lecithin", ("soy",)), ("water", ()), ("sulphur dioxide", ()), ("salt", ())),
    ]
    assert recipe.lines[0].may_contain == ("nut", "sesame")


@pytest.mark.parametrize("text", ["flour, sugar, butter", "dark chocolate (70%), butter, sugar", "sugar (E120)"])
def test_a_cooks_list_is_no_declaration(table_reader, text):
    assert not table_reader.read(text).declaration


def test_a_statement_is_about_the_dish(table_reader):
    assert table_reader.line("Potatoes, Oil, Salt. Not suitable for milk allergy sufferers.").may_contain == ("dairy",)
    assert table_reader.line("Potatoes, Oil, Salt. Not dairy free.").denials == ("dairy-free",)
    alone = table_reader.line("Contains: milk")
    assert (alone.kind, alone.contains) == ("other", ("dairy",))


PIECES = [
    *("2", "½", "1/2", "-", "to", "x", "g", "cup", "can", "a", "of", "or", "and", "plus", "with", "for", "the", "not"),
    *(
        "no",
        "vegan",
        "gluten",
        "free",
        "juice",
        "garlic",
        "cloves",
        "butter",
        "MILK",
        "Sauce",
        "zorb",
        "serves",
        "half",
    ),
    *("may contain", "E220", "4%", "such as", "without", "egg", "#", "&amp;", "İ", "\n", *",.:()/*"),
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map(" ".join))
def test_no_text_stops_it_and_every_span_lies_in_its_line(table_reader, text):
    for line in table_reader.read(text).lines:
        assert bool(line.items) == (line.kind == "ingredient")
        assert all(0 <= item.span[0] <= item.span[1] <= len(line.text) for item in line.items)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("A whole chicken of about 2 kg. Avoid the cheap birds, which make the stew greasy.", "ingredient"),
        ("A rich stew that my grandmother made on every Sunday of the winter.", "other"),
        ("A classic cake that is just as good on the next day.", "other"),
    ],
)
def test_a_sentence_under_the_title_is_an_ingredient_if_it_counts_a_food(table_reader, sentence, kind):
    assert table_reader.read(f"# Supper\n{sentence}\n1 cup onions\n1 tbsp oil").lines[1].kind == kind
