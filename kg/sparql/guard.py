"""Deciding from a query's parse tree whether it may run, and what it reads. What does not parse does not run."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from pyoxigraph import NamedNode
from pyparsing import ParseBaseException
from rdflib.plugins.sparql.parser import parseQuery

from kg.errors import did_you_mean
from kg.graph.terms import GRAPH, PREFIXES, RECIPE_TERMS
from kg.sparql.limits import MAX_NESTING, QueryRefusedError, QuerySyntaxError, QueryTooLargeError
from kg.sparql.reading import Constant, Needs, Terms, flatten, needs_of, triples_of, unwrap, walk
from kg.sparql.syntax import locate_mistake, mistake_at, tokens

_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|.)", re.DOTALL)
_NEGATIVE_DECIMAL = re.compile(r"[-\d.]*-\d*\.\d+")
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH"}
_FORMS = {"SELECT", "ASK", "CONSTRUCT", "DESCRIBE"}


@dataclass(frozen=True)
class Inspection:
    form: str  # "select", "ask", "construct" or "describe"
    needs: Needs  # Nothing else can change the result.
    names_graph: bool  # in FROM or FROM NAMED
    matched: tuple[tuple[NamedNode | None, Constant], ...]  # constants in patterns, each with its property if known
    compared: tuple[Constant, ...]  # constants in VALUES, = and IN

    @property
    def names_recipes(self) -> bool:
        """Whether it asks for recipes outright, and not only for whatever there is."""
        iris = (term.value for _, term in self.matched if isinstance(term, NamedNode))
        return any(iri in RECIPE_TERMS or iri.startswith(PREFIXES["recipe"]) for iri in iris)


def inspect(query: str) -> Inspection:
    """Raise a `QueryError` unless `query` is a SPARQL 1.1 query that reads nothing but the graph."""
    prologue, body = _parse(query)
    prefixes = PREFIXES | {item.prefix or "": str(item.iri) for item in prologue if item.name == "PrefixDecl"}
    nodes, terms = list(walk(body)), Terms(prefixes)
    for node in nodes:
        if node.name == "ServiceGraphPattern":
            raise QueryRefusedError(
                "SERVICE is refused: queries never reach the network. Export the graph to federate."
            )
    for node in nodes:
        if node.name == "pname" and (node.prefix or "") not in prefixes:
            raise _unknown_prefix(query, node.prefix or "", prefixes)
    graphs = {terms.iri(node.default or node.named) for node in nodes if node.name == "DatasetClause"}
    if graphs - {GRAPH}:
        raise QueryRefusedError(f"FROM is refused for any graph but the run's own, <{GRAPH}>. Leave the clause out.")

    matched: list[tuple[NamedNode | None, Constant | None]] = []
    compared = []
    for node in nodes:
        if node.name == "DescribeQuery":
            matched += [(None, terms.constant(item)) for item in node.var or ()]
        elif node.name == "PathElt":
            matched.append((None, terms.constant(node.part)))
        elif node.name in ("InlineData", "ValuesClause"):
            compared += flatten(node.value or [])
        elif node.name == "RelationalExpression" and node.op in ("=", "IN"):
            compared += map(unwrap, flatten([node.expr, node.other]))
        elif node.name == "TriplesBlock":
            for subject, path, target in triples_of(node):
                predicate = terms.constant(unwrap(path))
                matched += [(None, terms.constant(subject)), (None, predicate)]
                matched.append((predicate if isinstance(predicate, NamedNode) else None, terms.constant(target)))
    return Inspection(
        body.name.removesuffix("Query").lower(),
        needs_of(body, terms),
        bool(graphs),
        tuple(dict.fromkeys((predicate, term) for predicate, term in matched if term is not None)),
        tuple(dict.fromkeys(term for item in compared if (term := terms.constant(item)) is not None)),
    )


def _parse(query: str) -> Any:
    brackets = (token[0] for token in tokens(query) if token[0] in "{[()]}")
    if max(accumulate(1 if bracket in "{[(" else -1 for bracket in brackets), default=0) > MAX_NESTING:
        raise QueryTooLargeError(f"The query nests brackets more than {MAX_NESTING} deep. Flatten it.")
    # Make rdflib read the structure that the engine will: there, CR ends a comment and an escape cannot end a string.
    # It also fails on a negative decimal, and not on a double.
    text = "".join(token[0] + "e0" * bool(_NEGATIVE_DECIMAL.fullmatch(token[0])) for token in tokens(query))
    text = _ESCAPE.sub(_without_code_point, text).replace("\r", "\n")
    try:
        return parseQuery(text)
    except ParseBaseException as error:
        offset = error.loc
    except RecursionError:
        raise QueryTooLargeError("The query has too many parts to check. Split it, or use VALUES.") from None
    keywords = (word for token in tokens(query) if (word := token[0].upper()) in _UPDATES | _FORMS)
    if next(keywords, None) in _UPDATES:
        raise QueryRefusedError("Updates are refused: the graph is read-only. Use SELECT, ASK, CONSTRUCT or DESCRIBE.")
    if all(token.lastgroup == "space" for token in tokens(query)):
        raise QuerySyntaxError("The query is empty. Try: SELECT ?name { ?i a mp:Ingredient ; rdfs:label ?name }")
    raise locate_mistake(query) or mistake_at(
        query, len(query.rstrip()), f"the query is unfinished, or is not SPARQL 1.1 after character {offset}"
    )


def _without_code_point(escape: re.Match[str]) -> str:
    """rdflib expands code point escapes before it parses, even after an escaped backslash. Leave it none."""
    if digits := escape[1] or escape[2]:
        character = chr(min(int(digits, 16), 0x10FFFF))
        return character if character.isalnum() else "\ufffd"
    return "\ufffd" if escape[0] == "\\\\" else escape[0]


def _unknown_prefix(query: str, prefix: str, known: dict[str, str]) -> QuerySyntaxError:
    offset = next((token.start() for token in tokens(query) if token[0].startswith(f"{prefix}:")), 0)
    error = mistake_at(query, offset, f"the prefix {prefix}: is not bound")
    return QuerySyntaxError(f"{error}\nDeclare it with PREFIX.{did_you_mean(prefix, known)}")
