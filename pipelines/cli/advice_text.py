"""Advice, as the terminal shows it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kg.progress import say
from kg.text import canonical
from pipelines.cli.terminal import print_json, print_line, print_table

if TYPE_CHECKING:
    from recommender.advice.results import Advice, Evidence, Explanation, PairEvidence, Reading

_MOLECULES, _VALUES, _FLAVOURS = 8, 6, 5


def print_advice(advice: "Advice[Any]", key: str, as_json: bool) -> None:
    """Suggestions or substitutes. What was understood, warnings and notes go to stderr."""
    say_readings(advice.given)
    for warning in advice.warnings:
        say(f"Warning: {warning}")
    if as_json:
        print_json(advice.as_json(key))
    elif advice:
        print_table(("ingredient", "score", "why"), ((marked(item), item.score, item.reason) for item in advice), 2)
    for note in advice.notes:
        say(note)


def say_readings(readings: "Iterable[Reading]") -> None:
    for reading in readings:
        if canonical(reading.text) != reading.ingredient:
            say(f"Read {reading.text!r} as {reading.ingredient}.")


def marked(item: Any) -> str:
    return item.ingredient + (" [untried]" if item.untried else " [few recipes]" if item.few_recipes else "")


def print_explanation(explanation: "Explanation") -> None:
    given = ", ".join(pair.ingredient for pair in explanation.evidence.pairs)
    print_line(f"{marked(explanation)} with {given}")
    print_line(explanation.reason)
    print_line()
    print_line("THE MODEL'S VIEW")
    rows = [
        (name, part, explanation.above_average[name], explanation.attention.get(name))
        for name, part in explanation.contributions.items()
    ]
    total = ("score", explanation.score, sum(explanation.above_average.values()), None)
    print_table(("part", "adds", "above average", "attention"), [*rows, total], 2)
    for name, imposed in explanation.imposed.items():
        print_line(f"Of {name}, {imposed:.2f} is not learned: it is our prior that similar molecules pair well.")
    if not explanation.attention:
        print_line("This model has no attribute parts. A run made with --model explicit has them.")
    influence = ", ".join(f"{name} {fall:+.2f}" for name, fall in explanation.influence.items())
    print_line(f"What each given ingredient adds to its log share: {influence}.")
    print_line()
    _print_evidence(explanation.evidence)


def _print_evidence(evidence: "Evidence") -> None:
    print_line("EVIDENCE FROM THE DATA")
    for pair in evidence.pairs:
        _print_pair(pair)
    if len(evidence.pairs) > 1:
        print_line(f"Recipes with all of them: {evidence.recipes:,}")
    if evidence.examples:
        print_line("For example")
    for example in evidence.examples:
        cuisine = f" ({example.cuisine})" if example.cuisine else ""
        print_line(f"  {example.title or example.id}{cuisine}: {', '.join(example.ingredients)}")
    print_line()
    print_line("To check these facts, give this to `mirepoix query`:")
    for line in evidence.sparql.splitlines():
        print_line(line)


def _print_pair(pair: "PairEvidence") -> None:
    print_line(f"With {pair.ingredient}")
    print_line(f"  recipes: {pair.recipes:,}, where chance would give {pair.expected:,.1f}")
    if pair.cuisines:
        print_line(f"  by cuisine: {_some([f'{name} {count:,}' for name, count in pair.cuisines.items()], _VALUES)}")
    for attribute, values in pair.shared.items():
        if values:
            print_line(f"  shared {attribute}: {_some(list(values), _VALUES)}")
    if pair.overlap is None:
        print_line("  shared molecules: unknown, since one of the two has none on record")
        return
    order = ", rarest first" if len(pair.molecules) > 1 else ""
    print_line(f"  shared molecules: {len(pair.molecules):,} ({pair.overlap:.0%} of those in either){order}")
    for molecule in pair.molecules[:_MOLECULES]:
        flavours = f": {', '.join(molecule.flavours[:_FLAVOURS])}" if molecule.flavours else ""
        print_line(f"    {molecule.name} (in {molecule.ingredients:,} ingredients){flavours}")
    if len(pair.molecules) > _MOLECULES:
        print_line(f"    and {len(pair.molecules) - _MOLECULES:,} more; --json lists them all")


def _some(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")
