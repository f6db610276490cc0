"""Arithmetic on a recipe, as the terminal shows it."""

from collections.abc import Iterator

from pipelines.cli.answers.form import Form
from pipelines.cli.terminal import print_line, print_table
from recommender.advice.amounts.results import Cost, CostLine, Nutrition, NutritionLine
from recommender.questions.reading import ShownRecipe

# Each nutrient's label, unit and decimals.
_SHOWN = {
    "kcal": ("energy", "kcal", 0),
    "protein": ("protein", "g", 1),
    "fat": ("fat", "g", 1),
    "saturated_fat": ("  saturated", "g", 1),
    "carbohydrate": ("carbohydrate", "g", 1),
    "sugars": ("  sugars", "g", 1),
    "fibre": ("  fibre", "g", 1),
    "sodium": ("sodium", "mg", 0),
}
_SALT_IN_SODIUM = 2.5 / 1000  # g for each mg, as EU labels reckon it
_NUTRITION = ("line", "food", "grams", *_SHOWN, "source", "assumed", "left out")
_COST = ("line", "cost", "price", "assumed", "left out")
_SCALED = ("line", "quantity", "unit", "grams")


def _show_nutrition(answer: Nutrition) -> None:
    columns = {"in all": answer.total}
    if answer.per_serving:
        columns = {f"a serving (of {answer.servings:g})": answer.per_serving} | columns
    rows = [
        (label, *(_amount(column[name], unit, digits) for column in columns.values()))
        for name, (label, unit, digits) in _SHOWN.items()
    ]
    salts = (None if (sodium := column["sodium"]) is None else sodium * _SALT_IN_SODIUM for column in columns.values())
    print_table(("", *columns), [*rows, ("  as salt", *(_amount(salt, "g", 1) for salt in salts))])
    print_line()
    print_table(("line", "g", "kcal", "%", "remarks"), map(_nutrition_row, answer.lines))


def _amount(figure: float | None, unit: str, digits: int) -> str:
    return "unknown" if figure is None else f"{figure:,.{digits}f} {unit}"


def _nutrition_row(line: NutritionLine) -> tuple[object, ...]:
    kcal = line.nutrients["kcal"] if line.nutrients else None
    grams = None if line.grams is None else max(1, round(line.grams))
    return line.line, grams, None if kcal is None else round(kcal), _percent(line), _remarks(line, bool(line.nutrients))


def _percent(line: NutritionLine | CostLine) -> int | None:
    return None if line.share is None else round(100 * line.share)


def _remarks(line: NutritionLine | CostLine, counted: bool) -> str:
    return "; ".join(filter(None, [*line.assumed, line.left_out])) if counted else f"not counted: {line.left_out}"


def _nutrition_rows(answer: Nutrition) -> Iterator[tuple[object, ...]]:
    for line in answer.lines:
        figures = (line.nutrients or dict.fromkeys(_SHOWN)).values()
        yield line.line, line.food, line.grams, *figures, line.source, "; ".join(line.assumed), line.left_out
    left_out = "; ".join(answer.missing)
    for label, nutrients in (("total", answer.total), ("per serving", answer.per_serving)):
        if nutrients:
            yield label, "", None, *nutrients.values(), "", "", left_out


def _show_cost(answer: Cost) -> None:
    rows = [
        (line.line, line.cost, _percent(line), line.price, _remarks(line, line.cost is not None))
        for line in answer.lines
    ]
    print_table(("line", "cost", "%", "price", "remarks"), rows, digits=2)
    print_line()
    if answer.total is None:
        return print_line("No line has a cost.")
    total = f"{'At least ' if answer.missing else ''}{_money(answer.total, answer.currency)} in all"
    if answer.per_serving is None:
        return print_line(f"{total}.")
    print_line(f"{total}, and {_money(answer.per_serving, answer.currency)} a serving (of {answer.servings:g}).")


def _money(cost: float, currency: str) -> str:
    return f"{cost:,.2f} {currency}" if currency.isalpha() else f"{currency}{cost:,.2f}"


def _cost_rows(answer: Cost) -> Iterator[tuple[object, ...]]:
    for line in answer.lines:
        yield line.line, _four_places(line.cost), line.price, "; ".join(line.assumed), line.left_out
    yield "total", _four_places(answer.total), "", "", "; ".join(answer.missing)
    if answer.per_serving is not None:
        yield "per serving", _four_places(answer.per_serving), "", "", "; ".join(answer.missing)


def _four_places(cost: float | None) -> float | None:
    return None if cost is None else round(cost, 4)


def _show_recipe(recipe: ShownRecipe) -> None:
    for line in recipe.lines:
        print_line(line.text)


def _recipe_rows(recipe: ShownRecipe) -> list[tuple[object, ...]]:
    return [(line.text, line.quantity, line.unit, line.grams) for line in recipe.lines]


FORMS: dict[str, Form] = {
    "nutrition": Form(_show_nutrition, _NUTRITION, _nutrition_rows),
    "cost": Form(_show_cost, _COST, _cost_rows),
    "scale": Form(_show_recipe, _SCALED, _recipe_rows),
}
