"""A dish's balance, as the terminal shows it."""

from pipelines.cli.answers.form import Form
from pipelines.cli.terminal import print_line
from recommender.advice.balance.results import Balance

_STRENGTHS = ("", "noticeable", "clear", "dominant")


def _show_needs(balance: Balance) -> None:
    present = [f"{taste} ({_STRENGTHS[strength]})" for taste, strength in balance.tastes.items() if strength]
    print_line(f"Tastes: {', '.join(present) or 'none stands out'}")
    for title, needs in ("Needs", balance.needs), ("In excess", balance.excess):
        for need in needs:
            print_line(f"{title}: {need.taste}. {need.reason}")
            print_line(
                f"    Try {', '.join(need.ingredients)}." if need.ingredients else "    No food on offer mends it."
            )
    if not balance.needs:
        print_line("It lacks no taste that dishes like it have.")


def _need_rows(balance: Balance) -> list[tuple[str, ...]]:
    return [
        (need.taste, state, "; ".join(need.ingredients), need.reason, need.basis)
        for state, needs in (("needed", balance.needs), ("in excess", balance.excess))
        for need in needs
    ]


FORMS: dict[str, Form] = {
    "balance": Form(_show_needs, ("taste", "state", "ingredients", "reason", "basis"), _need_rows)
}
