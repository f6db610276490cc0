import pytest


def figures(quantities):
    return [(each.low, each.unit) if each.high is None else (each.low, each.high, each.unit) for each in quantities]


@pytest.mark.parametrize(
    ("text", "quantities"),
    [
        *((f"{written} cups milk", [(1.5, "cup")]) for written in ("1 1/2", "1½", "1-1/2", "1 ½", "1&frac12;", "1.5")),
        ("one and a half cups milk", [(1.5, "cup")]),
        ("1½–2 tbsp honey", [(1.5, 2, "tbsp")]),
        ("100g-150g sugar", [(100, 150, "g")]),
        ("1,25 kg leeks", [(1.25, "kg")]),
        ("1,250 g leeks", [(1250, "g")]),
        ("1 lb 6 oz potatoes", [(1, "lb"), (6, "oz")]),
        ("2 tbsp plus 1 tsp olive oil", [(2, "tbsp"), (1, "tsp")]),
        ("1 T sugar", [(1, "tbsp")]),
        ("1 t sugar", [(1, "tsp")]),
        ("2 TBS sugar", [(2, "tbsp")]),
        ("250g sugar", [(250, "g")]),
        ("8 fl. oz. milk", [(8, "fl oz")]),
        ("1 dozen eggs", [(12, None)]),
        ("half a dozen eggs", [(6, None)]),
        ("2 garlic cloves, crushed", [(2, "clove")]),
        ("2 cloves", [(2, None)]),
        ("4 T-bone steaks", [(4, None)]),
        ("125g ball mozzarella", [(1, "ball")]),
        ("320g sheet puff pastry", [(1, "sheet")]),
        ("250g lasagne sheets", [(250, "g")]),
        ("1 cup 2% milk", [(1, "cup")]),
        ("500 g 00 flour", [(500, "g")]),
        ("flour: 200 g", [(200, "g")]),
        ("eggs x 2", [(2, None)]),
        ("- [ ] 2 slices bread", [(2, "slice")]),
        ("1. 2 cups sugar", [(2, "cup")]),
    ],
)
def test_quantities(table_reader, text, quantities):
    assert figures(table_reader.line(text).amount.quantities) == quantities


@pytest.mark.parametrize(
    ("text", "count", "each", "restated"),
    [
        ("2 (14 oz) cans tomatoes", (2, "can"), [(14, "oz")], []),
        ("14 ounce can tomatoes", (1, "can"), [(14, "oz")], []),
        ("1-14 oz can tomatoes", (1, "can"), [(14, "oz")], []),
        ("2 x 400g/14oz tins tomatoes", (2, "can"), [(400, "g"), (14, "oz")], []),
        ("1 can tomatoes (400 g)", (1, "can"), [(400, "g")], []),
        ("1 3 lb chicken", (1, None), [(3, "lb")], []),
        ("4 salmon fillets (6 oz each)", (4, None), [(6, "oz")], []),
        ("2-inch piece of ginger", (1, "piece"), [(2, "inch")], []),
        ("2 cups (260 g) flour", (2, "cup"), [], [[(260, "g")]]),
        ("1kg/2lb 4oz potatoes", (1, "kg"), [], [[(2, "lb"), (4, "oz")]]),
        ("2 onions, cut into 8 wedges (about 300 g)", (2, None), [], [[(300, "g")]]),
        ("1 cup rice, soaked in 2 cups water", (1, "cup"), [], []),
    ],
)
def test_the_size_of_one_is_told_from_the_same_amount_again(table_reader, text, count, each, restated):
    line = table_reader.line(text)
    assert (line.quantity, line.unit) == count
    assert figures(line.amount.each) == each
    assert [figures(group) for group in line.amount.restated] == restated


@pytest.mark.parametrize("text", ["salt, to taste", "five-spice powder", "onion, cut into 8 wedges", "1/0 cup milk"])
def test_no_amount_is_neither_0_nor_1(table_reader, text):
    assert table_reader.line(text).quantity is None


def test_what_is_taken_vague_or_not_counted(table_reader):
    assert table_reader.line("juice of 2 limes").amount.taken == "juice"
    assert table_reader.line("zest of one orange").quantity == 1
    assert table_reader.line("a pinch of nutmeg").amount.vague
    butter = table_reader.line("50 g butter, plus 10 g for the tin").items[0]
    assert (figures(butter.amount.quantities), figures(butter.amount.aside)) == ([(50, "g")], [(10, "g")])
    assert (butter.amount.more, butter.purpose) == (True, "")


def test_a_stop_in_thousands_is_doubted_unless_the_recipe_has_decimal_commas(table_reader):
    alone, beside = (table_reader.read(["1.250 g leeks", *more]).lines[0] for more in ([], ["0,5 l milk"]))
    assert alone.quantity == beside.quantity == 1250
    assert alone.amount.doubt
    assert not beside.amount.doubt


def test_spans_are_those_of_the_text(table_reader):
    text = "* 1½–2 Tbsp. (30 g) Runny Honey &amp; 2 large eggs, beaten"
    honey, egg = table_reader.line(text).items
    first, again = honey.amount.quantities[0], honey.amount.restated[0][0]
    spans = (first.span, first.unit_span, again.span, honey.span, egg.amount.quantities[0].span, egg.span)
    assert [text[start:end] for start, end in spans] == ["1½–2", "Tbsp", "30", "Runny Honey", "2", "eggs"]
