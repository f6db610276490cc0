"""A command for each question, made from its parameters."""

import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_origin

import typer
from pydantic.fields import FieldInfo

from kg.errors import MirepoixError
from kg.progress import say
from pipelines.cli.answers import FORMS
from pipelines.cli.answers.form import JSON, TABLE, Form, print_answer, print_answers
from pipelines.cli.options import DEFAULT_ENCODING, EncodingOption, JsonOption, RunOption, chosen_run, column_roles
from recommender.advice.options import Option, factors
from recommender.questions.question import FromFile, Question

if TYPE_CHECKING:
    from kg.inputs.dishes import DishFile
    from recommender.questions.served import Loaded

_FILE_ENDINGS = (
    *(".txt", ".md", ".markdown", ".html", ".htm", ".json", ".jsonl", ".jsonld"),
    *(".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet"),
    *(".zip", ".gz", ".paprikarecipes", ".melarecipes"),
)
_ONLY_IN_ROUTES = ("line", "text")  # other ways to give the lines


def _in_panel(flag: str, about: str, metavar: str | None = None) -> Any:
    return typer.Option(flag, help=about, metavar=metavar, rich_help_panel="A file of dishes")


_FOR_FILES = {
    "dishes": Annotated[Path | None, _in_panel("--dishes", "Answer for each dish in a file or folder of recipes.")],
    "sheet": Annotated[str | None, _in_panel("--sheet", "The sheet of a workbook.")],
    "column": Annotated[list[str] | None, _in_panel("--column", "A column with an unusual name.", "ROLE=NAME")],
}


def command_for(question: type[Question]) -> Callable[..., None]:
    """A function whose signature tells Typer the command's arguments and flags."""
    form = FORMS[question.method()]

    def command(**values: Any) -> None:
        _Asking(question, form, values).run()

    parameters = list(_parameters(question, form))
    command.__name__ = question.method()
    command.__doc__ = question.__doc__
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _parameters(question: type[Question], form: Form) -> Iterator[inspect.Parameter]:
    def parameter(name: str, annotation: Any, default: Any = None) -> inspect.Parameter:
        return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)

    fields = question.model_fields
    for name in question.positional:
        kind, about = _plain_type(fields[name]), fields[name].description
        if kind is str:
            yield parameter(name, Annotated[str, typer.Argument(help=about)], inspect.Parameter.empty)
        else:
            more = " A file's name reads the file, and - reads what is piped."
            yield parameter(name, Annotated[kind | None, typer.Argument(help=f"{about}{more}")])
    yield parameter("run", RunOption)
    for name, field in fields.items():
        if name not in (*question.positional, *_ONLY_IN_ROUTES):
            default = inspect.Parameter.empty if field.is_required() else field.default
            yield parameter(name, _flag(name, field), None if default in ([], {}) else default)
    if "ingredients" in fields:
        yield from (parameter(name, annotation) for name, annotation in _FOR_FILES.items())
    choice = typer.Option("--format", case_sensitive=False, help="How to print the answer.")
    yield parameter("output", Annotated[Literal[tuple(form.formats)], choice], TABLE)
    yield parameter("as_json", JsonOption, False)
    yield parameter("encoding", EncodingOption, DEFAULT_ENCODING)


def _flag(name: str, field: FieldInfo) -> Any:
    option = next((each for each in field.metadata if isinstance(each, Option)), Option(field.description or ""))
    flag = typer.Option(
        option.flag or f"--{name.replace('_', '-')}",
        metavar=option.form or None,
        help=option.about + (" It may be a file that lists them." if name == "among" else ""),
        rich_help_panel=field.title,
    )
    kind = _plain_type(field)
    return Annotated[kind if kind is bool else kind | None, flag]


def _plain_type(field: FieldInfo) -> Any:
    """The type that a flag takes. A list or a mapping is a flag that is repeated."""
    if FromFile in field.metadata:
        return Path
    kind = field.annotation
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    return list[str] if get_origin(kind) in (list, dict) else kind


class _Asking:
    """One use of a command."""

    def __init__(self, question: type[Question], form: Form, values: dict[str, Any]) -> None:
        self._question = question
        self._form = form
        self._values = values
        self._output = JSON if values["as_json"] else values["output"]
        self._arguments = {name: values[name] for name in question.model_fields if values.get(name) is not None}

    def run(self) -> None:
        arguments = self._arguments
        if "weights" in arguments:
            arguments["weights"] = factors(arguments["weights"])
        if "among" in arguments:
            arguments["among"] = [food for value in arguments["among"] for food in self._foods(value)]
        if self._values["encoding"] != DEFAULT_ENCODING:
            arguments |= {name: self._text(value) for name, value in arguments.items() if isinstance(value, Path)}
        if "lines" in self._question.positional and arguments.get("lines", ["-"]) == ["-"]:
            arguments["lines"] = [line.strip() for line in self._piped().splitlines() if line.strip()]
        if self._values.get("dishes"):
            if "ingredients" in arguments:
                raise MirepoixError("Name the ingredients, or give a file of dishes with --dishes: one of the two.")
            return self._for_each(self._dishes(self._values["dishes"]))
        for name in arguments.keys() & {"ingredients", "recipe"}:
            if len(words := arguments[name]) == 1 and _is_file(words[0]):
                file = self._dishes(Path(words[0]))
                if len(file.dishes) + file.left_out > 1 and name == "ingredients":
                    return self._for_each(file)
                arguments[name] = self._only_dish(file, words[0])
            elif words == ["-"]:
                arguments[name] = self._piped()
        if "ingredients" in self._question.positional and "ingredients" not in arguments:
            arguments["ingredients"] = self._piped()
        print_answer(self._ask(self._loaded()), self._form, self._output)

    def _for_each(self, file: "DishFile") -> None:
        """A dish that cannot be answered does not stop the others, and the exit status tells of it."""
        run, answers = self._loaded(), list[tuple[str, Any]]()
        for dish in file.dishes:
            try:
                answers.append((dish.title, self._ask(run, ingredients=dish.draft)))
            except MirepoixError as error:
                answers.append((dish.title, error))
        failed = [answer for _, answer in answers if isinstance(answer, MirepoixError)]
        if len(failed) == len(answers):
            raise failed[0]
        print_answers(answers, self._form, self._output)
        for note in file.notes:
            say(note)
        if unanswered := len(failed) + file.left_out:
            say(f"{unanswered:,} of {len(answers) + file.left_out:,} dishes got no answer.")
            raise typer.Exit(1)

    def _ask(self, run: "Loaded", **more: Any) -> Any:
        """The method checks the values. The limits that guard a server do not apply here."""
        return self._question.model_construct(**self._arguments | more).ask(run)

    def _loaded(self) -> "Loaded":
        from recommender.questions.served import Loaded

        return Loaded(chosen_run(self._values["run"]))

    def _dishes(self, path: Path) -> "DishFile":
        from kg.inputs.dishes import read_dishes

        values = self._values
        columns = column_roles(values.get("column"), "ingredients=Zutaten")
        return read_dishes(path.expanduser(), columns=columns, sheet=values.get("sheet"), encoding=values["encoding"])

    def _only_dish(self, file: "DishFile", name: str) -> Any:
        if len(file.dishes) > 1:
            raise MirepoixError(f"{name} holds {len(file.dishes):,} dishes. Give a file with one.")
        for note in file.notes:
            say(note)
        return file.dishes[0].draft

    def _foods(self, value: str) -> tuple[str, ...]:
        if not _is_file(value):
            return (value,)
        from kg.inputs.dishes import read_foods

        return read_foods(Path(value).expanduser(), encoding=self._values["encoding"])

    def _text(self, path: Path) -> str | Path:
        """A method takes no encoding, so it is given the text. A workbook has none."""
        from kg.inputs.limits import LIST_BYTES
        from kg.inputs.streams import open_text

        if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
            return path
        with open_text(path, self._values["encoding"], LIST_BYTES) as stream:
            return stream.read()

    def _piped(self) -> str:
        encoding = self._values["encoding"]
        try:
            piped = "" if sys.stdin.isatty() else sys.stdin.buffer.read().decode(encoding)
        except (UnicodeError, LookupError):
            piped = "\0"
        if "\0" in piped:
            raise MirepoixError(f"Standard input is not {encoding} text. Name its encoding, as in --encoding cp1252.")
        if not piped.strip():
            raise MirepoixError(
                'There is no line to read. Name the ingredients, as in "2 ripe tomatoes" basil, or a file.'
            )
        return piped


def _is_file(value: str) -> bool:
    """Whether a value ends as a file's name does, or is the path of a file or a folder."""
    return value.lower().endswith(_FILE_ENDINGS) or ("/" in value and len(value) < 250 and Path(value).exists())
