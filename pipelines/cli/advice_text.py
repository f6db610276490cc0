"""Advice, as the terminal shows it. What was understood, warnings and notes go to stderr."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from kg.errors import MirepoixError
from kg.progress import say
from kg.text import canonical
from pipelines.cli.advice_options import Format
from pipelines.cli.terminal import print_csv, print_json, print_line, print_table

if TYPE_CHECKING:
    from recommender.advice.results import Adaptation, Balance, Explanation, PairEvidence, Reading, Substitute

_VALUES = 6
_STRENGTHS = ("", "noticeable", "clear", "dominant")
_SOURCES = {"counted": "counted in the recipes", "model-labelled": "model-labelled", "model": "the model's view"}
_SHARED = {"cuisine": "cuisines that often use each, though perhaps not together", "flavorProfile": "flavour words"}


class Form(NamedTuple):
    """How one kind of answer is shown."""

    key: str  # in JSON
    header: tuple[str, ...]  # in CSV
    rows: Callable[[Any], Iterable[Sequence[object]]]
    show: Callable[[Any], None]  # to a person


def print_answer(answer: Any, form: Form, output: Format) -> None:
    say_readings(answer.given)
    for warning in answer.warnings if form is not CHANGES or output is not Format.TABLE else ():
        say(f"Warning: {warning}")
    if output is Format.JSON:
        print_json(answer.as_json(form.key))
    elif output is Format.CSV:
        print_csv(form.header, form.rows(answer))
    else:
        form.show(answer)
    for note in answer.notes:
        say(note)


def print_answers(answers: Sequence[tuple[str, Any]], form: Form, output: Format) -> None:
    """Each dish's title, with its answer or its error. The warnings and notes stay beside their dish."""
    dishes: list[dict[str, Any]] = []
    rows: list[Sequence[object]] = []
    for title, answer in answers:
        failed = isinstance(answer, MirepoixError)
        warnings, notes = ((), [f"No answer: {answer}"]) if failed else (answer.warnings, answer.notes)
        if output is Format.JSON:
            dishes.append({"title": title} | ({"error": str(answer)} if failed else answer.as_json(form.key)))
        elif output is Format.CSV:
            own = [] if failed else list(form.rows(answer))
            rows += [(title, *row, " ".join(warnings), " ".join(notes)) for row in own or [[""] * len(form.header)]]
        else:
            print_line(title.upper())
            if not failed:
                form.show(answer)
            for line in (*(f"Warning: {warning}" for warning in warnings), *notes, ""):
                print_line(line)
    if output is Format.JSON:
        print_json({"dishes": dishes})
    elif output is Format.CSV:
        print_csv(("dish", *form.header, "warnings", "notes"), rows)


def say_readings(readings: "Iterable[Reading]") -> None:
    for reading in readings:
        if canonical(reading.text) != reading.ingredient:
            say(f"Read {reading.text!r} as {reading.ingredient}.")


def marked(item: Any) -> str:
    return item.ingredient + (" [untried]" if item.untried else " [few recipes]" if item.few_recipes else "")


def _show_suggestions(advice: Any) -> None:
    if advice:
        print_table(("ingredient", "score", "why"), ((marked(item), item.score, item.reason) for item in advice), 2)


def _show_substitutes(items: "Iterable[Substitute]", indent: str = "") -> None:
    for item in items:
        print_line(f"{indent}{' + '.join(item.ingredients)} ({item.kind})")
        details = [item.reason, item.ratio and f"How much: {item.ratio}.", item.note]
        print_line(f"{indent}    {' '.join(filter(None, details))}")


def _show_changes(adaptation: "Adaptation") -> None:
    for change in adaptation:
        print_line(f"{change.ingredient} must go. {change.reason} {change.note}".rstrip())
        _show_substitutes(change.substitutes, "  ")
    if adaptation:
        print_line(f"The adapted dish: {'; '.join(adaptation.dish)}")


def _show_needs(balance: "Balance") -> None:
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


def _show_fits(advice: Any) -> None:
    print_line(f"Fits least: {advice[0].ingredient}")
    print_table(("ingredient", "fit", "rank for the rest", "balances"), FITS.rows(advice), 2)


_SWAP = ("ingredients", "score", "reason", "use", "ratio", "note", "kind")


def _cells(item: Any, fields: Iterable[str]) -> list[object]:
    values = (getattr(item, field) for field in fields)
    return [" + ".join(value) if isinstance(value, tuple) else value for value in values]


def _listing(key: str, fields: tuple[str, ...], show: Callable[[Any], None]) -> Form:
    return Form(key, fields, lambda advice: [_cells(item, fields) for item in advice], show)


SUGGESTIONS = _listing("suggestions", ("ingredient", "score", "reason", "recipes", "untried"), _show_suggestions)
SUBSTITUTES = _listing("substitutes", ("ingredient", *_SWAP), _show_substitutes)
FITS = _listing("fits", ("ingredient", "score", "rank", "balances"), _show_fits)
CHANGES = Form(
    "changes",
    ("ingredient", "line", "why", "substitute", *_SWAP[1:]),
    lambda changes: [
        [*_cells(change, ("ingredient", "line", "reason")), *swap]
        for change in changes
        for swap in [_cells(each, _SWAP) for each in change.substitutes] or [[""] * 5 + [change.note, ""]]
    ],
    _show_changes,
)
NEEDS = Form(
    "needs",
    ("taste", "state", "ingredients", "reason", "basis"),
    lambda balance: [
        (need.taste, state, "; ".join(need.ingredients), need.reason, need.basis)
        for state, needs in (("needed", balance.needs), ("in excess", balance.excess))
        for need in needs
    ],
    _show_needs,
)


def print_explanation(explanation: "Explanation") -> None:
    evidence = explanation.evidence
    print_line(f"{marked(explanation)} with {', '.join(pair.ingredient for pair in evidence.pairs)}")
    print_line(explanation.reason)
    for ground in explanation.grounds:
        print_line(f"  {_SOURCES[ground.source]}: {ground.text}")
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


def _print_view(explanation: "Explanation") -> None:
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


def _print_pair(pair: "PairEvidence") -> None:
    print_line(f"With {pair.ingredient}")
    count = "fewer than three" if pair.recipes is None else f"{pair.recipes:,}"
    chance = "too few to compare with chance" if pair.times_chance is None else f"{pair.times_chance:,g} times chance"
    print_line(f"  recipes with both: {count}, {chance}")
    if pair.own_recipes:
        print_line(f"  your own recipes with both: {pair.own_recipes:,}")
    if pair.cuisines:
        print_line(f"  by cuisine: {_some([f'{name} {count:,}' for name, count in pair.cuisines.items()])}")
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
