"""Substitutes and an adapted dish, as the terminal shows it."""

from collections.abc import Iterable

from pipelines.cli.answers.form import Form, cells, listing
from pipelines.cli.terminal import print_line
from recommender.advice.fixing.results import Substitute
from recommender.questions.fixing import Changes

_SWAP = ("ingredients", "score", "reason", "use", "ratio", "note", "kind")


def _show_substitutes(items: Iterable[Substitute], indent: str = "") -> None:
    for item in items:
        print_line(f"{indent}{' + '.join(item.ingredients)} ({item.kind})")
        details = [item.reason, item.ratio and f"How much: {item.ratio}.", item.note]
        print_line(f"{indent}    {' '.join(filter(None, details))}")


def _show_changes(answer: Changes) -> None:
    for change in answer.changes:
        print_line(f"{change.ingredient} must go. {change.reason} {change.note}".rstrip())
        _show_substitutes(change.substitutes, "  ")
    if answer.changes:
        print_line(f"The adapted dish: {'; '.join(answer.dish)}")


def _change_rows(answer: Changes) -> list[list[object]]:
    return [
        [*cells(change, ("ingredient", "line", "reason")), *swap]
        for change in answer.changes
        for swap in [cells(each, _SWAP) for each in change.substitutes] or [[*[""] * 5, change.note, ""]]
    ]


FORMS: dict[str, Form] = {
    "substitute": listing(lambda answer: _show_substitutes(answer.substitutes), "substitutes", ("ingredient", *_SWAP)),
    "adapt": Form(_show_changes, ("ingredient", "line", "why", "substitute", *_SWAP[1:]), _change_rows, warns=True),
}
