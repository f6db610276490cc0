"""Putting values in the place of variables, so that nobody pastes names into a query.

pyoxigraph's own substitution takes only variables that the outermost SELECT returns.
"""

import re
from collections.abc import Mapping
from numbers import Integral, Real

from pyoxigraph import Literal, NamedNode

from kg.errors import did_you_mean
from kg.graph.terms import literal
from kg.sparql.limits import QueryError
from kg.sparql.syntax import tokens

_CLAUSES = {"SELECT", "BY", "VALUES", "WHERE", "HAVING", "LIMIT", "OFFSET", "{", "}"}


def bind(query: str, bindings: Mapping[str, object]) -> str:
    """`query` with each bound variable replaced wherever it stands, in subqueries and filters too.

    A `str` is always a string literal. Give an IRI as `rdflib.URIRef` or `pyoxigraph.NamedNode`.

    >>> bind("ASK {?i rdfs:label ?name}", {"name": 'a "b"'})
    'ASK {?i rdfs:label "a \\\\"b\\\\"" }'
    """
    values = {name.lstrip("?$"): _term(name, value) for name, value in bindings.items()}
    pieces: list[str] = []
    words = [("", 0), ("", 0)]  # what came before, without the spaces, and where each is in `pieces`
    variables = set()
    clause, braces, brackets, clause_brackets = "", 0, 0, 0
    for token in tokens(query):
        text, word = token[0], token[0].upper()
        braces += (text == "{") - (text == "}")
        brackets += (text == "(") - (text == ")")
        if word in _CLAUSES:
            clause, clause_brackets = word, brackets
        if token.lastgroup == "variable":
            name, bare = text[1:], brackets == clause_brackets
            variables.add(name)
            if name not in values:
                pass
            elif clause == "VALUES" or words[-1][0] == "AS":
                raise QueryError(f"The query gives ?{name} a value itself, so it cannot be bound. Rename one of them.")
            elif words[-2][0] == "BOUND":
                pieces[words[-2][1]], text = "COALESCE", "true"
            elif clause == "SELECT" and bare:
                text = f"({values[name]} AS ?{name}{f'_bound{token.start()}' if braces else ''})"
            else:
                text = _set_apart(f"COALESCE({values[name]})" if clause == "BY" and bare else values[name], token)
        if token.lastgroup != "space":
            words.append((word, len(pieces)))
        pieces.append(text)
    if unused := sorted(values.keys() - variables):
        raise QueryError(f"The query has no variable ?{unused[0]} to bind.{did_you_mean(unused[0], variables)}")
    return "".join(pieces)


def _set_apart(text: str, token: re.Match[str]) -> str:
    """`text`, with a space on each side where `token` has none, so that it cannot run into its neighbours."""
    before, after = token.string[token.start() - 1], token.string[token.end() : token.end() + 1]
    return ("" if before.isspace() else " ") + text + ("" if after.isspace() else " ")


def _term(name: str, value: object) -> str:
    if type(value).__module__ == "rdflib.term":  # Its terms are subclasses of `str`; it is too slow to import here.
        if type(value).__name__ == "URIRef":
            return _iri(str(value))
        if type(value).__name__ == "Literal":
            language, datatype = value.language, value.datatype  # type: ignore[attr-defined]
            return str(Literal(str(value), language=language, datatype=datatype and NamedNode(datatype)))
    elif isinstance(value, str):
        return literal(value)
    elif isinstance(value, bool):
        return str(value).lower()
    elif isinstance(value, Integral):
        return str(value) if int(value) >= 0 else str(Literal(int(value)))
    elif isinstance(value, Real):
        return str(Literal(float(value)))
    elif isinstance(value, NamedNode | Literal):
        return str(value)
    raise QueryError(f"{name} cannot be bound to a {type(value).__name__}. Give text, a number, or an IRI as a URIRef.")


def _iri(iri: str) -> str:
    try:
        return str(NamedNode(iri))
    except ValueError as error:
        raise QueryError(f"{iri!r} is not an IRI: {error}. Write it in full, with %20 for a space.") from None
