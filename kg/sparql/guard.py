"""Deciding from a query's parse tree whether it may run, and what it reads. What does not parse does not run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from pyoxigraph import Literal, NamedNode
from pyparsing import ParseBaseException, ParseResults
from rdflib import URIRef
from rdflib.plugins.sparql.parser import parseQuery, parseUpdate
from rdflib.plugins.sparql.parserutils import CompValue

from kg.errors import did_you_mean
from kg.graph.terms import PREFIXES, RDF, RECIPE_TERMS
from kg.sparql.limits import MAX_NESTING, QueryRefusedError, QuerySyntaxError, QueryTooLargeError
from kg.sparql.syntax import locate_mistake, mistake_at, tokens

Term = NamedNode | Literal

_REFUSED = {
    "ServiceGraphPattern": "SERVICE is refused: queries never reach the network. Export the graph to federate.",
    "DatasetClause": "FROM is refused: queries read the run's graph and nothing else. Leave the clause out.",
}
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|.)", re.DOTALL)


@dataclass(frozen=True)
class Inspection:
    form: str  # "select", "ask", "construct" or "describe"
    reads_recipes: bool  # False only if the recipes cannot change the result
    matched: tuple[tuple[NamedNode | None, Term], ...]  # constants in patterns, each with its property if that is known
    compared: tuple[Term, ...]  # constants in VALUES, = and IN


def inspect(query: str) -> Inspection:
    """Raise a `QueryError` unless `query` is a SPARQL 1.1 query that reads nothing but the graph."""
    prologue, body = _parse(query)
    nodes = list(_walk(body))
    for node in nodes:
        if node.name in _REFUSED:
            raise QueryRefusedError(_REFUSED[node.name])
    prefixes = PREFIXES | {item.prefix or "": str(item.iri) for item in prologue if item.name == "PrefixDecl"}
    for node in nodes:
        if node.name == "pname" and (node.prefix or "") not in prefixes:
            raise _unknown_prefix(query, node.prefix or "", prefixes)

    reads_recipes = any(item.name == "Base" for item in prologue) or "\\" in query  # Both can disguise an IRI.
    matched: list[tuple[NamedNode | None, Term | None]] = []
    compared = []
    for node in nodes:
        if node.name == "DescribeQuery":
            matched += [(None, _constant(item, prefixes)) for item in node.var or ()]
        elif node.name == "PathElt":
            matched.append((None, _constant(node.part, prefixes)))
            reads_recipes |= node.mod in ("*", "?")  # A path of no steps matches every node.
        elif node.name == "PathNegatedPropertySet":
            reads_recipes = True
        elif node.name in ("InlineData", "ValuesClause"):
            compared += _flatten(node.value or [])
        elif node.name == "RelationalExpression" and node.op in ("=", "IN"):
            compared += map(_unwrap, _flatten([node.expr, node.other]))
        elif node.name == "TriplesBlock":
            parts = _flatten(node.triples)
            for subject, path, target in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
                predicate, value = _constant(_unwrap(path), prefixes), _constant(target, prefixes)
                steps = [_constant(step.part, prefixes) for step in _walk(path) if step.name == "PathElt"]
                asks_any_class = NamedNode(f"{RDF}type") in steps and None in (predicate, value)
                reads_recipes |= asks_any_class or not steps
                matched.append((None, _constant(subject, prefixes)))
                matched.append((predicate if isinstance(predicate, NamedNode) else None, value))
    known = tuple(dict.fromkeys((predicate, term) for predicate, term in matched if term is not None))
    constants = tuple(dict.fromkeys(term for item in compared if (term := _constant(item, prefixes)) is not None))
    for term in (*(term for _, term in known), *constants):
        reads_recipes |= term.value in RECIPE_TERMS or term.value.startswith(PREFIXES["recipe"])
    return Inspection(body.name.removesuffix("Query").lower(), reads_recipes, known, constants)


def _parse(query: str) -> Any:
    brackets = (token[0] for token in tokens(query) if token[0] in "{[()]}")
    if max(accumulate(1 if bracket in "{[(" else -1 for bracket in brackets), default=0) > MAX_NESTING:
        raise QueryTooLargeError(f"The query nests brackets more than {MAX_NESTING} deep. Flatten it.")
    # Make rdflib read the structure that the engine will: there, CR ends a comment and an escape cannot end a string.
    text = _ESCAPE.sub(_without_code_point, query).replace("\r", "\n")
    try:
        return parseQuery(text)
    except ParseBaseException as error:
        offset = error.loc
    except RecursionError:
        raise QueryTooLargeError("The query has too many parts to check. Split it, or use VALUES.") from None
    try:
        is_update = bool(parseUpdate(text).request)
    except (ParseBaseException, RecursionError):
        is_update = False
    if is_update:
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


def _walk(tree: Any) -> Iterator[CompValue]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, CompValue):
            yield node
            waiting.extend(reversed(list(node.values())))
        elif isinstance(node, list | ParseResults):
            waiting.extend(reversed(list(node)))


def _flatten(items: Any) -> list[Any]:
    return [leaf for item in items for leaf in _flatten(item)] if isinstance(items, list | ParseResults) else [items]


def _unwrap(node: Any) -> Any:
    """The operand inside a path or an expression that has no operator."""
    while isinstance(node, CompValue) and list(node) in (["expr"], ["part"]) and node.name != "PathEltOrInverse":
        inner = _flatten(list(node.values()))
        if len(inner) != 1:
            break
        node = inner[0]
    return node


def _constant(node: Any, prefixes: dict[str, str]) -> Term | None:
    """The IRI or the string that `node` stands for. None for variables, numbers and everything else."""
    try:
        if isinstance(node, URIRef):
            return NamedNode(node)
        if isinstance(node, CompValue) and node.name == "pname":
            return NamedNode(prefixes[node.prefix or ""] + (node.localname or ""))
        if isinstance(node, CompValue) and node.name == "literal" and not node.datatype and "\ufffd" not in node.string:
            return Literal(str(node.string), language=node.lang)
    except ValueError:  # A relative or malformed IRI is the engine's to resolve or report.
        pass
    return None
