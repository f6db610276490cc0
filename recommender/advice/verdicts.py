"""What the rules find in a line of a recipe, as data, and in words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kg.foods.diets import BROADER, DIETS
from kg.reading.recipe import Ingredient, Line
from recommender.advice.dish import quoted
from recommender.advice.rules import CONTAINS, MAY_CONTAIN, UNKNOWN, Item, Rule

_PLURALS = {"nut": "nuts", "peanut": "peanuts", "sulphite": "sulphites"}


class Finding(NamedTuple):
    """A rule that a food breaks, or is not known to keep."""

    rule: Rule
    status: str  # CONTAINS, MAY_CONTAIN or UNKNOWN
    item: Item

    @property
    def contents(self) -> tuple[str, ...]:
        """What the rule forbids and the food has or, if that is not certain, may have."""
        if (facts := self.item.facts) is None:
            return ()
        found = self.rule.contents.intersection(facts.contains)
        return tuple(sorted(found.difference(facts.possible) if self.status == CONTAINS else found))


@dataclass(frozen=True)
class Ruling:
    """On one food that a line calls for, with its alternatives, and the other foods and words that came with it."""

    ingredient: Ingredient
    findings: tuple[Finding, ...] = ()  # the certain ones first
    choice: Ingredient | None = None  # Of "butter or olive oil", the first that passes, if another does not.
    claims: tuple[str, ...] = ()  # those of its label without which it would break a rule

    @property
    def request(self) -> str:
        """What to ask the shop for, if that would make it pass: "choose one without egg"."""
        return request_for(self.findings) or ""

    @property
    def why(self) -> str:
        return " ".join(_sentences(self.findings, opening=False))


@dataclass(frozen=True)
class Verdict:
    line: Line
    rulings: tuple[Ruling, ...] = ()  # one for each of the line's items
    stated: tuple[Finding, ...] = ()  # in what it says of the whole dish: "May contain nuts"

    @property
    def passes(self) -> bool:
        """Whether the line can stay as it is."""
        return not self.stated and not any(ruling.findings for ruling in self.rulings)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Those that no alternative on the line avoids, the certain ones first."""
        return worst_first(
            [*(each for ruling in self.rulings if not ruling.choice for each in ruling.findings), *self.stated]
        )

    @property
    def status(self) -> str | None:
        return self.findings[0].status if self.findings else None

    @property
    def certain(self) -> bool:
        return self.status == CONTAINS

    @property
    def warning(self) -> str:
        """One for the whole line, or ""."""
        return " ".join([*_sentences(self.findings, opening=True), *self._choices])

    @property
    def why(self) -> str:
        """The warning, for a place where the line is shown beside it."""
        return " ".join([*_sentences(self.findings, opening=False), *self._choices])

    @property
    def notes(self) -> list[str]:
        """That the line keeps some rule only by what its label claims."""
        claims = dict.fromkeys(claim for ruling in self.rulings for claim in ruling.claims)
        return [f"That {quoted(self.line.text)} is {_joined(claims, 'and')} rests on its label."] if claims else []

    @property
    def _choices(self) -> list[str]:
        return [
            f"Of {quoted(self.line.text)}, take {ruling.choice.written}, which is {_joined(labels, 'and')}."
            for ruling in self.rulings
            if ruling.choice and (labels := dict.fromkeys(each.rule.label for each in ruling.findings))
        ]


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(dict.fromkeys(findings), key=lambda each: (CONTAINS, MAY_CONTAIN, UNKNOWN).index(each.status)))


def request_for(findings: Sequence[Finding]) -> str | None:
    """The words that ask for a product without these faults: "" if there are none, None if every product has them."""
    if not findings:
        return ""
    if len({each.item for each in findings}) > 1 or any(each.status != MAY_CONTAIN for each in findings):
        return None
    if not all(each.contents for each in findings):
        return None
    # No label says "without rennet", so for that the diet is asked for.
    diets = {each.rule.label: each.rule.is_diet for each in findings if not all(map(_is_claimed, each.contents))}
    if not all(diets.values()):
        return None
    left = {word for each in findings for word in each.contents}.difference(*(DIETS[diet] for diet in diets))
    without = _joined([_PLURALS.get(word, word) for word in _broadest(left)], "or")
    if diets:
        return f"choose a {' '.join(diets)} one{f', without {without}' if left else ''}"
    return f"choose one without {without}"


def _is_claimed(content: str) -> bool:
    return f"{content}-free" in DIETS or f"no-{content}" in DIETS


def _broadest(contents: set[str]) -> list[str]:
    """To be without gluten is to be without wheat."""
    return sorted(word for word in contents if BROADER.get(word) not in contents)


def _sentences(findings: Sequence[Finding], opening: bool) -> list[str]:
    """One for each food and status. `opening` names each food as "You gave ...", and otherwise only one of several."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in _without_repeats(findings):
        groups.setdefault((finding.item.name, finding.status), []).append(finding)
    alone = len({name for name, _ in groups}) == 1
    sentences, last = [], None
    for (name, status), group in groups.items():
        known = name == last or (alone and not opening)
        if status == UNKNOWN:
            start = f"You gave {name}, and it" if opening and not known else "It"
            subject = "that" if opening or known else name
            labels = _joined([each.rule.label for each in group], "or")
            sentences.append(f"{start} is not known whether {subject} is {labels}.")
        else:
            subject = "It" if known else f"You gave {name}, which" if opening else name[:1].upper() + name[1:]
            sentences.append(f"{subject} {_complaint(group, status)}.")
        last = name
    return sentences


def _without_repeats(findings: Sequence[Finding]) -> Iterator[Finding]:
    """Less those that only say of a longer name what is said of the food: unsalted butter, and butter."""
    said = {(each.item.food.name, each.rule, each.status, each.contents) for each in findings if each.item.food}
    for each in findings:
        food = each.item.food
        if food is None or food.larder or (food.variety_of, each.rule, each.status, each.contents) not in said:
            yield each


def _complaint(findings: Sequence[Finding], status: str) -> str:
    diets = [each for each in findings if each.rule.is_diet]
    others = [repr(each.rule.label) for each in findings if not each.rule.is_diet]
    is_not, goes = ("is not", "goes") if status == CONTAINS else ("may not be", "may go")
    parts = [f"{goes} against {_joined(others, 'and')}"] if others else []
    if diets:
        contents = sorted({word for each in diets for word in each.contents})
        cause = f"it {status} {_joined(contents, 'and')}" if contents else "the line says so"
        parts.append(f"{is_not} {_joined([each.rule.label for each in diets], 'or')}: {cause}")
    return ", and ".join(parts)


def _joined(words: Iterable[str], conjunction: str) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
