"""Substitutes and an adapted recipe, as the terminal shows them."""

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.cli.answers.form import Form, Titled, cells, listing
from pipelines.cli.terminal import print_json, print_line
from recommender.advice.fixing.results import Change, Substitute
from recommender.questions.fixing import Changes, Replacements
from recommender.questions.reading import ShownRecipe

_SWAP = ("ingredients", "score", "reason", "use", "ratio", "note", "kind", "line")


def _show_substitutes(answer: Replacements) -> None:
    has_amount = answer.recipe is not None and answer.recipe.lines[answer.place or 0].quantity is not None
    for item in answer.substitutes:
        print_line(f"{' + '.join(item.ingredients)} ({item.kind})")
        how_much = f"Use {item.line}." if has_amount else item.ratio and f"How much: {item.ratio}."
        print_line(f"    {' '.join(filter(None, [item.reason, how_much, item.note]))}")
    if answer.recipe and has_amount:
        print_line()
        print_line("With the first:")
        _show_recipe(answer.recipe)


def _show_recipe(recipe: ShownRecipe) -> None:
    for line in recipe.lines:
        print_line(line.text)


def _show_changes(answer: Changes) -> None:
    stuck = {change.place for change in answer.changes if not change.substitutes}
    for place, line in enumerate(answer.recipe.lines):
        print_line(f"{line.text}  [not replaced]" if place in stuck else line.text)
    for change in answer.changes:
        print_line()
        _show_change(change)


def _show_change(change: Change) -> None:
    print_line(f"{change.ingredient} must go: {change.line}")
    print_line(f"  {change.reason} {change.note}".rstrip())
    for place, item in enumerate(change.substitutes):
        print_line(f"  {'or' if place else '->'} {item.line}")
        if details := _details(item, is_first=not place):
            print_line(f"       {details}")


def _details(item: Substitute, is_first: bool) -> str:
    return " ".join(filter(None, [item.reason if is_first else "", item.note]))


def _change_rows(answer: Changes) -> list[list[object]]:
    return [
        [*cells(change, ("ingredient", "line", "reason")), *swap]
        for change in answer.changes
        for swap in [cells(each, _SWAP) for each in change.substitutes] or [[*[""] * 5, change.note, "", ""]]
    ]


def _adapted(answers: Titled) -> list[tuple[str, Changes]]:
    """A document has no place for what went wrong with one of several dishes, so that is said beside it."""
    for title, answer in answers:
        if isinstance(answer, MirepoixError):
            say(f"{title}: no answer. {answer.for_command_line()}")
        elif title and not answer.passes:
            say(f"{title} does not pass. {answer.notes[0]}")
    return [(title, answer) for title, answer in answers if not isinstance(answer, MirepoixError)]


def _print_text(answers: Titled) -> None:
    for number, (title, answer) in enumerate(_adapted(answers)):
        if number:
            print_line()
        if title and not answer.recipe.title:
            print_line(title)
        _show_recipe(answer.recipe)


def _print_jsonld(answers: Titled) -> None:
    documents = [answer.jsonld | ({"name": title} if title else {}) for title, answer in _adapted(answers)]
    print_json(documents[0] if len(answers) == 1 else documents)


FORMS: dict[str, Form] = {
    "substitute": listing(_show_substitutes, "substitutes", ("ingredient", *_SWAP)),
    "adapt": Form(
        _show_changes,
        ("ingredient", "line", "why", "substitute", *_SWAP[1:-1], "new line"),
        _change_rows,
        warns=True,
        documents={"text": _print_text, "jsonld": _print_jsonld},
    ),
}
