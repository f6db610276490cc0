import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.reading.grammar import MAX_LINE
from kg.reading.matcher import Matcher
from kg.reading.naming import MAX_CANDIDATES
from kg.reading.words import name_key, table_lines
from kg.sources.catalogue import load_dataset

VOCABULARY = [
    *("almond", "apple", "beef", "beet", "bell pepper", "black pepper", "broccoli", "butter", "chicken", "chickpea"),
    *("cilantro", "cinnamon", "clove", "coconut", "cream", "crème fraîche", "egg", "eggplant", "garlic", "jalapeno"),
    *("lamb", "lavendar", "lemon", "margarine", "milk", "mustard", "olive", "olive oil", "onion", "parmesan cheese"),
    *("peanut", "salt", "scallion", "shrimp", "tomato", "vegetable oil", "walnut", "yogurt", "zucchini"),
]
MATCHER = Matcher(VOCABULARY, {"chickpea": ("kabuli chana", "besan")})
STARTER = load_dataset("starter")
STARTER_MATCHER = Matcher(STARTER.ingredients, STARTER.synonyms)


@pytest.mark.parametrize(
    ("line", "ingredient", "how"),
    [
        ("2 ripe tomatoes, diced", "tomato", "exact"),
        ("1 (15 oz) can chickpeas", "chickpea", "exact"),
        ("100g/3½oz unsalted butter, at room temperature", "butter", "exact"),
        ("OLIVE_OIL", "olive oil", "exact"),
        ("2 jalapeños", "jalapeno", "exact"),
        ("creme fraiche", "crème fraîche", "exact"),
        ("natural yoghurt", "yogurt", "exact"),
        ("3 cloves garlic", "garlic", "exact"),
        ("1 garlic clove", "garlic", "exact"),
        ("garlic, 2 cloves", "garlic", "exact"),
        ("4 cloves", "clove", "exact"),
        ("juice of 1 lemon", "lemon", "exact"),
        ("Topping: 1 cup walnuts", "walnut", "exact"),
        ("<b>2</b>&nbsp;eggs", "egg", "exact"),
        ("oil, olive", "olive oil", "exact"),
        ("2 aubergines", "eggplant", "synonym"),
        ("6 spring onions", "scallion", "synonym"),
        ("a bunch of fresh coriander", "cilantro", "synonym"),
        ("kabuli chana", "chickpea", "synonym"),
        ("lavender", "lavendar", "synonym"),
        ("freshly ground pepper", "black pepper", "exact"),
        ("2 peppers, sliced", "bell pepper", "exact"),
        ("2 Granny Smith apples", "apple", "variety"),
        ("4 boneless, skinless chicken thighs", "chicken", "variety"),
        ("1 leg of lamb", "lamb", "variety"),
        ("1 red bell pepper", "bell pepper", "variety"),
        ("2 egg yolks", "egg", "broader"),
        ("cinamon", "cinnamon", "typo"),
        ("brocolli", "broccoli", "typo"),
        ("1 onoin", "onion", "typo"),
        ("grated parmesean", "parmesan cheese", "typo"),
    ],
)
def test_a_line_reaches_its_ingredient(line, ingredient, how):
    match = MATCHER.match(line)
    assert (match.ingredient, match.how) == (ingredient, how)


@pytest.mark.parametrize(
    "line",
    [
        *("peanut butter", "coconut milk", "cream of tartar", "Chicken broth", "chicken or beef stock"),
        *("milk (coconut or almond)", "butter (vegan)", "frozen yogurt"),
        *("zorblax butter", "butter zorblax", "liquid from a can of chickpeas", "gram flour"),
        *("batter", "custard", "beer", "Topping:", "", "   ", "2 cups"),
    ],
)
def test_another_food_is_no_match(line):
    assert [match.ingredient for match in MATCHER.match_all(line)] == [None]


def test_a_longer_name_wins_once_the_vocabulary_has_it():
    assert (
        Matcher([*VOCABULARY, "peanut butter"], {}).match("2 tbsp smooth peanut butter").ingredient == "peanut butter"
    )


def test_an_unknown_food_offers_what_it_holds():
    match = MATCHER.match("2 tbsp peanut butter")
    assert (match.name, match.how, set(match.candidates)) == ("peanut butter", "unknown", {"peanut", "butter"})


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("pepper", {"black pepper", "bell pepper"}),
        ("2 tbsp oil", {"olive oil", "vegetable oil"}),
        ("butter or margarine", {"butter", "margarine"}),
        ("salt and black pepper", {"salt", "black pepper"}),
    ],
)
def test_an_ambiguous_line_gives_candidates(line, candidates):
    match = MATCHER.match(line)
    assert (match.ingredient, match.how, set(match.candidates)) == (None, "ambiguous", candidates)


def test_a_synonym_of_two_ingredients_is_ambiguous():
    match = Matcher(["lime", "linden"], {"lime": ("tilleul",), "linden": ("tilleul",)}).match("tilleul")
    assert (match.ingredient, match.candidates) == (None, ("lime", "linden"))


@pytest.mark.parametrize(
    ("line", "ingredients"),
    [
        ("salt and pepper to taste", ["salt", "black pepper"]),
        ("salt &amp; pepper", ["salt", "black pepper"]),
        ("1 cup milk and 2 eggs", ["milk", "egg"]),
        ("butter or margarine", ["butter"]),
        ("1 onion, peeled and chopped", ["onion"]),
        ("2 cloves and 1 head garlic", ["clove", "garlic"]),
    ],
)
def test_match_all_gives_each_food(line, ingredients):
    assert [match.ingredient for match in MATCHER.match_all(line)] == ingredients


def test_an_overlong_line_is_unknown():
    assert MATCHER.match("fresh " * MAX_LINE + "butter").how == "unknown"


@pytest.mark.parametrize("table", ["traps", "traps_held_out"])
def test_few_traps_fool_the_starter_vocabulary(table):
    rows = [row.split(" | ") for row in table_lines(table)]
    keys = set(map(name_key, STARTER.ingredients))
    traps = [(line, words) for line, cell in rows if (words := keys.intersection(map(name_key, cell.split(", "))))]
    fooled = [
        line
        for line, words in traps
        if any(name_key(match.ingredient or "") in words for match in STARTER_MATCHER.match_all(line))
    ]
    assert len(traps) > 100
    assert len(fooled) <= 0.05 * len(traps), fooled


@given(
    st.sampled_from(["", "2 ", "1½ cups ", "200g ", "1 (8 oz) package ", "a handful of ", "2-3 tbsp. "]),
    st.sampled_from(STARTER.ingredients),
    st.sampled_from(["", ", chopped", " (optional)", ", to taste", ", plus more for serving"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_quantity_remark_and_case_change_nothing(quantity, name, remark, case):
    assert STARTER_MATCHER.match(case(quantity + name + remark)).ingredient == name


@given(st.sampled_from(STARTER.ingredients), st.text("qxzjkv", min_size=5, max_size=9), st.booleans())
def test_an_unknown_word_beside_a_name_prevents_the_match(name, word, is_before):
    assert STARTER_MATCHER.match(f"{word} {name}" if is_before else f"{name} {word}").ingredient is None


WORDS = ["and", "or", "of", "from", "for", "juice", "pepper", "clove", "garlic", "stock", "red", "2", "cup", "half"]


@given(st.one_of(st.text(), st.lists(st.sampled_from([*WORDS, *",:()/&"]), max_size=9).map(" ".join)))
def test_any_text_gives_only_names_of_the_vocabulary(line):
    for match in (MATCHER.match(line), *MATCHER.match_all(line)):
        assert {match.ingredient, *match.candidates} <= {None, *VOCABULARY}
        assert (match.ingredient is None) == (match.how in ("unknown", "ambiguous", "empty"))


def test_near_misses_are_few():
    assert (
        len(Matcher([f"kind{letter} paste" for letter in "abcdefgh"], {}).match("paste").candidates) == MAX_CANDIDATES
    )


@given(st.text(min_size=1))
def test_any_name_matches_itself(text):
    name = " ".join(text.lower().replace("_", " ").split()) or "x"
    assert Matcher([name, "apple"], {}).match(name).ingredient == name
