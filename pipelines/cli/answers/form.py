"""Printing an answer, or one for each dish of a file. What was understood, warnings and notes go to stderr."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from kg.errors import MirepoixError
from kg.progress import say
from kg.text import canonical
from pipelines.cli.terminal import print_csv, print_json, print_line
from recommender.advice.results import Reading

TABLE, CSV, JSON = "table", "csv", "json"
_FEW = 4  # foods

Titled = Sequence[tuple[str, Any]]  # each dish's title, with its answer or its `MirepoixError`


class Form(NamedTuple):
    """How one kind of answer is shown. Every answer also has JSON."""

    show: Callable[[Any], None]  # to a person
    header: tuple[str, ...] = ()  # in CSV, if it has that form
    rows: Callable[[Any], Iterable[Sequence[object]]] = lambda answer: ()
    warns: bool = False  # `show` says the warnings itself
    documents: Mapping[str, Callable[[Titled], None]] = {}  # by --format, what prints one or many dishes as a whole

    @property
    def formats(self) -> list[str]:
        return list(dict.fromkeys([TABLE, *([CSV] if self.header else []), JSON, *self.documents]))


def listing(show: Callable[[Any], None], key: str, fields: tuple[str, ...]) -> Form:
    """The form of an answer whose CSV has a row for each item under `key`."""
    return Form(show, fields, lambda answer: [cells(item, fields) for item in getattr(answer, key)])


def cells(item: Any, fields: Iterable[str]) -> list[object]:
    values = (getattr(item, field) for field in fields)
    return [" + ".join(value) if isinstance(value, tuple) else value for value in values]


def marked(item: Any) -> str:
    return item.ingredient + (" [untried]" if item.untried else " [few recipes]" if item.few_recipes else "")


def print_answer(answer: Any, form: Form, output: str) -> None:
    _say_readings([*getattr(answer, "given", ()), *filter(None, [getattr(answer, "candidate", None)])])
    for warning in () if form.warns and output == TABLE else _warnings(answer):
        say(f"Warning: {warning}")
    if output in form.documents:
        form.documents[output]([("", answer)])
    elif output == JSON:
        print_json(_plain(answer))
    elif output == CSV:
        print_csv(form.header, form.rows(answer))
    else:
        form.show(answer)
    for note in _notes(answer):
        say(note)


def print_answers(answers: Titled, form: Form, output: str) -> None:
    """The warnings and notes stay beside their dish."""
    if output in form.documents:
        form.documents[output](answers)
    elif output == JSON:
        print_json({"dishes": [_plain(answer) | {"title": title} for title, answer in answers]})
    elif output == CSV:
        rows = [row for title, answer in answers for row in _dish_rows(title, answer, form)]
        print_csv(("dish", *form.header, "warnings", "notes"), rows)
    else:
        for title, answer in answers:
            print_line(title.upper())
            if not isinstance(answer, MirepoixError):
                form.show(answer)
            warnings = [] if form.warns else [f"Warning: {warning}" for warning in _warnings(answer)]
            for line in (*warnings, *_notes(answer), ""):
                print_line(line)


def _say_readings(readings: Sequence[Reading]) -> None:
    """Of a whole recipe, only the lines that were read as something that they do not say."""
    for reading in readings:
        text = canonical(reading.text)
        is_plain = reading.ingredient in text if len(readings) > _FEW else reading.ingredient == text
        if not is_plain:
            say(f"Read {reading.text!r} as {reading.ingredient}.")


def _dish_rows(title: str, answer: Any, form: Form) -> list[Sequence[object]]:
    own = [] if isinstance(answer, MirepoixError) else list(form.rows(answer))
    remarks = " ".join(_warnings(answer)), " ".join(_notes(answer))
    return [(title, *row, *remarks) for row in own or [[""] * len(form.header)]]


def _plain(answer: Any) -> Any:
    if isinstance(answer, MirepoixError):
        return {"error": answer.for_command_line()}
    return to_jsonable_python(answer, inf_nan_mode="null")


def _warnings(answer: Any) -> Sequence[str]:
    return getattr(answer, "warnings", ())


def _notes(answer: Any) -> Sequence[str]:
    if isinstance(answer, MirepoixError):
        return [f"No answer: {answer.for_command_line()}"]
    return getattr(answer, "notes", ())
