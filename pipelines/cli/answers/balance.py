"""A dish's balance and a food's amount, as the terminal shows them."""

from pipelines.cli.answers.form import Form, cells
from pipelines.cli.terminal import print_line
from recommender.advice.balance.results import Balance, HowMuch

_STRENGTHS = ("", "noticeable", "clear", "dominant")
_AMOUNT = ("ingredient", "grams", "low", "high", "text", "range", "basis")


def _show_needs(balance: Balance) -> None:
    present = [f"{taste} ({_STRENGTHS[strength]})" for taste, strength in balance.tastes.items() if strength]
    print_line(f"Tastes: {', '.join(present) or 'none stands out'}")
    for level in balance.levels:
        print_line(f"    {level.text}" + ("" if level.verdict == "usual" else f" ({level.verdict})"))
    for slip in balance.slips:
        print_line(f"A slip? {slip.line!r} may mean {slip.meant}. {slip.reason}")
    for title, needs in ("Needs", balance.needs), ("In excess", balance.excess):
        for need in needs:
            print_line(f"{title}: {need.taste}. {need.reason}")
            print_line(
                f"    Try {', '.join(need.ingredients)}." if need.ingredients else "    No food on offer mends it."
            )
    if not (balance.needs or balance.excess or balance.slips):
        print_line("It lacks no taste that dishes like it have.")


def _need_rows(balance: Balance) -> list[tuple[str, ...]]:
    levels = [(level.what, level.verdict, "", level.text, "weighed") for level in balance.levels]
    slips = [
        ("", "slip", slip.ingredient, f"{slip.line!r} may mean {slip.meant}.", "weighed") for slip in balance.slips
    ]
    needs = [
        (need.taste, state, "; ".join(need.ingredients), need.reason, need.basis)
        for state, needs in (("needed", balance.needs), ("in excess", balance.excess))
        for need in needs
    ]
    return [*needs, *levels, *slips]


def _show_amount(amount: HowMuch) -> None:
    print_line(f"{amount.ingredient}: {amount.text} ({amount.grams:g} g), for {amount.basis}")
    print_line(f"Eight in ten such dishes take {amount.range} ({amount.low:g} to {amount.high:g} g).")


FORMS: dict[str, Form] = {
    "balance": Form(_show_needs, ("taste", "state", "ingredients", "reason", "basis"), _need_rows),
    "how_much": Form(_show_amount, _AMOUNT, lambda amount: [cells(amount, _AMOUNT)]),
}
