"""How a recipe was read, as the terminal shows it."""

from collections.abc import Iterator

from kg.reading.recipe import Amount, Ingredient, Quantity
from pipelines.cli.answers.form import Form
from pipelines.cli.terminal import print_line, print_table
from recommender.questions.reading import Matches, ShownLine, ShownRecipe

_LINES = ("line", "kind", "quantity", "unit", "grams", "foods")
_MATCHES = ("line", "read as", "ingredient", "how", "candidates")
_MEASURES = {"us": "US", "metric": "metric", "australian": "Australian"}
_BY_VOLUME = ("tsp", "tbsp", "cup", "pint", "quart", "gallon", "fl oz")
_KINDS = {"heading": "heading", "other": "no ingredient", "ingredient": "no food"}
_SHORT = ("mg", "g", "kg", "oz", "lb", "ml", "cl", "dl", "l", "tsp", "dsp", "tbsp", "fl oz", "cm", "mm")
_SHOWN = 60  # characters of a line beside its reading


def _show(recipe: ShownRecipe) -> None:
    served = f"Serves {recipe.servings:g}" if recipe.servings and f"{recipe.servings:g}" not in recipe.yields else ""
    opening = [recipe.title, "; ".join(filter(None, (recipe.yields, served)))]
    for text in (*filter(None, opening), *([""] if any(opening) else [])):
        print_line(text)
    lines = [line for line in recipe.lines if line.text.strip() not in ("", recipe.yields)]
    titled = bool(recipe.title and lines) and lines[0].kind == "other" and recipe.title in lines[0].text
    rows = [row for line in lines[titled:] for row in _rows(line)]
    print_table(("line", "amount", "grams", "read as"), rows)
    notes = [*_measures_note(recipe), *(note for line in recipe.lines for note in _doubts(line))]
    for note in (*([""] if notes else []), *notes):
        print_line(note)


def _rows(line: ShownLine) -> Iterator[tuple[str, ...]]:
    """A row for each food. Any other line says what it was taken for."""
    text = line.text.strip() if len(line.text) <= _SHOWN else f"{line.text[: _SHOWN - 1].strip()}…"
    for at, item in enumerate(line.items):
        grams = "" if item.grams is None else f"{item.grams:,.0f}" if item.grams >= 10 else f"{item.grams:.2g}"
        yield "" if at else text, _amount(item.amount), grams, " or ".join(map(_food, (item, *item.alternatives)))
    said = _said(line)
    if said or not line.items:
        yield "" if line.items else text, "", "", ", ".join(said) or f"({_KINDS[line.kind]})"


def _amount(amount: Amount | None) -> str:
    if amount is None:
        return ""
    each = f" of {_quantity(amount.each[0])}" if amount.each else ""
    return " + ".join(map(_quantity, amount.quantities)) + each


def _quantity(quantity: Quantity) -> str:
    numbers = " to ".join(f"{round(number, 2):g}" for number in (quantity.low, quantity.high) if number)
    unit = quantity.unit or ""
    if (quantity.high or quantity.low) > 1 and unit and unit not in _SHORT:
        unit = unit[:-1] + "ves" if unit.endswith("f") else unit + ("es" if unit.endswith(("h", "x", "s")) else "s")
    return f"{numbers} {unit}".strip()


def _food(item: Ingredient) -> str:
    name = item.food or item.name
    if name is None:
        return f"{item.written}?"
    remarks = [
        *([item.amount.taken] if item.amount and item.amount.taken else []),
        *([f"counts as {item.name}"] if item.name and item.name != name else []),
        *(claim for claim in item.claims if claim not in name),
        *_said(item),
        *([f"mentions {', '.join(item.mentions)}"] if item.mentions and item.name else []),
        *([f"for {item.purpose}"] if item.purpose else []),
        *(["optional"] if item.optional else []),
    ]
    return f"{name} ({'; '.join(remarks)})" if remarks else name


def _said(about: Ingredient | ShownLine) -> list[str]:
    parts = {"contains": about.contains, "may contain": about.may_contain, "not": about.denials}
    return [f"{verb} {', '.join(words)}" for verb, words in parts.items() if words]


def _measures_note(recipe: ShownRecipe) -> Iterator[str]:
    if any(line.unit in _BY_VOLUME for line in recipe.lines):
        yield f"Cups, spoons and pints are taken as {_MEASURES[recipe.measures]}. Change that with --measures."


def _doubts(line: ShownLine) -> Iterator[str]:
    items = [each for item in line.items for each in (item, *item.alternatives)]
    for item in items:
        if not (item.name or item.food):
            hint = f" Did you mean {' or '.join(item.candidates[:3])}?" if item.candidates else ""
            yield f"Unknown food: {item.written or line.text[:_SHOWN]!r}.{hint}"
        if item.amount and item.amount.doubt:
            yield f"Check {line.text!r}: {item.amount.doubt}."
    unread = [*line.unread, *(word for item in items if item.name or item.food for word in item.unread)]
    if unread:
        yield f"Not understood in {line.text[:_SHOWN]!r}: {', '.join(dict.fromkeys(unread))}."


def _line_rows(recipe: ShownRecipe) -> list[tuple[object, ...]]:
    return [
        (each.text, each.kind, each.quantity, each.unit, each.grams, ", ".join(each.ingredients))
        for each in recipe.lines
    ]


def _match_rows(answer: Matches) -> list[tuple[str, ...]]:
    return [
        (each.line, each.name, each.ingredient or "", each.how, ", ".join(each.candidates)) for each in answer.matches
    ]


FORMS: dict[str, Form] = {
    "read": Form(_show, _LINES, _line_rows),
    "match": Form(lambda answer: print_table(_MATCHES, _match_rows(answer)), _MATCHES, _match_rows),
}
