"""The queries that ship with Mirepoix. Each file in `queries/` starts with its question and its parameters."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

from kg.errors import did_you_mean
from kg.sparql.binding import bind
from kg.sparql.limits import QueryError
from kg.text import canonical


@dataclass(frozen=True)
class NamedQuery:
    name: str
    question: str
    parameters: tuple[str, ...]
    defaults: Mapping[str, str]  # A parameter that has none stays a variable unless it is given.
    template: str

    def sparql(self, arguments: Mapping[str, str] | None = None) -> str:
        """The query, ready to run, with names in any case for its parameters."""
        values = {**self.defaults, **{name.lstrip("?$"): value for name, value in (arguments or {}).items()}}
        if unknown := sorted(values.keys() - set(self.parameters)):
            takes = ", ".join(self.parameters) or "none"
            raise QueryError(f"{self.name} has no parameter {unknown[0]!r}. It takes {takes}.")
        bound = bind(self.template, {name: canonical(value) for name, value in values.items()})
        return f"# {self.question}\n{bound}"


def named_queries() -> dict[str, NamedQuery]:
    queries = {}
    for file in sorted(files("kg.sparql").joinpath("queries").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".rq"):
            name = file.name.removesuffix(".rq")
            header, _, template = file.read_text(encoding="utf-8").partition("\n\n")
            parameters = dict(re.findall(r"^# \$(\w+)(?: = (.+))?$", header, re.MULTILINE))
            defaults = {parameter: value for parameter, value in parameters.items() if value}
            question = header.splitlines()[0].removeprefix("# ")
            queries[name] = NamedQuery(name, question, tuple(parameters), defaults, template)
    return queries


def named_query(name: str) -> NamedQuery:
    queries = named_queries()
    if (key := canonical(name).replace(" ", "-")) not in queries:
        raise QueryError(f"No query is named {name!r}.{did_you_mean(key, queries)} See `mirepoix query --list`.")
    return queries[key]
