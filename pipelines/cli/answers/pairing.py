"""What goes with a dish, as the terminal shows it."""

from pipelines.cli.answers.form import Form, cells, listing, marked
from pipelines.cli.terminal import print_line, print_table
from recommender.advice.pairing.results import Explanation, PairEvidence, Portrait, Suggestion
from recommender.questions.pairing import Belongings, Ideas, Suggestions

_VALUES = 6
_SUGGESTION_FIELDS = "ingredient", "score", "reason", "recipes", "untried"
_UNITS = {"kcal": "", "sodium": " mg"}
_SHARED = {
    "cuisine": "cuisines that often use each, though perhaps not together",
    "flavorProfile": "flavour words",
}


def _show_suggestions(answer: Suggestions) -> None:
    if any(item.amount for item in answer.suggestions):
        rows = ((marked(item), _amount(item), item.score, item.reason) for item in answer.suggestions)
        print_table(("ingredient", "amount", "score", "why"), rows, 2)
    elif answer.suggestions:
        plain = ((marked(item), item.score, item.reason) for item in answer.suggestions)
        print_table(("ingredient", "score", "why"), plain, 2)


def _suggestion_rows(answer: Suggestions) -> list[list[object]]:
    return [[*cells(item, _SUGGESTION_FIELDS), _amount(item)] for item in answer.suggestions]


def _amount(item: Suggestion) -> str:
    return item.amount.text if item.amount else ""


def _show_ideas(answer: Ideas) -> None:
    if answer.ideas:
        rows = ((item.name, item.cuisine, ", ".join(item.uses), ", ".join(item.missing)) for item in answer.ideas)
        print_table(("dish", "cuisine", "uses", "missing"), rows)


def _show_portrait(food: Portrait) -> None:
    print_line(food.name + (f" ({food.category})" if food.category else ""))
    facts = {
        "Also called": food.other_names,
        "A kind of": food.kinds,
        "Its kinds": food.varieties,
        "Made of": food.made_of,
        "Used as": food.roles,
        "Tastes": [f"{taste} {strength}/3" for taste, strength in food.tastes.items()],
        "Smells": food.aromas,
        "Key molecules": food.molecules,
        "In season": food.seasons,
        "At home in": food.cuisines,
        "Suits": food.diets,
        "Allergens": [f"{name} ({status})" for name, status in food.allergens.items()] or ["none known"],
        **food.attributes,
        "Dishes": [f"{dish.name} ({dish.cuisine})" for dish in food.dishes],
        "Recipes": [f"{food.recipes:,}" if food.recipes is not None else "fewer than three"] if food.given else [],
        "Your own recipes": [f"{food.own_recipes:,}"] if food.own_recipes else [],
        "Recipes by cuisine": [f"{name} {count:,}" for name, count in food.recipes_by_cuisine.items()],
        "Recipes with it and": [f"{each.ingredient} {each.recipes:,}" for each in food.cooked_with],
    }
    if nutrients := food.nutrients:
        figures = [
            f"{name.replace('_', ' ')} {value:g}{_UNITS.get(name, ' g')}" for name, value in nutrients.per_100g.items()
        ]
        facts[f"In 100 g{f', {nutrients.form}' if nutrients.form else ''}"] = figures
        facts["Nutrients of a similar food, from" if nutrients.stand_in else "Nutrients from"] = [nutrients.source]
    for label, values in facts.items():
        if values:
            print_line(f"{label}: {', '.join(values)}")
    if food.partners:
        print_line()
        lender = food.partners[-1].of
        rows = ((each.ingredient, each.why, each.source) for each in food.partners)
        print_table(("partner" if lender == food.name else f"partner of {lender}", "why", "source"), rows)


def _show_fits(answer: Belongings) -> None:
    print_line(f"Fits least: {answer.fits[0].ingredient}")
    print_table(("ingredient", "fit", "rank for the rest", "balances"), FORMS["odd_one_out"].rows(answer), 2)


def _show_explanation(explanation: Explanation) -> None:
    evidence = explanation.evidence
    dish = ", ".join(pair.ingredient for pair in evidence.pairs)
    print_line(f"{explanation.verdict.capitalize()}: {marked(explanation)} with {dish}")
    print_line(explanation.reason)
    print_line()
    print_line("EVIDENCE FROM THE DATA")
    for pair in evidence.pairs:
        _print_pair(pair)
    if len(evidence.pairs) > 1 and evidence.recipes is not None:
        print_line(f"Recipes with all of them: {evidence.recipes:,}")
    if evidence.examples:
        print_line("For example")
    for example in evidence.examples:
        cuisine = f" ({example.cuisine})" if example.cuisine else ""
        print_line(f"  {example.title or example.id}{cuisine}: {', '.join(example.ingredients)}")
    print_line()
    _print_view(explanation)
    print_line()
    print_line("To check these facts, give this to `mirepoix query`:")
    for line in evidence.sparql.splitlines():
        print_line(line)


def _print_view(explanation: Explanation) -> None:
    print_line("THE MODEL'S VIEW")
    rows = [
        (name, part, explanation.above_average[name], explanation.attention.get(name))
        for name, part in explanation.contributions.items()
    ]
    total = ("score", explanation.score, sum(explanation.above_average.values()), None)
    print_table(("part", "adds", "above average", "attention"), [*rows, total], 2)
    print_line("Adds: the part's share of the score. Above average: how much more that is than for other foods.")
    if explanation.attention:
        print_line("Attention: how far the model relied on that kind of fact. Co-occurrence is what recipes alone say.")
    else:
        print_line("This model has no attribute parts. A run made with --model explicit has them.")
    for name, imposed in explanation.imposed.items():
        if round(imposed, 2):
            print_line(f"Of {name}, {imposed:.2f} is not learned: it is an imposed pull toward similar molecules.")
    influence = ", ".join(f"{name} {fall:+.2f}" for name, fall in explanation.influence.items())
    print_line(f"How strongly each given ingredient calls for it: {influence}.")


def _print_pair(pair: PairEvidence) -> None:
    print_line(f"With {pair.ingredient}")
    count = "fewer than three" if pair.recipes is None else f"{pair.recipes:,}"
    count = f"at least {pair.recipes or 0:,}" if pair.at_least else count
    chance = "too few to compare with chance" if pair.times_chance is None else f"{pair.times_chance:,g} times chance"
    print_line(f"  recipes with both: {count}" + ("" if pair.at_least else f", {chance}"))
    if pair.own_recipes:
        print_line(f"  your own recipes with both: {pair.own_recipes:,}")
    if pair.cuisines:
        print_line(f"  by cuisine: {_some([f'{name} {count:,}' for name, count in pair.cuisines.items()])}")
    if pair.dishes:
        print_line(f"  named dishes with both (model-labelled): {', '.join(pair.dishes)}")
    for aroma in pair.aromas:
        molecules = f", from {_some(list(aroma.molecules))}" if aroma.molecules else ""
        print_line(f"  both smell {aroma.name} (model-labelled){molecules}")
    for attribute, values in pair.shared.items():
        if values and not (attribute == "flavorProfile" and pair.aromas):
            print_line(f"  {_SHARED.get(attribute, f'shared {attribute}')}: {_some(list(values))}")
    if pair.molecules:
        print_line(f"  molecules on record for both: {len(pair.molecules):,}; --json lists them")


def _some(items: list[str]) -> str:
    return ", ".join(items[:_VALUES]) + (f" and {len(items) - _VALUES:,} more" if len(items) > _VALUES else "")


FORMS: dict[str, Form] = {
    "suggest": Form(_show_suggestions, (*_SUGGESTION_FIELDS, "amount"), _suggestion_rows),
    "explain": Form(_show_explanation),
    "describe": Form(_show_portrait),
    "ideas": listing(_show_ideas, "ideas", ("name", "cuisine", "course", "ingredients", "uses", "missing")),
    "odd_one_out": listing(_show_fits, "fits", ("ingredient", "score", "rank", "balances")),
}
