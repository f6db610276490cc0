"""How a recipe was read, as the terminal shows it."""

from pipelines.cli.answers.form import Form
from pipelines.cli.terminal import print_table
from recommender.questions.reading import Matches, ShownRecipe

_LINES = ("line", "kind", "quantity", "unit", "grams", "foods")
_MATCHES = ("line", "read as", "ingredient", "how", "candidates")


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
    "read": Form(lambda recipe: print_table(_LINES, _line_rows(recipe)), _LINES, _line_rows),
    "match": Form(lambda answer: print_table(_MATCHES, _match_rows(answer)), _MATCHES, _match_rows),
}
