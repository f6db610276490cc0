"""The one tool that is no question of a cook's: SPARQL."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from kg.errors import MirepoixError
from kg.graph.terms import shorten
from kg.sparql.named import named_query
from kg.sparql.results import DECODABLE, Iri
from kg.sparql.worker import QueryWorker
from recommender.questions.question import Name, Question, Text

_MOST_ROWS, _MOST_CHARACTERS = 100, 500


@dataclass(frozen=True)
class Rows:
    columns: list[str]
    rows: list[list[str | int | float | bool | None]]
    total: int  # of which the first hundred are given
    hints: tuple[str, ...]


def _as_mapping(bindings: Any) -> Any:
    if not isinstance(bindings, list):
        return bindings
    if not all("=" in str(pair) for pair in bindings):
        raise MirepoixError("Write each binding as NAME=TEXT, such as ingredient=apple.")
    return dict(str(pair).split("=", 1) for pair in bindings)


class QueryQuestion(Question):
    """Ask the RDF graph of foods in read-only SPARQL. Use it only for facts that no other tool gives.

    Prefixes are declared. A food is `?food a mp:Ingredient ; rdfs:label "yuzu"`, and `total:recipes` is its number of
    recipes. To see what else is known, select every `?property ?value` of one food.
    """

    sparql: Text = Field("", description="A SELECT, ASK, CONSTRUCT or DESCRIBE query.")
    named: Name = Field("", description="In place of sparql, the name of a ready query.")
    bindings: Annotated[dict[Name, Name], BeforeValidator(_as_mapping)] = Field(
        {}, description="Text for variables, or for a ready query's parameters. Each is NAME=TEXT."
    )

    def rows(self, worker: QueryWorker) -> Rows:
        if bool(self.sparql) == bool(self.named):
            raise MirepoixError("Give either sparql or named.")
        if self.named:
            answer = worker.query(named_query(self.named).sparql(self.bindings), DECODABLE)
        else:
            answer = worker.query(self.sparql, DECODABLE, bindings=self.bindings)
        header, rows = answer.table()
        return Rows(header, [list(map(_short, row)) for row in rows[:_MOST_ROWS]], len(rows), answer.hints)


def _short(cell: Any) -> Any:
    if isinstance(cell, Iri):
        return shorten(cell)
    return f"{cell[:_MOST_CHARACTERS]}…" if isinstance(cell, str) and len(cell) > _MOST_CHARACTERS else cell
