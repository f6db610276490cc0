"""What dishes contain, as one table: for the terminal, a spreadsheet or a printer."""

import shutil
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from kg.errors import MirepoixError
from kg.foods.diets import ALLERGEN_ORDER, DISCLAIMER
from kg.text import printable
from pipelines.cli.answers.form import CSV, TABLE, Form, Titled
from pipelines.cli.terminal import print_csv, print_line, print_table
from recommender.advice.allergens.results import Presence
from recommender.advice.allergens.sheet import HEADER, sheet_row
from recommender.questions.allergens import Contained

_MARKS = {"contains": "●", "may contain": "○", "unknown": "?", "none": "–"}
_PLAIN_MARKS = {"contains": "X", "may contain": "m", "unknown": "?", "none": "."}
_LONG = 100  # characters
_WIDE = 220  # columns of a terminal that holds the table in words
# The other diets can be read off the table.
_SHOWN_DIETS = ("vegan", "vegetarian", "pescatarian", "gluten-free", "dairy-free", "nut-free", "no-pork", "no-alcohol")


class _Row(NamedTuple):
    title: str
    answer: Contained

    @property
    def statuses(self) -> list[str]:
        return [each.status for each in self.answer.allergens.values()]

    @property
    def suits(self) -> str:
        implied = ("pescatarian", "no-pork") if "vegetarian" in self.answer.diets else ()
        return ", ".join(diet for diet in _SHOWN_DIETS if diet in self.answer.diets and diet not in implied)

    @property
    def reasons(self) -> list[tuple[str, str, str]]:
        """A status, the allergens that have it for one reason, and that reason. The worst come first."""
        grouped: dict[tuple[str, str], list[str]] = {}
        for allergen, each in self.answer.allergens.items():
            if each.lines:
                grouped.setdefault((each.status, _responsible(each)), []).append(allergen)
        return [
            (status, self._in_words(status, names), why)
            for (status, why), names in sorted(grouped.items(), key=lambda group: list(_MARKS).index(group[0][0]))
        ]

    @property
    def notes(self) -> list[str]:
        return [note for note in self.answer.notes if note != DISCLAIMER]

    def _in_words(self, status: str, allergens: Sequence[str]) -> str:
        is_the_rest = len(allergens) == self.statuses.count("unknown") + self.statuses.count("none")
        return "for the rest" if status == "unknown" and is_the_rest else ", ".join(allergens)


def _rows(answers: Titled) -> list[_Row]:
    return [_Row(title or getattr(answer, "title", ""), _answered(answer)) for title, answer in answers]


def _answered(answer: Any) -> Contained:
    """A dish that got no answer keeps its row, in which all is unknown."""
    if not isinstance(answer, MirepoixError):
        return answer
    unknown = dict.fromkeys(ALLERGEN_ORDER, Presence("unknown"))
    return Contained("", unknown, (), (), (f"No answer: {answer.for_command_line()}", DISCLAIMER))


def _responsible(presence: Presence) -> str:
    """A pack's whole declaration is one line, so of a long line the foods are named."""
    return "; ".join(presence.foods if any(len(line) > _LONG for line in presence.lines) else presence.lines)


def _show_one(answer: Contained) -> None:
    rows = [(name, each.status, _responsible(each)) for name, each in answer.allergens.items()]
    print_table(("allergen", "status", "lines"), rows)
    print_line(f"Suits: {_Row('', answer).suits or 'none of ' + ', '.join(_SHOWN_DIETS)}.")


def _show_table(answers: Titled) -> None:
    if [title for title, _ in answers] == [""]:
        return _show_one(answers[0][1])
    rows = _rows(answers)
    if sys.stdout.isatty() and shutil.get_terminal_size().columns < _WIDE:
        _show_marks(rows)
    else:
        print_table(("dish", *ALLERGEN_ORDER, "suits"), [(row.title, *row.statuses, row.suits) for row in rows])
    for row in rows:
        details = [f"{status} {names}: {why}" for status, names, why in row.reasons] + row.notes
        for line in ["", row.title, *(f"  {detail}" for detail in details)] if details else ():
            print_line(line)
    print_line()
    print_line(DISCLAIMER)


def _show_marks(rows: Sequence[_Row]) -> None:
    """Fifteen columns fit a narrow terminal if each has one letter, and their names stand in steps above them."""
    for at, allergen in enumerate(ALLERGEN_ORDER):
        print_line(f"{'| ' * at}{allergen}")
    for row in rows:
        marks = " ".join(_PLAIN_MARKS[status] for status in row.statuses)
        print_line(f"{marks}  {row.title}{f' ({row.suits})' if row.suits else ''}")
    print_line(", ".join(f"{mark} {status}" for status, mark in _PLAIN_MARKS.items()))


def _write_csv(answers: Titled) -> None:
    rows = [sheet_row(title, found.allergens, found.diets, found.notes) for title, found in _rows(answers)]
    print_csv(HEADER, rows)


def _write_page(answers: Titled) -> None:
    from jinja2 import Environment, PackageLoader

    pages = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if isinstance(value, str) else value,
    )
    page = pages.get_template("allergens.html").render(
        rows=_rows(answers), allergens=ALLERGEN_ORDER, marks=_MARKS, disclaimer=DISCLAIMER
    )
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{page}\n".encode("utf-8", "backslashreplace"))
    sys.stdout.buffer.flush()


FORMS: dict[str, Form] = {
    "allergens": Form(_show_one, documents={TABLE: _show_table, CSV: _write_csv, "html": _write_page}),
}
